"""A node's `deadline`, as it is written. `rules.deadlines` turns it into a moment."""

import re
from contextlib import suppress
from typing import Annotated, Any

from pydantic import AfterValidator, Field, TypeAdapter, model_validator

from orchestration.spec.fields import Duration, Model, Text, as_text
from orchestration.spec.schedule import Schedule

MAX_DAYS_LATER = 31

_NAMED = {"noon": "12:00", "midnight": "00:00", "24:00": "00:00"}
_CLOCK = re.compile(r"(\d\d?)(?:[:.：]?(\d\d))?(?::00)? ?(?:([ap])\.?m\.?)?")


def _clock_time(text: str) -> str:
    typed = text.strip().lower().removeprefix("by ").strip()
    if not typed:
        return ""
    if found := _CLOCK.fullmatch(_NAMED.get(typed, typed)):
        half = f"{found[3]}m" if found[3] else ""
        with suppress(ValueError):
            return Schedule(cycle="day", at=f"{found[1]}:{found[2] or '00'}{half}").at
    raise ValueError(f"{text[:60]!r} is not a time of day. Write it as HH:MM, such as 08:00.")


_DURATION: TypeAdapter[str] = TypeAdapter(Duration)


class Deadline(Model):
    by: Annotated[Text, AfterValidator(_clock_time)] = ""
    # From the scheduled date. Without it, `by` is the first such time after the scheduled time.
    days_later: int | None = Field(default=None, ge=0, le=MAX_DAYS_LATER)
    # Of the scheduled time, in place of `by`.
    within: Duration | None = None
    margin: Duration = "0s"

    @model_validator(mode="before")
    @classmethod
    def _time_alone(cls, data: Any) -> Any:
        if not isinstance(text := as_text(data), str):
            return data
        with suppress(ValueError):
            return {"by": _clock_time(text)}
        with suppress(ValueError):
            return {"within": _DURATION.validate_python(text.lower().removeprefix("within"))}
        raise ValueError(
            f"{text[:60]!r} is not a deadline. Write a time of day, such as 08:00, or how long "
            "after the scheduled time, such as 20m."
        )
