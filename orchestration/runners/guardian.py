"""Ends a worker's node code when the worker itself cannot: it has died, or is paused."""

import math
import os
import select
import signal
import subprocess
import threading
import time

from orchestration.runners.groups import kill_all
from orchestration.runners.own_process import own_command

_FORGET = b"-"
_LONGEST_WAIT_SECONDS = 3600


class Guardian:
    """One for each worker process. Its methods may be called from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        # The monotonic clock is the same in every process, so a late message grants no more time.
        self._deadlines: dict[int, float] = {}

    def watch(self, group: int, seconds: float) -> None:
        """Kill this process group unless it is watched again, or forgotten, within `seconds`."""
        if group <= 1:
            raise ValueError(f"{group} is not the process group of a child.")
        with self._lock:
            deadline = self._deadlines[group] = time.monotonic() + seconds
            self._send(_order(group, deadline))

    def forget(self, group: int) -> None:
        with self._lock:
            if self._deadlines.pop(group, None) is not None:
                self._send(b"%d %s\n" % (group, _FORGET))

    def close(self) -> None:
        """End the guardian, and with it every group that is still watched."""
        with self._lock:
            self._deadlines.clear()
            self._release()

    def _send(self, order: bytes) -> None:
        if self._process and self._process.stdin:
            try:
                self._process.stdin.write(order)
                return
            except BrokenPipeError:
                self._release()
        # A session of its own keeps it from whatever ends or pauses the worker's process group.
        self._process = subprocess.Popen(
            own_command(__name__, "-S"),
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            bufsize=0,
            cwd="/",
            env={name: value for name, value in os.environ.items() if name == "LD_LIBRARY_PATH"},
            start_new_session=True,
        )
        assert self._process.stdin
        for group, deadline in self._deadlines.items():
            self._process.stdin.write(_order(group, deadline))

    def _release(self) -> None:
        if self._process:
            self._process.communicate()
            self._process = None


def _order(group: int, deadline: float) -> bytes:
    return b"%d %f\n" % (group, deadline)


def main() -> None:
    # A service manager signals every process at once. The worker may then finish its attempts.
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    deadlines: dict[int, float] = {}
    unread = b""
    while True:
        wait = min(deadlines.values(), default=math.inf) - time.monotonic()
        if not select.select([0], [], [], min(max(wait, 0), _LONGEST_WAIT_SECONDS))[0]:
            # Only with no order left to read, since a renewal may be among them.
            for group in [group for group, at in deadlines.items() if at <= time.monotonic()]:
                del deadlines[group]
                kill_all(group)
            continue
        received = os.read(0, 65536)
        if not received:
            break
        *orders, unread = (unread + received).split(b"\n")
        for number_text, deadline in map(bytes.split, orders):
            if deadline == _FORGET:
                deadlines.pop(int(number_text), None)
            else:
                deadlines[int(number_text)] = float(deadline)
    for group in deadlines:
        kill_all(group)
