"""Which days are working days."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from functools import lru_cache
from typing import Literal, NamedTuple

from orchestration.rules import countries
from orchestration.spec.calendars import Calendar, Span
from orchestration.spec.schedule import Schedule

Kind = Literal["working", "weekend", "holiday", "make_up", "day_off", "extra"]
_USUAL_WEEKEND = (5, 6)


class Day(NamedTuple):
    kind: Kind
    name: str = ""

    @property
    def working(self) -> bool:
        return self.kind in ("working", "make_up", "extra")


def find(name: str, own: Mapping[str, Calendar]) -> Calendar | None:
    """A workspace's calendar, or else a country's."""
    if name in own:
        return own[name]
    code = countries.country_code(name)
    return Calendar(name=code, country=code) if code else None


def bind(schedule: Schedule, own: Mapping[str, Calendar]) -> Schedule:
    """With its calendar's content in place of the name, if that is one of these."""
    found = own.get(schedule.calendar_name)
    return schedule.model_copy(update={"calendar": found}) if found else schedule


def calendar_of(schedule: Schedule) -> Calendar | None:
    """A name that nothing is known of, as in a local command, is Monday to Friday."""
    return _by_name(schedule.calendar) if isinstance(schedule.calendar, str) else schedule.calendar


@lru_cache(maxsize=256)
def _by_name(name: str) -> Calendar:
    return find(name, {}) or Calendar(name=name)


def days_in(spans: Iterable[Span], year: int) -> Iterator[tuple[date, str]]:
    for first, last, name in spans:
        start, end = max(first, date(year, 1, 1)), min(last, date(year, 12, 31))
        for number in range(start.toordinal(), end.toordinal() + 1):
            yield date.fromordinal(number), name


@lru_cache(maxsize=512)
def year_of(calendar: Calendar, year: int) -> Mapping[date, Day]:
    """Every day, in order. The calendar's own dates outrank the country's."""
    public = countries.country_year(calendar.country, year) if calendar.country else None

    def is_weekend(day: date) -> bool:
        if calendar.weekend is not None:
            return day.weekday() in calendar.weekend
        return day in public.weekend if public else day.weekday() in _USUAL_WEEKEND

    days = {}
    for day, _ in days_in([Span(date.min, date.max)], year):
        if public and day in public.make_up_days:
            days[day] = Day("make_up")
        elif public and day in public.holidays:
            days[day] = Day("holiday", public.holidays[day])
        else:
            days[day] = Day("weekend" if is_weekend(day) else "working")
    days |= {day: Day("day_off", name) for day, name in days_in(calendar.days_off, year)}
    return days | {day: Day("extra", name) for day, name in days_in(calendar.working_days, year)}


def working_days(calendar: Calendar, year: int, month: int) -> list[date]:
    days = year_of(calendar, year).items()
    return [day for day, found in days if day.month == month and found.working]


def gap(calendar: Calendar | None, first: date, last: date) -> str | None:
    """In words, the first year between these dates whose holidays are not all known."""
    if calendar is None or not calendar.country:
        return None
    for year in range(first.year, last.year + 1):
        # With both kinds of date, the year's announcement has been entered by hand.
        entered = any(days_in(calendar.days_off, year)) and any(
            days_in(calendar.working_days, year)
        )
        if not entered and (missing := countries.what_is_missing(calendar.country, year)):
            return missing
    return None


def gaps(schedules: Iterable[Schedule], days: Sequence[date]) -> list[str]:
    """The same for several schedules, and dates in order."""
    used = set(map(calendar_of, schedules))
    return sorted({found for each in used if (found := gap(each, days[0], days[-1]))})
