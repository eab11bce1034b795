"""What a worker makes once and keeps: repositories' commits, and Python environments."""

import fcntl
import os
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import IO

from orchestration.runners.execution import Execution
from orchestration.runners.task_user import TaskUser

_KEPT_SECONDS = 30 * 24 * 3600
_READY = "ready"


def location() -> Path:
    # Only root can contain code, and no task user can enter root's home.
    usual = "~/.cache/tidewheel" if os.geteuid() else "/var/cache/tidewheel"
    return Path(os.environ.get("TIDEWHEEL_CACHE_DIR") or usual).expanduser().absolute()


class Shelf:
    """A folder of one user's. What is ready on it is noted beside it, out of that user's reach."""

    def __init__(self, name: str, user: TaskUser | None = None) -> None:
        self._user = user
        self.folder = location() / (f"{name}-{user.uid}" if user else name)
        self._notes = self.folder.with_suffix(".notes")
        location().mkdir(0o711, parents=True, exist_ok=True)
        for folder in (self.folder, self._notes):
            folder.mkdir(0o700, exist_ok=True)
        if user:
            location().chmod(0o711)
            os.chown(self.folder, user.uid, user.gid)

    def get(self, execution: Execution, identity: str, make: Callable[[Path], None]) -> Path:
        """The path that `make` filled, in this call or in any before it."""
        key = sha256(identity.encode()).hexdigest()[:24]
        path = self.folder / key
        with open(self._notes / key, "a+") as note:
            _lock(execution, note)
            os.utime(note.fileno())
            note.seek(0)
            if note.read() != _READY or not path.exists():
                note.truncate(0)
                self._remove(path)
                make(path)
                note.write(_READY)
                self._forget_unused()
        return path

    def _forget_unused(self) -> None:
        for note in self._notes.iterdir():
            with suppress(OSError):
                if note.stat().st_mtime < time.time() - _KEPT_SECONDS:
                    note.unlink()
                    self._remove(self.folder / note.name)

    def _remove(self, path: Path) -> None:
        if self._user:
            self._user.succeeds('rm -rf -- "$1"', str(path))
        elif path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def _lock(execution: Execution, note: IO[str]) -> None:
    """Another attempt may be making the same thing."""
    while True:
        with suppress(BlockingIOError):
            return fcntl.flock(note, fcntl.LOCK_EX | fcntl.LOCK_NB)
        if failure := execution.interruption():
            raise failure
        time.sleep(0.05)
