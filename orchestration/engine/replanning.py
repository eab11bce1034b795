"""Bringing stored instances in line with nodes that have just changed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import date, datetime

from django.db.models import F, Q, QuerySet

from orchestration.engine import transitions
from orchestration.engine.backfill_updates import update_backfills
from orchestration.engine.branch_renames import follow_branch_renames
from orchestration.engine.bulk import insert
from orchestration.engine.catalog import Catalog, PublishedNode, note_change
from orchestration.engine.linking import relink
from orchestration.engine.planning import LEAD, new_instances, plan_next
from orchestration.engine.priorities import pass_on_priorities
from orchestration.engine.store import Step, batches
from orchestration.models import Instance, Node
from orchestration.rules.schedules import DAY, data_date_of, dates, local_date, scheduled_date_of
from orchestration.rules.states import PENDING, Reason, State


def instances_of(nodes: Iterable[PublishedNode]) -> Iterator[QuerySet[Instance]]:
    return (Instance.objects.filter(node_id__in=ids) for ids in batches(n.id for n in nodes))


def _ids(instances: QuerySet[Instance]) -> list[int]:
    return list(instances.values_list("pk", flat=True))


class Replanning:
    """Does everything but settle, so that the caller can still decide about expired instances."""

    def __init__(self, step: Step, before: Catalog, after: Catalog, keys: Collection[str]) -> None:
        note_change()
        self._step = step
        self._before = before
        self._to_link: set[int] = set()
        # Held instances, which the caller must settle.
        self.unsettled: set[int] = set()

        changed = [node for key, node in after.by_key.items() if key in keys]
        removed = [before.by_key[key] for key in keys if key not in after.by_key]
        step.replanned.update(node.workspace_id for node in (*changed, *removed))
        self._remove(removed)
        self._reschedule(changed)
        for instances in instances_of(changed):
            # Earlier days keep their edges, but take the new mode and resources.
            self.unsettled.update(transitions.hold(step, _ids(instances.filter(state__in=PENDING))))

        dependants = [
            node
            for key, node in after.by_key.items()
            for catalog in (before, after)
            if key in catalog.by_key
            and any(edge.upstream.key in keys for edge in catalog.graph.edges_into(key))
        ]
        for instances in self._from_today({*changed, *dependants}):
            # An off day is decided ahead of its time, so it is still open to a change.
            early = instances.filter(state=State.DRY_RUN, scheduled_at__gt=step.now)
            self._reopen(_ids(early))
            self._to_link.update(_ids(instances.filter(state__in=PENDING)))
        follow_branch_renames(before, after, keys)
        self._to_link |= update_backfills(before, after, {*keys, *(n.key for n in dependants)})
        self.relinked = relink(step, after, self._to_link)
        self.unsettled |= {*self.relinked, *pass_on_priorities(step, after)}

    def _today(self, node: PublishedNode) -> date:
        """In the earlier of its two zones, if the zone changes: that day is not yet done with."""
        old = self._before.by_key.get(node.key, node)
        return min(local_date(self._step.now, each.timezone) for each in (old, node))

    def _from_today(self, nodes: Iterable[PublishedNode]) -> Iterator[QuerySet[Instance]]:
        by_day = defaultdict(list)
        for node in nodes:
            by_day[self._today(node)].append(node)
        for today, group in by_day.items():
            open_ = Q(data_date__gte=data_date_of(today)) | Q(scheduled_at__gt=self._step.now)
            for instances in instances_of(group):
                yield instances.filter(open_, backfill=None)

    def _days_from_old_today(self, instance: Instance, node: PublishedNode) -> int:
        """Where a daily instance lies in its node's old zone: a day is run once in either zone."""
        old = self._before.by_key.get(node.key)
        if old is None or node.schedule.sub_daily:
            return 0
        today = local_date(self._step.now, old.timezone)
        return (scheduled_date_of(instance.data_date) - today).days

    def _reopen(self, ids: Collection[int]) -> None:
        self.unsettled.update(transitions.reopen(self._step, ids))

    def _delete(self, ids: Collection[int]) -> None:
        # Holding them first tells their backfills that a turn may be free.
        transitions.hold(self._step, ids)
        for batch in batches(ids):
            self._to_link.update(_ids(Instance.objects.filter(dependencies__upstream_id__in=batch)))
            Instance.objects.filter(pk__in=batch).only("pk").delete()

    def _remove(self, nodes: list[PublishedNode]) -> None:
        early = Q(state=State.DRY_RUN, backfill=None, scheduled_at__gt=self._step.now)
        for instances in instances_of(nodes):
            self._delete(_ids(instances.filter(Q(state__in=PENDING) | early, attempt_count=0)))
            # These have a history to keep, but no code left to run.
            transitions.stop_unstarted(self._step, _ids(instances.filter(state__in=PENDING)))
        _stop_planning(nodes)

    def _reschedule(self, nodes: list[PublishedNode]) -> None:
        now = self._step.now
        stored: dict[int, dict[str, Instance]] = defaultdict(dict)
        for instances in self._from_today(nodes):
            for instance in instances.defer("outputs"):
                stored[instance.node_id][instance.cycle] = instance

        next_days, created, obsolete = {}, [], []
        for node in nodes:
            existing, wanted = stored[node.id], []
            if node.scheduling_enabled and not node.manual:
                # Under another zone, a later day may have been planned already.
                planned = (scheduled_date_of(old.data_date) for old in existing.values())
                last = max([local_date(now + LEAD, node.timezone), *planned])
                next_days[node] = last + DAY
                days = dates(self._today(node), last)
                wanted = [instance for day in days for instance in new_instances(node, day)]
            cycles = {instance.cycle for instance in wanted}
            leftovers = [old for cycle, old in existing.items() if cycle not in cycles]
            obsolete += [old.pk for old in leftovers if _is_obsolete(old, node, now)]
            # A daily node that ran at 02:00 and becomes hourly does not get a second 02:00.
            taken = {old.scheduled_at for old in leftovers if not _is_obsolete(old, node, now)}
            for instance in wanted:
                ahead = self._days_from_old_today(instance, node)
                if instance.cycle in existing:
                    self._move(existing[instance.cycle], instance)
                elif instance.scheduled_at not in taken and ahead >= 0:
                    instance.expired = instance.scheduled_at < now and not ahead
                    created.append(instance)

        self._delete(obsolete)
        insert(Instance, [*map(vars, created)])
        plan_next(next_days)
        _stop_planning([node for node in nodes if node not in next_days])

    def _move(self, old: Instance, new: Instance) -> None:
        fields = ("scheduled_at", "data_date", "timezone", "off_day")
        changes = {field: getattr(new, field) for field in fields}
        if _has_started(old) or all(getattr(old, field) == changes[field] for field in fields):
            return
        ahead = new.scheduled_at > self._step.now
        if old.state == State.DRY_RUN:
            if not ahead and not (old.reason == Reason.OFF_DAY and not new.off_day):
                return
            self._reopen([old.pk])
        Instance.objects.filter(pk=old.pk).update(
            **changes, expired=old.expired and not ahead, revision=F("revision") + 1
        )


def _has_started(instance: Instance) -> bool:
    return instance.attempt_count > 0 or instance.state in (State.FAILED, State.SUCCEEDED)


def _is_obsolete(instance: Instance, node: PublishedNode, now: datetime) -> bool:
    """Whether an instance that the schedule no longer makes is deleted."""
    if _has_started(instance):
        return False
    # What was due when the switch was turned off still runs, and a past dry run is history.
    return instance.scheduled_at > now or (node.scheduling_enabled and instance.state in PENDING)


def _stop_planning(nodes: list[PublishedNode]) -> None:
    for ids in batches(node.id for node in nodes):
        Node.objects.filter(pk__in=ids).update(next_day=None, plan_at=None)
