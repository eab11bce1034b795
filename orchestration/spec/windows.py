"""A window: which of an upstream's instances an edge waits for, in place of the usual pairing."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, model_validator

from orchestration.spec import limits
from orchestration.spec.fields import Model, Text, Word, as_word, suggest

_NAMED = ("yesterday", "month_so_far", "previous_month", "latest_run")
_LAST_DAYS = re.compile(r"last_(\d{1,9})_days?")


def _span(text: str) -> str:
    word = str(as_word(text))
    if word in _NAMED:
        return word
    if not (found := _LAST_DAYS.fullmatch(word)):
        known = [*_NAMED, "last_7_days"]
        hint = suggest(word, known) or f" Use {', '.join(known)}, or another number of days."
        raise ValueError(f"{text[:60]!r} is not a window.{hint}")
    if not 1 <= int(found[1]) <= limits.MAX_WINDOW_DAYS:
        raise ValueError(f"A window has 1 to {limits.MAX_WINDOW_DAYS} days.")
    return f"last_{int(found[1])}_days"


class Window(Model):
    over: Annotated[Text, AfterValidator(_span)]
    need: Annotated[Literal["all", "any"], Word] = "all"
    dates: Annotated[Literal["scheduled", "data"], Word] = "scheduled"
    if_empty: Annotated[Literal["wait", "run"], Word] = "wait"

    @model_validator(mode="before")
    @classmethod
    def _span_alone(cls, data: Any) -> Any:
        return {"over": data} if isinstance(data, str) else data

    @property
    def last_days(self) -> int | None:
        found = _LAST_DAYS.fullmatch(self.over)
        return int(found[1]) if found else None
