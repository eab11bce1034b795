"""The alerts' own lock, and reading what they hold."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Max, Q, QuerySet

from operations_center.models.alerts import Alert, Notice, Watch
from orchestration.engine.retention import logs_kept_from
from orchestration.engine.store import write_turn
from orchestration.models import Attempt, Instance
from workspaces.models import Workspace

KEPT_FOR = timedelta(days=90)
_DELETED_AT_A_TIME = 200


@contextmanager
def alone() -> Iterator[None]:
    """A short transaction that no other scheduler's alerts run beside."""
    with write_turn(), transaction.atomic():
        Watch.objects.select_for_update().first()
        yield


def begin_watching(now: datetime) -> Watch:
    """The first call on a site leaves all that has ended out of every later look."""
    if watch := Watch.objects.first():
        return watch
    last = Attempt.objects.aggregate(last=Max("id"))["last"] or 0
    live = Attempt.objects.filter(finished_at=None).values_list("pk", flat=True)
    start = {
        "since": now,
        "last_old_instance": Instance.with_rounds.aggregate(last=Max("id"))["last"] or 0,
        "last_attempt": last,
        "live_attempts": [pk for pk in live if pk <= last],
    }
    with write_turn():
        return Watch.objects.get_or_create(pk=1, defaults=start)[0]


def alerts_about(instance: Instance) -> QuerySet[Alert]:
    """Those of its own workspace that it is the subject or the cause of, the newest first."""
    notices = Notice.objects.filter(Q(instance_id=instance.pk) | Q(root_id=instance.pk))
    found = Alert.objects.filter(workspace=instance.workspace_id, pk__in=notices.values("alert"))
    return found.order_by("-told_at", "-id")


def forget_old(now: datetime) -> bool:
    """Deletes one batch for each workspace. Returns whether there may be more."""
    more = False
    for workspace in Workspace.objects.all():
        old = Alert.objects.filter(
            workspace=workspace, told_at__lt=now - KEPT_FOR, last_at__lt=now - KEPT_FOR
        )
        if doomed := list(old.values_list("pk", flat=True)[:_DELETED_AT_A_TIME]):
            more = True
            with alone():
                Alert.objects.filter(pk__in=doomed).delete()
        if before := logs_kept_from(workspace, now):
            with write_turn():
                quoting = Alert.objects.filter(workspace=workspace, created_at__lt=before).exclude(
                    log_tail=""
                )
                quoting.update(log_tail="")
    return more
