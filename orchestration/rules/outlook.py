"""What a day would come to if every run succeeded at once: a simulation, followed through."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from graphlib import TopologicalSorter
from zoneinfo import ZoneInfo

from orchestration.rules.graph import Graph, GraphNode, reachable
from orchestration.rules.pairing import Wait, by_the_clock, waits_for
from orchestration.rules.readiness import Standing, Upstream, dry_run_reason, spreads_branch
from orchestration.rules.schedules import is_off_day
from orchestration.rules.states import Reason, State

MAX_INSTANCES = 100_000

Place = tuple[str, datetime]
# The branches that a node chooses at a time, or None if only running it can tell.
Chooser = Callable[[GraphNode, datetime], Collection[str] | None]


@dataclass(frozen=True)
class Foreseen:
    waits_for: list[Wait]
    dry_run: Reason | None
    # None if it would wait for an instance that is frozen or does not exist.
    earliest_start: datetime | None
    chosen: Collection[str] | None
    # It runs only if these nodes choose these branches.
    only_if: frozenset[tuple[str, str]]


def outlook(
    graph: Graph, keys: Collection[str], day: date, choose: Chooser
) -> dict[Place, Foreseen]:
    """For these nodes and all above them. An undecided branch node takes every branch.

    The days before are taken to have ended, with no branch left unchosen.
    """
    above = reachable(keys, lambda key: (edge.upstream.key for edge in graph.edges_into(key)))
    if (count := sum(len(by_the_clock(graph[key], day)) for key in above)) > MAX_INSTANCES:
        raise ValueError(f"A preview has at most {MAX_INSTANCES:,} instances, not {count:,}.")
    waits = {
        (key, at): list(waits_for(graph, graph[key], day, at, by_the_clock))
        for key in above
        for at in by_the_clock(graph[key], day)
    }
    order = TopologicalSorter(
        {
            place: [*filter(waits.__contains__, map(place_of, found))]
            for place, found in waits.items()
        }
    )
    foreseen: dict[Place, Foreseen] = {}
    for key, at in order.static_order():
        foreseen[key, at] = _foresee(graph[key], day, at, waits[key, at], foreseen, choose)
    return foreseen


def place_of(wait: Wait) -> Place:
    return wait.edge.upstream.key, wait.scheduled_at or datetime.min  # noqa: DTZ901


def _foresee(
    node: GraphNode,
    day: date,
    at: datetime,
    waits: list[Wait],
    earlier: Mapping[Place, Foreseen],
    choose: Chooser,
) -> Foreseen:
    off_day = is_off_day(node.schedule, day)
    starts = [datetime.combine(day, time(), ZoneInfo(node.timezone)) if off_day else at]
    blocked = any(wait.scheduled_at is None for wait in waits)
    upstreams = []
    only_if: set[tuple[str, str]] = set()
    for wait in waits:
        if (found := earlier.get(place_of(wait))) is None:
            continue
        upstream = wait.edge.upstream
        chosen = [*(upstream.spec.branches if found.chosen is None else found.chosen)]
        if spreads_branch(node.spec, Upstream(0, wait.edge.kind, State.DRY_RUN, Reason.BRANCH)):
            only_if |= found.only_if
            if found.chosen is None:
                only_if.update((upstream.key, branch) for branch in wait.edge.branches)
        state = State.DRY_RUN if found.dry_run else State.SUCCEEDED
        upstreams.append(
            Upstream(upstream.key, wait.edge.kind, state, found.dry_run, wait.edge.branches, chosen)
        )
        blocked |= found.earliest_start is None or upstream.spec.mode == "frozen"
        starts.append(found.earliest_start or at)
    reason = dry_run_reason(node.spec, Standing(at, by_the_clock=True, off_day=off_day), upstreams)
    own = () if reason or not node.spec.branches else choose(node, at)
    return Foreseen(waits, reason, None if blocked else max(starts), own, frozenset(only_if))
