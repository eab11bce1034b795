"""The engine beside the floor, while Chromium shows the work."""

from collections.abc import Iterator
from contextlib import closing

from benchmarks.browser import fresh_page, launched
from benchmarks.shapes import BACKFILL, CHAIN, FAN, SLOTS, Shape
from benchmarks.timing import Timing, beside_floor
from tests.support.remote import Workspace
from tests.support.servers import Server

HEADINGS = ["Work", "Tidewheel", "Range", "Floor", "Ratio"]


def measure_engine(server: Server, chromium: str, rounds: int) -> Iterator[list[str]]:
    with closing(server.api()) as client, launched(chromium) as browser:

        def timed(shape: Shape) -> Timing:
            workspace = Workspace(client)
            with fresh_page(browser, client, server.url) as page:
                url = f"{server.url}/w/{workspace.id}/operations/backfills"
                page.goto(url, wait_until="networkidle")
                return beside_floor(workspace, shape, rounds)

        yield _hop(timed(CHAIN))
        yield _rate("→".join(map(str, FAN.layers)), FAN, timed(FAN))
        title = f"Backfill of {len(BACKFILL.layers)} nodes × {BACKFILL.dates} dates"
        yield _rate(title, BACKFILL, timed(BACKFILL))


def _hop(timing: Timing) -> list[str]:
    ms = 1000 / CHAIN.tasks
    return [
        f"Chain of {CHAIN.tasks}, ms a hop",
        f"{timing.typical * ms:.1f}",
        f"{min(timing.seconds) * ms:.1f} to {max(timing.seconds) * ms:.1f}",
        f"{timing.floor * ms:.1f}",
        f"{timing.typical / timing.floor:.1f} × floor",
    ]


def _rate(title: str, shape: Shape, timing: Timing) -> list[str]:
    return [
        f"{title}, {SLOTS} slots, tasks a second",
        f"{shape.tasks / timing.typical:.0f}",
        f"{shape.tasks / max(timing.seconds):.0f} to {shape.tasks / min(timing.seconds):.0f}",
        f"{shape.tasks / timing.floor:.0f}",
        f"{timing.floor / timing.typical:.0%} of floor",
    ]
