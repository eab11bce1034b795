"""Waits that time alone will not end: for an instance that does not exist, or for a worker."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import Count, Max, Min, Q

from operations_center.alerts.attempts import with_names
from operations_center.alerts.findings import Recurring, series_of_missing
from operations_center.alerts.wording import counted, which
from operations_center.diagnosis import Diagnosis
from operations_center.models.alerts import Notice, Watch
from operations_center.reach import Reach
from orchestration.engine.store import batches
from orchestration.models import Attempt, Dependency, Heartbeat, Instance, Wait
from orchestration.rules.gates import Need
from orchestration.rules.states import RunKind, State

# Long enough for a worker to restart, or to report again after the store was away.
_WORKER_GRACE = timedelta(seconds=30)
NO_WORKER = "no_worker:"


def untold(keys: list[str]) -> set[str]:
    told = (Notice.objects.filter(key__in=each) for each in batches(keys))
    return set(keys).difference(*(each.values_list("key", flat=True) for each in told))


def missing_upstreams(watch: Watch, now: datetime) -> Iterator[Recurring]:
    """One for each node that waits. It moves `watch` up to the first that is not due yet."""
    last = Dependency.objects.aggregate(last=Max("id"))["last"] or 0
    unmet = Dependency.objects.filter(
        Q(downstream__scheduled_at__gte=watch.since) | Q(downstream__gt=watch.last_old_instance),
        pk__gt=watch.last_dependency,
        upstream=None,
        met=False,
    )
    rows = unmet.values_list(
        *("pk", "need", "upstream_node", "downstream"),
        *(f"downstream__{name}" for name in ("node", "kind", "backfill", "data_date", "state")),
        *("downstream__scheduled_at", "downstream__clock_released"),
    )
    waiting: dict[str, tuple[str, int, bool]] = {}
    for pk, need, upstream, instance_id, *of_instance in sorted(rows):
        node, kind, backfill, day, state, at, released = of_instance
        if not (backfill or released or at <= now):
            last = min(last, pk - 1)
        elif state == State.WAITING and kind != RunKind.TEST and need != Need.UNPLANNED:
            series = series_of_missing(upstream, backfill if kind == RunKind.BACKFILL else day)
            waiting.setdefault(f"{series}:{node}", (series, instance_id, need is not None))
    watch.last_dependency = last

    new = untold(list(waiting))
    instances = with_names([waiting[key][1] for key in new])
    for key, (series, instance_id, is_window) in waiting.items():
        if key in new and (instance := instances.get(instance_id)):
            causes = Diagnosis(instance, Reach({instance.workspace_id}, set()), now).causes()
            why = [each.message for each in causes if each.code != "upstream"]
            what = "an empty window" if is_window else "an instance that does not exist"
            yield Recurring(
                *("missing_upstream", key, instance_id, None),
                title=f"{instance.node.label} waits for {what}",
                text=" ".join([f"{which(instance)}, cannot start.", *why]),
                series=series,
            )


def unserved(groups: set[str], now: datetime) -> set[str]:
    served = list(Heartbeat.objects.alive("worker", now).values_list("groups", flat=True))
    return groups.difference(*served) if all(served) else set()


class MissingWorkers:
    def __init__(self) -> None:
        self._since: dict[str, datetime] = {}

    def look(self, now: datetime) -> Iterator[Recurring]:
        offered = Attempt.objects.filter(finished_at=None, state=State.QUEUED)
        wanted = set(offered.values_list("resource_group", flat=True))
        self._since = {group: self._since.get(group, now) for group in unserved(wanted, now)}
        for group, since in self._since.items():
            if now - since >= _WORKER_GRACE:
                with_a_slot = Q(pk__in=offered.filter(resource_group=group).values("instance"))
                yield from _queued_for(group, with_a_slot)


def _queued_for(group: str, with_a_slot: Q) -> Iterator[Recurring]:
    """One for each node, since each may have rules of its own."""
    stuck: dict[int, tuple[str, int]] = {}
    totals: dict[int, int] = {}
    for queued in (with_a_slot, Q(wait=Wait.SLOT, resource_group=group)):
        instances = Instance.with_rounds.filter(queued).exclude(kind=RunKind.TEST)
        by_node = instances.values_list("workspace", "node", "round__loop")
        for workspace, node, loop, first, at, count in by_node.annotate(
            Min("id"), Min("queued_at"), Count("id")
        ):
            key = f"{NO_WORKER}{group}:{first}:{at.timestamp()}"
            stuck.setdefault(node, (key, loop or first))
            totals[workspace] = totals.get(workspace, 0) + count
    new = untold([key for key, _ in stuck.values()])
    named = with_names([pk for key, pk in stuck.values() if key in new])
    for key, pk in stuck.values():
        if key in new and (instance := named.get(pk)):
            yield Recurring(
                *("no_worker", key, pk, None),
                title=f"The resource group {group} has no worker",
                text=f"No live worker serves '{group}', which holds up "
                f"{counted(totals[instance.workspace_id], 'queued instance')}, such as "
                f"{which(instance)}. Start one: tidewheel worker --group {group}",
                series=NO_WORKER + group,
            )
