"""An attempt's life: claimed by a worker, kept under a lease, and finished."""

import json
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import F

from orchestration.engine import events, loops, measurements, transitions
from orchestration.engine.endings import settle_attempt
from orchestration.engine.logs import Chunk, store_chunks
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, engine_step, utc, write_turn
from orchestration.models import Attempt, Instance
from orchestration.rules.stages import Stage
from orchestration.rules.states import State
from orchestration.runners.interface import Confinement, Outcome

LEASE = timedelta(seconds=20)
_USUAL_DELIVERY = timedelta(seconds=0.5)


@dataclass(frozen=True)
class Claim:
    attempt_id: int
    instance_id: int
    workspace_id: int
    digest: str
    scheduled_at: datetime
    run_kind: str
    stage: Stage
    given: dict[str, str]
    workspace_parameters: dict[str, str]
    confinement: Confinement
    round_id: int | None = None


@dataclass(frozen=True)
class Taker:
    """A worker with threads to spare."""

    name: str
    # Empty for all of them.
    groups: Collection[str] = ()


@dataclass(frozen=True)
class Result:
    attempt_id: int
    outcome: Outcome
    # What of it is not stored yet.
    log: Sequence[Chunk] = ()


def claim(attempt_id: int, worker: str, now: datetime) -> Claim | None:
    """None when the delivery was a repeat, or the attempt has been withdrawn."""
    with engine_step(now) as step:
        return next(iter(_claim(step, [attempt_id], worker)), None)


def _claim(step: Step, attempt_ids: Collection[int], worker: str) -> list[Claim]:
    started = transitions.start(step, attempt_ids, worker, step.now + LEASE)
    rows = step.run_for(
        started,
        """SELECT i.id, i.workspace_id, n.definition_id, i.scheduled_at, i.timezone, i.kind,
            b.parameters, w.parameters, w.development_parameters, w.review_required,
            g.task_user, g.python, g.memory_mb, i.round_id
        FROM orchestration_instance i
        JOIN orchestration_node n ON n.id = i.node_id
        JOIN workspaces_workspace w ON w.id = i.workspace_id
        JOIN workspaces_resourcegroup g ON g.name = i.resource_group
        LEFT JOIN orchestration_backfill b ON b.id = i.backfill_id
        WHERE i.id IN ({ids})""",
    )
    return [_as_claim(started[instance_id], instance_id, row) for instance_id, *row in rows]


def _as_claim(attempt_id: int, instance_id: int, row: Sequence[Any]) -> Claim:
    workspace_id, digest, at, zone, kind, given, production, development, reviewed, *rest = row
    *group, round_id = rest
    stage = Stage.of(kind, review_required=reviewed)
    return Claim(
        attempt_id=attempt_id,
        instance_id=instance_id,
        workspace_id=workspace_id,
        digest=digest,
        scheduled_at=utc(at).astimezone(ZoneInfo(zone)),
        run_kind=kind,
        stage=stage,
        given=json.loads(given or "{}"),
        workspace_parameters=stage.values(json.loads(production), json.loads(development)),
        confinement=Confinement(*group),
        round_id=round_id,
    )


def renew(attempt_ids: Collection[int], now: datetime) -> None:
    with write_turn():
        running = Attempt.objects.filter(pk__in=attempt_ids, state=State.RUNNING)
        running.exclude(resource_group="").update(deadline=now + LEASE)


def still_running(attempt_ids: Collection[int]) -> dict[int, bool]:
    """Those that the store has as running, each with whether someone asked it to stop."""
    running = Attempt.objects.filter(pk__in=attempt_ids, state=State.RUNNING)
    return dict(running.values_list("pk", "stop_requested"))


def finish(results: Sequence[Result], now: datetime, taker: Taker | None = None) -> list[Claim]:
    """Store the results, settle the children and admit the next work, all in one commit.

    For each result, the same commit may claim an admitted attempt for `taker`, which then needs
    no message.
    """
    with engine_step(now) as step:
        unsettled = []
        for result in results:
            store_chunks(result.attempt_id, result.log)
            unsettled += end(step, result.attempt_id, result.outcome)
        advance(step, unsettled)
        return _take_next(step, taker, len(results)) if taker else []


def _take_next(step: Step, taker: Taker, most: int) -> list[Claim]:
    served = [pk for pk, group in step.deliveries if not taker.groups or group in taker.groups]
    if not served or (taker.groups and _would_overtake(step, taker)):
        return []
    step.deliveries = [each for each in step.deliveries if each[0] not in served[:most]]
    return _claim(step, served[:most], taker.name)


def _would_overtake(step: Step, taker: Taker) -> bool:
    """Whether an earlier attempt lies in the broker for want of a free thread."""
    unclaimed = step.run(
        """SELECT DISTINCT resource_group FROM orchestration_attempt
        WHERE finished_at IS NULL AND state = 'queued' AND queued_at < %s""",
        step.now - _USUAL_DELIVERY,
    )
    return any(group in taker.groups for (group,) in unclaimed)


def end(step: Step, attempt_id: int, outcome: Outcome) -> list[int]:
    """Returns what is now to be settled. The result of an attempt already lost is discarded."""
    if outcome.items is not None:
        return loops.begin(step, attempt_id, outcome)
    ended = transitions.end_attempt(step, attempt_id, outcome)
    if ended and outcome.verdicts:
        measurements.store(attempt_id, *ended, outcome.verdicts)
    return settle_attempt(step, attempt_id, *ended, outcome) if ended else []


def note_progress(attempt_id: int, progress: str) -> None:
    """It changes no state, so it need not wait for the engine's lock."""
    running = Instance.with_rounds.filter(
        attempts=attempt_id, attempts__state=State.RUNNING, state=State.RUNNING
    )
    with write_turn():
        found = running.values_list("pk", "round__loop").first()
        if found is None:
            return
        instance_id, loop_id = found
        still = Instance.with_rounds.filter(state=State.RUNNING)
        still.filter(pk=instance_id).update(progress=progress, revision=F("revision") + 1)
    # Pages hear of what happens in a round through its loop.
    events.instances_changed.send_robust(None, ids=[loop_id or instance_id])
