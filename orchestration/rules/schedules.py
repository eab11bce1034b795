"""When a schedule has instances.

croniter sees naive local times only: given a zone, it fires twice when clocks go back. Every
datetime that leaves this module is in UTC, where the two 01:30s of such a night compare unequal.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache
from itertools import groupby
from typing import Literal
from zoneinfo import ZoneInfo

from croniter import CroniterBadDateError, croniter

from orchestration.spec.limits import MAX_YEAR
from orchestration.spec.schedule import LAST, Schedule

DAY = timedelta(days=1)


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
    return f"{_cron_times(schedule)} {_cron_days(schedule)}"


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
    # 29 February can be eight years away.
    days = croniter(f"0 0 {cron_days}", midnight - DAY / 2, max_years_between_matches=9)
    try:
        return days.get_next(datetime).date()
    except CroniterBadDateError:
        return None


def first_named_day(schedule: Schedule, start: date) -> date | None:
    """The first date from `start` that is no off day; None for a schedule such as 30 February."""
    return _first_named_day(_cron_days(schedule), start) if schedule.days else start


def last_named_day(schedule: Schedule, before: date) -> date | None:
    """The latest earlier date that is no off day."""
    start = datetime.combine(before, time()) - DAY / 2
    days = croniter(f"0 0 {_cron_days(schedule)}", start, max_years_between_matches=9)
    try:
        return days.get_prev(datetime).date()
    except CroniterBadDateError:
        return None


def is_off_day(schedule: Schedule, day: date) -> bool:
    return first_named_day(schedule, day) != day


def off_days_among(schedule: Schedule, other: Schedule) -> Literal["none", "some", "all"]:
    """How many of the days on which `schedule` runs are off days of `other`."""
    return _off_days_among(_cron_days(schedule), _cron_days(other)) if other.days else "none"


@lru_cache(maxsize=4096)
def _off_days_among(cron_days: str, other_days: str) -> Literal["none", "some", "all"]:
    mine, theirs = _named_days(cron_days), _named_days(other_days)
    return "none" if mine <= theirs else "some" if mine & theirs else "all"


@lru_cache(maxsize=256)
def _named_days(cron_days: str) -> frozenset[date]:
    (_, _, days, months, weekdays), _ = croniter.expand(f"0 0 {cron_days}")

    def names(field: Sequence[int | str], value: int) -> bool:
        return "*" in field or value in field

    # In these years, every date but 29 February falls on every weekday.
    return frozenset(
        day
        for day in dates(date(2001, 1, 1), date(2012, 12, 31))
        if names(months, day.month)
        and names(weekdays, day.isoweekday() % 7)
        and (names(days, day.day) or ("l" in days and (day + DAY).day == 1))
    )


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
