"""Which nodes and dates a backfill makes instances of."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from orchestration.rules.graph import Graph, GraphNode, reachable
from orchestration.rules.pairing import waits_for, whatever_the_validity
from orchestration.rules.schedules import DAY, dates

Cause = Literal["rerun_never", "manual"]

MAX_DATES = 3660
MAX_INSTANCES = 1_000_000


def check_range(first: date, last: date, most: int = MAX_DATES) -> None:
    if last < first:
        raise ValueError(f"The last data date, {last}, is before the first, {first}.")
    if (count := (last - first).days + 1) > most:
        raise ValueError(f"A range has at most {most:,} dates, and this has {count:,}.")


def dates_in(ranges: Iterable[tuple[date, date]]) -> set[date]:
    return {day for first, last in ranges for day in dates(first, last)}


def as_ranges(days: Iterable[date]) -> list[tuple[date, date]]:
    """The fewest ranges that hold exactly these dates."""
    found: list[tuple[date, date]] = []
    for day in sorted(days):
        follows = found and found[-1][1] + DAY == day
        found.append((found.pop()[0] if follows else day, day))
    return found


class Hours(NamedTuple):
    """The local hours, both included, of which a backfill has the minute and hour instances."""

    first: int = 0
    last: int = 23

    @property
    def whole_day(self) -> bool:
        return self == (0, 23)

    def hold(self, node: GraphNode, at: datetime) -> bool:
        if self.whole_day or not node.schedule.sub_daily:
            return True
        return self.first <= at.astimezone(ZoneInfo(node.timezone)).hour <= self.last

    def times(self, node: GraphNode, day: date) -> Sequence[datetime]:
        times = whatever_the_validity(node, day)
        return times if self.whole_day else [at for at in times if self.hold(node, at)]


def crosses_midnight(graph: Graph, keys: Collection[str], day: date, hours: Hours) -> bool:
    """Whether one of these nodes waits for an instance of one of them from an earlier day."""
    for node in map(graph.__getitem__, keys):
        if any(key in keys for key in node.definition.windows):
            return True
        # If any instance of a day reaches across midnight, its first does.
        for at in hours.times(node, day)[:1]:
            for wait in waits_for(graph, node, day, at, whatever_the_validity):
                upstream, then = wait.edge.upstream, wait.scheduled_at
                if then and wait.day != day and upstream.key in keys and hours.hold(upstream, then):
                    return True
    return False


def check_size(instances: int) -> None:
    if instances > MAX_INSTANCES:
        raise ValueError(
            f"A range has at most {MAX_INSTANCES:,} instances, and this would have about "
            f"{instances:,}. Split it."
        )


@dataclass(frozen=True)
class Selection:
    running: set[str]
    # Not selected, but between two selected nodes: they keep the order, as `left_out` dry runs.
    between: set[str]
    # Nodes of the chosen workflows that run only when chosen by name.
    held_back: dict[str, Cause]


def select(
    graph: Graph, workflows: Collection[Collection[str]], named: Collection[str]
) -> Selection:
    """`workflows` holds the keys of each whole workflow's nodes; `named`, those chosen singly."""
    running = set(named)
    held_back: dict[str, Cause] = {}
    for keys in workflows:
        all_manual = all(graph[key].manual for key in keys)
        for key in set(keys) - set(named):
            if graph[key].spec.rerun == "never":
                held_back[key] = "rerun_never"
            elif graph[key].manual and not all_manual:
                held_back[key] = "manual"
            else:
                running.add(key)

    def reached(neighbours: Callable[[str], list[str]]) -> set[str]:
        """Nothing is made in another workspace, so no way leads through one."""
        return reachable(
            running,
            lambda key: [n for n in neighbours(key) if graph[n].workspace == graph[key].workspace],
        )

    between = (reached(graph.children) & reached(graph.parents)) - running
    evaluated = {key for key in between if graph[key].spec.type in ("branch", "merge")}
    held_back = {key: cause for key, cause in held_back.items() if key not in evaluated}
    return Selection(running | evaluated, between - evaluated, held_back)
