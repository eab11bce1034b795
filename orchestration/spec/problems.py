"""What is wrong with a document, and where."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Change:
    """A value for one key of a node or of the workflow. None removes the key."""

    path: Path
    value: Any


@dataclass(frozen=True)
class Fix:
    label: str
    changes: tuple[Change, ...]

    @classmethod
    def setting(cls, label: str, holder: Path = (), /, **values: Any) -> "Fix":
        return cls(label, tuple(Change((*holder, key), value) for key, value in values.items()))


@dataclass(frozen=True)
class Problem:
    # Stable, so that programs and tests survive rewording.
    code: str
    message: str
    # Keys from the top of the document, such as ("nodes", "load", "after", 0).
    path: Path = ()
    severity: Literal["error", "warning"] = "error"
    # For a problem inside a text value, such as code: its line there, from 1.
    text_line: int | None = None
    fix: Fix | None = None

    def under(self, *prefix: str) -> "Problem":
        """The same, seen from further up in the document."""
        return self.moved((), prefix)

    def moved(self, old: Path, new: Path) -> "Problem":
        """With `new` in place of `old`, which its paths start with."""

        def move(path: Path) -> Path:
            return (*new, *path[len(old) :])

        fix = self.fix and Fix(
            self.fix.label, tuple(Change(move(c.path), c.value) for c in self.fix.changes)
        )
        return replace(self, path=move(self.path), fix=fix)

    @property
    def place(self) -> str:
        return ".".join(str(key) for key in self.path if not isinstance(key, int))


def errors(problems: Sequence[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


class InvalidDocument(Exception):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("; ".join(f"{problem.place}: {problem.message}" for problem in problems))
        self.problems = list(problems)
