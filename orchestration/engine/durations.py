"""How long nodes have taken lately."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import median

from django.db import connection

from orchestration.engine.store import batches
from orchestration.models import Instance

RECENT_RUNS = 15
# SQLite joins at most 500 queries into one.
_NODES_A_QUERY = 100
# One more run hardly moves the median of this many.
_SETTLED_RUNS = 5
_SETTLED_FOR = timedelta(minutes=10)

# A limit for each node, so that a minutely node's history is never read whole.
_LATEST = f"""SELECT id FROM (
    SELECT id FROM orchestration_instance
    WHERE node_id = %s AND state = 'succeeded' AND reason IS NULL
    ORDER BY data_date DESC, id DESC LIMIT {RECENT_RUNS}) latest"""


@dataclass
class History:
    """In seconds. Backfills count, since they run the same code; test runs have other nodes."""

    durations: list[float] = field(default_factory=list)
    # From the scheduled time to the end, of those that ran by the clock.
    arrivals: list[float] = field(default_factory=list)


def histories(node_ids: Iterable[int]) -> dict[int, History]:
    found: dict[int, History] = defaultdict(History)
    for batch in batches(node_ids, _NODES_A_QUERY):
        with connection.cursor() as cursor:
            cursor.execute(" UNION ALL ".join([_LATEST] * len(batch)), batch)
            runs = Instance.objects.filter(pk__in=[pk for (pk,) in cursor.fetchall()])
        for node, scheduled, began, ended, *by_hand in runs.values_list(
            *("node", "scheduled_at", "started_at", "finished_at"),
            *("backfill", "insisted", "clock_released"),
        ):
            if began and ended:
                found[node].durations.append((ended - began).total_seconds())
                if not any(by_hand):
                    found[node].arrivals.append((ended - scheduled).total_seconds())
    return found


def typical_durations(node_ids: Iterable[int]) -> dict[int, timedelta]:
    """The median of each node's recent successful runs. A node with none is left out."""
    found = histories(node_ids)
    return {node: timedelta(seconds=median(each.durations)) for node, each in found.items()}


class Histories:
    """Keeps the long ones for a while."""

    def __init__(self) -> None:
        self._kept: dict[int, tuple[datetime, History]] = {}

    def of(self, node_ids: Collection[int], now: datetime) -> dict[int, History]:
        self._kept = {node: kept for node, kept in self._kept.items() if kept[0] > now}
        found = histories(node for node in node_ids if node not in self._kept)
        for node, history in found.items():
            if len(history.durations) >= _SETTLED_RUNS:
                self._kept[node] = now + _SETTLED_FOR, history
        return {
            node: self._kept[node][1] if node in self._kept else found[node] for node in node_ids
        }
