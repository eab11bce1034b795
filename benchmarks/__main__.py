import os
import platform
from enum import StrEnum
from typing import Annotated

import typer

from benchmarks.shapes import CHAIN, FAN, SLOTS
from benchmarks.timing import Timing, measure
from tests.support import servers
from tests.support.services import MissingProgram
from tidewheel.cli.output import print_table, refuse


class Way(StrEnum):
    EMBEDDED = "embedded"
    CLUSTER = "cluster"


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


def main(only: Way | None = None, rounds: Annotated[int, typer.Option(min=1)] = 9) -> None:
    """Time both ways to run beside the floor. Run it on an idle machine."""
    rows = []
    for way in [only] if only else Way:
        start = servers.embedded() if way == Way.EMBEDDED else servers.cluster(durable=True)
        try:
            with start as server:
                rows.append([way, *_hop(measure(server, CHAIN, rounds))])
                rows.append([way, *_rate(measure(server, FAN, rounds))])
        except MissingProgram as missing:
            refuse(missing)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    print(f"Medians of {rounds} rounds on {machine}\n")
    print_table(["Way", "Work", "Tidewheel", "Range", "Floor", "Ratio"], rows)


typer.run(main)
