"""What an operator can do to one instance."""

from collections.abc import Collection
from datetime import datetime

from orchestration.engine import catalog, expiry, transitions
from orchestration.engine.linking import relink
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, batches, engine_step
from orchestration.models import Attempt, Instance
from orchestration.rules import retries
from orchestration.rules.states import RunKind, State
from workspaces.refusals import Conflict

_STOPPABLE = (State.WAITING, State.QUEUED, State.RUNNING)


def rerun_refusal(instance: Instance) -> str | None:
    if instance.kind == RunKind.TEST:
        return "It belongs to a test run. Start another."
    if instance.node.retired:
        return "Its node is no longer published."
    if instance.left_out:
        return "Its node was left out of this backfill."
    node = catalog.definition(instance.node.definition_id).spec
    return retries.rerun_refusal(node, instance.state, has_run=instance.attempt_count > 0)


def stop_refusal(instance: Instance) -> str | None:
    return None if instance.state in _STOPPABLE else f"Its state is already '{instance.state}'."


def _current(instance_id: int) -> Instance:
    instance = (
        Instance.objects.select_related("node").defer("outputs").filter(pk=instance_id).first()
    )
    if instance is None:
        raise Conflict("deleted", "This instance has just been deleted by a new version.")
    return instance


def rerun(instance_id: int, now: datetime, revision: int | None = None) -> None:
    """With the revision that the operator saw, a double click cannot run it twice."""
    with engine_step(now) as step:
        instance = _current(instance_id)
        if refusal := rerun_refusal(instance):
            raise Conflict("cannot_rerun", f"This instance cannot be rerun. {refusal}")
        if revision not in (None, instance.revision):
            raise Conflict("conflict", "This instance has changed since. Look at it again.")
        held = transitions.reopen(step, [instance_id])
        expiry.insist([instance_id])
        advance(step, {*held, *relink(step, catalog.Catalog(), [instance_id])})


def stop(instance_id: int, now: datetime) -> None:
    """A running instance stays running until its worker has ended its processes."""
    with engine_step(now) as step:
        instance = _current(instance_id)
        if refusal := stop_refusal(instance):
            raise Conflict("cannot_stop", f"This instance cannot be stopped. {refusal}")
        stop_all(step, [instance_id])


def stop_all(step: Step, ids: Collection[int]) -> None:
    for batch in batches(ids):
        running = Attempt.objects.filter(instance_id__in=batch, state=State.RUNNING)
        running.update(stop_requested=True)
    transitions.stop_unstarted(step, ids)
    advance(step, ())


def release(instance_id: int, dependency_id: int, now: datetime) -> None:
    """Stop waiting for one upstream."""
    with engine_step(now) as step:
        instance = _current(instance_id)
        unmet = instance.dependencies.filter(pk=dependency_id, met=False)
        if instance.state != State.WAITING or not unmet.exists():
            raise Conflict("cannot_release", "This instance is not waiting for that upstream.")
        advance(step, transitions.release(step, dependency_id))
