"""What a node type's module works with."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from orchestration.rules.masking import Masker, masker_for
from orchestration.rules.quality import Verdict
from orchestration.rules.sensing import Look
from orchestration.rules.values import Output, Scope
from orchestration.runners.interface import Control, Job, Sample
from orchestration.spec.fields import parse_duration
from orchestration.spec.node import FailureReason

_INTERRUPTED = {
    "stopped": "The attempt was stopped.",
    "lost": "The attempt was ended, because its worker was stopped or lost touch with the store.",
}


class Failure(Exception):
    def __init__(
        self, message: str, reason: FailureReason = "error", product: "Product | None" = None
    ) -> None:
        super().__init__(message)
        self.reason = reason
        # What it has to show all the same.
        self.product = product


@dataclass(frozen=True)
class Product:
    result: Output = ""
    branches: list[str] | None = None
    sample: Sample | None = None
    report: dict[str, Any] | None = None
    progress: str | None = None
    look: Look | None = None
    items: list[Output] | None = None
    verdicts: Sequence[Verdict] = ()


@dataclass
class Execution:
    job: Job
    control: Control
    scope: Scope
    # A runner replaces this with the code as it really runs, so that a failure can show it too.
    code: str = ""
    code_has_started: bool = False
    deadline: float | None = field(init=False)
    mask: Masker = field(init=False)
    _line_is_open: bool = False
    _held_back: str = ""
    _limit: tuple[float, str] | None = None

    def __post_init__(self) -> None:
        self.mask = masker_for(self.job.masked)
        # A sensor's timeout is for all of its looks together.
        timeout = None if self.job.node.type == "sensor" else self.job.node.timeout
        self.deadline = (
            time.monotonic() + parse_duration(timeout).total_seconds() if timeout else None
        )

    def log(self, text: str) -> None:
        if text:
            self._line_is_open = not text.endswith("\n")
            shown, self._held_back = self.mask.split(self._held_back + text.replace("\0", "\ufffd"))
            if shown:
                self.control.log(shown)

    def end_log(self) -> None:
        if self._held_back:
            self.control.log(self.mask(self._held_back))

    def say(self, sentence: str) -> None:
        """Add a line of Tidewheel's own to the log."""
        sentence = sentence.encode(errors="replace").decode()
        self.log(f"\n{sentence}\n" if self._line_is_open else f"{sentence}\n")

    def progress(self, words: str) -> None:
        if self.job.on_progress:
            self.job.on_progress(self.mask(words))

    @contextmanager
    def at_most(self, minutes: float, what: str) -> Iterator[None]:
        """For a step that could hang, in a node that has no timeout of its own."""
        if self.deadline is None:
            message = f"{what} took more than {minutes:g} minutes."
            self._limit = (time.monotonic() + minutes * 60, message)
        try:
            yield
        finally:
            self._limit = None

    def interruption(self) -> Failure | None:
        if reason := self.control.interruption():
            return Failure(_INTERRUPTED.get(reason, "The attempt was ended."), reason)
        if self.deadline is not None and time.monotonic() >= self.deadline:
            return Failure(f"The attempt passed its timeout of {self.job.node.timeout}.", "timeout")
        if self._limit and time.monotonic() >= self._limit[0]:
            return Failure(self._limit[1], "timeout")
        return None
