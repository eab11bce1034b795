"""A resource group's limit on the memory of one attempt.

The kernel refuses any one process more than the limit. It cannot add processes up, or count what
they share, without a control group, which a container does not get; so the worker measures that.
"""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from orchestration.runners.execution import Failure
from orchestration.runners.groups import members
from orchestration.runners.programs import find_program

_MEASURE_SECONDS = 0.5


class MemoryLimit:
    def __init__(self, megabytes: int) -> None:
        self._megabytes = megabytes
        self._measure_at = time.monotonic() + _MEASURE_SECONDS

    def command(self, command: Sequence[str]) -> list[str]:
        try:
            program = find_program("prlimit")
        except Failure:
            raise Failure(
                f"The memory limit of {self._megabytes} MB cannot be applied: that needs Linux, "
                "with prlimit, of util-linux, on the worker's PATH."
            ) from None
        # Not the address space, of which Java, Go and DuckDB reserve far more than they use.
        return [program, f"--data={self._megabytes * 1024 * 1024}", "--", *command]

    def excess(self, group: int, mark: bytes) -> Failure | None:
        """Cheap to call often: it measures only when that is due."""
        if time.monotonic() < self._measure_at:
            return None
        processes = [process for process, _ in members(group, mark)]
        # The first is quick, but counts a page once for each process that shares it.
        is_over = all(
            sum(_kilobytes(process, *source) for process in processes) > self._megabytes * 1024
            for source in (("status", "Rss(?:Anon|Shmem)"), ("smaps_rollup", "Pss_(?:Anon|Shmem)"))
        )
        self._measure_at = time.monotonic() + _MEASURE_SECONDS
        if not is_over:
            return None
        return Failure(
            f"The code passed its resource group's memory limit of {self._megabytes} MB."
        )


def _kilobytes(process: int, file: str, fields: str) -> int:
    with suppress(OSError):
        text = Path(f"/proc/{process}/{file}").read_bytes()
        return sum(map(int, re.findall(rf"(?m)^{fields}:\s*(\d+)".encode(), text)))
    return 0


def naming_limit(message: str, megabytes: int | None) -> str:
    """A program that is refused memory fails in its own way, so the cause cannot be known."""
    if megabytes is None:
        return message
    stop = "" if message.endswith((".", "…")) else "."
    return f"{message}{stop} It ran under its resource group's memory limit of {megabytes} MB."
