"""Schedules that the calendar or the clocks will not keep as they are written."""

from calendar import monthrange
from collections.abc import Iterator
from datetime import UTC, date, datetime, time
from zoneinfo import ZoneInfo

from orchestration.rules import calendars, countries, schedules
from orchestration.rules.binding import Surroundings
from orchestration.spec.fields import suggest
from orchestration.spec.problems import Fix, Problem
from orchestration.spec.schedule import LAST, Schedule

_DAYS = ("schedule", "days")
_CALENDAR = ("schedule", "calendar")
_COUNTED = ("schedule", "working_days")
# China announces a year in the November before it.
GAP_NOTICE = schedules.DAY * 45


def calendar_problems(
    schedule: Schedule, surroundings: Surroundings, today: date
) -> Iterator[Problem]:
    name = schedule.calendar_name
    if not name:
        return
    calendar = calendars.find(name, surroundings.calendars)
    if calendar is None:
        hint = _hint(name, surroundings)
        if surroundings.files_only:
            message = f"The calendar '{name}' is not known here, so Monday to Friday stand in."
            yield Problem("unknown_calendar", message + hint, _CALENDAR, "warning")
        else:
            hint = hint or " Use a country's code, such as CN or US-NY, or add it in Settings."
            yield Problem("unknown_calendar", f"There is no calendar '{name}'.{hint}", _CALENDAR)
        return
    start = max(today, schedule.valid_from or today)
    if missing := calendars.gap(
        calendar, start, min(start + GAP_NOTICE, schedule.valid_to or date.max)
    ):
        message = f"{missing} A workspace's calendar can hold the missing dates."
        yield Problem("calendar_gap", message, _CALENDAR, "warning")
    if schedule.days and schedule.cycle in ("month", "year"):
        message = (
            "When one of these days is not a working day, it is skipped, not moved. "
            "To run every time, count 'working_days' instead."
        )
        yield Problem("day_may_be_skipped", message, _DAYS, "warning")
    if schedule.working_days:
        needed = max(1 if day == LAST else abs(int(day)) for day in schedule.working_days)
        for year, month in (divmod(start.year * 12 + start.month - 1 + n, 12) for n in range(12)):
            count = len(calendars.working_days(calendar, year, month + 1))
            if count < needed and month + 1 in (schedule.months or [month + 1]):
                message = (
                    f"{year}-{month + 1:02} has only {count} working days, so working day "
                    f"{needed} is skipped then. Use 'last' for every month's end."
                )
                yield Problem("too_few_working_days", message, _COUNTED, "warning")
                break


def _hint(name: str, surroundings: Surroundings) -> str:
    if hint := suggest(name, surroundings.calendars):
        return hint
    if country := countries.country_of(name):
        return f" That country has {', '.join([country, *countries.subdivisions(country)])}."
    codes = {words.lower(): code for code, words in countries.country_names().items()}
    code = codes.get(name.lower().replace("_", " ")) or {"usa": "US"}.get(name.lower())
    return f" Did you mean '{code}'?" if code else ""


def schedule_problems(schedule: Schedule, timezone: str, today: date) -> Iterator[Problem]:
    """Paths are relative to whatever holds the schedule."""
    if schedule.calendar:
        if schedules.first_named_day(schedule, today) is None:
            message = "None of these days is a working day, so this would never run."
            yield Problem("never_runs", message, _CALENDAR, "warning")
    elif schedules.first_named_day(schedule, today) is None:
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
