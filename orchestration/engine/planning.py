"""Making each day's scheduled instances, ahead of its midnight.

Planning goes in short steps that any scheduler may take up: first every node's instances, then,
once all that they could wait for exist, their dependencies.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from orchestration.engine.bulk import insert
from orchestration.engine.catalog import Catalog, PublishedNode, definitions, for_planning
from orchestration.engine.linking import link
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, batches, engine_step
from orchestration.models import Instance, Node, SchedulerClock
from orchestration.rules import schedules
from orchestration.rules.pairing import Timeline, by_the_clock
from orchestration.rules.states import RunKind, State

LEAD = timedelta(hours=1)
# Running work waits for each step, and linking an instance takes longer than making it.
INSTANCES_A_STEP = 1000
_LINKED_A_STEP = 500
# No schedule is finer than a minute, so a shorter gap cannot have missed two instances of a node.
DOWNTIME = timedelta(minutes=1)
_CLOCK_INTERVAL = timedelta(seconds=5)


_DEFAULTS = vars(Instance())


def new_rows(
    node: PublishedNode, day: date, timeline: Timeline = by_the_clock
) -> Iterator[dict[str, Any]]:
    of_the_day = _DEFAULTS | {
        "workspace_id": node.workspace_id,
        "node_id": node.id,
        "kind": RunKind.SCHEDULED.value,
        "data_date": schedules.data_date_of(day),
        "timezone": node.timezone,
        "off_day": schedules.is_off_day(node.schedule, day),
    }
    for at in timeline(node, day):
        yield of_the_day | {
            "cycle": schedules.cycle_key(node.schedule, day, at),
            "scheduled_at": at,
        }


def new_instances(
    node: PublishedNode, day: date, timeline: Timeline = by_the_clock
) -> Iterator[Instance]:
    for row in new_rows(node, day, timeline):
        yield Instance(*(row[field.attname] for field in Instance._meta.concrete_fields))


def plan_next(next_days: dict[PublishedNode, date]) -> None:
    """Note for each node the first day that has no instances yet."""
    groups = defaultdict(list)
    for node, day in next_days.items():
        groups[day, node.timezone].append(node.id)
    for (day, timezone), ids in groups.items():
        midnight = datetime.combine(day, time(), ZoneInfo(timezone)).astimezone(UTC)
        for batch in batches(ids):
            Node.objects.filter(pk__in=batch).update(next_day=day, plan_at=midnight - LEAD)


def _due(now: datetime) -> QuerySet[Node]:
    return Node.objects.filter(plan_at__lte=now)


def _unlinked() -> QuerySet[Instance]:
    return Instance.objects.filter(linked_under__isnull=True)


def plan(now: datetime) -> bool:
    """Take one step of planning. Returns whether there was one to take."""
    if not _due(now).exists() and not _unlinked().exists():
        return False
    with engine_step(now) as step:
        catalog = for_planning()
        if not _create_some(step, catalog):
            ids = _unlinked().order_by("data_date", "id").values_list("pk", flat=True)
            batch = list(ids[: min(_LINKED_A_STEP, INSTANCES_A_STEP)])
            link(step, catalog, batch)
            advance(step, batch)
    return True


def _create_some(step: Step, catalog: Catalog) -> bool:
    instances: list[dict[str, Any]] = []
    next_days = {}
    due = _due(step.now).order_by("plan_at", "id").values_list("pk", "next_day")
    for node_id, day in due[:INSTANCES_A_STEP]:
        assert day is not None
        node = catalog.by_id[node_id]
        instances += new_rows(node, day)
        next_days[node] = day + schedules.DAY
        step.replanned.add(node.workspace_id)
        if len(instances) >= INSTANCES_A_STEP:
            break
    # After a change of time zone, a moment may already have its instance under the other date.
    insert(Instance, instances)
    plan_next(next_days)
    return bool(next_days)


def keep_time(now: datetime) -> None:
    """Record that a scheduler is running, after dealing with any time in which none was."""
    clock = SchedulerClock.objects.first()
    if clock and now - clock.seen_at < _CLOCK_INTERVAL:
        return
    downtime = clock is not None and now - clock.seen_at >= DOWNTIME
    while downtime and _due(now).exists():
        with engine_step(now) as step:
            _create_some(step, for_planning())
    with engine_step(now) as step:
        _pass_time(step)


def catch_up(step: Step, catalog: Catalog) -> None:
    """Make every instance that is due under the present definitions, before they change."""
    while _create_some(step, catalog):
        pass
    _pass_time(step)


def _pass_time(step: Step) -> None:
    clock, _ = SchedulerClock.objects.get_or_create(pk=1, defaults={"seen_at": step.now})
    if step.now - clock.seen_at >= DOWNTIME:
        _expire_missed(clock.seen_at, step.now)
    SchedulerClock.objects.filter(seen_at__lt=step.now).update(seen_at=step.now)


def _expire_missed(since: datetime, now: datetime) -> None:
    nodes = dict(Node.objects.filter(plan_at__isnull=False).values_list("pk", "definition_id"))
    bodies = definitions(nodes.values())
    for node_id, digest in nodes.items():
        if bodies[digest].spec.schedule.catch_up:
            continue
        missed = Instance.objects.filter(
            node_id=node_id,
            backfill=None,
            off_day=False,
            scheduled_at__gt=since,
            scheduled_at__lte=now,
        )
        if latest := missed.order_by("scheduled_at").values_list("scheduled_at", flat=True).last():
            unstarted = missed.filter(state=State.WAITING, attempt_count=0)
            unstarted.filter(scheduled_at__lt=latest).update(expired=True)
