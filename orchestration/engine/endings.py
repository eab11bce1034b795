"""What an attempt's end makes of its instance. Each function returns what is then to be settled."""

from dataclasses import replace
from datetime import datetime, timedelta

from orchestration.engine import catalog, transitions
from orchestration.engine.store import Step
from orchestration.models import Attempt, Instance
from orchestration.rules import sensing
from orchestration.rules.retries import next_retry
from orchestration.rules.states import Reason, RunKind, State
from orchestration.runners.interface import Outcome


def settle_attempt(
    step: Step, attempt_id: int, instance_id: int, digest: str, outcome: Outcome
) -> list[int]:
    if outcome.failure:
        return _after_failure(step, attempt_id, instance_id, digest, outcome)
    if outcome.look:
        return _after_look(step, attempt_id, instance_id, digest, outcome)
    return transitions.succeed(step, instance_id, outcome)


def _was_stopped(attempt_id: int) -> bool:
    return Attempt.objects.filter(pk=attempt_id, stop_requested=True).exists()


def _after_failure(
    step: Step, attempt_id: int, instance_id: int, digest: str, outcome: Outcome
) -> list[int]:
    retries_used, lost_retries_used, retired, kind, in_round = Instance.with_rounds.values_list(
        "retries_used", "lost_retries_used", "node__retired", "kind", "round"
    ).get(pk=instance_id)
    # Whatever ended it first, an attempt that someone asked to stop counts as stopped.
    failure = Reason.STOPPED.value if _was_stopped(attempt_id) else str(outcome.failure)
    retry = next_retry(catalog.definition(digest).spec, failure, retries_used, lost_retries_used)
    # In a round, only the stop of the whole loop is a stop, and the loop's own retries answer it.
    is_over = failure == Reason.STOPPED if in_round else retired and kind != RunKind.TEST
    if retry is None or is_over:
        transitions.fail(step, instance_id, failure, outcome.progress)
        return []
    if kind == RunKind.TEST:
        # Someone is watching, and would rather see it fail than wait.
        retry = replace(retry, delay=timedelta())
    transitions.try_again(step, instance_id, retry)
    return [instance_id]


def _after_look(
    step: Step, attempt_id: int, instance_id: int, digest: str, outcome: Outcome
) -> list[int]:
    node, instances = catalog.definition(digest).spec, Instance.with_rounds.filter(pk=instance_id)
    assert outcome.look
    assert node.wait_for
    watch = instances.values_list("watch", flat=True).get()
    following = sensing.after_look(node, watch, outcome.look, step.now)
    if watch and not (following and following.at):
        # Its duration is the whole wait.
        instances.update(started_at=datetime.fromisoformat(watch["since"]))
    if following is None:
        return transitions.succeed(step, instance_id, outcome)
    if _was_stopped(attempt_id):
        failed = Outcome("stopped", "The attempt was stopped.")
    elif following.at:
        transitions.look_again(step, attempt_id, instance_id, following)
        return [instance_id]
    else:
        message = (
            f"What it waits for had not arrived after {sensing.timeout_of(node)}. "
            f"The last look saw: {following.seen}."
        )
        if node.wait_for.on_timeout == "dry_run":
            transitions.conclude_attempt(step, attempt_id, None, message)
            return transitions.dry_run(step, [instance_id], Reason.NOT_ARRIVED, State.RUNNING)
        failed = Outcome("timeout", message)
    # A retry gets the whole timeout again.
    instances.update(watch=None)
    transitions.conclude_attempt(step, attempt_id, failed.failure, failed.message)
    return _after_failure(step, attempt_id, instance_id, digest, failed)
