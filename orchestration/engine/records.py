"""What stands in for the upstreams that a backfill does not run: their results on record."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import date, datetime
from typing import NamedTuple

from django.db.models import Count, QuerySet

from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.models import Instance
from orchestration.rules.graph import GraphNode
from orchestration.rules.pairing import Wait, newest_in, waits_for, whatever_the_validity
from orchestration.rules.schedules import cycle_key, data_date_of, is_off_day, scheduled_date_of
from orchestration.rules.states import DONE, SPREADING, Reason


def recorded_runs(node_id: int) -> QuerySet[Instance]:
    runs = Instance.objects.filter(node_id=node_id, state__in=DONE)
    return runs.exclude(reason__in=[Reason.EXPIRED, Reason.LEFT_OUT])


class _Record(NamedTuple):
    id: int
    reason: str | None
    branches: list[str] | None


class Records:
    """For each cycle of a day, the run of a node whose outputs and branch decision count."""

    def __init__(self, catalog: Catalog, day: date) -> None:
        self._catalog = catalog
        self._day = day
        self._latest: dict[str, dict[str, _Record]] = {}
        # Instances with no record, above which every branch was chosen.
        self._clear: set[tuple[str, datetime]] = set()

    def find(self, node: GraphNode, at: datetime) -> int | None:
        record = self._record(node, at)
        return record.id if record else None

    def _record(self, node: GraphNode, at: datetime) -> _Record | None:
        if node.key not in self._latest:
            runs = recorded_runs(self._catalog.by_key[node.key].id)
            runs = runs.filter(data_date=data_date_of(self._day)).order_by("finished_at", "id")
            rows = runs.values_list("cycle", *_Record._fields)
            self._latest[node.key] = {cycle: _Record(*fields) for cycle, *fields in rows}
        return self._latest[node.key].get(cycle_key(node.schedule, self._day, at))

    def is_unchosen(self, wait: Wait, decisions: Mapping[str, Sequence[str]]) -> bool:
        """Whether a branch at or above this upstream was not chosen.

        It looks upwards for as long as nothing is on record, and then takes `decisions`.
        """
        graph, seen, waits = self._catalog.graph, set(), [wait]
        while waits:
            wait = waits.pop()
            node, at = wait.edge.upstream, wait.scheduled_at
            if at is None or wait.day != self._day or wait.edge.previous_cycle or wait.edge.window:
                continue
            if not wait.edge.branches and node.key not in graph.under_branches:
                continue
            if record := self._record(node, at):
                chosen: Sequence[str] = record.branches or ()
            else:
                chosen = () if is_off_day(node.schedule, self._day) else decisions.get(node.key, ())
            if set(wait.edge.branches) - set(chosen) or (record and record.reason in SPREADING):
                return True
            place = (node.key, at)
            known = place in seen or place in self._clear
            if not record and not known and node.key in graph.under_branches:
                seen.add(place)
                waits += waits_for(graph, node, self._day, at, whatever_the_validity)
        self._clear |= seen
        return False


def undecided(
    catalog: Catalog, members: Collection[str], data_dates: Collection[date]
) -> dict[PublishedNode, set[date]]:
    """The branch nodes outside a backfill that decide over it, with the dates not on record."""
    graph = catalog.graph
    unrecorded: dict[str, set[date]] = {}
    asked: dict[PublishedNode, set[date]] = defaultdict(set)
    followed: dict[str, set[date]] = defaultdict(set)
    every_date = set(data_dates)
    pending = [(key, every_date) for key in members if key in graph.under_branches]
    while pending:
        below, days = pending.pop()
        for key, branches in graph[below].definition.after.items():
            if key in graph[below].definition.windows:
                continue
            if key in members or not (branches or key in graph.under_branches):
                continue
            node = catalog.by_key[key]
            if key not in unrecorded:
                unrecorded[key] = unrecorded_dates(node, data_dates)
            lacking = days & unrecorded[key]
            if branches:
                asked[node] |= {
                    day for day in lacking if not is_off_day(node.schedule, scheduled_date_of(day))
                }
            if key in graph.under_branches and (new := lacking - followed[key]):
                followed[key] |= new
                pending.append((key, new))
    return {node: days for node, days in asked.items() if days}


def unrecorded_dates(node: PublishedNode, data_dates: Collection[date]) -> set[date]:
    runs = recorded_runs(node.id).filter(data_date__range=(min(data_dates), max(data_dates)))
    cycles = dict(runs.values_list("data_date").annotate(Count("cycle", distinct=True)))
    return {
        day
        for day in data_dates
        if day not in cycles
        or cycles[day] < len(whatever_the_validity(node, scheduled_date_of(day)))
    }


def unrecorded_windows(
    node: GraphNode, upstream: PublishedNode, data_dates: Collection[date], also_run: bool
) -> set[date]:
    """The data dates of a backfill on which a window will hold no outputs of its upstream."""
    window, sources = node.definition.windows[upstream.key], {}
    for data_date in data_dates:
        day = scheduled_date_of(data_date)
        if not is_off_day(node.schedule, day):
            sources[data_date] = newest_in(window, upstream, node, day)
    newest = {data_date_of(run[0]) for run in sources.values() if run}
    lacking = unrecorded_dates(upstream, newest) if newest else set()
    lacking -= set(data_dates) if also_run else set()
    return {own for own, run in sources.items() if not run or data_date_of(run[0]) in lacking}
