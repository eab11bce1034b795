import os
import platform
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from statistics import median
from typing import Annotated

import typer

from benchmarks.browser import find_chromium
from benchmarks.operations import measure_operations
from benchmarks.pipeline import NODES
from benchmarks.shapes import CHAIN, FAN, SLOTS
from benchmarks.studio import measure_studio
from benchmarks.timing import Timing, measure
from tests.support import servers
from tests.support.services import MissingProgram
from tidewheel.cli.output import print_table, refuse


class Part(StrEnum):
    EMBEDDED = "embedded"
    CLUSTER = "cluster"
    STUDIO = "studio"
    OPERATIONS = "operations"


_WAYS = (Part.EMBEDDED, Part.CLUSTER)


def _hop(timing: Timing) -> list[str]:
    ms = 1000 / CHAIN.tasks
    return [
        f"Chain of {CHAIN.tasks}, ms a hop",
        f"{timing.typical * ms:.1f}",
        f"{min(timing.seconds) * ms:.1f} to {max(timing.seconds) * ms:.1f}",
        f"{timing.floor * ms:.1f}",
        f"{timing.typical / timing.floor:.1f} × floor",
    ]


def _rate(timing: Timing) -> list[str]:
    return [
        f"{'→'.join(map(str, FAN.layers))}, {SLOTS} slots, tasks a second",
        f"{FAN.tasks / timing.typical:.0f}",
        f"{FAN.tasks / max(timing.seconds):.0f} to {FAN.tasks / min(timing.seconds):.0f}",
        f"{FAN.tasks / timing.floor:.0f}",
        f"{timing.floor / timing.typical:.0%} of floor",
    ]


@contextmanager
def _started(way: Part) -> Iterator[servers.Server]:
    start = servers.embedded() if way == Part.EMBEDDED else servers.cluster(durable=True)
    try:
        with start as server:
            yield server
    except MissingProgram as missing:
        refuse(missing)


def _engine(ways: Sequence[Part], rounds: int) -> None:
    rows = []
    for way in ways:
        with _started(way) as server:
            rows.append([way, *_hop(measure(server, CHAIN, rounds))])
            rows.append([way, *_rate(measure(server, FAN, rounds))])
    print_table(["Way", "Work", "Tidewheel", "Range", "Floor", "Ratio"], rows)
    print()


def _pages(
    title: str,
    measure_pages: Callable[[servers.Server, str, int], dict[str, list[float]]],
    way: Part,
    rounds: int,
) -> None:
    chromium = find_chromium()
    if chromium is None:
        print(f"{title}: not timed, because Chromium is not on PATH.")
        return
    with _started(way) as server:
        figures = measure_pages(server, chromium, rounds)
    rows = [
        [label, f"{median(values):.2f}", f"{min(values):.2f} to {max(values):.2f}"]
        for label, values in figures.items()
    ]
    print_table([title, "Median", "Range"], rows)
    print()


def main(only: Part | None = None, rounds: Annotated[int, typer.Option(min=1)] = 9) -> None:
    """Time both ways to run beside the floor, and the pages. Run it on an idle machine."""
    parts = [only] if only else list(Part)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"Medians of {rounds} rounds on {machine}\n")
    if ways := [part for part in parts if part in _WAYS]:
        _engine(ways, rounds)
    if Part.STUDIO in parts:
        _pages(f"Studio, {NODES:,} nodes", measure_studio, Part.EMBEDDED, rounds)
    for way in _WAYS if Part.OPERATIONS in parts else ():
        _pages(f"Operations, {way}", measure_operations, way, rounds)


typer.run(main)
