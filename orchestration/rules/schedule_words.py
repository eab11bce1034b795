"""A schedule in plain words."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta, timezone
from itertools import pairwise

from orchestration.rules import calendars
from orchestration.rules.schedules import first_named_day, hours_of, is_off_day, minutes_of, runs
from orchestration.spec.schedule import LAST, MONTHS, Schedule


def _listed(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def _ordinal(day: int | str) -> str:
    if day == LAST:
        return "last day"
    number = int(day)
    suffix = "th" if 11 <= number <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"


def _every_few_minutes(schedule: Schedule) -> str:
    words = "Every minute" if schedule.every == 1 else f"Every {schedule.every} minutes"
    if schedule.minute or 60 % (schedule.every or 1):
        words += f" from :{schedule.minute:02} of each hour"
    if len(schedule.hours) == 24:
        return words
    first, last = minutes_of(schedule)[0], minutes_of(schedule)[-1]
    spans = (f"{a:02}:{first:02} to {b:02}:{last:02}" for a, b in runs(schedule.hours))
    return f"{words}, {_listed(spans)}"


def _every_few_hours(schedule: Schedule) -> str:
    hours = hours_of(schedule)
    times = [f"{hour:02}:{schedule.minute:02}" for hour in hours]
    if len(hours) == 24:
        return f"Every hour at :{schedule.minute:02}"
    steps = {later - earlier for earlier, later in pairwise(hours)}
    if len(hours) > 4 and len(steps) == 1:
        step = steps.pop()
        return f"Every {'hour' if step == 1 else f'{step} hours'} from {times[0]} to {times[-1]}"
    return f"Every day at {_listed(times)}"


def _counted(day: int | str) -> str:
    if day == LAST:
        return LAST
    return _ordinal(day) if int(day) > 0 else f"{_ordinal(-int(day))}-last"


def _days(schedule: Schedule) -> str:
    if schedule.cycle == "week":
        return _listed(str(day).title() for day in schedule.days)
    if schedule.working_days:
        return f"{_listed(map(_counted, schedule.working_days))} working day"
    return _listed(_ordinal(day) for day in schedule.days)


def _times(schedule: Schedule) -> str:
    match schedule.cycle:
        case "manual":
            return "Only when someone runs it"
        case "minute":
            return _every_few_minutes(schedule)
        case "hour":
            return _every_few_hours(schedule)
        case "day":
            return f"Every {'working ' if schedule.calendar else ''}day at {schedule.at}"
        case "week":
            return f"Every {_days(schedule)} at {schedule.at}"
    months = [MONTHS[month - 1].title() for month in schedule.months] or ["every month"]
    return f"On the {_days(schedule)} of {_listed(months)} at {schedule.at}"


def sentence(schedule: Schedule) -> str:
    start = f", from {schedule.valid_from}" if schedule.valid_from else ""
    end = f", until {schedule.valid_to}" if schedule.valid_to else ""
    return _times(schedule) + _by_calendar(schedule) + start + end


def _by_calendar(schedule: Schedule) -> str:
    if not schedule.calendar:
        return ""
    said = schedule.cycle == "day" or schedule.working_days
    return f"{'' if said else ', on working days only'} (calendar {schedule.calendar_name})"


def summary(schedule: Schedule) -> str:
    """Short enough for a node's card."""
    if schedule.working_days:
        brief = schedule.cycle == "month" and len(schedule.working_days) == 1
        return _days(schedule).capitalize() if brief else f"{schedule.cycle.title()}ly, workdays"
    if schedule.calendar and schedule.cycle == "day":
        return f"Workdays {schedule.at}"
    return _summary(schedule) + (", workdays" if schedule.calendar else "")


def _summary(schedule: Schedule) -> str:
    match schedule.cycle:
        case "manual":
            return "Manual"
        case "minute":
            return "Every minute" if schedule.every == 1 else f"Every {schedule.every} min"
        case "hour":
            count = len(hours_of(schedule))
            return f"Hourly at :{schedule.minute:02}" if count == 24 else f"{count}× a day"
        case "day":
            return f"Daily {schedule.at}"
    cycle = f"{schedule.cycle.title()}ly"
    brief = schedule.cycle != "year" and len(schedule.days) <= 2
    return f"{cycle}, {_days(schedule)}" if brief else f"{cycle} {schedule.at}"


def off_day_words(schedule: Schedule, day: date) -> str:
    why = calendar_words(schedule, day)
    words = f"Its scheduled date, {day}, is an off day{why and f': {why}'}. {sentence(schedule)}."
    if why and (coming := first_named_day(schedule, day)):
        words += f" Its next day is {coming}."
    missing = calendars.gap(calendars.calendar_of(schedule), day, day)
    return f"{words} {missing}" if missing else words


def calendar_words(schedule: Schedule, day: date) -> str:
    """What in its calendar makes this an off day, if anything does."""
    calendar = calendars.calendar_of(schedule)
    # An instance outlasts a change of its calendar, which then no longer explains it.
    if calendar is None or not is_off_day(schedule, day):
        return ""
    found = calendars.year_of(calendar, day.year)[day]
    if found.kind == "weekend":
        return f"a {day:%A}, which is not a working day"
    if not found.working:
        what = "a public holiday" if found.kind == "holiday" else "a day off"
        return f"{found.name}, {what}" if found.name else what
    if schedule.working_days:
        working = calendars.working_days(calendar, day.year, day.month)
        return f"the {_ordinal(working.index(day) + 1)} of the month's {len(working)} working days"
    return ""


def clock_words(moment: datetime) -> str:
    """Such as "08:00 UTC+08:00". An abbreviation would not do: CST is Shanghai and Chicago."""
    return f"{moment:%H:%M} {timezone(moment.utcoffset() or timedelta())}"
