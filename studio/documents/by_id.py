"""A document with its nodes known by id, so that two versions of it line up through renames."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count

from orchestration.spec.references import Reference
from studio.documents.references import Document, is_local, rewrite_document


@dataclass(frozen=True)
class ById:
    # Every key but `nodes`. Here and in the nodes, ids stand for the names of the document's nodes.
    settings: Document
    nodes: dict[str, Document]
    names: dict[str, str]

    @classmethod
    def of(cls, document: Document, workspace: str) -> "ById":
        ids = {name: node["id"] for name, node in document.get("nodes", {}).items()}

        def to_id(reference: Reference) -> Reference:
            if reference.node in ids and is_local(reference, workspace, document["workflow"]):
                return Reference(ids[reference.node], member=reference.member)
            return reference

        settings = rewrite_document(document, to_id)
        nodes = {ids[name]: node for name, node in settings.pop("nodes", {}).items()}
        return cls(settings, nodes, {node_id: name for name, node_id in ids.items()})

    def document(self, other_names: Mapping[str, str] | None = None) -> Document:
        """`other_names` are for nodes that it refers to but does not hold."""
        names = {**(other_names or {}), **_distinct(self.names)}

        def to_name(reference: Reference) -> Reference:
            own = reference.workflow is None and reference.node in names
            return replace(reference, node=names[reference.node]) if own else reference

        nodes = {names[node_id]: node for node_id, node in self.nodes.items()}
        return rewrite_document(self.settings | {"nodes": nodes}, to_name)


def _distinct(names: Mapping[str, str]) -> dict[str, str]:
    wanted, given = set(names.values()), {}
    for node_id, name in names.items():
        if name in given:
            name = next(free for n in count(2) if (free := f"{name}_{n}") not in wanted)
            wanted.add(name)
        given[name] = node_id
    return {node_id: name for name, node_id in given.items()}
