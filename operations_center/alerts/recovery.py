"""Noticing that what an alert told of is over."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Min, Q

from operations_center.alerts.attempts import Seen, with_names
from operations_center.alerts.findings import Recurring
from operations_center.alerts.store import alone
from operations_center.alerts.waits import NO_WORKER, unserved
from operations_center.alerts.wording import counted, span, which
from operations_center.models.alerts import Alert
from orchestration.engine.store import batches
from orchestration.models import Instance
from orchestration.rules.states import DONE, Reason, RunKind, State

# How long a node that fails on and off must go without failing.
STEADY = timedelta(minutes=30)


@dataclass(frozen=True, kw_only=True)
class Recovery(Recurring):
    alert_id: int


def note_successes(seen: list[Seen]) -> None:
    """A later cycle that succeeds mends a failure. Another date of a backfill does not."""
    succeeded = [a for a in seen if a.is_final(State.SUCCEEDED) and a.kind != RunKind.BACKFILL]
    latest = {a.series("failing"): a for a in sorted(succeeded, key=lambda a: a.scheduled_at)}
    for series in batches(latest):
        failing = Alert.objects.filter(series__in=series, ongoing=True, mended_by=None)
        for pk, key, failed, at, failed_at in failing.values_list(
            "pk", "series", "latest", "latest__scheduled_at", "latest__finished_at"
        ):
            success = latest[key]
            # One look may see both, in either order.
            came_first = failed_at and success.finished_at and success.finished_at < failed_at
            if (success.scheduled_at, success.instance_id) > (at, failed) and not came_first:
                with alone():
                    unchanged = Alert.objects.filter(pk=pk, latest=failed)
                    unchanged.update(mended_by=success.instance_id)


def recoveries(now: datetime) -> Iterator[Recovery]:
    ongoing = Alert.objects.filter(ongoing=True)
    for alert in ongoing.filter(event="no_worker"):
        if not unserved({group := alert.series.removeprefix(NO_WORKER)}, now):
            title = f"The resource group {group} has a worker again"
            text = f"A worker serves '{group}' again, after {span(now - alert.created_at)}."
            firsts = alert.notices.values("node_id").annotate(first=Min("instance_id"))
            for pk in firsts.values_list("first", flat=True):
                yield _recovery(alert, pk, title, text)

    failing = ongoing.filter(event__in=["failure", "timeout"])
    steady = failing.filter(Q(flapping=False) | Q(last_at__lte=now - STEADY))
    mended = [
        *steady.exclude(mended_by=None),
        *steady.filter(mended_by=None, latest__state__in=DONE),
    ]
    instances = with_names([alert.mended_by or alert.latest_id for alert in mended])
    for alert in mended:
        if (instance := instances.get(alert.mended_by or alert.latest_id)) is None:
            continue
        failed = alert.notices.filter(event__in=["failure", "timeout"]).values("instance_id")
        left = Instance.objects.filter(pk__in=failed).exclude(state__in=DONE).count()
        if left and instance.kind == RunKind.BACKFILL:
            continue
        how = "succeeded" if instance.state == State.SUCCEEDED else "ended as a dry run"
        if instance.reason == Reason.MARKED:
            how = "was marked as succeeded"
        text = f"{which(instance)}, {how}, after {counted(alert.repeats + 1, 'failure')}."
        if left:
            text += f" That leaves {counted(left, 'failed instance')} to rerun."
        yield _recovery(alert, instance.pk, f"{instance.node.label} recovered", text)


def _recovery(alert: Alert, instance_id: int, title: str, text: str) -> Recovery:
    series = f"recovery:{alert.pk}"
    key = f"{series}:{instance_id}"
    return Recovery("recovery", key, instance_id, None, title, text, series, alert_id=alert.pk)
