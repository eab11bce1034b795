"""A node's schedule, as it is written. `rules.schedules` turns it into times."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from orchestration.spec.fields import Date, Model, Word, as_list, as_text

Cycle = Literal["minute", "hour", "day", "week", "month", "year", "manual"]

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
LAST = "last"

_KEYS: dict[str, tuple[str, ...]] = {
    "minute": ("every", "minute", "hours"),
    "hour": ("minute", "hours", "every"),
    "day": ("at",),
    "week": ("days", "at"),
    "month": ("days", "at"),
    "year": ("months", "days", "at"),
    "manual": (),
}
_REQUIRED = {
    "minute": ("every",),
    "week": ("days",),
    "month": ("days",),
    "year": ("months", "days"),
}


def _number(word: str, what: str, allowed: range, names: tuple[str, ...]) -> int:
    if re.fullmatch(r"\d{1,4}", word) and int(word) in allowed:
        return int(word)
    for number, name in enumerate(names, start=1):
        if len(word) >= 3 and name.startswith(word):
            return number
    raise ValueError(f"{word!r} is not {what}.")


def _numbers(value: Any, what: str, allowed: range, names: tuple[str, ...] = ()) -> list[int]:
    """The sorted numbers that a list of single values and ranges names."""
    found: set[int] = set()
    for word in _words(value):
        start, *rest = re.split(r"(?<=\w)\s*(?:-|–|\.\.)\s*", word, maxsplit=1)
        first = _number(start, what, allowed, names)
        last = _number(rest[0], what, allowed, names) if rest else first
        if last < first:
            raise ValueError(f"The range {word!r} runs backwards. Write it as two ranges.")
        found.update(range(first, last + 1))
    return sorted(found)


def _words(value: Any) -> list[str]:
    items = as_list(value)
    if not isinstance(items, list) or not items:
        raise ValueError("Give at least one value, or a list of them.")
    return [str(as_text(item)).strip().lower() for item in items]


def _hours(value: Any) -> list[int]:
    if _words(value) in (["all"], ["*"]):
        return list(range(24))
    return _numbers(value, "an hour from 0 to 23", range(24))


def _months(value: Any) -> list[int]:
    return _numbers(value, "a month from 1 to 12", range(1, 13), MONTHS)


def _time_of_day(value: Any) -> str:
    match = re.fullmatch(r"(\d\d?):(\d\d)(?::00)? ?([ap]m)?", str(value).strip().lower())
    if match:
        hour, minute, half = int(match[1]), int(match[2]), match[3]
        if minute < 60 and (1 <= hour <= 12 if half else hour < 24):
            hour = hour % 12 + (12 if half == "pm" else 0) if half else hour
            return f"{hour:02}:{minute:02}"
    raise ValueError(f"{str(value)!r} is not a time of day. Write it as HH:MM, 00:00 to 23:59.")


class Schedule(Model):
    cycle: Annotated[Cycle, Word]
    every: int | None = Field(default=None, ge=1)
    minute: int = Field(default=0, ge=0, le=59)
    hours: Annotated[list[int], BeforeValidator(_hours)] = list(range(24))
    months: Annotated[list[int], BeforeValidator(_months)] = []
    days: list[int | str] = []
    at: Annotated[str, BeforeValidator(_time_of_day)] = "00:00"
    valid_from: Date | None = None
    valid_to: Date | None = None
    catch_up: bool = True

    @property
    def sub_daily(self) -> bool:
        return self.cycle in ("minute", "hour")

    @field_validator("every", "minute", "hours", "months", "days", "at", mode="before")
    @classmethod
    def _belongs_to_cycle(cls, value: Any, info: ValidationInfo) -> Any:
        cycle = info.data.get("cycle")
        if cycle and info.field_name not in _KEYS[cycle]:
            takes = f"It takes {', '.join(_KEYS[cycle])}." if _KEYS[cycle] else "Remove it."
            raise ValueError(f"The cycle '{cycle}' has no '{info.field_name}'. {takes}")
        if info.field_name != "days":
            return value
        if cycle == "week":
            weekdays = _numbers(value, "a day of the week, such as mon", range(0), WEEKDAYS)
            return [WEEKDAYS[number - 1][:3] for number in weekdays]
        if cycle is None:
            return []
        words = _words(value)
        numbered = [word for word in words if word != LAST]
        days = _numbers(numbered, "a day from 1 to 31, or last", range(1, 32)) if numbered else []
        return [*days, LAST] if LAST in words else days

    @field_validator("every")
    @classmethod
    def _fits_its_unit(cls, every: int, info: ValidationInfo) -> int:
        unit, most = ("minutes", 60) if info.data.get("cycle") == "minute" else ("hours", 24)
        if every > most:
            raise ValueError(f"'every' is at most {most} {unit}. Use a longer cycle.")
        return every

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        for key in _REQUIRED.get(self.cycle, ()):
            if not getattr(self, key):
                raise ValueError(f"The cycle '{self.cycle}' needs '{key}'.")
        if self.valid_from and self.valid_to and self.valid_to < self.valid_from:
            raise ValueError("'valid_to' is before 'valid_from'.")
        return self


DAILY = Schedule(cycle="day")
