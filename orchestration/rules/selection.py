"""Which nodes and dates a backfill makes instances of."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date
from typing import Literal

from orchestration.rules.graph import Graph, reachable

Cause = Literal["rerun_never", "manual"]

MAX_DATES = 3660
MAX_INSTANCES = 1_000_000


def check_range(first: date, last: date) -> None:
    if last < first:
        raise ValueError(f"The last data date, {last}, is before the first, {first}.")
    if (count := (last - first).days + 1) > MAX_DATES:
        raise ValueError(f"A range has at most {MAX_DATES:,} dates, and this has {count:,}.")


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
    between = (reachable(running, graph.children) & reachable(running, graph.parents)) - running
    evaluated = {key for key in between if graph[key].spec.type in ("branch", "merge")}
    held_back = {key: cause for key, cause in held_back.items() if key not in evaluated}
    return Selection(running | evaluated, between - evaluated, held_back)
