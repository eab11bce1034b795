"""Finding nodes, or instances, that would wait for each other."""

from collections.abc import Hashable, Iterable, Mapping
from datetime import date, datetime
from graphlib import CycleError, TopologicalSorter
from typing import TypeVar

from orchestration.rules.graph import Graph, reachable
from orchestration.rules.pairing import waits_for, whatever_the_validity
from orchestration.rules.schedules import DAY, clock_change_days

T = TypeVar("T", bound=Hashable)


def find_circle(waits: Mapping[T, Iterable[T]]) -> list[T]:
    """Members of a circle, each waiting for the next and the last for the first; or none."""
    try:
        TopologicalSorter(waits).prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))[:-1]
    return []


def node_circle(graph: Graph, keys: Iterable[str]) -> list[str]:
    """A circle of same-cycle edges at or above the given nodes."""
    above = reachable(keys, graph.parents)
    return find_circle({key: graph.parents(key) for key in graph if key in above})


def instance_circle(graph: Graph, keys: set[str], today: date) -> list[tuple[str, datetime]]:
    """A circle that previous-cycle edges close within one day, through one of the given nodes."""
    for group in graph.loops:
        if keys.isdisjoint(group):
            continue
        # Days pair alike, except those on which a clock change alters the number of instances.
        changes = clock_change_days(graph[group[0]].timezone, today)
        for day in sorted({today, today + DAY, *changes}):
            if circle := find_circle(_waits_within(graph, group, day)):
                return circle
    return []


def _waits_within(
    graph: Graph, group: list[str], day: date
) -> dict[tuple[str, datetime], list[tuple[str, datetime]]]:
    members = set(group)
    return {
        (key, at): [
            (wait.edge.upstream.key, wait.scheduled_at)
            for wait in waits_for(graph, graph[key], day, at, whatever_the_validity)
            if wait.scheduled_at and wait.day == day and wait.edge.upstream.key in members
        ]
        for key in group
        for at in whatever_the_validity(graph[key], day)
    }
