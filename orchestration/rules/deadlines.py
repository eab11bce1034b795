"""The moment that a node's `deadline` promises."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from orchestration.rules.schedules import DAY, local_date
from orchestration.spec.fields import parse_duration
from orchestration.spec.node import NodeSpec


def time_allowed(node: NodeSpec) -> timedelta | None:
    """From the scheduled time to the deadline, on a day when the clocks do not change."""
    deadline = node.deadline
    if deadline is None or node.schedule.cycle == "manual":
        return None
    if deadline.within:
        return parse_duration(deadline.within)
    if not deadline.by or node.schedule.sub_daily:
        return None
    gap = _on(date.min, deadline.by) - _on(date.min, node.schedule.at)
    if deadline.days_later is None:
        return gap if gap > timedelta() else gap + DAY
    return gap + DAY * deadline.days_later


def _on(day: date, clock: str) -> datetime:
    return datetime.combine(day, time.fromisoformat(clock))


def promised_at(node: NodeSpec, timezone: str, scheduled_at: datetime) -> datetime | None:
    """In UTC, if the instance really runs. A dry run, a backfill or a test promises nothing."""
    if not node.deadline or (allowed := time_allowed(node)) is None:
        return None
    elapsed = scheduled_at.astimezone(UTC) + allowed
    if node.deadline.within:
        return elapsed
    # As in a schedule: the first of a repeated time, and 03:30 for a missing 02:30.
    wall = _on(local_date(scheduled_at, timezone), node.schedule.at) + allowed
    moment = wall.replace(tzinfo=ZoneInfo(timezone)).astimezone(UTC)
    # A missing hour may have pushed the scheduled time past it.
    return moment if moment > scheduled_at else elapsed


def margin_of(node: NodeSpec) -> timedelta:
    return parse_duration(node.deadline.margin) if node.deadline else timedelta()
