"""When a schedule has instances.

croniter sees naive local times only: given a zone, it fires twice when clocks go back. Every
datetime that leaves this module is in UTC, where the two 01:30s of such a night compare unequal.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from itertools import groupby
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo

from croniter import CroniterBadDateError, croniter

from orchestration.rules import calendars
from orchestration.spec.calendars import Calendar
from orchestration.spec.limits import MAX_YEAR, MIN_YEAR
from orchestration.spec.schedule import LAST, Schedule

DAY = timedelta(days=1)
# 29 February can be eight years away.
_YEARS_SEARCHED = 9
# In these years, every date but 29 February falls on every weekday.
_YEARS_COMPARED = range(2020, 2032)


def local_date(moment: datetime, timezone: str) -> date:
    return moment.astimezone(ZoneInfo(timezone)).date()


def local_iso(moment: datetime, timezone: str) -> str:
    return moment.astimezone(ZoneInfo(timezone)).isoformat()


def data_date_of(scheduled_date: date) -> date:
    return scheduled_date - DAY


def scheduled_date_of(data_date: date) -> date:
    return data_date + DAY


def dates(first: date, last: date) -> Iterator[date]:
    return (first + DAY * offset for offset in range((last - first).days + 1))


def minutes_of(schedule: Schedule) -> list[int]:
    step = schedule.every if schedule.cycle == "minute" else None
    return list(range(schedule.minute, 60, step or 60))


def hours_of(schedule: Schedule) -> list[int]:
    return schedule.hours[:: schedule.every] if schedule.cycle == "hour" else schedule.hours


def runs(numbers: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last of each stretch of consecutive numbers."""
    stretches = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    return [(found[0][1], found[-1][1]) for found in (list(group) for _, group in stretches)]


def _cron_field(numbers: Sequence[int], size: int) -> str:
    if len(numbers) == size:
        return "*"
    step = numbers[1] - numbers[0] if len(numbers) > 2 else 1
    if step > 1 and list(numbers) == list(range(numbers[0], numbers[-1] + 1, step)):
        whole = numbers[0] == 0 and numbers[-1] + step >= size
        return f"*/{step}" if whole else f"{numbers[0]}-{numbers[-1]}/{step}"
    # Never `5-5`, which croniter reads as every value.
    return ",".join(str(a) if a == b else f"{a}-{b}" for a, b in runs(numbers))


def _cron_times(schedule: Schedule) -> str:
    if schedule.sub_daily:
        return f"{_cron_field(minutes_of(schedule), 60)} {_cron_field(hours_of(schedule), 24)}"
    hour, minute = schedule.at.split(":")
    return f"{int(minute)} {int(hour)}"


def _cron_days(schedule: Schedule) -> str:
    days = ",".join("L" if day == LAST else str(day) for day in schedule.days) or "*"
    months = ",".join(map(str, schedule.months)) or "*"
    return f"* * {days}" if schedule.cycle == "week" else f"{days} {months} *"


def cron(schedule: Schedule) -> str | None:
    if schedule.cycle == "manual":
        return None
    expression = f"{_cron_times(schedule)} {_cron_days(schedule)}"
    if not schedule.calendar:
        return expression
    # Cron has no working days, so what it cannot say follows as a comment.
    counted = ",".join(map(str, schedule.working_days))
    which = f"working day {counted} of the month" if counted else "working days"
    return f"{expression} # only {which} ({schedule.calendar_name})"


class _Days(NamedTuple):
    """All that decides which dates a schedule names."""

    cron_days: str
    calendar: Calendar | None
    # Indexes into a month's working days.
    counted: tuple[int, ...]


def _days(schedule: Schedule) -> _Days:
    numbers = (-1 if day == LAST else int(day) for day in schedule.working_days)
    counted = tuple(number - (number > 0) for number in numbers)
    return _Days(_cron_days(schedule), calendars.calendar_of(schedule), counted)


@lru_cache(maxsize=4096)
def _named_in(days: _Days, year: int) -> frozenset[date]:
    (_, _, numbers, months, weekdays), _ = croniter.expand(f"0 0 {days.cron_days}")

    def names(field: Sequence[int | str], value: int) -> bool:
        return "*" in field or value in field

    named = frozenset(
        day
        for day in dates(date(year, 1, 1), date(year, 12, 31))
        if names(months, day.month)
        and names(weekdays, day.isoweekday() % 7)
        and (names(numbers, day.day) or ("l" in numbers and (day + DAY).day == 1))
    )
    if days.calendar is None:
        return named
    by_month = (calendars.working_days(days.calendar, year, month) for month in range(1, 13))
    return named.intersection(
        day
        for working in by_month
        for index, day in enumerate(working)
        if not days.counted or index in days.counted or index - len(working) in days.counted
    )


@lru_cache(maxsize=4096)
def _times_of_day(cron_times: str) -> tuple[time, ...]:
    day = datetime.combine(date(2001, 1, 1), time())
    times = croniter(f"{cron_times} * * *", day - timedelta(seconds=1))
    found = []
    while (moment := times.get_next(datetime)) < day + DAY:
        found.append(moment.time())
    return tuple(found)


@lru_cache(maxsize=4096)
def _moments(cron_times: str, sub_daily: bool, timezone: str, day: date) -> tuple[datetime, ...]:
    zone = ZoneInfo(timezone)
    walls = [datetime.combine(day, wall, zone) for wall in _times_of_day(cron_times)]
    if not sub_daily:
        # The first of a repeated time; a missing time lands as far past the gap as it was in it.
        return (walls[0].astimezone(UTC),)
    readings = (
        (wall, wall.replace(fold=fold).astimezone(UTC)) for wall in walls for fold in (0, 1)
    )
    return tuple(
        sorted({utc for wall, utc in readings if utc.astimezone(zone).time() == wall.time()})
    )


def times_on(schedule: Schedule, timezone: str, day: date) -> tuple[datetime, ...]:
    """A local date's times, whatever the validity. A manual node is backfilled at midnight."""
    return _moments(_cron_times(schedule), schedule.sub_daily, timezone, day)


def scheduled_times(schedule: Schedule, timezone: str, day: date) -> tuple[datetime, ...]:
    """The times of the instances that the clock makes on a local date."""
    valid = (schedule.valid_from or day) <= day <= (schedule.valid_to or day)
    return times_on(schedule, timezone, day) if valid and schedule.cycle != "manual" else ()


@lru_cache(maxsize=4096)
def _first_named_day(cron_days: str, start: date) -> date | None:
    midnight = datetime.combine(start, time())
    days = croniter(
        f"0 0 {cron_days}", midnight - DAY / 2, max_years_between_matches=_YEARS_SEARCHED
    )
    try:
        return days.get_next(datetime).date()
    except CroniterBadDateError:
        return None


def first_named_day(schedule: Schedule, start: date) -> date | None:
    """The first date from `start` that is no off day; None for a schedule such as 30 February."""
    if schedule.calendar:
        years = range(start.year, min(start.year + _YEARS_SEARCHED, MAX_YEAR) + 1)
        return next((day for day in _named_days(schedule, years) if day >= start), None)
    return _first_named_day(_cron_days(schedule), start) if schedule.days else start


def last_named_day(schedule: Schedule, before: date) -> date | None:
    """The latest earlier date that is no off day."""
    if schedule.calendar:
        years = range(before.year, max(before.year - _YEARS_SEARCHED, MIN_YEAR) - 1, -1)
        return next((day for day in _named_days(schedule, years) if day < before), None)
    start = datetime.combine(before, time()) - DAY / 2
    days = croniter(f"0 0 {_cron_days(schedule)}", start, max_years_between_matches=_YEARS_SEARCHED)
    try:
        return days.get_prev(datetime).date()
    except CroniterBadDateError:
        return None


def _named_days(schedule: Schedule, years: range) -> Iterator[date]:
    """In the direction of `years`."""
    days = _days(schedule)
    return (day for year in years for day in sorted(_named_in(days, year), reverse=years.step < 0))


def is_off_day(schedule: Schedule, day: date) -> bool:
    if schedule.calendar:
        return day not in _named_in(_days(schedule), day.year)
    return first_named_day(schedule, day) != day


def off_days_among(schedule: Schedule, other: Schedule) -> Literal["none", "some", "all"]:
    """How many of the days on which `schedule` runs are off days of `other`."""
    return _off_days_among(_days(schedule), _days(other)) if other.has_off_days else "none"


@lru_cache(maxsize=4096)
def _off_days_among(days: _Days, other: _Days) -> Literal["none", "some", "all"]:
    both = filter(None, (days.calendar, other.calendar))
    own_years = {span.first.year for each in both for span in (*each.days_off, *each.working_days)}
    years = own_years.union(_YEARS_COMPARED)
    mine, theirs = ({day for year in years for day in _named_in(d, year)} for d in (days, other))
    return "none" if mine <= theirs else "some" if mine & theirs else "all"


def next_times(schedule: Schedule, timezone: str, now: datetime, count: int) -> list[datetime]:
    """The coming times at which the node really runs."""
    if schedule.cycle == "manual":
        return []
    found: list[datetime] = []
    start = max(local_date(now, timezone), schedule.valid_from or date.min)
    end = schedule.valid_to or date(MAX_YEAR, 12, 31)
    while len(found) < count and (day := first_named_day(schedule, start)) and day <= end:
        found += [moment for moment in times_on(schedule, timezone, day) if moment > now]
        start = day + DAY
    return found[:count]


def cycle_key(schedule: Schedule, day: date, scheduled_at: datetime) -> str:
    """What identifies an instance of a node. A daily instance stays itself when its time moves."""
    return f"{scheduled_at:%Y-%m-%dT%H:%MZ}" if schedule.sub_daily else day.isoformat()


@lru_cache(maxsize=256)
def clock_change_days(timezone: str, start: date) -> list[date]:
    """The local dates in the year from `start` that are not 24 hours long."""
    zone = ZoneInfo(timezone)
    return [
        day
        for day in dates(start, start + DAY * 366)
        if datetime.combine(day, time(), zone).utcoffset()
        != datetime.combine(day + DAY, time(), zone).utcoffset()
    ]
