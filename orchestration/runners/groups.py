"""Signalling everything that one attempt started. The guardian uses it, so it imports little."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress

# A process that is stuck in the kernel does not end even when killed.
_DYING_SECONDS = 5


def mark_of(folder: str) -> bytes:
    """What is in the environment of every process that code in this folder starts."""
    return os.fsencode(f"TMPDIR={folder}\0")


def signal_group(group: int, number: int) -> bool:
    """Whether the group had any member."""
    try:
        os.killpg(group, number)
    except (ProcessLookupError, PermissionError):
        return False
    return True


def members(group: int | None, mark: bytes | None = None) -> Iterator[tuple[int, int]]:
    """The id and the present group of each live process that the group's leader started.

    `timeout` and job control leave the group but stay in its session. A daemon leaves both, and
    is known by `mark` in its environment. Only Linux, through /proc, shows any of them.
    """
    for entry in os.listdir("/proc") if os.path.isdir("/proc/self") else ():
        if not entry.isdigit():
            continue
        with suppress(OSError, ValueError):
            state, _, its_group, session = _read(entry, "stat").rpartition(b")")[2].split()[:4]
            if state != b"Z" and (
                int(session) == group or (mark and mark in _read(entry, "environ"))
            ):
                yield int(entry), int(its_group)


def signal_all(group: int | None, number: int, mark: bytes | None = None) -> bool:
    """Signal the group, and the processes that left it. Says whether any is known to be alive."""
    if group:
        signal_group(group, number)
    found = False
    for process, its_group in members(group, mark):
        with suppress(OSError):
            if its_group != group:
                os.kill(process, number)
            found = True
    return found


def kill_all(group: int | None, mark: bytes | None = None) -> None:
    """Kill them all, and return once they are gone."""
    deadline = time.monotonic() + _DYING_SECONDS
    while signal_all(group, signal.SIGKILL, mark) and time.monotonic() < deadline:
        time.sleep(0.002)


def _read(process: str, name: str) -> bytes:
    with open(f"/proc/{process}/{name}", "rb", buffering=0) as file:
        return file.read()
