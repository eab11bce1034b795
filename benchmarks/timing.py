"""Timing a shape on a running server, through its API and with a live view open."""

import json
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from statistics import median
from typing import Any

from websockets.sync.client import connect

from benchmarks.shapes import Shape
from tests.support.remote import Workspace
from tests.support.servers import Server

_PATIENCE_SECONDS = 120


@dataclass(frozen=True)
class Timing:
    seconds: list[float]
    floor_seconds: list[float]

    @property
    def typical(self) -> float:
        return median(self.seconds)

    @property
    def floor(self) -> float:
        return median(self.floor_seconds)


def measure(server: Server, shape: Shape, rounds: int) -> Timing:
    """Rounds alternate with the floor's, so that both meet the same machine. The first warms up."""
    with closing(server.api()) as client:
        workspace = Workspace(client)
        workflow = workspace.publish(shape.document())
        url = f"ws://127.0.0.1:{server.port}/ws/v1/workspaces/{workspace.id}/"
        cookie = {"Cookie": f"tidewheel_session={client.cookies['tidewheel_session']}"}
        with connect(url, additional_headers=cookie, proxy=None) as feed:
            feed.recv(_PATIENCE_SECONDS)
            pairs = [
                (_round(workspace, workflow, shape, feed), shape.floor_seconds())
                for _ in range(rounds + 1)
            ][1:]
    return Timing([ours for ours, _ in pairs], [floor for _, floor in pairs])


def _round(workspace: Workspace, workflow: int, shape: Shape, feed: Any) -> float:
    """From the first instance's start to the last one's end, as the store records them."""
    backfill = workspace.backfill(workflow)
    last = list(shape.document()["nodes"])[-1]
    while not any(
        (row["backfill_id"], row["node"], row["state"]) == (backfill, last, "succeeded")
        for row in json.loads(feed.recv(_PATIENCE_SECONDS)).get("instances", ())
    ):
        pass
    rows = workspace.call("GET", "instances/", backfill=backfill, limit=500)["results"]
    if [(row["state"], row["attempt_count"]) for row in rows] != [("succeeded", 1)] * shape.tasks:
        raise RuntimeError(f"Not every task of '{shape.name}' ran exactly once.")
    began = min(datetime.fromisoformat(row["started_at"]) for row in rows)
    ended = max(datetime.fromisoformat(row["finished_at"]) for row in rows)
    return (ended - began).total_seconds()
