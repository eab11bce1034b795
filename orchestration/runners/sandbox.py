"""The fresh folder that one attempt's code runs in."""

import os
import shutil
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import Self

from orchestration.runners.guardian import INNER_FOLDER
from orchestration.runners.task_user import TaskUser

# `chmod -R` follows no link that it meets, and neither does `find`.
_EMPTY = 'find "$1" -mindepth 1 -delete || { chmod -R u+rwx "$1"; find "$1" -mindepth 1 -delete; }'
_EMPTYING_SECONDS = 300


class Sandbox:
    """The code starts in `work`, which is empty.

    Tidewheel's own files lie beside it, not in a second folder: on some disks, removing a folder
    costs more than all the rest that a runner adds to a short node.
    """

    user: TaskUser | None = None

    def __enter__(self) -> Self:
        self.work = tempfile.mkdtemp(prefix="tidewheel-")
        self._written: list[str] = []
        return self

    def write(self, name: str, text: str) -> str:
        """Make a file that only the code's user can read, and return its path."""
        path = f"{self.work}.{name}"
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        self._written.append(path)
        with open(descriptor, "wb") as file:
            file.write(text.encode())
            self.hand_over(descriptor)
        return path

    def hand_over(self, descriptor: int) -> None:
        """Let the code open this file or pipe by name."""
        if self.user:
            os.fchown(descriptor, self.user.uid, self.user.gid)

    def command(self, command: Sequence[str]) -> Sequence[str]:
        return self.user.command(command) if self.user else command

    def __exit__(self, *exception: object) -> None:
        for path in self._written:
            with suppress(OSError):
                os.unlink(path)
        try:
            os.rmdir(self.work)
        except OSError:
            self._remove_used_folder()

    def _remove_used_folder(self) -> None:
        _make_removable(self.work)
        shutil.rmtree(self.work, ignore_errors=True)


class ContainedSandbox(Sandbox):
    """`work` and the files belong to another user, inside a folder that stays the worker's.

    So the code can put no link in the place of any path that the worker uses.
    """

    user: TaskUser

    def __init__(self, user: TaskUser) -> None:
        self.user = user

    def __enter__(self) -> Self:
        self._outer = tempfile.mkdtemp(prefix="tidewheel-")
        self.work = os.path.join(self._outer, INNER_FOLDER)
        self._written = []
        try:
            os.mkdir(self.work, 0o700)
            os.chown(self.work, self.user.uid, self.user.gid)
            os.chmod(self._outer, 0o711)
        except OSError:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exception: object) -> None:
        super().__exit__()
        with suppress(OSError):
            os.rmdir(self._outer)

    def _remove_used_folder(self) -> None:
        # As the user, so that whatever it left there, nothing goes that it could not remove itself.
        with suppress(OSError):
            self.user.succeeds(_EMPTY, self.work, seconds=_EMPTYING_SECONDS)
            os.rmdir(self.work)


def sandbox_for(user: TaskUser | None) -> Sandbox:
    return ContainedSandbox(user) if user else Sandbox()


def _make_removable(folder: str) -> None:
    """Code may leave folders that it made read-only, as Go's module cache is."""
    waiting = [] if os.path.islink(folder) else [folder]
    while waiting:
        with suppress(OSError):
            os.chmod(path := waiting.pop(), 0o700)
            waiting += [
                entry.path for entry in os.scandir(path) if entry.is_dir(follow_symlinks=False)
            ]
