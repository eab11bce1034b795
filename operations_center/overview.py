"""One day of a workspace's scheduled work, beside the day before."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from graphlib import TopologicalSorter
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import Count, DurationField, Exists, F, Max, OuterRef, Q, QuerySet, Value
from django.db.models.functions import Coalesce

from operations_center.root_causes import remedy_for
from operations_center.walks import walk
from operations_center.workers import Workers
from orchestration.models import Attempt, Dependency, Instance, Wait
from orchestration.rules.schedules import DAY
from orchestration.rules.states import DONE, State
from workspaces.models import ResourceGroup, Workspace

_HOUR = timedelta(hours=1)
_SLOWEST_SHOWN = 8
_FAILURES_RANKED = 500
_FAILURES_SHOWN = 50


class Day:
    """The scheduled instances of one date, by the workspace's clock."""

    def __init__(self, workspace: Workspace, day: date) -> None:
        zone = ZoneInfo(workspace.timezone)
        self.start, self.end = (
            datetime.combine(each, time(), zone).astimezone(UTC) for each in (day, day + DAY)
        )
        self.scheduled = Instance.objects.filter(workspace=workspace, backfill=None)
        self.within = Q(scheduled_at__gte=self.start, scheduled_at__lt=self.end)
        self.instances = self.scheduled.filter(self.within)

    def counts(self) -> dict[str, int]:
        return dict(self.instances.values_list("state").annotate(Count("id")))

    def progress(self, now: datetime, elapsed: timedelta) -> dict[str, Any]:
        """How many were done at each full hour up to `now`, and `elapsed` into the day."""
        hours = [self.start + _HOUR * n for n in range((self.end - self.start) // _HOUR + 1)]
        moments = [self.start + elapsed, *(hour for hour in hours if hour <= now)]
        done = {
            f"by_{index}": Count("id", filter=Q(state__in=DONE, finished_at__lte=moment))
            for index, moment in enumerate(moments)
        }
        found = self.instances.aggregate(total=Count("id"), **done)
        by_now, *by_hour = (found[name] for name in done)
        return {"total": found["total"], "done_by_now": by_now, "done_by_hour": by_hour}

    def longest_runs(self, now: datetime) -> QuerySet[Instance, Any]:
        ran = self.instances.filter(state__in=[State.RUNNING, State.SUCCEEDED, State.FAILED])
        took = Coalesce("finished_at", Value(now)) - F("started_at")
        by_node = ran.filter(started_at__isnull=False).values("node_id")
        return by_node.annotate(longest=Max(took, output_field=DurationField()))


def slowest(today: Day, yesterday: Day, now: datetime) -> list[dict[str, Any]]:
    names = {"name": F("node__name"), "workflow": F("node__workflow__name")}
    rows = list(today.longest_runs(now).annotate(**names).order_by("-longest")[:_SLOWEST_SHOWN])
    earlier = yesterday.longest_runs(now).filter(node_id__in=[row["node_id"] for row in rows])
    before = {row["node_id"]: row["longest"].total_seconds() for row in earlier}
    return [
        {
            **row,
            "seconds": row["longest"].total_seconds(),
            "seconds_yesterday": before.get(row["node_id"]),
        }
        for row in rows
    ]


def slots(workspace: Workspace, now: datetime) -> list[dict[str, Any]]:
    workers = Workers(now)
    in_line = Instance.objects.filter(wait=Wait.SLOT.value)
    queued = dict(in_line.values_list("resource_group").annotate(Count("id")))
    return [
        {
            "name": group.name,
            "slots": group.slots,
            "used": workers.slots_used.get(group.name, 0),
            "queued": queued.get(group.name, 0),
            "workers": len(workers.serving(group.name)),
        }
        for group in ResourceGroup.objects.open_to(workspace)
    ]


@dataclass(frozen=True)
class Failure:
    instance: Instance
    blocked_count: int
    message: str
    remedy: str | None


def failures(day: Day) -> tuple[list[Failure], int]:
    """That day's and the earlier ones that still block, worst first, and how many there are."""
    blocking = Dependency.objects.filter(
        upstream=OuterRef("pk"), met=False, downstream__state=State.WAITING
    )
    failed = day.scheduled.filter(state=State.FAILED, scheduled_at__lt=day.end)
    failed = failed.annotate(blocks=Exists(blocking)).filter(day.within | Q(blocks=True))
    ranked = failed.order_by("-blocks", "-scheduled_at", "-id").values_list("pk", flat=True)
    ids = list(ranked[:_FAILURES_RANKED])
    blocked = count_blocked(ids)
    worst = sorted(ids, key=lambda pk: -blocked[pk])[:_FAILURES_SHOWN]
    instances = Instance.objects.select_related("node__workflow").defer("outputs").in_bulk(worst)
    last = Attempt.objects.filter(instance__in=worst, number=F("instance__attempt_count"))
    messages = dict(last.filter(reason=F("instance__reason")).values_list("instance", "message"))
    shown = [
        Failure(instances[pk], blocked[pk], messages.get(pk, ""), remedy_for(instances[pk]))
        for pk in worst
    ]
    return shown, failed.count()


def count_blocked(ids: list[int]) -> Counter[int]:
    """For each of these, the waiting instances below it, however far and in any workspace."""
    parents = defaultdict(list)
    waiting = "NOT d.met AND u.state IN ('waiting', 'frozen')"
    for upstream, downstream in walk(
        ids, "down", "TRUE", "d.upstream_id, d.downstream_id", waiting
    ):
        parents[downstream].append(upstream)
    # Each instance gets one bit for each failure above it, so a shared tail is walked once.
    above = defaultdict(int, {pk: 1 << bit for bit, pk in enumerate(ids)})
    for pk in TopologicalSorter(parents).static_order():
        for parent in parents.get(pk, ()):
            above[pk] |= above[parent]
    counts: Counter[int] = Counter()
    for bits, count in Counter(above[pk] for pk in parents).items():
        while bits:
            bit = bits.bit_length() - 1
            counts[ids[bit]] += count
            bits ^= 1 << bit
    return counts
