"""Timing a shape on a running server, through its API."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median
from typing import Any

from benchmarks.shapes import Shape
from tests.support.remote import Workspace

_PATIENCE_SECONDS = 600
_FIRST_DATE = date(2025, 1, 1)
_QUIET_SECONDS = 0.5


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


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def wait_until(probe: Callable[[], object], every: float = 0.05) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not probe():
        if time.monotonic() > deadline:
            raise TimeoutError("The awaited state never came.")
        time.sleep(every)


def beside_floor(workspace: Workspace, shape: Shape, rounds: int) -> Timing:
    """Rounds alternate with the floor's, so that both meet the same machine. The first warms up."""
    workflow, timing = workspace.publish(shape.document()), Timing([], [])
    for _ in range(rounds + 1):
        timing.seconds.append(one_round(workspace, workflow, shape))
        # The page is still fetching and drawing, which must not slow the floor.
        time.sleep(2 * _QUIET_SECONDS)
        timing.floor_seconds.append(shape.floor_seconds())
    return Timing(timing.seconds[1:], timing.floor_seconds[1:])


def start(workspace: Workspace, workflow: int, shape: Shape) -> int:
    last = _FIRST_DATE + timedelta(shape.dates - 1)
    return int(workspace.backfill(workflow, str(_FIRST_DATE), str(last)))


def one_round(workspace: Workspace, workflow: int, shape: Shape) -> float:
    """From the first instance's start to the last one's end, as the store records them."""
    with workspace.feed() as feed:
        feed.recv(_PATIENCE_SECONDS)
        backfill = start(workspace, workflow, shape)
        wait_until(lambda: _is_quiet(feed) and has_ended(workspace, backfill), every=0)
    rows = moments(workspace, backfill, shape)
    return (max(ended for _, ended in rows) - min(began for began, _ in rows)).total_seconds()


def _is_quiet(feed: Any) -> bool:
    """Asking while it runs would slow it. A purge sends `refresh` for as long as it lasts."""
    quiet_at = time.monotonic() + _QUIET_SECONDS
    try:
        while "refresh" in feed.recv(max(quiet_at - time.monotonic(), 0))[:20]:
            pass
    except TimeoutError:
        return True
    return False


def has_ended(workspace: Workspace, backfill: int) -> bool:
    return bool(workspace.call("GET", f"backfills/{backfill}/")["status"] != "running")


def moments(workspace: Workspace, backfill: int, shape: Shape) -> list[tuple[datetime, datetime]]:
    rows = workspace.all_instances(backfill=backfill)
    if [(row["state"], row["attempt_count"]) for row in rows] != [("succeeded", 1)] * shape.tasks:
        raise RuntimeError(f"Not every task of '{shape.name}' ran exactly once.")
    read = datetime.fromisoformat
    return sorted((read(row["started_at"]), read(row["finished_at"])) for row in rows)
