"""Rewriting the references in a document."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from orchestration.spec.references import Reference

Document = dict[str, Any]
Rewrite = Callable[[Reference], Reference]


def rewrite_node(node: Document, rewrite: Rewrite) -> Document:
    def one(text: str) -> str:
        return str(rewrite(Reference.parse(text)))

    changed = {
        key: [*map(one, node[key])]
        for key in ("after", "parsed_after", "dismissed_after")
        if key in node
    }
    if "inputs" in node:
        changed_inputs = {name: one(text) for name, text in node["inputs"].items()}
        node = node | {"inputs": changed_inputs}
    if "windows" in node:
        node = node | {"windows": {one(text): each for text, each in node["windows"].items()}}
    if "nodes" in (previous := node.get("previous_cycle", {})):
        node = node | {"previous_cycle": previous | {"nodes": [*map(one, previous["nodes"])]}}
    return node | changed


def rewrite_document(document: Document, rewrite: Rewrite) -> Document:
    changed = {}
    if "defaults" in document:
        changed["defaults"] = rewrite_node(document["defaults"], rewrite)
    if "nodes" in document:
        changed["nodes"] = {n: rewrite_node(node, rewrite) for n, node in document["nodes"].items()}
    return document | changed


def is_local(reference: Reference, workspace: str, workflow: str) -> bool:
    return reference.workflow in (None, workflow) and reference.workspace in (None, workspace)


def renamed(document: Document, workspace: str, name: str) -> Document:
    """Under another name. What named this workflow in full still means this document's nodes."""
    old = document["workflow"]

    def follow(reference: Reference) -> Reference:
        own = reference.workflow and is_local(reference, workspace, old)
        return replace(reference, workflow=name) if own else reference

    return document if name == old else rewrite_document(document, follow) | {"workflow": name}
