"""What a node type's module works with."""

import time
from dataclasses import dataclass, field

from orchestration.rules.masking import Masker, masker_for
from orchestration.rules.values import Output, Scope
from orchestration.runners.interface import Control, Job, Sample
from orchestration.spec.fields import parse_duration
from orchestration.spec.node import FailureReason

_INTERRUPTED = {
    "stopped": "The attempt was stopped.",
    "lost": "The attempt was ended, because its worker was stopped or lost touch with the store.",
}


class Failure(Exception):
    def __init__(self, message: str, reason: FailureReason = "error") -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True)
class Product:
    result: Output = ""
    branches: list[str] | None = None
    sample: Sample | None = None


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

    def __post_init__(self) -> None:
        self.mask = masker_for(self.job.masked)
        timeout = self.job.node.timeout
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

    def interruption(self) -> Failure | None:
        if reason := self.control.interruption():
            return Failure(_INTERRUPTED.get(reason, "The attempt was ended."), reason)
        if self.deadline is not None and time.monotonic() >= self.deadline:
            return Failure(f"The attempt passed its timeout of {self.job.node.timeout}.", "timeout")
        return None
