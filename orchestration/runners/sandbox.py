"""The fresh folder that one attempt's code runs in."""

import os
import shutil
import tempfile
from contextlib import suppress
from typing import Self


class Sandbox:
    """The code starts in `work`, which is empty. Tidewheel's own files lie beside that."""

    def __enter__(self) -> Self:
        self._root = tempfile.mkdtemp(prefix="tidewheel-")
        self._written: list[str] = []
        self.work = self.path("work")
        try:
            os.mkdir(self.work)
        except OSError:
            os.rmdir(self._root)
            raise
        return self

    def path(self, name: str) -> str:
        return f"{self._root}/{name}"

    def write(self, name: str, text: str) -> str:
        path = self.path(name)
        self._written.append(path)
        with open(path, "xb") as file:
            file.write(text.encode())
        return path

    def __exit__(self, *exception: object) -> None:
        # Most code leaves nothing behind, and walking a tree would be a good part of its cost.
        try:
            os.rmdir(self.work)
            for path in self._written:
                os.unlink(path)
            os.rmdir(self._root)
        except OSError:
            _make_removable(self._root)
            shutil.rmtree(self._root, ignore_errors=True)


def _make_removable(root: str) -> None:
    """Code may leave folders that it made read-only, as Go's module cache is."""
    for parent, folders, _ in os.walk(root):
        for path in (os.path.join(parent, folder) for folder in folders):
            if not os.path.islink(path):
                with suppress(OSError):
                    os.chmod(path, 0o700)
