import os
import platform
from collections.abc import Sequence
from enum import StrEnum
from statistics import median
from typing import Annotated

import typer

from benchmarks.pipeline import NODES
from benchmarks.shapes import CHAIN, FAN, SLOTS
from benchmarks.studio import find_chromium, measure_studio
from benchmarks.timing import Timing, measure
from tests.support import servers
from tests.support.services import MissingProgram
from tidewheel.cli.output import print_table, refuse


class Part(StrEnum):
    EMBEDDED = "embedded"
    CLUSTER = "cluster"
    STUDIO = "studio"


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


def _engine(ways: Sequence[Part], rounds: int) -> None:
    rows = []
    for way in ways:
        start = servers.embedded() if way == Part.EMBEDDED else servers.cluster(durable=True)
        try:
            with start as server:
                rows.append([way, *_hop(measure(server, CHAIN, rounds))])
                rows.append([way, *_rate(measure(server, FAN, rounds))])
        except MissingProgram as missing:
            refuse(missing)
    print_table(["Way", "Work", "Tidewheel", "Range", "Floor", "Ratio"], rows)
    print()


def _studio(rounds: int) -> None:
    chromium = find_chromium()
    if chromium is None:
        print("The Studio is not timed, because Chromium is not on PATH.")
        return
    with servers.embedded() as server:
        figures = measure_studio(server, chromium, rounds)
    rows = [
        [label, f"{median(values):.2f}", f"{min(values):.2f} to {max(values):.2f}"]
        for label, values in figures.items()
    ]
    print_table([f"Studio, {NODES:,} nodes", "Median", "Range"], rows)


def main(only: Part | None = None, rounds: Annotated[int, typer.Option(min=1)] = 9) -> None:
    """Time both ways to run beside the floor, and the Studio. Run it on an idle machine."""
    parts = [only] if only else list(Part)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"Medians of {rounds} rounds on {machine}\n")
    if ways := [part for part in parts if part != Part.STUDIO]:
        _engine(ways, rounds)
    if Part.STUDIO in parts:
        _studio(rounds)


typer.run(main)
