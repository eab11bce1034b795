"""Carrying some of a draft's changes over to another version, with those that they need."""

from collections.abc import Collection, Iterator

from orchestration.rules.uses import uses_repository
from orchestration.rules.values import reads
from orchestration.spec.node import NodeSpec
from orchestration.spec.references import Reference
from orchestration.spec.validation import validate
from orchestration.spec.workflow import WorkflowSpec
from studio.documents.by_id import ById
from studio.documents.differences import SETTINGS, differences
from studio.documents.references import Document


def with_changes(base: ById, draft: ById, chosen: Collection[str]) -> ById:
    """`base` with the chosen parts as the draft has them, and all cards where it has them."""
    nodes: dict[str, Document] = {}
    names = {}
    for node_id in draft.nodes | base.nodes:
        side = draft if node_id in chosen else base
        if node_id in side.nodes:
            position = draft.nodes.get(node_id, {}).get("position")
            nodes[node_id] = side.nodes[node_id] | ({"position": position} if position else {})
            names[node_id] = side.names[node_id]
    return ById((draft if SETTINGS in chosen else base).settings, nodes, names)


def needed(base: ById, draft: ById, chosen: Collection[str]) -> dict[str, str]:
    """The further changes without which the chosen ones would not work, each with the reason."""
    names = base.names | draft.names
    open_ = {difference.id for difference in differences(base, draft)} - set(chosen)
    holders = {name: node_id for node_id, name in base.names.items()}
    # By whether the settings, and the nodes, are the draft's.
    sides = {False: base, True: draft}
    specs = {
        (a, b): validate(sides[a].settings | {"nodes": sides[b].nodes})
        for a in sides
        for b in sides
    }
    found: dict[str, str] = {}

    def is_in(part: str) -> bool:
        return part in chosen or part in found

    def node(node_id: str) -> NodeSpec | None:
        spec = specs[is_in(SETTINGS), is_in(node_id)]
        return spec.effective(node_id) if node_id in spec.nodes else None

    def needs(node_id: str) -> Iterator[tuple[str, str]]:
        if (own := node(node_id)) is None:
            return
        name = names[node_id]
        for reference, key in _references(own):
            if reference.node in names and not _offers(node(reference.node), reference, key):
                yield reference.node, f"{name} depends on it"
                yield node_id, f"It depends on {names[reference.node]}"
        if is_in(node_id):
            yield holders.get(name, ""), f"{name} takes its name"
            if _runs_differently(node_id, specs[False, True], specs[True, True]):
                yield SETTINGS, f"{name} uses them"

    dependants: dict[str, set[str]] = {node_id: set() for node_id in names}
    for spec in specs.values():
        for node_id in spec.nodes:
            for reference, _ in _references(spec.effective(node_id)):
                dependants.get(reference.node, set()).add(node_id)
    pending = list(names)
    while pending:
        for part, reason in needs(pending.pop()):
            if part in open_ and part not in found:
                found[part] = reason
                pending += names if part == SETTINGS else [part, *dependants[part]]
    return found


def _references(node: NodeSpec) -> Iterator[tuple[Reference, str]]:
    for key, texts in [
        ("after", [*node.after, *node.parsed_after, *node.windows, *node.previous_cycle.nodes]),
        ("inputs", list(node.inputs.values())),
    ]:
        yield from ((r, key) for r in map(Reference.parse, texts) if r.workflow is None)


def _offers(upstream: NodeSpec | None, reference: Reference, key: str) -> bool:
    if upstream is None or reference.member is None:
        return upstream is not None
    return reference.member in (upstream.output_names if key == "inputs" else upstream.branches)


def _runs_differently(node_id: str, old: WorkflowSpec, new: WorkflowSpec) -> bool:
    node = new.effective(node_id)
    return (
        old.timezone != new.timezone
        or (old.repository != new.repository and uses_repository(node))
        or old.effective(node_id).model_dump() != node.model_dump()
        or any(
            reads(node, name) and old.parameters.get(name) != new.parameters.get(name)
            for name in old.parameters | new.parameters
        )
    )
