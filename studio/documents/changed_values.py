"""Two documents as the audit compares them."""

import json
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


def changed_values(old: Document, new: Document) -> tuple[dict[str, Any], dict[str, Any]]:
    """What differs, by `node.key`, before and after. Moving a card is no change."""
    sides = _flat(old), _flat(new)
    keys = [key for key in sides[0] | sides[1] if sides[0].get(key) != sides[1].get(key)]
    before, after = ({key: _brief(side.get(key)) for key in keys[:_MOST_VALUES]} for side in sides)
    # The count also keeps a change past the cut of a long value on the record.
    return before, after | (
        {"(values changed)": len(keys)} if keys[_MOST_VALUES:] or (keys and before == after) else {}
    )
