"""Stored instances, arranged as `rules.pairing` wants to see them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date, datetime
from typing import NamedTuple

from orchestration.engine.catalog import Catalog
from orchestration.engine.store import batches
from orchestration.models import Backfill, Instance
from orchestration.rules.graph import GraphNode
from orchestration.rules.pairing import by_the_clock, whatever_the_validity
from orchestration.rules.schedules import DAY, data_date_of
from orchestration.rules.states import DONE


class Stored(NamedTuple):
    # None for an instance that was not made, because scheduling was turned off before its time.
    id: int | None
    done: bool


class StoredTimeline:
    """One run's instances of some nodes, on a day and on the day before."""

    def __init__(
        self, catalog: Catalog, node_ids: Collection[int], day: date, backfill: Backfill | None
    ) -> None:
        self._catalog, self._node_ids, self._backfill = catalog, node_ids, backfill
        self._members = {*backfill.running_nodes, *backfill.left_out_nodes} if backfill else set()
        self._stored: dict[tuple[str, date], dict[datetime, Stored]] = defaultdict(dict)
        self._times: dict[tuple[str, date], list[datetime]] = {}
        # Most edges never ask for the day before.
        self._unread = {day - DAY}
        self._read(day, with_unmade=backfill is None)

    def _read(self, day: date, *, with_unmade: bool = False) -> None:
        nodes, backfill, daily = self._catalog.by_id, self._backfill, {}
        for batch in batches(self._node_ids):
            found = Instance.objects.filter(
                node_id__in=batch, backfill=backfill, data_date=data_date_of(day)
            )
            for pk, node_id, at, cycle, state in found.values_list(
                "id", "node_id", "scheduled_at", "cycle", "state"
            ):
                node = nodes[node_id]
                self._stored[node.key, day][at] = stored = Stored(pk, state in DONE)
                if not node.schedule.sub_daily and cycle == day.isoformat():
                    daily[node.key, day] = {at: stored}
        # A node that was hourly this morning has, now that it is daily, one instance that counts.
        self._stored.update(daily)
        for node in map(nodes.__getitem__, self._node_ids):
            if with_unmade and node.schedule.sub_daily and not node.scheduling_enabled:
                self._add_unmade(node, day)
            times = set(self._stored[node.key, day])
            if backfill and not backfill.hours.whole_day:
                # The other hours take part in the pairing, which is then that of a whole day.
                every = whatever_the_validity(node, day)
                times |= {at for at in every if not backfill.hours.hold(node, at)}
            self._times[node.key, day] = sorted(times)

    def _add_unmade(self, node: GraphNode, day: date) -> None:
        """The rest of a day that was cut short still counts, or half a day would pass for all."""
        if made := self._stored.get((node.key, day)):
            last = max(made)
            made |= {at: Stored(None, False) for at in by_the_clock(node, day) if at > last}

    def __call__(self, node: GraphNode, day: date) -> Sequence[datetime]:
        if self.is_outside(node, day):
            return whatever_the_validity(node, day)
        if day in self._unread:
            self._unread.remove(day)
            self._read(day)
        return self._times.get((node.key, day), ())

    def is_outside(self, node: GraphNode, day: date, at: datetime | None = None) -> bool:
        """Whether these instances are no part of the backfill, and so are not waited for."""
        backfill = self._backfill
        return backfill is not None and (
            node.key not in self._members
            or data_date_of(day) not in backfill.turns
            or (at is not None and not backfill.hours.hold(node, at))
        )

    def find(self, node: GraphNode, day: date, at: datetime) -> Stored:
        return self._stored[node.key, day][at]
