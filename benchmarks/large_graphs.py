"""Graphs that are very wide or very deep. `size` is the number of nodes."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any

from benchmarks.shapes import Shape
from benchmarks.timing import one_round, seconds, wait_until
from tests.support.remote import Workspace
from tests.support.servers import Server


def measure_large_graphs(server: Server, size: int) -> Iterator[list[str]]:
    with closing(server.api()) as client:
        for title, width in (("100 wide", 100), ("one chain", 1)):
            took = _dry_run(Workspace(client), size, width)
            yield [f"A dry run spreads, {title}", f"{size:,} instances, {took:.2f} s"]
        fan, workspace = Shape("fan", (size // 2, 1)), Workspace(client)
        each = one_round(workspace, workspace.publish(fan.document()), fan) / fan.tasks
        yield ["A node's upstreams run", f"{size // 2:,}, {1000 * each:.1f} ms each"]


def _dry_run(workspace: Workspace, size: int, width: int) -> float:
    branches = {"never": {"when": "1 == 2"}}
    nodes: dict[str, Any] = {"gate": {"type": "branch", "branches": branches, "mode": "frozen"}}
    for n in range(size - 1):
        after = f"n{n - width}" if n >= width else "gate.never"
        nodes[f"n{n}"] = {"type": "virtual", "after": after}
    document = {"format": 1, "workflow": "w", "schedule": {"cycle": "manual"}, "nodes": nodes}
    backfill = workspace.backfill(workspace.publish(document))
    (gate,) = workspace.call("GET", "instances/", state="frozen")["results"]

    def spread() -> None:
        workspace.call("POST", "actions/", {"action": "unfreeze", "instances": [gate["id"]]})
        wait_until(lambda: workspace.counts(backfill=backfill).get("dry_run") == size - 1, 0.1)

    return seconds(spread)
