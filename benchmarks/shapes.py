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

    @property
    def tasks(self) -> int:
        return sum(self.layers)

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
            for width in self.layers:
                list(pool.map(_run, [CODE] * width))
            return time.perf_counter() - began


def _run(code: str) -> None:
    subprocess.run(["bash", "-c", code], capture_output=True, check=True)


CHAIN = Shape("chain", (1,) * 50)
FAN = Shape("fan", (1, 200, 1))
