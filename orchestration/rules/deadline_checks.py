"""What is wrong with a node's `deadline`. Paths are relative to the node."""

from collections.abc import Iterator
from datetime import timedelta

from orchestration.rules.deadlines import margin_of, time_allowed
from orchestration.spec.deadlines import Deadline
from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Fix, Problem

# From 22:00 to 06:00 is a night's work. From 09:00 to 08:00 is more likely a slip.
_LONGEST_NIGHT = timedelta(hours=18)


def deadline_problems(node: NodeSpec) -> Iterator[Problem]:
    if node.deadline and (
        problem := _of_keys(node, node.deadline) or _of_time(node, node.deadline)
    ):
        yield problem.under("deadline")


def _of_keys(node: NodeSpec, deadline: Deadline) -> Problem | None:
    if not deadline.by and not deadline.within:
        message = "Give the deadline a time of day in 'by', or a duration in 'within'."
        return Problem("missing_key", message)
    if deadline.within and (deadline.by or deadline.days_later is not None):
        other = "by" if deadline.by else "days_later"
        return Problem(
            "invalid_value", f"A deadline has '{other}' or 'within', not both.", (other,)
        )
    if node.schedule.cycle == "manual":
        message = "A manual node has no scheduled instances, so its deadline promises nothing."
        return Problem("deadline_unused", message, severity="warning")
    if deadline.by and node.schedule.sub_daily:
        message = (
            "This node runs several times a day, so one time of day cannot be its deadline. "
            "Use 'within', such as 20m after each scheduled time."
        )
        return Problem("invalid_value", message, ("by",))
    return None


def _of_time(node: NodeSpec, deadline: Deadline) -> Problem | None:
    allowed, at = time_allowed(node) or timedelta(), node.schedule.at
    if allowed <= timedelta():
        message = "The deadline must be after the scheduled time."
        return Problem("invalid_value", message, ("within" if deadline.within else "by",))
    if margin_of(node) >= allowed:
        message = "The margin takes up all the time there is, so it would always be at risk."
        return Problem("deadline_margin", message, ("margin",), "warning")
    if "" < deadline.by <= at and deadline.days_later is None and allowed > _LONGEST_NIGHT:
        message = f"The node starts at {at}, so its deadline is {deadline.by} on the next day."
        fix = Fix.setting("Say that the next day is meant", days_later=1)
        return Problem("deadline_next_day", message, ("by",), "warning", fix=fix)
    return None
