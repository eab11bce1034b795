"""How late code starts after its scheduled time, on the real clock."""

from collections.abc import Iterator
from contextlib import closing
from statistics import median, quantiles

from benchmarks.shapes import SLOTS
from benchmarks.timing import wait_until
from tests.support.remote import Workspace
from tests.support.servers import Server

_MINUTES = 6


def measure_clock(server: Server, rounds: int) -> Iterator[list[str]]:
    """Every minute, as many nodes are due at once as there are slots."""
    file, count = server.folder / "starts", SLOTS * min(rounds * 2, _MINUTES)
    file.touch()
    nodes = {
        f"n{n}": {"type": "shell", "code": f"echo $EPOCHREALTIME >> {file}"} for n in range(SLOTS)
    }
    schedule = {"cycle": "minute", "every": 1}
    with closing(server.api()) as client:
        workspace = Workspace(client)
        workspace.publish({"format": 1, "workflow": "w", "schedule": schedule, "nodes": nodes})
        # The first minute's are left out: they may have been due when they were published.
        wait_until(lambda: len(file.read_text().split()) >= count + SLOTS, every=7)
    starts = file.read_text().replace(",", ".").split()[SLOTS:]
    late = [1000 * (float(at) % 60) for at in starts]
    p99 = quantiles(late, n=100, method="inclusive")[-1]
    yield [f"From the scheduled time to the start, median of {len(late)}", f"{median(late):.0f} ms"]
    yield ["From the scheduled time to the start, 99th percentile", f"{p99:.0f} ms"]
