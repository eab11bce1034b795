"""How a running server steps aside for a restore, and comes back on the restored store."""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tidewheel import data_folder
from tidewheel.backups import BackupError

_SECONDS_A_LOOK = 0.5
PATIENCE_SECONDS = 60


class Handover:
    """The server's side."""

    def __init__(self) -> None:
        self._asked = False
        self._ending = threading.Event()

    def watch(self, stop: Callable[[], None]) -> None:
        def look() -> None:
            while not self._ending.wait(_SECONDS_A_LOOK):
                if data_folder.restore_is_waiting():
                    self._asked = True
                    print("Stopping for a restore, and starting again after it.", flush=True)
                    stop()
                    return

        threading.Thread(target=look, name="handover", daemon=True).start()

    def heed_signals(self) -> None:
        """Call it once the web server has stopped. Who ends the server now wants it to stay so."""
        if not self._asked:
            self._ending.set()
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: self._ending.set())

    def start_again_if_asked(self, port: int) -> None:
        """Call it while holding the folder, which is then let go as the last thread ends.

        A new program in the same process has no cache or key of the old store, and whatever
        supervises the server sees no exit.
        """
        if self._asked and not self._ending.is_set():
            os.execv(sys.executable, [sys.executable, *sys.orig_argv[1:], "--port", str(port)])


@contextmanager
def folder_to_ourselves(tell: Callable[[str], None]) -> Iterator[bool]:
    """The restore's side. Yields whether a server had to step aside."""
    with data_folder.restoring():
        lock = data_folder.lock()
        if was_running := lock is None:
            tell("Waiting for the server to stop.")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while lock is None:
            if time.monotonic() > deadline:
                raise BackupError(
                    f"The server on {data_folder.location()} did not stop within "
                    f"{PATIENCE_SECONDS} seconds. Stop it, and restore again. Nothing was changed."
                )
            time.sleep(0.05)
            lock = data_folder.lock()
        with lock:
            yield was_running
