"""Asking the rules what becomes of waiting instances, and making it so."""

import json
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from django.db import connection

from orchestration.engine import catalog, transitions
from orchestration.engine.admission import admit
from orchestration.engine.gates import merges_in_doubt, pass_gate
from orchestration.engine.links import LINK_COLUMNS as LINK_COLUMNS
from orchestration.engine.links import LINKS
from orchestration.engine.links import as_upstream as as_upstream
from orchestration.engine.links import load_upstreams as load_upstreams
from orchestration.engine.loops import pass_rounds
from orchestration.engine.store import Step, utc
from orchestration.engine.turns import pass_turns
from orchestration.models import Wait
from orchestration.rules.gates import is_gated
from orchestration.rules.graph import EdgeKind
from orchestration.rules.readiness import Standing, Upstream, Verdict, decide, mode_in_force
from orchestration.rules.states import Reason, RunKind, State
from orchestration.spec.node import NodeSpec

# Stands for all of an instance's upstreams while any is unmet: which one makes no difference.
_UNMET = (Upstream(0, EdgeKind.SAME_CYCLE, State.WAITING),)


class _Row(NamedTuple):
    id: int
    blocked: bool
    wait: str
    digest: str
    linked_under: str
    inherited_priority: int | None
    mode_override: str | None
    held: bool | None
    kind: str
    scheduled_at: datetime
    retry_at: datetime | None
    expired: bool
    off_day: bool
    left_out: bool
    insisted: bool
    clock_released: bool
    turn: int
    paused: bool | None
    parallel_dates: int | None
    open_turns: str | None

    def standing(self, node: NodeSpec) -> Standing:
        return Standing(
            scheduled_at=utc(self.scheduled_at),
            by_the_clock=self.kind == RunKind.SCHEDULED,
            expired=self.expired,
            off_day=self.off_day,
            left_out=self.left_out,
            retry_at=self.retry_at and utc(self.retry_at),
            insisted=self.insisted,
            clock_released=self.clock_released,
            mode=mode_in_force(node.mode, self.mode_override, self.held),
        )

    @property
    def digests(self) -> tuple[str, str]:
        """An earlier day's instance keeps the edges that it was linked with."""
        return self.digest, self.linked_under

    @property
    def has_turn(self) -> bool:
        limited = self.parallel_dates is not None
        return not self.paused and (not limited or self.turn in json.loads(self.open_turns or ""))


_WAITING = """
    SELECT i.id,
        EXISTS (SELECT 1 FROM orchestration_dependency d
            WHERE d.downstream_id = i.id AND NOT d.met),
        i.wait, n.definition_id, i.linked_under_id,
        CASE WHEN i.backfill_id IS NULL THEN n.inherited_priority END,
        n.mode_override, i.held, i.kind, i.scheduled_at, i.retry_at,
        i.expired, i.off_day, i.left_out, i.insisted, i.clock_released,
        i.turn, b.paused, b.parallel_dates, b.open_turns
    FROM orchestration_instance i
    JOIN orchestration_node n ON n.id = i.node_id
    LEFT JOIN orchestration_backfill b ON b.id = i.backfill_id
    WHERE i.state = 'waiting' AND i.linked_under_id IS NOT NULL AND i.id IN ({ids})"""


_BELOW = """
    WITH RECURSIVE below (id) AS (
        SELECT id FROM orchestration_instance WHERE id IN ({ids})
        UNION SELECT d.downstream_id FROM below b CROSS JOIN {children})
    SELECT id FROM below LIMIT {most}"""
# Left to choose, PostgreSQL reads every dependency again for each level.
_CHILDREN = {
    "postgresql": """LATERAL (SELECT downstream_id FROM orchestration_dependency
        WHERE upstream_id = b.id OFFSET 0) d""",
    "sqlite": "orchestration_dependency d WHERE d.upstream_id = b.id",
}
_ROUNDS_BEFORE_A_LEAP = 8


def advance(step: Step, ids: Collection[int]) -> None:
    """Settle these instances and all that their dry runs let go, then fill the free slots."""
    rounds = settled = 0
    while ids := ids or _consequences(step):
        rounds, before = rounds + 1, len(step.changed)
        if rounds % _ROUNDS_BEFORE_A_LEAP == 0:
            ids = _leap(step, ids, most=_ROUNDS_BEFORE_A_LEAP * settled)
        ids = _settle(step, set(ids))
        settled += len(step.changed) - before
    admit(step)


def _consequences(step: Step) -> list[int]:
    # A round ends only once its own merges have had their say, and may then fail its loop, which
    # concerns the merges below that.
    return merges_in_doubt(step) or pass_rounds(step) or merges_in_doubt(step) or pass_turns(step)


def _settle(step: Step, ids: set[int]) -> list[int]:
    rows = [_Row(*row) for row in step.run_for(ids, _WAITING)]
    definitions = catalog.definitions(d for row in rows for d in row.digests)
    gated = {digest for digest, definition in definitions.items() if is_gated(definition)}
    plain = {row.id: row for row in rows if not gated or gated.isdisjoint(row.digests)}
    upstreams = load_upstreams(step, [pk for pk, row in plain.items() if not row.blocked])

    waiting: dict[Wait, list[int]] = defaultdict(list)
    dry: dict[str, list[int]] = defaultdict(list)
    ready: dict[tuple[str, int | None], list[int]] = defaultdict(list)
    frozen = []
    for row in rows:
        node = definitions[row.digest].spec
        standing = row.standing(node)
        above: Sequence[Upstream] | None = None
        if row.id not in plain:
            above = pass_gate(step, row.id, node)
        elif not row.blocked:
            above = upstreams[row.id]
        verdict = decide(node, standing, _UNMET if above is None else above, step.now)
        if verdict.reason:
            dry[verdict.reason].append(row.id)
        elif verdict.state == State.FROZEN:
            frozen.append(row.id)
        elif verdict.state == State.QUEUED and row.has_turn:
            ready[row.digest, row.inherited_priority].append(row.id)
        elif (wait := _wait(verdict, standing, node)) != row.wait:
            waiting[wait].append(row.id)

    for wait, group in waiting.items():
        transitions.keep_waiting(step, group, wait)
    for (digest, inherited), group in ready.items():
        transitions.queue(step, group, definitions[digest].spec, inherited)
    transitions.freeze(step, frozen)
    return [pk for reason, group in dry.items() for pk in transitions.dry_run(step, group, reason)]


def _leap(step: Step, ids: Collection[int], most: int) -> list[int]:
    """Follow dry runs in memory through the next `most` instances, and store them all at once.

    This only saves the rounds of a deep graph. Returns what is still to be settled.
    """
    # A power of two, so that there are few statements to prepare.
    limit = 1 << most.bit_length()
    sql = _BELOW.format(ids="{ids}", children=_CHILDREN[connection.vendor], most=limit)
    below = [pk for (pk,) in step.run_for(ids, sql)]
    rows = {row[0]: _Row(*row) for row in step.run_for(below, _WAITING)}
    definitions = catalog.definitions(row.digest for row in rows.values())
    links, children, unmet = defaultdict(list), defaultdict(list), Counter[int]()
    for pk, upstream_id, met, _, *columns in step.run_for(rows, LINKS):
        links[pk].append((upstream_id, columns))
        if not met:
            children[upstream_id].append(pk)
            unmet[pk] += 1

    reasons: dict[int, Reason] = {}
    free = [pk for pk in rows if not unmet[pk]]
    for pk in free:
        node = definitions[rows[pk].digest].spec
        upstreams = [
            as_upstream(_as_it_will_be(columns, reasons.get(up))) for up, columns in links[pk]
        ]
        verdict = decide(node, rows[pk].standing(node), [*filter(None, upstreams)], step.now)
        if verdict.reason:
            reasons[pk] = verdict.reason
            for child in children[pk]:
                unmet[child] -= 1
                if not unmet[child]:
                    free.append(child)
    dry = defaultdict(list)
    for pk, reason in reasons.items():
        dry[reason].append(pk)
    let_go = (
        pk for reason, group in dry.items() for pk in transitions.dry_run(step, group, reason)
    )
    return [pk for pk in {*ids, *let_go} if pk not in reasons]


def _as_it_will_be(columns: Sequence[Any], reason: Reason | None) -> Sequence[Any]:
    """`LINK_COLUMNS`, once `transitions.dry_run` has been at the upstream for this reason."""
    if reason is None:
        return columns
    return [
        *columns[:-3],
        State.DRY_RUN,
        reason,
        columns[-1] if reason == Reason.LEFT_OUT else None,
    ]


def _wait(verdict: Verdict, standing: Standing, node: NodeSpec) -> Wait:
    if verdict.state == State.QUEUED:
        return Wait.TURN
    if verdict.wake_at is None:
        return Wait.UPSTREAM
    if verdict.wake_at != standing.retry_at:
        return Wait.TIME
    return Wait.LOOK if node.type == "sensor" else Wait.RETRY
