"""Applying `rules.gates`. Whether a failure blocks an instance is found afresh, never stored."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from django.db import connection

from orchestration.engine import catalog, transitions
from orchestration.engine.links import LINKS, as_upstream
from orchestration.engine.store import Step
from orchestration.rules import gates
from orchestration.rules.gates import Upstream
from orchestration.rules.graph import EdgeKind
from orchestration.rules.states import State
from orchestration.spec.node import NodeSpec

# As in `settling`, each store needs its own wording to keep to the index.
_NEXT = {
    "postgresql": """LATERAL (SELECT u.id, u.state, u.node_id FROM orchestration_dependency d
        JOIN orchestration_instance u ON u.id = d.{far} WHERE d.{near} = r.id OFFSET 0) u WHERE""",
    "sqlite": """orchestration_dependency d CROSS JOIN orchestration_instance u
        WHERE d.{near} = r.id AND u.id = d.{far} AND""",
}
_REACHED = """
    WITH RECURSIVE reached (id, node_id) AS (
        SELECT id, node_id FROM orchestration_instance WHERE id IN ({{ids}})
        UNION SELECT u.id, u.node_id FROM reached r CROSS JOIN {next}
            u.state IN ('waiting', 'frozen', 'queued'))"""
_MERGES = """SELECT r.id, n.definition_id FROM reached r CROSS JOIN orchestration_node n
    WHERE n.id = r.node_id AND n.type = 'merge'"""
_UNDONE = """
    SELECT r.id, n.definition_id, d.upstream_id, d.upstream_node_id, d.kind, d.need, u.state
    FROM reached r CROSS JOIN orchestration_node n CROSS JOIN orchestration_dependency d
    LEFT JOIN orchestration_instance u ON u.id = d.upstream_id
    WHERE n.id = r.node_id AND d.downstream_id = r.id AND NOT d.met"""
_ANY_FAILURE = """SELECT 1 FROM reached r
    CROSS JOIN orchestration_dependency d CROSS JOIN orchestration_instance u
    WHERE d.downstream_id = r.id AND NOT d.met AND u.id = d.upstream_id AND u.state = 'failed'
    LIMIT 1"""
_ANY_UNDER_WAY = """SELECT 1 FROM orchestration_dependency d CROSS JOIN orchestration_instance u
    WHERE d.downstream_id = %s AND NOT d.met AND d.need IS NULL AND u.id = d.upstream_id
        AND u.state IN ('queued', 'running') LIMIT 1"""


def _reached(near: str, far: str) -> str:
    return _REACHED.format(next=_NEXT[connection.vendor].format(near=near, far=far))


def merges_in_doubt(step: Step) -> list[int]:
    """The merges below `step.doubted` whose conditions must be looked at again."""
    doubted, step.doubted = step.doubted, set()
    merges = dict(step.run_for(doubted, _reached("upstream_id", "downstream_id") + _MERGES))
    definitions = catalog.definitions(merges.values())
    ids = [pk for pk, digest in merges.items() if gates.heeds_failures(definitions[digest].spec)]
    # One that a failure let go waits again if that is mended before it starts.
    return transitions.hold(step, ids)


def _blocked_among(step: Step, ids: Sequence[int]) -> set[int]:
    above = _reached("downstream_id", "upstream_id")
    if not step.run_for(ids, above + _ANY_FAILURE):
        return set()
    unmet: dict[int, dict[tuple[int, str], Upstream]] = defaultdict(dict)
    digests, below, pending = {}, defaultdict(list), []
    for pk, digest, upstream_id, node, kind, need, state in step.run_for(ids, above + _UNDONE):
        digests[pk] = digest
        unmet[pk][upstream_id or -node, kind] = Upstream(node, kind, state, need=need)
        below[upstream_id].append((pk, kind))
        if state == State.FAILED:
            pending.append(upstream_id)

    blocked: set[int] = set()
    level = set(pending)
    while level:
        touched = set()
        for upstream_id in level:
            for pk, kind in below[upstream_id]:
                unmet[pk][upstream_id, kind] = replace(unmet[pk][upstream_id, kind], blocked=True)
                touched.add(pk)
        level = {
            pk
            for pk in touched - blocked
            if gates.is_blocked(catalog.definition(digests[pk]).spec, [*unmet[pk].values()])
        }
        blocked |= level
    return blocked


def _plainly_waits(step: Step, pk: int, node: NodeSpec) -> bool:
    """Keeps a wide merge from reading all its dependencies each time that one is met."""
    if not gates.heeds_failures(node) or not step.run(_ANY_UNDER_WAY, pk):
        return False
    above = _reached("downstream_id", "upstream_id")
    return node.continue_when == "all_ended" or not step.run_for([pk], above + _ANY_FAILURE)


def pass_gate(step: Step, pk: int, node: NodeSpec) -> Sequence[Upstream] | None:
    """Its upstreams that count, or None while one holds it back. Brings each `met` up to date."""
    if _plainly_waits(step, pk, node):
        return None
    rows = step.run_for([pk], LINKS)
    blocked: set[int] = set()
    if gates.heeds_failures(node):
        pending = [row[1] for row in rows if row[-3] in (State.WAITING, State.FROZEN)]
        blocked = _blocked_among(step, pending)

    links = []
    for _, upstream_id, met, link_id, *columns in rows:
        upstream, (node_id, kind, _, released, *_, state, _, _) = as_upstream(columns), columns
        if kind == EdgeKind.RERUN_ORDER and not released:
            upstream = Upstream(node_id, kind, state)
        if upstream:
            links.append((replace(upstream, blocked=upstream_id in blocked), link_id, met))
    counting = gates.that_count(node, [upstream for upstream, _, _ in links])
    awaited = {id(each) for each in counting if gates.holds_back(node, each)}
    newly_met = [link for each, link, met in links if not met and id(each) not in awaited]
    transitions.set_met(step, newly_met, True)
    unmet_again = [link for each, link, met in links if met and id(each) in awaited]
    transitions.set_met(step, unmet_again, False)
    return None if awaited else [each for each in counting if each.kind != EdgeKind.RERUN_ORDER]
