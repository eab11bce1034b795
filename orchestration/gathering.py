"""Letting threads that all need the same lock share one turn at it."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Item = TypeVar("Item")
Answer = TypeVar("Answer")


@dataclass(eq=False)
class _Errand(Generic[Item, Answer]):
    item: Item
    done: bool = False
    answer: Answer | None = None


class Gathering(Generic[Item, Answer]):
    """One thread at a time calls `work`, with its own item and all that have gathered meanwhile.

    Nobody waits for company. `work` gives at most one answer for each item, and does all or
    nothing: if it fails, each item is tried alone, so that an error reaches only its own thread.
    """

    def __init__(self, work: Callable[[list[Item]], Sequence[Answer]]) -> None:
        self._work = work
        self._changed = threading.Condition()
        self._waiting: list[_Errand[Item, Answer]] = []
        self._busy = False

    def submit(self, item: Item) -> Answer | None:
        own = _Errand[Item, Answer](item)
        with self._changed:
            self._waiting.append(own)
            self._changed.wait_for(lambda: own.done or not self._busy)
            if own.done:
                return own.answer
            others = [each for each in self._waiting if each is not own]
            self._busy, self._waiting = True, []
        try:
            self._do([own, *others])
        except Exception:
            if not others:
                raise
            self._do([own])
        finally:
            with self._changed:
                self._busy = False
                self._changed.notify_all()
        return own.answer

    def _do(self, errands: list[_Errand[Item, Answer]]) -> None:
        answers = self._work([each.item for each in errands])
        for errand, answer in zip(errands, answers, strict=False):
            errand.answer = answer
        for errand in errands:
            errand.done = True
