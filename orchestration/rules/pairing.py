"""Which upstream instances an instance waits for."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum
from functools import lru_cache
from zoneinfo import ZoneInfo

from orchestration.rules.graph import Edge, Graph, GraphNode
from orchestration.rules.schedules import DAY, is_off_day, scheduled_times, times_on
from orchestration.rules.windows import BySchedule, History, in_window
from orchestration.spec.windows import Window

# The sorted times of a node's instances on a local date. The scheduler answers from the store,
# which also holds what ran under an older schedule; previews answer from the schedule.
Timeline = Callable[[GraphNode, date], Sequence[datetime]]


def by_the_clock(node: GraphNode, day: date) -> Sequence[datetime]:
    return scheduled_times(node.schedule, node.timezone, day)


@lru_cache(maxsize=1024)
def whatever_the_validity(node: GraphNode, day: date) -> Sequence[datetime]:
    return times_on(node.schedule, node.timezone, day)


class Rule(StrEnum):
    """Why these instances and no others. `pairing_words` says each in a sentence."""

    MISSING = "missing"
    THE_DAYS_ONE = "the_days_one"
    SAME_POSITION = "same_position"
    SAME_HOUR = "same_hour"
    NEAREST_OF_CHAIN = "nearest_of_chain"
    NEAREST = "nearest"
    WHOLE_DAY = "whole_day"
    SINCE_OWN_PREVIOUS = "since_own_previous"
    OWN_PREVIOUS = "own_previous"
    DAY_BEFORE = "day_before"
    LAST_OF_DAY_BEFORE = "last_of_day_before"
    PAIRED_WITH_PREVIOUS = "paired_with_previous"
    LATEST_BEFORE = "latest_before"
    WINDOW = "window"
    EMPTY_WINDOW = "empty_window"


@dataclass(frozen=True, slots=True)
class Wait:
    edge: Edge
    rule: Rule
    day: date
    # None when the upstream has no instance that day, or in the window.
    scheduled_at: datetime | None


def waits_for(
    graph: Graph,
    node: GraphNode,
    day: date,
    scheduled_at: datetime,
    timeline: Timeline,
    history: History | None = None,
) -> Iterator[Wait]:
    for edge in graph.edges_into(node.key):
        if edge.window:
            yield from _by_window(edge, node, day, scheduled_at, history or BySchedule(timeline))
            continue
        pair = _Pair(graph, edge.upstream, node, timeline)
        rule, found = (pair.previous_cycle if edge.previous_cycle else pair.same_cycle)(
            day, scheduled_at
        )
        if rule == Rule.MISSING:
            yield Wait(edge, rule, day, None)
        for upstream_day, upstream_at in found:
            yield Wait(edge, rule, upstream_day, upstream_at)


def newest_in(
    window: Window, up: GraphNode, down: GraphNode, day: date
) -> tuple[date, datetime] | None:
    """For the downstream's last instance of that day, by the schedules alone."""
    history = BySchedule(whatever_the_validity)
    own = whatever_the_validity(down, day)
    runs = in_window(window, up, down, day, own[-1], history) if own else []
    return runs[-1] if runs else None


def _by_window(
    edge: Edge, node: GraphNode, day: date, at: datetime, history: History
) -> list[Wait]:
    assert edge.window
    # Or a monthly node would wait for a month of instances on every day.
    if is_off_day(node.schedule, day):
        return []
    runs = in_window(edge.window, edge.upstream, node, day, at, history)
    if not runs and edge.window.if_empty == "wait":
        return [Wait(edge, Rule.EMPTY_WINDOW, day, None)]
    return [Wait(edge, Rule.WINDOW, *run) for run in runs]


_Found = list[tuple[date, datetime]]


def _on(day: date, times: Sequence[datetime]) -> _Found:
    return [(day, moment) for moment in times]


@dataclass(frozen=True, slots=True)
class _Pair:
    graph: Graph
    up: GraphNode
    down: GraphNode
    timeline: Timeline

    def same_cycle(self, day: date, at: datetime) -> tuple[Rule, _Found]:
        """The rows of the table in `docs/scheduling.md`, in order."""
        up, down, times = self.up, self.down, self.timeline(self.up, day)
        if not times:
            return Rule.MISSING, []
        if not up.schedule.sub_daily:
            return Rule.THE_DAYS_ONE, _on(day, times[-1:])
        if partner := self.in_same_position(day, at):
            return Rule.SAME_POSITION, [(day, partner)]

        nearest = [(day, times[max(bisect_right(times, at) - 1, 0)])]
        both_self_dependent = up.definition.self_dependent and down.definition.self_dependent
        if (down.schedule.cycle, up.schedule.cycle) == (
            "hour",
            "minute",
        ) and not both_self_dependent:
            start = at - timedelta(minutes=at.astimezone(ZoneInfo(down.timezone)).minute)
            hour = times[bisect_left(times, start) : bisect_left(times, start + timedelta(hours=1))]
            return (Rule.SAME_HOUR, _on(day, hour)) if hour else (Rule.NEAREST, nearest)
        if up.definition.self_dependent:
            return Rule.NEAREST_OF_CHAIN, nearest
        if not down.schedule.sub_daily:
            return Rule.WHOLE_DAY, _on(day, times)
        found = self.since_own_previous(day, at)
        if found or self.nearest_could_deadlock(day, at):
            return Rule.SINCE_OWN_PREVIOUS, found
        return Rule.NEAREST, nearest

    def nearest_could_deadlock(self, day: date, at: datetime) -> bool:
        """On a first day, what it usually waits for never existed, and the nearest comes later.

        Publishing has ruled out circles only for the usual pairing.
        """
        usual = replace(self, timeline=whatever_the_validity).since_own_previous(day, at)
        return bool(usual) and any(
            self.up.key in loop and self.down.key in loop for loop in self.graph.loops
        )

    def previous_cycle(self, day: date, at: datetime) -> tuple[Rule, _Found]:
        up, down = self.up, self.down
        if up.key == down.key:
            return Rule.OWN_PREVIOUS, self.latest_before(down, day, at)
        if not (up.schedule.sub_daily and down.schedule.sub_daily):
            times = self.timeline(up, day - DAY)
            if up.definition.self_dependent and up.schedule.sub_daily:
                return Rule.LAST_OF_DAY_BEFORE, _on(day - DAY, times[-1:])
            return Rule.DAY_BEFORE, _on(day - DAY, times)
        if self.go_in_step(day):
            previous = self.latest_before(down, day, at)
            return Rule.PAIRED_WITH_PREVIOUS, self.same_cycle(*previous[0])[1] if previous else []
        return Rule.LATEST_BEFORE, self.latest_before(up, day, at)

    def go_in_step(self, day: date) -> bool:
        # Counted from the schedules, so that publishing at noon does not change how a day pairs.
        return self.up.schedule.cycle == self.down.schedule.cycle and len(
            whatever_the_validity(self.up, day)
        ) == len(whatever_the_validity(self.down, day))

    def in_same_position(self, day: date, at: datetime) -> datetime | None:
        if not self.go_in_step(day):
            return None
        position = _position(whatever_the_validity(self.down, day), at)
        if position is None:
            return None
        partner = whatever_the_validity(self.up, day)[position]
        return None if _position(self.timeline(self.up, day), partner) is None else partner

    def latest_before(self, node: GraphNode, day: date, at: datetime) -> _Found:
        times = self.timeline(node, day)
        if earlier := bisect_left(times, at):
            return [(day, times[earlier - 1])]
        return _on(day - DAY, self.timeline(node, day - DAY)[-1:])

    def since_own_previous(self, day: date, at: datetime) -> _Found:
        previous = self.latest_before(self.down, day, at)
        if not previous:
            times = self.timeline(self.up, day)
            return _on(day, times[: bisect_right(times, at)])
        previous_day, after = previous[0]
        found = []
        for each_day in sorted({previous_day, day}):
            times = self.timeline(self.up, each_day)
            found += _on(each_day, times[bisect_right(times, after) : bisect_right(times, at)])
        return found


def _position(times: Sequence[datetime], moment: datetime) -> int | None:
    index = bisect_left(times, moment)
    return index if index < len(times) and times[index] == moment else None
