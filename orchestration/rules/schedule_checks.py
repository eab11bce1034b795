"""Schedules that the calendar or the clocks will not keep as they are written."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from orchestration.rules import schedules
from orchestration.spec.problems import Fix, Problem
from orchestration.spec.schedule import LAST, Schedule

_DAYS = ("schedule", "days")


def schedule_problems(schedule: Schedule, timezone: str, today: date) -> Iterator[Problem]:
    """Paths are relative to whatever holds the schedule."""
    if schedules.first_named_day(schedule, today) is None:
        message = "None of these months has such a day, so this would never run. Use 'last'."
        fix = Fix.setting("Use the last day", _DAYS[:1], days=[LAST])
        yield Problem("never_runs", message, _DAYS, "warning", fix=fix)
    elif schedule.days[-1:] == [31] and _has_short_month(schedule):
        message = "Day 31 is skipped in shorter months. Use 'last' for every month's end."
        fix = Fix.setting("Use the last day", _DAYS[:1], days=[*schedule.days[:-1], LAST])
        yield Problem("day_31", message, _DAYS, "warning", fix=fix)
    # A node that runs in every hour simply keeps doing so.
    if schedule.cycle != "manual" and len(_hours(schedule)) < 24:
        yield from _clock_change(schedule, timezone, today)


def _has_short_month(schedule: Schedule) -> bool:
    return any(monthrange(2001, month)[1] < 31 for month in schedule.months or range(1, 13))


def _hours(schedule: Schedule) -> list[int]:
    return schedules.hours_of(schedule) if schedule.sub_daily else [int(schedule.at[:2])]


def _clock_change(schedule: Schedule, timezone: str, today: date) -> Iterator[Problem]:
    minute = schedule.minute if schedule.sub_daily else int(schedule.at[3:])
    zone = ZoneInfo(timezone)
    # A change at midnight repeats an hour of the day before, or skips one of the day after.
    changes = schedules.clock_change_days(timezone, today)
    days = sorted({day + schedules.DAY * offset for day in changes for offset in (0, 1)})
    days = [day for day in days if not schedules.is_off_day(schedule, day)]

    def unsteady(hour: int) -> list[datetime]:
        walls = (datetime.combine(day, time(hour, minute), zone) for day in days)
        return [wall for wall in walls if wall.utcoffset() != wall.replace(fold=1).utcoffset()]

    fates = [
        _fate(wall, schedule.sub_daily) for hour in _hours(schedule) for wall in unsteady(hour)
    ]
    if not fates:
        return
    message = f"The clocks change in {timezone}. {' '.join(fates)}"
    if schedule.sub_daily:
        yield Problem("clock_change", message, ("schedule", "hours"), "warning")
        return
    [hour] = _hours(schedule)
    safe = next(
        each
        for each in (hour + 1, hour + 2, hour - 1, hour - 2)
        if 0 <= each < 24 and not unsteady(each)
    )
    at = f"{safe:02}:{minute:02}"
    fix = Fix.setting(f"Run at {at}", ("schedule",), at=at)
    yield Problem("clock_change", message, ("schedule", "at"), "warning", fix=fix)


def _fate(wall: datetime, sub_daily: bool) -> str:
    real = wall.astimezone(UTC).astimezone(wall.tzinfo)
    if real.time() == wall.time():
        outcome = "runs at both" if sub_daily else "runs at the first"
        return f"{wall:%Y-%m-%d} has {wall:%H:%M} twice, and this {outcome}."
    outcome = "is skipped" if sub_daily else f"runs at {real:%H:%M}"
    return f"{wall:%Y-%m-%d} has no {wall:%H:%M}, so this {outcome}."
