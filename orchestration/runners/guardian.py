"""Ends a worker's node code when the worker itself cannot: it has died, or is paused.

Code is known by the folder that it starts in, so it is watched from before it has a process.
"""

import glob
import math
import os
import select
import shutil
import signal
import subprocess
import threading
import time
from contextlib import suppress

from orchestration.runners.groups import kill_all, mark_of
from orchestration.runners.own_process import own_command

# The name of a contained attempt's folder, which lies in a folder of its own.
INNER_FOLDER = "work"
_FORGET = b"-"
_LONGEST_WAIT_SECONDS = 3600
# Orders are read in batches, or each short node would wake this process three times.
_REST_SECONDS = 0.02
# A process that is only being started does not show its environment yet.
_STARTING_SECONDS = 0.2


class Guardian:
    """One for each worker process. Its methods may be called from any thread."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._orders: dict[str, bytes] = {}

    def watch(self, folder: str, group: int | None, seconds: float) -> None:
        """End the code and remove its folder, unless it is watched again within `seconds`."""
        if group is not None and group <= 1:
            raise ValueError(f"{group} is not the process group of a child.")
        # The monotonic clock is the same in every process, so a late message grants no more time.
        order = b"%f %d %s\0" % (time.monotonic() + seconds, group or 0, os.fsencode(folder))
        with self._lock:
            self._orders[folder] = order
            self._send(order)

    def forget(self, folder: str) -> None:
        with self._lock:
            if self._orders.pop(folder, None):
                self._send(b"%s 0 %s\0" % (_FORGET, os.fsencode(folder)))

    def close(self) -> None:
        """End the guardian, and with it all code that is still watched."""
        with self._lock:
            self._orders.clear()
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
        for each in self._orders.values():
            self._process.stdin.write(each)

    def _release(self) -> None:
        if self._process:
            self._process.communicate()
            self._process = None


def _end(folder: str, group: int | None) -> None:
    # First, so that a worker that wakes from a pause finds no folder to start the code in.
    with suppress(OSError):
        os.rename(folder, f"{folder}.ended")
    kill_all(group, mark_of(folder))
    if group is None:
        time.sleep(_STARTING_SECONDS)
        kill_all(None, mark_of(folder))
    shutil.rmtree(f"{folder}.ended", ignore_errors=True)
    with suppress(OSError):
        for file in glob.glob(f"{glob.escape(folder)}.*"):
            os.unlink(file)
        if os.path.basename(folder) == INNER_FOLDER:
            os.rmdir(os.path.dirname(folder))


def main() -> None:
    # A service manager signals every process at once. The worker may then finish its attempts.
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    watched: dict[str, tuple[float, int | None]] = {}

    def end_those_due(by: float) -> None:
        for folder in [folder for folder, (at, _) in watched.items() if at <= by]:
            threading.Thread(target=_end, args=(folder, watched.pop(folder)[1])).start()

    unread = b""
    while True:
        wait = min((at for at, _ in watched.values()), default=math.inf) - time.monotonic()
        if not select.select([0], [], [], min(max(wait, 0), _LONGEST_WAIT_SECONDS))[0]:
            # Only with no order left to read, since a renewal may be among them.
            end_those_due(time.monotonic())
            continue
        received = os.read(0, 65536)
        if not received:
            break
        *orders, unread = (unread + received).split(b"\0")
        for deadline, group, folder in (order.split(b" ", 2) for order in orders):
            if deadline == _FORGET:
                watched.pop(os.fsdecode(folder), None)
            else:
                watched[os.fsdecode(folder)] = float(deadline), int(group) or None
        time.sleep(_REST_SECONDS)
    end_those_due(math.inf)
