"""Two documents as the audit compares them."""

import json
from itertools import takewhile
from typing import Any

from orchestration.rules.placeholders import shorten
from studio.documents.references import Document

_MOST_VALUES = 100
_LONGEST_VALUE = 2000


def _flat(document: Document) -> dict[str, Any]:
    values = {key: value for key, value in document.items() if key != "nodes"}
    for name, node in document.get("nodes", {}).items():
        values |= {f"{name}.{key}": value for key, value in node.items() if key != "position"}
    return values


def _brief(value: Any) -> Any:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return value if len(text) <= _LONGEST_VALUE else shorten(text, _LONGEST_VALUE)


def _differing(old: Any, new: Any) -> tuple[Any, Any]:
    """Of two texts, the lines from the first that differs to the last."""
    if isinstance(old, str) and isinstance(new, str):
        sides = [text.splitlines(keepends=True) for text in (old, new)]
        for _ in range(2):
            same = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(*sides, strict=False))))
            sides = [lines[same:][::-1] for lines in sides]
        old, new = map("".join, sides)
    return _brief(old), _brief(new)


def changed_values(old: Document, new: Document) -> tuple[dict[str, Any], dict[str, Any]]:
    """What differs, by `node.key`, before and after. Moving a card is no change."""
    was, now = _flat(old), _flat(new)
    keys = [key for key in was | now if was.get(key) != now.get(key)]
    pairs = {key: _differing(was.get(key), now.get(key)) for key in keys[:_MOST_VALUES]}
    before, after = ({key: pair[side] for key, pair in pairs.items()} for side in (0, 1))
    # The count also keeps on the record a change that lies past the cut of a long value.
    if unseen := len(keys) - sum(first != second for first, second in pairs.values()):
        after["(other values changed)"] = unseen
    return before, after
