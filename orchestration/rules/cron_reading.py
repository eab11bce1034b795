"""From a cron expression to the schedule that means the same, if there is one."""

import re
from itertools import pairwise
from typing import Any

from croniter import CroniterError, croniter

from orchestration.spec.schedule import LAST, WEEKDAYS, Schedule

_USAGE = "Give five fields: minute, hour, day, month and weekday, as in 30 2 * * *."


def read_cron(text: str) -> Schedule:
    """Five fields; or six or seven with the seconds first, as DataWorks and Quartz write them."""
    fields = _five_fields(text.strip().strip("'\"").lower().split())
    try:
        values, nth_weekdays = croniter.expand(" ".join(fields).strip())
    except CroniterError as error:
        raise ValueError(f"This is not a cron expression. {_USAGE} ({error})") from None
    if nth_weekdays or "w" in fields[2]:
        raise ValueError("A schedule cannot name the nth or the nearest weekday of a month.")
    minutes, hours, days, months, weekdays = ([] if found == ["*"] else found for found in values)
    minutes, hours = minutes or list(range(60)), hours or list(range(24))
    if len(minutes) > 1 or len(hours) > 1:
        if days or months or weekdays:
            raise ValueError(
                "A schedule with several times a day runs every day. To keep to some days, "
                "put a branch node above it."
            )
        return Schedule.model_validate(_sub_daily(minutes, hours))
    at = {"at": f"{hours[0]:02}:{minutes[0]:02}"}
    return Schedule.model_validate(_daily(days, months, weekdays) | at)


def _five_fields(fields: list[str]) -> list[str]:
    if len(fields) == 1 and fields[0].startswith("@"):
        return [fields[0], *[""] * 4]
    if len(fields) not in (5, 6, 7):
        raise ValueError(f"A cron expression has 5 to 7 fields, not {len(fields)}. {_USAGE}")
    if len(fields) > 5:
        seconds, *fields = fields
        if seconds.strip("0"):
            raise ValueError(
                "The first of six fields is the second, and a schedule has none. Make it 0."
            )
        if fields[5:] not in ([], ["*"]):
            raise ValueError("A schedule has no year. Set 'Valid from' and 'Valid to' instead.")
        if re.search(r"\d", fields[4]):
            raise ValueError(
                "With six fields, tools disagree on whether 1 is Sunday or Monday. "
                "Name the weekdays, as in MON-FRI."
            )
    if any(re.fullmatch(r"[rh](\(.*|/.*)?", field) for field in fields):
        raise ValueError("A schedule runs at the same time each day, not at a random one.")
    # croniter reads the range 5-5 as every value.
    ranges = (re.sub(r"\b0*(\w+)-0*\1\b(/\d+)?", r"\1", field) for field in fields[:5])
    return ["*" if field == "?" else field for field in ranges]


def _sub_daily(minutes: list[Any], hours: list[Any]) -> dict[str, Any]:
    keys: dict[str, Any] = {"cycle": "hour"}
    if len(minutes) > 1:
        steps = {later - earlier for earlier, later in pairwise(minutes)}
        if len(steps) > 1 or minutes[-1] + min(steps) < 60:
            listed = ", ".join(map(str, minutes[:8])) + ", …" * (len(minutes) > 8)
            raise ValueError(
                f"The minutes must be evenly spaced to the end of the hour, and {listed} are not."
            )
        keys = {"cycle": "minute", "every": steps.pop()}
    return (
        keys
        | ({"minute": minutes[0]} if minutes[0] else {})
        | ({"hours": hours} if len(hours) < 24 else {})
    )


def _daily(days: list[Any], months: list[Any], weekdays: list[Any]) -> dict[str, Any]:
    if weekdays and (days or months):
        raise ValueError(
            "A schedule names weekdays or dates, but not both. Use two nodes, or a branch."
        )
    if weekdays:
        return {"cycle": "week", "days": [WEEKDAYS[day - 1] for day in weekdays]}
    days = [LAST if day == "l" else day for day in days]
    if months:
        return {"cycle": "year", "months": months, "days": days or list(range(1, 32))}
    return {"cycle": "month", "days": days} if days else {"cycle": "day"}
