"""What the scheduler does besides planning: it keeps time, and repairs."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef

from orchestration.engine import attempts, loops
from orchestration.engine.admission import REDELIVER_AFTER
from orchestration.engine.settling import advance
from orchestration.engine.store import engine_step
from orchestration.models import Attempt, Dependency, Instance, Wait
from orchestration.rules.states import State
from orchestration.runners.interface import Outcome
from workspaces.models import Workspace

_RELEASED_A_STEP = 500
_LONGEST_REDELIVERY = timedelta(minutes=1)


def next_wake() -> datetime | None:
    asleep = Instance.with_rounds.filter(wake_at__isnull=False).order_by("wake_at")
    return asleep.values_list("wake_at", flat=True).first()


def release_due(now: datetime) -> None:
    """Let go of the oldest instances whose time or retry has come."""
    with engine_step(now) as step:
        due = Instance.with_rounds.filter(wake_at__lte=now).order_by("wake_at")
        advance(step, list(due.values_list("pk", flat=True)[:_RELEASED_A_STEP]))


def recover_attempts(now: datetime, *, all_of_them: bool = False) -> None:
    """Deliver again what nobody claimed, and give up on attempts whose lease ran out.

    `all_of_them` is for a process that knows that it is the only one, and has just started.
    """
    live = Attempt.objects.filter(finished_at__isnull=True).only(
        "state", "queued_at", "resource_group", "worker", "instance_id"
    )
    # A loop that has left its worker has no lease to lose, only its timeout.
    overdue = live.exclude(resource_group="") if all_of_them else live.filter(deadline__lte=now)
    if not overdue.exists():
        return
    with engine_step(now) as step:
        unsettled = []
        for attempt in overdue:
            if attempt.state == State.QUEUED:
                # Less and less often, or a group with no worker would fill the broker.
                delay = min(max(now - attempt.queued_at, REDELIVER_AFTER), _LONGEST_REDELIVERY)
                Attempt.objects.filter(pk=attempt.pk).update(deadline=now + delay)
                step.deliveries.append((attempt.pk, attempt.resource_group))
            elif not attempt.resource_group:
                loops.time_out(step, attempt)
            else:
                outcome = Outcome("lost", f"Its worker, {attempt.worker}, stopped answering.")
                unsettled += attempts.end(step, attempt.pk, outcome)
        advance(step, unsettled)


def settle_strays(now: datetime) -> None:
    """Settle instances that wait for nothing, and fill idle slots.

    Every step does both itself, so this finds work only after someone has edited the store.
    """
    unmet = Dependency.objects.filter(downstream=OuterRef("pk"), met=False)
    # Naming the workspaces lets it use their index.
    due = Instance.objects.filter(workspace__in=Workspace.objects.all(), scheduled_at__lte=now)
    blocked = due.filter(state=State.WAITING, wait=Wait.UPSTREAM)
    strays = list(blocked.filter(~Exists(unmet)).values_list("pk", flat=True))
    with engine_step(now) as step:
        advance(step, strays)
