"""What each draft held when its file last agreed with it: the lock file, and git's history."""

import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from orchestration.spec.files import InvalidFile, parse_file
from tidewheel.cli.remote.client import Server
from tidewheel.cli.remote.content import Marks, marks_of
from tidewheel.cli.remote.folders import write_file

LOCK = ".tidewheel.lock"
_HEADING = "# What each draft held at the last pull or push. Commit this file."
_ENTRY = re.compile(r"^(\S+) ([0-9a-f]{20}) ([0-9a-f]{20})\s*$", re.MULTILINE)
_MOST_COMMITS = 200


def _entries(content: bytes) -> dict[str, Marks]:
    return {key: Marks(*marks) for key, *marks in _ENTRY.findall(content.decode(errors="replace"))}


def _git(folder: Path, *arguments: str) -> bytes:
    """Nothing if there is no git, no repository or no such object."""
    with suppress(OSError):
        command = ["git", "--literal-pathspecs", *arguments]
        return subprocess.run(command, cwd=folder, capture_output=True).stdout
    return b""


class Base:
    def __init__(self, server: Server, workflow: str, file: Path) -> None:
        self._file, self._lock = file, file.with_name(LOCK)
        self._key = f"{urlsplit(server.url).netloc}/{server.workspace['name']}/{workflow}"
        self.marks = self._read().get(self._key)

    def _read(self) -> dict[str, Marks]:
        return _entries(self._lock.read_bytes()) if self._lock.is_file() else {}

    def record(self, marks: Marks) -> None:
        if marks != self.marks:
            entries = self._read() | {self._key: marks}
            lines = (" ".join([key, *entries[key]]) for key in sorted(entries))
            # With a line between entries, git merges changes to neighbours.
            write_file(self._lock, ("\n\n".join([_HEADING, *lines]) + "\n").encode())
            self.marks = marks

    def committed_since(self) -> Iterator[str]:
        """The file's content in each commit that has this base, newest first.

        CI throws away the lock file that its push wrote. What it pushed is one of these.
        """
        folder, name = self._file.parent, self._file.name
        commits = _git(folder, "rev-list", f"--max-count={_MOST_COMMITS}", "HEAD", "--", name, LOCK)
        for commit in commits.decode().split():
            lock = _git(folder, "cat-file", "blob", f"{commit}:./{LOCK}")
            if _entries(lock).get(self._key) == self.marks:
                with suppress(InvalidFile):
                    file = parse_file(_git(folder, "cat-file", "blob", f"{commit}:./{name}"), name)
                    yield marks_of(file.spec.document()).content

    @property
    def history_is_cut(self) -> bool:
        return _git(self._file.parent, "rev-parse", "--is-shallow-repository").strip() == b"true"
