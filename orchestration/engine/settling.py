"""Asking the rules what becomes of waiting instances, and making it so."""

import json
from collections import defaultdict
from collections.abc import Collection

from orchestration.engine import catalog, transitions
from orchestration.engine.admission import admit
from orchestration.engine.store import Step, utc
from orchestration.models import Wait
from orchestration.rules.graph import EdgeKind
from orchestration.rules.readiness import Standing, Upstream, decide
from orchestration.rules.states import DONE, State

# Stands for all of an instance's upstreams while any is unmet: which one makes no difference.
_UNMET = (Upstream(0, EdgeKind.SAME_CYCLE, State.WAITING),)


def advance(step: Step, ids: Collection[int]) -> None:
    """Settle these instances and all that their dry runs let go, then fill the free slots."""
    while ids:
        ids = _settle(step, set(ids))
    admit(step)


def _settle(step: Step, ids: set[int]) -> list[int]:
    rows = step.run_for(
        ids,
        """SELECT i.id, n.definition_id, i.wait,
            EXISTS (SELECT 1 FROM orchestration_dependency d
                WHERE d.downstream_id = i.id AND NOT d.met),
            i.scheduled_at, i.retry_at, i.kind, i.expired, i.off_day, i.left_out, i.insisted
        FROM orchestration_instance i JOIN orchestration_node n ON n.id = i.node_id
        WHERE i.state = 'waiting' AND i.linked_under_id IS NOT NULL AND i.id IN ({ids})""",
    )
    definitions = catalog.definitions(row[1] for row in rows)
    upstreams = load_upstreams(step, [row[0] for row in rows if not row[3]])

    waiting: dict[Wait, list[int]] = defaultdict(list)
    dry: dict[str, list[int]] = defaultdict(list)
    ready: dict[str, list[int]] = defaultdict(list)
    frozen = []
    for pk, digest, was, blocked, at, retry_at, kind, expired, off_day, left_out, insisted in rows:
        retry_at = retry_at and utc(retry_at)
        standing = Standing(
            utc(at), kind == "scheduled", expired, off_day, left_out, retry_at, insisted
        )
        verdict = decide(
            definitions[digest].spec, standing, _UNMET if blocked else upstreams[pk], step.now
        )
        if verdict.reason:
            dry[verdict.reason].append(pk)
        elif verdict.state == State.QUEUED:
            ready[digest].append(pk)
        elif verdict.state == State.FROZEN:
            frozen.append(pk)
        else:
            clock = Wait.RETRY if verdict.wake_at == retry_at else Wait.TIME
            if (wait := clock if verdict.wake_at else Wait.UPSTREAM) != was:
                waiting[wait].append(pk)

    for wait, group in waiting.items():
        transitions.keep_waiting(step, group, wait)
    for digest, group in ready.items():
        transitions.queue(step, group, definitions[digest].spec)
    transitions.freeze(step, frozen)
    return [pk for reason, group in dry.items() for pk in transitions.dry_run(step, group, reason)]


def load_upstreams(step: Step, ids: Collection[int]) -> dict[int, list[Upstream]]:
    rows = step.run_for(
        ids,
        """SELECT d.downstream_id, d.upstream_node_id, d.kind, d.branches, d.released, d.supplied,
            u.state, u.reason, u.branches
        FROM orchestration_dependency d LEFT JOIN orchestration_instance u ON u.id = d.upstream_id
        WHERE d.downstream_id IN ({ids})""",
    )
    found = defaultdict(list)
    for pk, node, kind, hangs_on, released, supplied, state, reason, chosen in rows:
        if released and state not in DONE:
            continue
        if supplied and state not in DONE:
            # With nothing on record, no branch was chosen.
            state = State.DRY_RUN
        names = [json.loads(text) if text else () for text in (hangs_on, chosen)]
        found[pk].append(Upstream(node, kind, state, reason, *names))
    return found
