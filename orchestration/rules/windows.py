"""Which of an upstream's instances lie in an edge's window. Off days never do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Protocol
from zoneinfo import ZoneInfo

from orchestration.rules.graph import GraphNode
from orchestration.rules.schedules import DAY, dates, is_off_day, last_named_day, local_date
from orchestration.spec.windows import Window

# Local dates and scheduled times, oldest first.
Runs = list[tuple[date, datetime]]
_JUST_AFTER = timedelta(seconds=1)


class History(Protocol):
    def between(self, node: GraphNode, start: datetime, end: datetime) -> Runs:
        """Its real runs from `start`, and before `end`."""

    def latest(self, node: GraphNode, end: datetime) -> Runs:
        """Its last real run before `end`; several, while branches may still make it a dry run."""


@dataclass(frozen=True)
class BySchedule:
    times: Callable[[GraphNode, date], Sequence[datetime]]

    def between(self, node: GraphNode, start: datetime, end: datetime) -> Runs:
        days = dates(local_date(start, node.timezone), local_date(end, node.timezone))
        return [
            (day, at)
            for day in days
            if not is_off_day(node.schedule, day)
            for at in self.times(node, day)
            if start <= at < end
        ]

    def latest(self, node: GraphNode, end: datetime) -> Runs:
        schedule, today = node.schedule, local_date(end, node.timezone)
        for last in (today, min(today, schedule.valid_to or today)):
            day: date | None = last + DAY
            # The first may have its time still to come, and the second none as clocks change.
            for _ in range(3):
                day = day and last_named_day(schedule, day)
                if day and (times := [at for at in self.times(node, day) if at < end]):
                    return [(day, times[-1])]
        return []


def _midnight(day: date, timezone: str) -> datetime:
    return datetime.combine(day, time(), ZoneInfo(timezone)).astimezone(UTC)


def horizon(up: GraphNode, down: GraphNode, day: date, at: datetime) -> datetime:
    """No window reaches this. As without one, today's one instance counts even if it is later."""
    if up.schedule.sub_daily or up.timezone != down.timezone:
        return at + _JUST_AFTER
    return _midnight(day + DAY, down.timezone)


def _days(window: Window, day: date, whole_days: bool) -> tuple[date, date]:
    """The first and the last."""
    by_data = window.dates == "data"
    if window.over == "previous_month":
        last = day.replace(day=1) - DAY
        return last.replace(day=1), last
    if window.over == "month_so_far":
        last = day - DAY * by_data
        return last.replace(day=1), last
    last = day - DAY * (by_data or whole_days or window.over == "yesterday")
    return last - DAY * ((window.last_days or 1) - 1), last


def in_window(
    window: Window, up: GraphNode, down: GraphNode, day: date, at: datetime, history: History
) -> Runs:
    limit, sub_daily = horizon(up, down, day, at), up.schedule.sub_daily
    if window.over == "latest_run":
        return history.latest(up, limit)
    first, last = _days(window, day, whole_days=sub_daily)
    # An hour's instance holds its own day's data, and a daily one that of the day before.
    if window.dates == "data" and not sub_daily:
        first, last = first + DAY, last + DAY
    start, end = _midnight(first, down.timezone), _midnight(last + DAY, down.timezone)
    if end > limit and window.last_days:
        # In another zone today's may be still to come, and then the days end one earlier.
        start = limit - DAY * window.last_days
    return history.between(up, start, min(end, limit))


def most_days(window: Window) -> int:
    return window.last_days or (31 if "month" in window.over else 1)


def words(window: Window) -> str:
    """Such as `all of the last 7 days`."""
    if window.over == "latest_run":
        return "the latest real run"
    span = {
        "yesterday": "yesterday",
        "month_so_far": "this month so far",
        "previous_month": "the previous month",
    }.get(window.over, f"the last {window.last_days} day{'s' * (window.last_days != 1)}")
    by_data = ", by data date" * (window.dates == "data")
    return f"{'all' if window.need == 'all' else 'any one'} of {span}{by_data}"


def label(window: Window) -> str:
    """For an edge in a drawing."""
    any_one = window.need == "any" and window.over != "latest_run"
    return "any of " * any_one + window.over.replace("_", " ")
