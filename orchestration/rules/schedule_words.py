"""A schedule in plain words."""

from collections.abc import Iterable
from datetime import date
from itertools import pairwise

from orchestration.rules.schedules import hours_of, minutes_of, runs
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


def _days(schedule: Schedule) -> str:
    if schedule.cycle == "week":
        return _listed(str(day).title() for day in schedule.days)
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
            return f"Every day at {schedule.at}"
        case "week":
            return f"Every {_days(schedule)} at {schedule.at}"
    months = [MONTHS[month - 1].title() for month in schedule.months] or ["every month"]
    return f"On the {_days(schedule)} of {_listed(months)} at {schedule.at}"


def sentence(schedule: Schedule) -> str:
    start = f", from {schedule.valid_from}" if schedule.valid_from else ""
    end = f", until {schedule.valid_to}" if schedule.valid_to else ""
    return _times(schedule) + start + end


def summary(schedule: Schedule) -> str:
    """Short enough for a node's card."""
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
    return f"Its scheduled date, {day}, is an off day. {sentence(schedule)}."
