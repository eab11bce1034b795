"""How one version of a document differs from another."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Any, Literal

from studio.documents.by_id import ById
from studio.documents.references import Document

# Stands for the workflow's own keys among the ids of nodes. No id can be spelled so.
SETTINGS = "*"

_UNCOMPARED = {"format", "workflow", "id", "position"}
_CONTEXT_LINES = 3
# Matching lines is quadratic at worst, so a longer text is shown as replaced whole.
_MAX_MATCHED_LINES = 5000


@dataclass(frozen=True)
class Line:
    change: Literal["same", "added", "removed", "skipped"]
    text: str


@dataclass(frozen=True)
class Difference:
    id: str
    name: str
    change: Literal["added", "changed", "removed"]
    before: Document
    after: Document

    @property
    def keys(self) -> list[str]:
        keys = self.before | self.after
        return [key for key in keys if not _same(self.before.get(key), self.after.get(key))]

    @property
    def lines(self) -> list[Line]:
        return [
            line
            for key in self.keys
            for line in _compare(
                _spell(key, self.before.get(key)), _spell(key, self.after.get(key))
            )
        ]


def _same(a: Any, b: Any) -> bool:
    # As text, because equal maps may differ in order, and the order of parameters matters.
    return a == b and (not isinstance(a, dict) or json.dumps(a) == json.dumps(b))


def _compared(keys: Document) -> Document:
    # An empty list of parsed edges is what deleting the last of their nodes leaves.
    return {
        key: {name: _compared(node) for name, node in value.items()} if key == "body" else value
        for key, value in keys.items()
        if key not in _UNCOMPARED and (value or key not in ("parsed_after", "dismissed_after"))
    }


def differences(old: ById, new: ById) -> list[Difference]:
    """Moving a card is no difference, and neither is a reference that follows a rename."""
    found = []
    names = old.names | new.names
    sides = [_named(side, names) for side in (old, new)]
    for part in dict.fromkeys([*sides[1], *sides[0]]):
        before, after = (side.get(part) for side in sides)
        change: Any = "added" if before is None else "removed" if after is None else "changed"
        difference = Difference(part, names.get(part, ""), change, before or {}, after or {})
        if change == "changed" and old.names.get(part) != new.names.get(part):
            difference = replace(
                difference,
                before={"name": old.names[part], **difference.before},
                after={"name": new.names[part], **difference.after},
            )
        if change != "changed" or difference.keys:
            found.append(difference)
    return found


def touched(old: Document, new: Document) -> list[str]:
    """The ids of the parts that an edit wrote to. Quicker than `differences`, and less exact."""

    def parts(document: Document) -> dict[str, Any]:
        nodes = document.get("nodes", {}).items()
        found = {
            node["id"]: (name, _compared(node) | {"parsed_after": None}) for name, node in nodes
        }
        return {SETTINGS: _compared(document | {"nodes": None})} | found

    before, after = parts(old), parts(new)
    return [part for part in before | after if before.get(part) != after.get(part)]


def _named(side: ById, names: dict[str, str]) -> dict[str, Document]:
    """Each part by its id, with references under the names that both sides are read by."""
    settings = ById(
        side.settings, side.nodes, {part: names[part] for part in side.nodes}
    ).document()
    nodes = settings.pop("nodes").values()
    return {SETTINGS: _compared(settings)} | {node["id"]: _compared(node) for node in nodes}


def _spell(key: str, value: Any) -> list[str]:
    if value is None:
        return []
    if isinstance(value, dict) and value:
        return [f"{key}:", *(f"  {line}" for item in value.items() for line in _spell(*item))]
    if isinstance(value, str) and "\n" in value:
        return [f"{key}:", *(f"  {line}" for line in value.split("\n"))]
    if isinstance(value, list):
        return [f"{key}: [{', '.join(map(str, value))}]"]
    return [f"{key}: {value if isinstance(value, str) else json.dumps(value)}"]


def _compare(before: list[str], after: list[str]) -> Iterator[Line]:
    groups: Any = [[("replace", 0, len(before), 0, len(after))]]
    if len(before) + len(after) <= _MAX_MATCHED_LINES:
        groups = SequenceMatcher(None, before, after).get_grouped_opcodes(_CONTEXT_LINES)
    for number, group in enumerate(groups):
        if group[0][1] > 0:
            yield from [Line("same", before[0])] * (number == 0)
            yield from [Line("skipped", "")] * (group[0][1] > 1)
        for tag, start, stop, new_start, new_stop in group:
            if tag == "equal":
                yield from (Line("same", text) for text in before[start:stop])
            else:
                yield from (Line("removed", text) for text in before[start:stop])
                yield from (Line("added", text) for text in after[new_start:new_stop])
