"""Deleting instances and logs that are older than their workspace keeps them."""

from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from orchestration.engine.store import engine_step, write_turn
from orchestration.models import Backfill, Dependency, Instance, LogChunk
from orchestration.rules.states import DONE, ENDED
from workspaces.models import Workspace

# Today's instances are paired with yesterday's, in any time zone.
MIN_INSTANCE_DAYS = 3
_INSTANCES_A_STEP = 200
_CHUNKS_A_STEP = 1000


def purge(now: datetime) -> bool:
    """Delete one batch. Returns whether there was one."""
    limited = Q(keep_instances_days__isnull=False) | Q(keep_logs_days__isnull=False)
    return any(
        _purge_instances(workspace, now) or _purge_logs(workspace, now)
        for workspace in Workspace.objects.filter(limited)
    )


def _expendable(workspace: Workspace, before: datetime) -> QuerySet[Instance]:
    """Never one whose result something may still need."""
    needed = Dependency.objects.filter(upstream=OuterRef("pk")).exclude(downstream__state__in=DONE)
    busy = Instance.objects.filter(backfill=OuterRef("pk")).exclude(state__in=ENDED)
    kept_whole = workspace.backfills.filter(
        Q(is_test=True) | Q(next_data_date__isnull=False) | Exists(busy)
    )
    old = Instance.objects.filter(
        workspace=workspace, state__in=ENDED, scheduled_at__lt=before, finished_at__lt=before
    )
    return old.exclude(backfill__in=kept_whole).filter(~Exists(needed))


def _purge_instances(workspace: Workspace, now: datetime) -> bool:
    if workspace.keep_instances_days is None:
        return False
    before = now - timedelta(days=workspace.keep_instances_days)
    expendable = _expendable(workspace, before)
    # Sought outside the lock, and checked again under it.
    found = list(
        expendable.order_by("scheduled_at").values_list("pk", flat=True)[:_INSTANCES_A_STEP]
    )
    if not found:
        return False
    with engine_step(now) as step:
        doomed = dict(expendable.filter(pk__in=found).values_list("pk", "backfill"))
        Instance.objects.filter(pk__in=doomed).only("pk").delete()
        left = Instance.objects.filter(backfill=OuterRef("pk"))
        Backfill.objects.filter(~Exists(left), pk__in=set(filter(None, doomed.values()))).delete()
        step.replanned.add(workspace.pk)
    return True


def logs_kept_from(workspace: Workspace, now: datetime) -> datetime | None:
    days = workspace.keep_logs_days
    return None if days is None else now - timedelta(days=days)


def _purge_logs(workspace: Workspace, now: datetime) -> bool:
    if (before := logs_kept_from(workspace, now)) is None:
        return False
    old = LogChunk.objects.filter(
        attempt__instance__workspace=workspace, attempt__finished_at__lt=before
    )
    found = list(old.values_list("pk", flat=True)[:_CHUNKS_A_STEP])
    with write_turn():
        LogChunk.objects.filter(pk__in=found).delete()
    return bool(found)
