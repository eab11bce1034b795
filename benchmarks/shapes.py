"""The work that is timed, as a workflow and as the floor."""

import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

CODE = "echo done"
SLOTS = 8


@dataclass(frozen=True)
class Shape:
    name: str
    # Each node of a layer waits for all of the layer before.
    layers: tuple[int, ...]
    # Several dates run side by side. Each is then a chain.
    dates: int = 1

    @property
    def tasks(self) -> int:
        return sum(self.layers) * self.dates

    def document(self) -> dict[str, Any]:
        nodes: dict[str, Any] = {}
        above: list[str] = []
        for depth, width in enumerate(self.layers):
            layer = [f"n{depth}_{index}" for index in range(width)]
            nodes |= {name: {"type": "shell", "code": CODE, "after": above} for name in layer}
            above = layer
        return {"format": 1, "workflow": self.name, "schedule": {"cycle": "manual"}, "nodes": nodes}

    def floor_seconds(self) -> float:
        """The same commands from a thread pool that stores nothing."""
        with ThreadPoolExecutor(SLOTS) as pool:
            began = time.perf_counter()
            if self.dates > 1:
                list(pool.map(_run, [len(self.layers)] * self.dates))
            else:
                for width in self.layers:
                    list(pool.map(_run, [1] * width))
            return time.perf_counter() - began


def _run(times: int) -> None:
    for _ in range(times):
        subprocess.run(["bash", "-c", CODE], capture_output=True, check=True)


CHAIN = Shape("chain", (1,) * 50)
FAN = Shape("fan", (1, 200, 1))
BACKFILL = Shape("backfill", (1,) * 5, dates=30)
