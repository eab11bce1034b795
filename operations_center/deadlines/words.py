"""A forecast in plain words, naming only the nodes that its reader may know of."""

from collections.abc import Iterable
from datetime import datetime
from zoneinfo import ZoneInfo

from operations_center.deadlines.prediction import MAX_UNMEASURED
from operations_center.deadlines.verdicts import Cause, Forecast, Status, has_finished, is_blocked
from operations_center.models.deadlines import Promise
from operations_center.reach import Reach
from orchestration.engine.store import batches
from orchestration.models import Node
from orchestration.rules.schedule_words import clock_words

_HIDDEN = "a node of a workspace that you cannot see"
_NAMED_AT_MOST = 5


def nameable(forecasts: Iterable[Forecast], reach: Reach) -> dict[int, Node]:
    ids: set[int] = set()
    for forecast in forecasts:
        ids.update(forecast["unmeasured"], (step["node"] for step in forecast["path"]))
        if forecast["cause"]:
            ids.add(forecast["cause"]["node"])
    return {
        node.pk: node
        for batch in batches(ids)
        for node in Node.objects.filter(pk__in=batch).select_related("workflow")
        if reach.may_name(node.workflow.workspace_id, node.pk)
    }


def span(seconds: float) -> str:
    if round(seconds) < 60:
        return f"{round(seconds)} s"
    hours, minutes = divmod(round(seconds / 60), 60)
    return " ".join(f"{count} {unit}" for count, unit in [(hours, "h"), (minutes, "min")] if count)


class Words:
    def __init__(self, promise: Promise, nodes: dict[int, Node], now: datetime) -> None:
        self._promise, self._nodes, self._now = promise, nodes, now
        self._forecast: Forecast = promise.forecast
        self._zone = ZoneInfo(promise.instance.timezone)
        self._due = promise.due_at.timestamp()

    def _name(self, node: int) -> str:
        return self._nodes[node].label if node in self._nodes else _HIDDEN

    def _clock(self, seconds: float) -> str:
        moment = datetime.fromtimestamp(seconds, self._zone)
        is_today = moment.date() == self._now.astimezone(self._zone).date()
        return clock_words(moment) + ("" if is_today else f" on {moment:%Y-%m-%d}")

    def title(self) -> str:
        verb = "has missed" if self._promise.status == Status.MISSED else "is at risk of missing"
        name = self._name(self._promise.instance.node_id)
        return f"{name} {verb} its deadline, {self._clock(self._due)}"

    def explanation(self) -> str:
        cause = self._forecast["cause"]
        sentences = [self._cause(cause) if cause else "", self._outlook(), self._unmeasured()]
        return " ".join(filter(None, sentences))

    def _cause(self, cause: Cause) -> str:
        name, lost, usual = self._name(cause["node"]), span(cause["lost"]), cause["usual"]
        subject = name.capitalize() if name == _HIDDEN else name
        if cause["kind"] == "tight":
            start = self._clock(self._forecast["path"][0]["start"])
            return f"There is too little time: the critical path starts with {name} at {start}."
        if cause["kind"] == "slow" and usual is None:
            return f"{subject} has run for {lost}."
        took = "took" if cause["has_ended"] else "is set to take"
        arrived = "came" if cause["has_ended"] else "has not come, and is expected"
        waits = "waited" if cause["has_ended"] else "has to wait"
        return {
            "failed": f"{subject} has failed.",
            "frozen": f"{subject} is frozen.",
            "missing": f"There is no instance of {name} to wait for.",
            "no_slots": f"{subject} is queued in a resource group that has no slots.",
            "slow": f"{subject} {took} {lost} longer than its usual {span(usual or 0)}.",
            "not_arrived": f"What {name} waits for {arrived} {lost} later than usual.",
            "retried": f"{subject} lost {lost} to an earlier attempt.",
            "slot": f"{subject} {waits} {lost} for a slot or a worker.",
            "late_start": f"{subject} could not start until {lost} after it was due to.",
        }[cause["kind"]]

    def _outlook(self) -> str:
        forecast = self._forecast
        finish, mend_by = forecast["finish"], forecast["mend_by"]
        slack, margin = self._due - finish, self._promise.margin.total_seconds()
        when = f"{self._clock(finish)}, {span(abs(slack))} {'late' if slack < 0 else 'ahead'}"
        if 0 <= slack < margin:
            when += f", which is within its margin of {span(margin)}"
        if has_finished(forecast):
            return f"It finished at {when}."
        if forecast["unmeasured"]:
            is_late = self._promise.status == Status.AT_RISK and slack < margin
            return f"At the earliest it finishes at {when}." if is_late else ""
        if not is_blocked(forecast):
            return f"It is predicted to finish at {when}."
        if mend_by and slack >= 0:
            return f"Mend that by {self._clock(mend_by)} to keep the deadline."
        return f"If that is mended now, it is predicted to finish at {when}."

    def _unmeasured(self) -> str:
        if not (ids := self._forecast["unmeasured"]):
            return ""
        names = sorted(self._name(pk) for pk in ids if pk in self._nodes)[:_NAMED_AT_MOST]
        if len(ids) >= MAX_UNMEASURED:
            names.append("many more")
        elif more := len(ids) - len(names):
            names.append(f"{more} more" if names else _HIDDEN if more == 1 else f"{more} nodes")
        listed = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
        return f"Its finish cannot be predicted: there is no history yet for {listed}."
