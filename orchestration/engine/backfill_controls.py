"""Pausing, resuming and cancelling a backfill."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db.models import QuerySet

from orchestration.engine import transitions
from orchestration.engine.actions import stop_all
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, batches, engine_step
from orchestration.engine.turns import is_halted
from orchestration.models import Backfill, Instance, Wait
from orchestration.rules.states import ENDED, State
from workspaces import audit
from workspaces.models import User
from workspaces.refusals import Conflict

_DONE_AS = {"pause": "paused", "resume": "resumed", "cancel": "cancelled"}


def _ids(instances: QuerySet[Instance]) -> list[int]:
    return list(instances.values_list("pk", flat=True))


@contextmanager
def _control(
    verb: str, backfill_id: int, user: User | None, now: datetime
) -> Iterator[tuple[Step, Backfill]]:
    with engine_step(now) as step:
        backfill = Backfill.objects.get(pk=backfill_id)
        if backfill.cancelled:
            raise Conflict(f"cannot_{verb}", "This backfill has been cancelled.")
        unended = backfill.next_data_date or backfill.instances.exclude(state__in=ENDED).exists()
        if verb != "resume" and not unended:
            raise Conflict(f"cannot_{verb}", "This backfill has ended.")
        yield step, backfill
        backfill.actions.create(verb=verb, user=user, at=now)
        step.replanned.add(backfill.workspace_id)
        audit.record(f"backfill.{_DONE_AS[verb]}", f"Backfill {backfill.pk}", backfill.workspace)


def pause(backfill_id: int, user: User | None, now: datetime) -> None:
    """What is running goes on to its end. Nothing else starts."""
    with _control("pause", backfill_id, user, now) as (step, backfill):
        if backfill.paused:
            raise Conflict("cannot_pause", "This backfill is paused already.")
        backfill.paused = True
        backfill.save(update_fields=["paused"])
        advance(step, transitions.hold(step, _ids(backfill.instances.filter(state=State.QUEUED))))


def resume(backfill_id: int, user: User | None, now: datetime) -> None:
    """End a pause; or else, go on past the failures that halted it."""
    with _control("resume", backfill_id, user, now) as (step, backfill):
        if backfill.paused:
            backfill.paused = False
        elif is_halted(backfill):
            failed = backfill.instances.filter(state=State.FAILED)
            backfill.forgiven_turn = failed.values_list("turn", flat=True).latest("turn")
        else:
            raise Conflict("cannot_resume", "This backfill is not paused.")
        backfill.save(update_fields=["paused", "forgiven_turn"])
        step.backfills.add(backfill.pk)
        advance(step, _ids(backfill.instances.filter(state=State.WAITING, wait=Wait.TURN)))


def cancel(backfill_id: int, user: User | None, now: datetime) -> None:
    """Stop what has started, and drop what has not."""
    with _control("cancel", backfill_id, user, now) as (step, backfill):
        backfill.cancelled, backfill.paused, backfill.next_data_date = True, False, None
        backfill.stop_on_failure = False
        backfill.save(update_fields=["cancelled", "paused", "next_data_date", "stop_on_failure"])
        unended = backfill.instances.exclude(state__in=ENDED)
        for batch in batches(_ids(unended.filter(attempt_count=0))):
            Instance.objects.filter(pk__in=batch).only("pk").delete()
        stop_all(step, _ids(unended))
