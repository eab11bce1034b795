"""A day's instances as if the nodes had always existed, with nothing stored or run."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from orchestration.rules.graph import Graph, GraphNode
from orchestration.rules.pairing import Wait, by_the_clock, waits_for
from orchestration.rules.readiness import Standing, dry_run_reason
from orchestration.rules.schedules import is_off_day
from orchestration.rules.states import Reason


@dataclass(frozen=True)
class SimulatedInstance:
    node: GraphNode
    day: date
    scheduled_at: datetime
    # Only what is known beforehand: no branch has been decided.
    dry_run: Reason | None
    waits_for: list[Wait]


def simulate(graph: Graph, day: date) -> Iterator[SimulatedInstance]:
    instances = [(at, node) for node in graph.values() for at in by_the_clock(node, day)]
    for at, node in sorted(instances, key=lambda instance: instance[0]):
        standing = Standing(at, by_the_clock=True, off_day=is_off_day(node.schedule, day))
        waits = list(waits_for(graph, node, day, at, by_the_clock))
        yield SimulatedInstance(node, day, at, dry_run_reason(node.spec, standing, ()), waits)
