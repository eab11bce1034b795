"""The stored instances that lie in windows."""

from collections.abc import Iterator
from datetime import date, datetime, time
from itertools import islice
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from orchestration.engine.catalog import Catalog
from orchestration.engine.timelines import Stored, StoredTimeline
from orchestration.models import Backfill, Instance, Node
from orchestration.rules.graph import GraphNode
from orchestration.rules.pairing import by_the_clock, whatever_the_validity
from orchestration.rules.schedules import data_date_of, local_date, scheduled_date_of
from orchestration.rules.states import DONE, SPREADING, State
from orchestration.rules.windows import BySchedule, Runs

# How far back `latest_run` goes past instances that may yet turn out to be dry runs.
_MAX_UNDECIDED = 100
_COLUMNS = ("pk", "data_date", "scheduled_at", "state")
_ALWAYS = BySchedule(whatever_the_validity)


class StoredHistory:
    """A `rules.windows.History` of the scheduled instances, or of one backfill's."""

    def __init__(
        self, catalog: Catalog, backfill: Backfill | None, timeline: StoredTimeline
    ) -> None:
        self._catalog, self._backfill, self._timeline = catalog, backfill, timeline
        self._stored: dict[tuple[str, datetime], Stored] = {}
        self._next_days: dict[str, date | None] = {}
        self._asked: dict[tuple[str, datetime, datetime], Runs] = {}

    def _real(self, node: GraphNode, end: datetime) -> QuerySet[Instance]:
        return Instance.objects.filter(
            node=self._catalog.by_key[node.key].id,
            backfill=self._backfill,
            off_day=False,
            data_date__lte=data_date_of(local_date(end, node.timezone)),
            scheduled_at__lt=end,
        )

    def _note(self, node: GraphNode, row: tuple[int, date, datetime, str]) -> tuple[date, datetime]:
        pk, data_date, at, state = row
        self._stored[node.key, at] = Stored(pk, state in DONE)
        return scheduled_date_of(data_date), at

    def between(self, node: GraphNode, start: datetime, end: datetime) -> Runs:
        if (node.key, start, end) not in self._asked:
            first = data_date_of(local_date(start, node.timezone))
            found = self._real(node, end).filter(data_date__gte=first, scheduled_at__gte=start)
            runs = sorted(self._note(node, row) for row in found.values_list(*_COLUMNS))
            self._asked[node.key, start, end] = (
                _ALWAYS.between(node, start, end) if self._backfill else runs
            )
        return self._asked[node.key, start, end]

    def latest(self, node: GraphNode, end: datetime) -> Runs:
        most = _MAX_UNDECIDED if node.key in self._catalog.graph.under_branches else 1
        newest_first = (
            self._in_backfill(node, end) if self._backfill else self._scheduled(node, end)
        )
        return [*islice(newest_first, most)][::-1]

    def _scheduled(self, node: GraphNode, end: datetime) -> Iterator[tuple[date, datetime]]:
        found = self._real(node, end).exclude(reason__in=SPREADING)
        newest = found.order_by("-data_date", "-scheduled_at")[:_MAX_UNDECIDED]
        for row in newest.values_list(*_COLUMNS):
            yield self._note(node, row)
            if row[-1] not in (State.WAITING, State.FROZEN):
                return

    def _in_backfill(self, node: GraphNode, end: datetime) -> Iterator[tuple[date, datetime]]:
        found = self._real(node, end).order_by("-data_date", "-scheduled_at")
        for row in found.values_list(*_COLUMNS)[:_MAX_UNDECIDED]:
            self._note(node, row)
        while runs := _ALWAYS.latest(node, end):
            [(day, end)] = runs
            yield day, end
            if self._timeline.is_outside(node, day, end):
                return

    def find(self, node: GraphNode, at: datetime) -> Stored | None:
        return self._stored.get((node.key, at))

    def has_unplanned(self, node: GraphNode, end: datetime, runs: Runs) -> bool:
        """Whether instances of the window are still to be made, as in a zone that lags behind."""
        if backfill := self._backfill:
            turns, coming = backfill.turns, backfill.next_data_date
            inside = (day for day, at in runs if not self._timeline.is_outside(node, day, at))
            return bool(coming and any(turns[data_date_of(d)] >= turns[coming] for d in inside))
        if node.key not in self._next_days:
            planning = Node.objects.filter(pk=self._catalog.by_key[node.key].id)
            self._next_days[node.key] = planning.values_list("next_day", flat=True).get()
        if (next_day := self._next_days[node.key]) is None:
            return False
        midnight = datetime.combine(next_day, time(), ZoneInfo(node.timezone))
        return bool(BySchedule(by_the_clock).between(node, midnight, end))
