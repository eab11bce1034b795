"""Every change of an instance's or an attempt's state.

Each is an update guarded by the state that it leaves, so a late or repeated call changes nothing.
Callers decide what should happen; nothing here knows a scheduling rule.
"""

import json
from collections.abc import Collection, Mapping
from datetime import datetime
from typing import Any

from orchestration.engine.store import Step
from orchestration.models import Attempt, Wait
from orchestration.rules.retries import Retry
from orchestration.rules.sensing import Next
from orchestration.runners.interface import Outcome
from orchestration.spec.node import NodeSpec
from workspaces.encryption import encrypt

_ASLEEP_UNTIL = {Wait.TIME: "scheduled_at", Wait.RETRY: "retry_at", Wait.LOOK: "retry_at"}
_BLOCKED = "state = 'waiting', wait = 'upstream', wake_at = NULL, queued_at = NULL"
_PENDING = "state IN ('waiting', 'queued', 'frozen')"
_NOT_WAITING = "wait = NULL, wake_at = NULL"
# Scheduled work first, then by priority, then in a backfill's order, then the oldest.
LINE_ORDER = "i.rank, i.priority DESC, i.turn, i.scheduled_at, i.id"


def _move(step: Step, ids: Collection[int], guard: str, changes: str, *values: Any) -> list[int]:
    sql = f"""
        UPDATE orchestration_instance SET {changes}, revision = revision + 1
        WHERE {guard} AND id IN ({{ids}}) RETURNING id, backfill_id, round_id"""
    rows = step.run_for(ids, sql, *values)
    moved = [row[0] for row in rows]
    step.backfills.update(backfill for _, backfill, _ in rows if backfill)
    step.rounds.update(in_round for _, _, in_round in rows if in_round)
    step.changed.update(moved)
    return moved


def keep_waiting(step: Step, ids: Collection[int], wait: Wait) -> None:
    changes = f"wait = %s, wake_at = {_ASLEEP_UNTIL.get(wait, 'NULL')}"
    _move(step, ids, "state = 'waiting'", changes, wait.value)


def freeze(step: Step, ids: Collection[int]) -> None:
    _move(step, ids, "state = 'waiting'", f"state = 'frozen', {_NOT_WAITING}")


def dry_run(step: Step, ids: Collection[int], reason: str, state: str = "waiting") -> list[int]:
    """Returns the instances that waited for these."""
    changes = f"""state = 'dry_run', reason = %s, started_at = %s, finished_at = %s,
        progress = NULL, {_NOT_WAITING}"""
    if reason != "left_out":
        # Only a node that is left out passes on what an earlier run of it recorded.
        changes += ", outputs = '{}', encrypted_outputs = '', branches = NULL"
    moved = _move(step, ids, f"state = '{state}'", changes, str(reason), step.now, step.now)
    return _meet(step, moved)


def queue(step: Step, ids: Collection[int], node: NodeSpec, inherited: int | None = None) -> None:
    changes = """state = 'queued', wait = 'slot', wake_at = NULL, queued_at = %s,
        resource_group = %s, priority = COALESCE(priority_override, %s), max_running = %s"""
    priority = node.priority if inherited is None else inherited
    values = (step.now, node.resource_group, priority, node.max_running)
    _move(step, ids, "state = 'waiting'", changes, *values)


def give_slots(step: Step, ids: Collection[int], deliver_again_at: datetime) -> None:
    made = step.run_for(
        _move(step, ids, "state = 'queued' AND wait <> 'worker'", "wait = 'worker'"),
        f"""INSERT INTO orchestration_attempt
            (instance_id, number, node_id, cycle, resource_group, state, queued_at, deadline)
        SELECT id, attempt_count + 1, node_id, cycle, resource_group, 'queued', %s, %s
        FROM orchestration_instance i WHERE id IN ({{ids}}) ORDER BY {LINE_ORDER}
        RETURNING id, resource_group""",
        *(step.now, deliver_again_at),
    )
    step.deliveries += sorted(made)


def start(
    step: Step, attempt_ids: Collection[int], worker: str, lease_until: datetime
) -> dict[int, int]:
    """Begin under whatever is published now. Returns those that did, by their instance's id."""
    started = step.run_for(
        attempt_ids,
        """UPDATE orchestration_attempt
        SET state = 'running', started_at = %s, deadline = %s, worker = %s,
            (definition_id, version_id) = (
                SELECT n.definition_id, CASE WHEN n.test_run = 0 THEN w.version_id END
                FROM orchestration_node n JOIN orchestration_workflow w ON w.id = n.workflow_id
                WHERE n.id = orchestration_attempt.node_id)
        WHERE state = 'queued' AND id IN ({ids}) RETURNING instance_id, id""",
        *(step.now, lease_until, worker),
    )
    changes = f"""state = 'running', started_at = %s, attempt_count = attempt_count + 1,
        retry_at = NULL, {_NOT_WAITING}"""
    attempts = dict(started)
    return {pk: attempts[pk] for pk in _move(step, attempts, "state = 'queued'", changes, step.now)}


def end_attempt(step: Step, attempt_id: int, outcome: Outcome) -> tuple[int, str] | None:
    """Returns its instance's id and the definition that ran, or None if it had already ended."""
    ended = step.run(
        """UPDATE orchestration_attempt
        SET state = %s, reason = %s, message = %s, code = %s, parameters = %s,
            sample = %s, report = %s, finished_at = %s, deadline = NULL
        WHERE id = %s AND state = 'running' RETURNING instance_id, definition_id""",
        *("failed" if outcome.failure else "succeeded", outcome.failure, outcome.message),
        *(outcome.code, json.dumps(dict(outcome.parameters))),
        *(shown and json.dumps(shown) for shown in (outcome.sample, outcome.report)),
        *(step.now, attempt_id),
    )
    return ended[0] if ended else None


def conclude_attempt(step: Step, attempt_id: int, failure: str | None, message: str) -> None:
    """For an attempt whose end the engine decides, not a worker: a loop's, or a sensor's last."""
    step.run(
        """UPDATE orchestration_attempt
        SET state = %s, reason = %s, message = %s, finished_at = %s, deadline = NULL
        WHERE id = %s""",
        *("failed" if failure else "succeeded", failure, message, step.now, attempt_id),
    )


def leave_to_rounds(step: Step, attempt_id: int, outcome: Outcome) -> int | None:
    """A loop's attempt goes on, with no slot and no lease. Returns its instance's id."""
    left = step.run(
        """UPDATE orchestration_attempt
        SET resource_group = '', deadline = NULL, code = %s, parameters = %s
        WHERE id = %s AND state = 'running' AND resource_group <> '' RETURNING instance_id""",
        *(outcome.code, json.dumps(dict(outcome.parameters)), attempt_id),
    )
    return left[0][0] if left else None


def look_again(step: Step, attempt_id: int, instance_id: int, following: Next) -> None:
    """A look that found nothing does not count as an attempt."""
    Attempt.objects.filter(instance_id=instance_id, number=0).only("pk").delete()
    Attempt.objects.filter(pk=attempt_id).update(number=0, state="waiting", message=following.seen)
    changes = f"""{_BLOCKED}, started_at = NULL, attempt_count = attempt_count - 1,
        retry_at = %s, watch = %s, progress = %s"""
    values = (following.at, json.dumps(following.watch), following.seen)
    _move(step, [instance_id], "state = 'running'", changes, *values)


def touch(step: Step, instance_id: int) -> None:
    """Tell pages that something inside a loop has moved."""
    _move(step, [instance_id], "state = 'running'", "state = state")


def note_progress(step: Step, instance_id: int, progress: str) -> None:
    _move(step, [instance_id], "state = 'running'", "progress = %s", progress)


def succeed(step: Step, instance_id: int, outcome: Outcome) -> list[int]:
    """Returns the instances that waited for this one."""
    changes = """state = 'succeeded', finished_at = %s, outputs = %s, encrypted_outputs = %s,
        branches = %s, progress = %s"""
    real = encrypt(json.dumps(outcome.real_outputs)) if outcome.real_outputs else ""
    branches = None if outcome.branches is None else json.dumps(outcome.branches)
    values = (step.now, json.dumps(dict(outcome.outputs)), real, branches, outcome.progress)
    return _meet(step, _move(step, [instance_id], "state = 'running'", changes, *values))


def fail(step: Step, instance_id: int, reason: str, progress: str | None = None) -> None:
    changes = "state = 'failed', reason = %s, finished_at = %s, progress = %s"
    step.doubted.update(
        _move(step, [instance_id], "state = 'running'", changes, reason, step.now, progress)
    )


def try_again(step: Step, instance_id: int, retry: Retry) -> None:
    changes = f"""{_BLOCKED}, started_at = NULL, progress = NULL,
        retry_at = %s, retries_used = %s, lost_retries_used = %s"""
    values = (step.now + retry.delay, retry.retries_used, retry.lost_retries_used)
    _move(step, [instance_id], "state = 'running'", changes, *values)


def mark_succeeded(
    step: Step, ids: Collection[int], outputs: Mapping[str, str], branches: list[str] | None
) -> list[int]:
    """Returns the instances that waited for these."""
    hold(step, ids)
    step.doubted.update(ids)
    changes = f"""state = 'succeeded', reason = 'marked', started_at = NULL, finished_at = %s,
        outputs = %s, branches = %s, retry_at = NULL, progress = NULL, {_NOT_WAITING}"""
    values = (step.now, json.dumps(outputs), None if branches is None else json.dumps(branches))
    return _meet(step, _move(step, ids, "state IN ('waiting', 'failed')", changes, *values))


def set_held(step: Step, ids: Collection[int], held: bool | None) -> list[int]:
    return _move(step, hold(step, ids), "state = 'waiting'", "held = %s", held)


def release_clock(step: Step, ids: Collection[int]) -> list[int]:
    return _move(step, ids, "state = 'waiting'", "clock_released = TRUE, retry_at = NULL")


def set_priority(
    step: Step,
    ids: Collection[int],
    override: int | None,
    node: NodeSpec,
    inherited: int | None = None,
) -> None:
    priority = next(each for each in (override, inherited, node.priority) if each is not None)
    _move(step, ids, _PENDING, "priority_override = %s, priority = %s", override, priority)


def request_stop(step: Step, ids: Collection[int]) -> None:
    """A running instance stays running until its worker has ended its processes."""
    step.run_for(
        _move(step, ids, "state = 'running'", "retry_at = NULL"),
        """UPDATE orchestration_attempt SET stop_requested = TRUE
        WHERE state = 'running' AND instance_id IN ({ids})""",
    )


def hold(step: Step, ids: Collection[int]) -> list[int]:
    """Take back what was decided for instances that are not running and have not ended."""
    held = _move(step, ids, _PENDING, _BLOCKED)
    step.run_for(
        held, "DELETE FROM orchestration_attempt WHERE state = 'queued' AND instance_id IN ({ids})"
    )
    return held


def stop_unstarted(step: Step, ids: Collection[int]) -> None:
    changes = f"""state = 'failed', reason = 'stopped', finished_at = %s, retry_at = NULL,
        progress = NULL, {_NOT_WAITING}"""
    step.doubted.update(_move(step, hold(step, ids), "state = 'waiting'", changes, step.now))


def reopen(step: Step, ids: Collection[int]) -> list[int]:
    """Make ended instances wait again, with whatever has not started below them. Returns all."""
    changes = f"""{_BLOCKED}, reason = NULL, started_at = NULL, finished_at = NULL,
        retries_used = 0, lost_retries_used = 0, outputs = '{{}}', encrypted_outputs = '',
        branches = NULL, progress = NULL, watch = NULL"""
    reopened = _move(step, ids, "state IN ('succeeded', 'failed', 'dry_run')", changes)
    step.doubted.update(reopened)
    below = step.run_for(
        reopened,
        """UPDATE orchestration_dependency SET met = FALSE
        WHERE NOT released AND NOT supplied AND upstream_id IN ({ids}) RETURNING downstream_id""",
    )
    return [*reopened, *hold(step, {row[0] for row in below})]


def release(step: Step, dependency_ids: Collection[int]) -> list[int]:
    released = step.run_for(
        dependency_ids,
        """UPDATE orchestration_dependency SET met = TRUE, released = TRUE
        WHERE NOT met AND id IN ({ids}) RETURNING downstream_id""",
    )
    step.doubted.update(row[0] for row in released)
    return hold(step, {row[0] for row in released})


def set_met(step: Step, dependency_ids: Collection[int], met: bool) -> None:
    step.run_for(
        dependency_ids, "UPDATE orchestration_dependency SET met = %s WHERE id IN ({ids})", met
    )


def _meet(step: Step, done: Collection[int]) -> list[int]:
    sql = """UPDATE orchestration_dependency SET met = TRUE
        WHERE upstream_id IN ({ids}) RETURNING downstream_id"""
    return [row[0] for row in step.run_for(done, sql)]
