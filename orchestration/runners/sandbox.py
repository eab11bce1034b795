"""The fresh folder that one attempt's code runs in."""

import os
import shutil
import tempfile
from contextlib import suppress
from typing import Self


class Sandbox:
    """The code starts in `work`, which is empty.

    Tidewheel's own files lie beside it, not in a second folder: on some disks, removing a folder
    costs more than all the rest that a runner adds to a short node.
    """

    def __enter__(self) -> Self:
        self.work = tempfile.mkdtemp(prefix="tidewheel-")
        self._written: list[str] = []
        return self

    def write(self, name: str, text: str) -> str:
        """Make a file that only this user can read, and return its path."""
        path = f"{self.work}.{name}"
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        self._written.append(path)
        with open(descriptor, "wb") as file:
            file.write(text.encode())
        return path

    def __exit__(self, *exception: object) -> None:
        for path in self._written:
            with suppress(OSError):
                os.unlink(path)
        try:
            os.rmdir(self.work)
        except OSError:
            _make_removable(self.work)
            shutil.rmtree(self.work, ignore_errors=True)


def _make_removable(folder: str) -> None:
    """Code may leave folders that it made read-only, as Go's module cache is."""
    waiting = [] if os.path.islink(folder) else [folder]
    while waiting:
        with suppress(OSError):
            os.chmod(path := waiting.pop(), 0o700)
            waiting += [
                entry.path for entry in os.scandir(path) if entry.is_dir(follow_symlinks=False)
            ]
