"""One day of a workspace's scheduled work, beside the day before."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from graphlib import TopologicalSorter
from itertools import accumulate
from typing import Any
from zoneinfo import ZoneInfo

from django.core.cache import cache
from django.db.models import (
    Case,
    Count,
    DurationField,
    Expression,
    ExpressionWrapper,
    F,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Coalesce

from operations_center.root_causes import remedy_for
from operations_center.walks import walk
from operations_center.workers import Workers
from orchestration.models import Attempt, Dependency, Instance, Node, Wait
from orchestration.rules.schedules import DAY
from orchestration.rules.states import DONE, State
from workspaces.models import ResourceGroup, Workspace

_HOUR = timedelta(hours=1)
_LARGE_DAY = 20_000
_SLOWEST_SHOWN = 8
_RUNS_AT_A_TIME = 500
_FAILURES_RANKED = 500
_FAILURES_SHOWN = 50


class Day:
    """The scheduled instances of one date, by the workspace's clock."""

    def __init__(self, workspace: Workspace, day: date) -> None:
        zone, self._workspace_id = ZoneInfo(workspace.timezone), workspace.pk
        self.start, self.end = (
            datetime.combine(each, time(), zone).astimezone(UTC) for each in (day, day + DAY)
        )
        self.scheduled = Instance.objects.filter(workspace=workspace, backfill=None)
        self.within = Q(scheduled_at__gte=self.start, scheduled_at__lt=self.end)
        self.instances = self.scheduled.filter(self.within)

    def progress(self, now: datetime, elapsed: timedelta) -> dict[str, Any]:
        """Counts by state, and how many were done at each hour up to `now` and `elapsed` in."""
        hours = [self.start + _HOUR * n for n in range((self.end - self.start) // _HOUR + 1)]
        hours = [hour for hour in hours if hour <= now]
        moments = sorted({self.start + elapsed, *hours})
        found = self.instances.values_list("state", _first_not_before("finished_at", moments))
        counts, done = Counter[str](), Counter[int]()
        for state, index, count in found.annotate(count=Count("*")):
            counts[state] += count
            done[index] += count if state in DONE else 0
        by = dict(zip(moments, accumulate(done[n] for n in range(len(moments))), strict=True))
        return {
            "counts": counts,
            "total": counts.total(),
            "done_by_now": by[self.start + elapsed],
            "done_by_hour": [by[hour] for hour in hours],
        }

    def past_progress(self, now: datetime, elapsed: timedelta) -> dict[str, Any]:
        """A large day that is over hardly changes, so it is counted only once a minute."""
        key = f"progress.{self._workspace_id}.{self.start.timestamp()}"
        found: dict[str, Any] | None = cache.get(key)
        if found is None:
            found = self.progress(now, elapsed)
            if found["total"] >= _LARGE_DAY:
                cache.set(key, found, timeout=60)
        return found

    def runs(self, now: datetime) -> QuerySet[Instance, Any]:
        """Pairs of a node and how long an instance of it took, the longest first."""
        ran = self.instances.filter(state__in=[State.RUNNING, State.SUCCEEDED, State.FAILED])
        took = ExpressionWrapper(
            Coalesce("finished_at", Value(now)) - F("started_at"), DurationField()
        )
        timed = ran.filter(started_at__isnull=False).annotate(took=took)
        return timed.order_by("-took").values_list("node_id", "took")


def _first_not_before(column: str, moments: list[datetime], offset: int = 0) -> Expression:
    """A binary search in SQL. A row is read once, however many moments there are."""
    if not moments:
        return Value(offset)
    middle = len(moments) // 2
    earlier = _first_not_before(column, moments[:middle], offset)
    later = _first_not_before(column, moments[middle + 1 :], offset + middle + 1)
    return Case(When(Q((f"{column}__lte", moments[middle])), then=earlier), default=later)


def slowest(today: Day, yesterday: Day, now: datetime) -> list[dict[str, Any]]:
    longest: dict[int, timedelta] = {}
    while len(longest) < _SLOWEST_SHOWN:
        runs = list(today.runs(now).exclude(node_id__in=longest)[:_RUNS_AT_A_TIME])
        for node, took in runs:
            longest.setdefault(node, took)
        if len(runs) < _RUNS_AT_A_TIME:
            break
    shown = list(longest)[:_SLOWEST_SHOWN]
    nodes = Node.objects.select_related("workflow").in_bulk(shown)
    before = dict(yesterday.runs(now).filter(node_id__in=shown).reverse())
    return [
        {
            "node_id": pk,
            "name": nodes[pk].name,
            "workflow": nodes[pk].workflow.name,
            "seconds": longest[pk].total_seconds(),
            "seconds_yesterday": before[pk].total_seconds() if pk in before else None,
        }
        for pk in shown
    ]


def slots(workspace: Workspace, now: datetime) -> list[dict[str, Any]]:
    workers = Workers(now)
    in_line = Instance.with_rounds.filter(wait=Wait.SLOT.value)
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
    failed = day.scheduled.filter(state=State.FAILED, scheduled_at__lt=day.end)
    blocking = Dependency.objects.filter(
        upstream=OuterRef("pk"), met=False, downstream__state=State.WAITING
    )
    # Not EXISTS, which PostgreSQL may answer by reading every dependency.
    marked = failed.annotate(blocks=Subquery(blocking.values("pk")[:1])).order_by(
        "-scheduled_at", "-id"
    )
    rows = marked.filter(day.within | Q(blocks__isnull=False)).values_list("pk", "blocks")
    ranked = [pk for pk, _ in sorted(rows, key=lambda row: row[1] is None)]
    ids = ranked[:_FAILURES_RANKED]
    blocked = count_blocked(ids)
    worst = sorted(ids, key=lambda pk: -blocked[pk])[:_FAILURES_SHOWN]
    instances = Instance.objects.select_related("node__workflow").defer("outputs").in_bulk(worst)
    last = Attempt.objects.filter(instance__in=worst, number=F("instance__attempt_count"))
    messages = dict(last.filter(reason=F("instance__reason")).values_list("instance", "message"))
    shown = [
        Failure(instances[pk], blocked[pk], messages.get(pk, ""), remedy_for(instances[pk]))
        for pk in worst
    ]
    return shown, len(ranked)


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
