"""What is wrong with a document, and where."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Fix:
    """A value to put at the problem's own path."""

    label: str
    value: Any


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

    @property
    def place(self) -> str:
        return ".".join(str(key) for key in self.path if not isinstance(key, int))


def errors(problems: Sequence[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


class InvalidDocument(Exception):
    def __init__(self, problems: Sequence[Problem]) -> None:
        super().__init__("; ".join(f"{problem.place}: {problem.message}" for problem in problems))
        self.problems = list(problems)
