"""Fixes that change one reference of a node. Each takes the place where it is written."""

from dataclasses import replace
from typing import Any

from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Change, Fix, Path
from orchestration.spec.references import Reference


def reference_fix(node: NodeSpec, path: Path, replacement: str | None) -> Fix:
    if replacement:
        return Fix(f"Use {replacement}", (_replaced(node, path, replacement),))
    changes = [_replaced(node, path, None)]
    if path[2] == "parsed_after":
        dismissed = [*node.dismissed_after, _written(node, path)[path[-1]]]
        changes.append(Change((*path[:2], "dismissed_after"), dismissed))
    return Fix("Remove the input" if path[2] == "inputs" else "Remove the edge", tuple(changes))


def member_fix(node: NodeSpec, path: Path, member: str | None) -> Fix:
    """Another branch or output of the same node."""
    reference = Reference.parse(_written(node, path)[path[-1]])
    return reference_fix(node, path, member and str(replace(reference, member=member)))


def previous_cycle_fix(label: str, node: NodeSpec, path: Path) -> Fix:
    """Makes a same-cycle edge one to the previous cycle."""
    previous = node.previous_cycle.model_dump(exclude_unset=True)
    upstream = Reference.parse(_written(node, path)[path[-1]]).path
    previous["nodes"] = list(dict.fromkeys([*node.previous_cycle.nodes, upstream]))
    moved = Change((*path[:2], "previous_cycle"), previous)
    return Fix(label, (*reference_fix(node, path, None).changes, moved))


def window_fix(label: str, node: NodeSpec, path: Path, **keys: str) -> Fix:
    """Gives the edge a window, or changes the one that it has."""
    upstream = Reference.parse(_written(node, path)[path[-1]]).path
    windows = {name: each.model_dump(exclude_unset=True) for name, each in node.windows.items()}
    windows[upstream] = windows.get(upstream, {}) | keys
    return Fix(label, (Change((*path[:2], "windows"), windows),))


def _written(node: NodeSpec, path: Path) -> Any:
    if path[2] == "windows":
        return {reference: reference for reference in node.windows}
    return node.previous_cycle.nodes if path[2] == "previous_cycle" else getattr(node, str(path[2]))


def _replaced(node: NodeSpec, path: Path, replacement: str | None) -> Change:
    if path[2] == "inputs":
        return Change(path, replacement)
    if path[2] == "windows":
        windows = {
            replacement if name == path[-1] else name: each.model_dump(exclude_unset=True)
            for name, each in node.windows.items()
        }
        return Change(path[:-1], {name: each for name, each in windows.items() if name} or None)
    texts = [replacement if n == path[-1] else text for n, text in enumerate(_written(node, path))]
    return Change(path[:-1], [text for text in texts if text] or _emptied(path))


def _emptied(path: Path) -> list[str] | None:
    # Without its own `after`, a node would take the one in `defaults`.
    return [] if path[2] == "after" else None
