"""What a file and a draft are compared by."""

import hashlib
import json
from collections.abc import Iterator
from copy import deepcopy
from typing import Any, NamedTuple

Document = dict[str, Any]
Layout = dict[str, list[float]]


class Marks(NamedTuple):
    """Digests, so that a card moved on one side and code changed on the other do not collide."""

    content: str
    layout: str


def _cards(document: Document) -> Iterator[tuple[str, Document]]:
    for name, node in document.get("nodes", {}).items():
        yield name, node
        yield from ((f"{name}/{inner}", each) for inner, each in node.get("body", {}).items())


def layout_of(document: Document) -> Layout:
    return {name: node["position"] for name, node in _cards(document) if "position" in node}


def with_layout(document: Document, layout: Layout) -> Document:
    document = deepcopy(document)
    for name, node in _cards(document):
        node.pop("position", None)
        if name in layout:
            node["position"] = layout[name]
    return document


def content_of(document: Document) -> Document:
    """Without positions, and without what the server writes by itself."""
    document = with_layout(document, {})
    for node in document.setdefault("nodes", {}).values():
        node.pop("id", None)
        node.pop("parsed_after", None)
    return document


def marks_of(document: Document) -> Marks:
    # Keys are not sorted, since the order of parameters matters.
    parts = content_of(document), sorted(layout_of(document).items())
    return Marks(*(hashlib.sha256(json.dumps(part).encode()).hexdigest()[:20] for part in parts))


def merged_layout(file: Document, draft: Document, base: Marks | None) -> Layout:
    """The positions of the side that moved cards. If both did, the file's."""
    if base is None:
        return layout_of(draft) | layout_of(file)
    if marks_of(file).layout != base.layout:
        return layout_of(file)
    new = {name for name, _ in _cards(file)} - {name for name, _ in _cards(draft)}
    return {name: at for name, at in layout_of(file).items() if name in new} | layout_of(draft)


def ids_of(document: Document) -> dict[str, str]:
    return {name: node["id"] for name, node in document.get("nodes", {}).items() if "id" in node}


def without_ids(document: Document, names: set[str]) -> Document:
    document = deepcopy(document)
    for name in names & document.get("nodes", {}).keys():
        document["nodes"][name].pop("id", None)
    return document
