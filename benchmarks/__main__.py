import os
import platform
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from enum import StrEnum
from functools import partial
from itertools import product
from statistics import median
from typing import Annotated

import typer

from benchmarks.browser import find_chromium
from benchmarks.clock import measure_clock
from benchmarks.copying import ROWS, measure_copy
from benchmarks.deadlines import measure_deadlines
from benchmarks.engine import HEADINGS, measure_engine
from benchmarks.large_graphs import measure_large_graphs
from benchmarks.live_views import measure_live_views
from benchmarks.operations import measure_operations
from benchmarks.pipeline import NODES
from benchmarks.resting import measure_idle, measure_start
from benchmarks.scale import measure_scale
from benchmarks.studio import measure_studio
from tests.support import servers
from tests.support.services import MissingProgram
from tidewheel.cli.output import print_table, refuse


class Part(StrEnum):
    EMBEDDED = "embedded"
    CLUSTER = "cluster"
    CLOCK = "clock"
    IDLE = "idle"
    STUDIO = "studio"
    OPERATIONS = "operations"
    SCALE = "scale"
    GRAPHS = "graphs"
    VIEWS = "views"
    COPY = "copy"
    DEADLINES = "deadlines"


_WAYS = (Part.EMBEDDED, Part.CLUSTER)
_SIZES = (1000, 10_000)
_LONG_ROUNDS = 3


def _started(way: Part, *, demo: bool = False) -> AbstractContextManager[servers.Server]:
    started: AbstractContextManager[servers.Server]
    if way == Part.EMBEDDED:
        started = servers.embedded(*(["--demo"] if demo else []))
    else:
        started = servers.cluster(durable=True, demo=demo)
    return started


def _report(
    headings: list[str],
    way: Part,
    measure: Callable[[servers.Server], Iterable[list[str]]],
    *,
    demo: bool = False,
) -> None:
    with _started(way, demo=demo) as server:
        rows = list(measure(server))
    print_table([f"{headings[0]} ({way})", *headings[1:]], rows)
    print(flush=True)


def _medians(figures: dict[str, list[float]]) -> Iterator[list[str]]:
    for label, values in figures.items():
        yield [label, f"{median(values):.2f}", f"{min(values):.2f} to {max(values):.2f}"]


def _run(part: Part, way: Part, chromium: str, rounds: int) -> None:
    match part:
        case Part.EMBEDDED | Part.CLUSTER if part == way:
            _report(HEADINGS, way, lambda server: measure_engine(server, chromium, rounds))
        case Part.CLOCK:
            _report(["The clock", ""], way, lambda server: measure_clock(server, rounds))
        case Part.IDLE:
            _report(["With the demo", ""], way, measure_idle, demo=True)
            if way == Part.EMBEDDED:
                _report(["Start", ""], way, lambda s: measure_start(s, chromium, rounds), demo=True)
        case Part.STUDIO if way == Part.EMBEDDED:
            headings = [f"Studio, {NODES:,} nodes", "Median", "Range"]
            _report(headings, way, lambda s: _medians(measure_studio(s, chromium, rounds)))
        case Part.OPERATIONS:
            headings = ["Operations", "Median", "Range"]
            _report(headings, way, lambda s: _medians(measure_operations(s, chromium, rounds)))
        case Part.SCALE if way == Part.CLUSTER:
            for size in _SIZES:
                _report(
                    [f"{size:,} nodes", ""], way, partial(measure_scale, size=size, rounds=rounds)
                )
        case Part.GRAPHS if way == Part.CLUSTER:
            for size in _SIZES:
                _report([f"{size:,} nodes", ""], way, partial(measure_large_graphs, size=size))
        case Part.COPY if way == Part.EMBEDDED:
            copy = partial(measure_copy, rounds=min(rounds, _LONG_ROUNDS))
            _report([f"{ROWS:,} rows into PostgreSQL", ""], way, copy)
        case Part.DEADLINES if way == Part.EMBEDDED:
            for table in measure_deadlines():
                print_table(*table)
                print(flush=True)
        case Part.VIEWS if way == Part.CLUSTER:
            measure = partial(measure_live_views, rounds=min(rounds, _LONG_ROUNDS))
            _report(["Open pages", ""], way, measure)


def main(
    only: Annotated[list[Part] | None, typer.Option(help="May be repeated.")] = None,
    rounds: Annotated[int, typer.Option(min=1)] = 9,
) -> None:
    """Time both ways to run beside the floor, a large site, and the pages. Use an idle machine."""
    chromium = find_chromium() or refuse("Chromium is not on PATH; `make test` installs it.")
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"Medians of {rounds} rounds on {machine}\n")
    try:
        for part, way in product(only or Part, _WAYS):
            _run(part, way, chromium, rounds)
    except MissingProgram as missing:
        refuse(missing)


typer.run(main)
