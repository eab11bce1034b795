"""A node's schedule, as it is written. `rules.schedules` turns it into times."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from orchestration.spec.calendars import Calendar
from orchestration.spec.fields import Date, Model, Word, as_list, as_text, check_name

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
    "month": ("days", "working_days", "at"),
    "year": ("months", "days", "working_days", "at"),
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


def _working_days(value: Any) -> list[int | str]:
    """From the month's start, then from its end: 1, 2, -2, last."""
    what = "a working day's number from 1 to 31, last, or -2 for the one before the last"
    found: set[int] = set()
    for typed in _words(value):
        word = re.sub(r"(?<=\d)(?:st|nd|rd|th)$", "", {"first": "1", LAST: "-1"}.get(typed, typed))
        if re.fullmatch(r"-(?:[1-9]|[12]\d|3[01])", word):
            found.add(int(word))
        else:
            found.update(_numbers(word, what, range(1, 32)))
    return [LAST if n == -1 else n for n in sorted(found, key=lambda n: (n < 0, n))]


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
    # A document has a name. A published definition has a workspace's calendar in its place.
    calendar: str | Calendar | None = None
    working_days: list[int | str] = []

    @property
    def sub_daily(self) -> bool:
        return self.cycle in ("minute", "hour")

    @property
    def calendar_name(self) -> str:
        return self.calendar.name if isinstance(self.calendar, Calendar) else self.calendar or ""

    @property
    def has_off_days(self) -> bool:
        return bool(self.days or self.calendar)

    @field_validator("calendar", mode="before")
    @classmethod
    def _names_a_calendar(cls, value: Any, info: ValidationInfo) -> Any:
        # Only stored definitions are read straight from JSON.
        if info.mode == "json" and isinstance(value, dict):
            return Calendar.model_validate(value)
        if info.data.get("cycle") == "manual":
            raise ValueError("The cycle 'manual' has no 'calendar'. Remove it.")
        if not isinstance(value, str | int) or isinstance(value, bool):
            raise ValueError("Give a country's code, such as CN or US-NY, or a calendar's name.")
        return check_name(str(value))

    @field_validator("working_days", mode="before")
    @classmethod
    def _counts_in_a_month(cls, value: Any, info: ValidationInfo) -> list[int | str]:
        if info.data.get("cycle") not in ("month", "year", None):
            raise ValueError(
                "'working_days' counts the working days of a month, in the cycles 'month' and "
                "'year'. To run on working days only, 'calendar' is enough."
            )
        return _working_days(value)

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
        if self.working_days and self.days:
            raise ValueError("Give 'days' or 'working_days', not both.")
        if self.working_days and not self.calendar:
            raise ValueError("'working_days' needs a 'calendar', such as CN or US-NY.")
        for key in _REQUIRED.get(self.cycle, ()):
            if not getattr(self, key) and not (key == "days" and self.working_days):
                raise ValueError(f"The cycle '{self.cycle}' needs '{key}'.")
        if self.valid_from and self.valid_to and self.valid_to < self.valid_from:
            raise ValueError("'valid_to' is before 'valid_from'.")
        return self


DAILY = Schedule(cycle="day")
