"""From a predicted run to a deadline's status, and its cause. It knows nothing of the store."""

from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Literal, TypedDict, get_args

from operations_center.deadlines.prediction import Obstacle, Run
from orchestration.rules.states import DONE

Delay = Literal["slow", "not_arrived", "retried", "slot", "late_start"]
# `tight`: nothing has gone wrong, but the usual durations do not fit.
CauseKind = Obstacle | Delay | Literal["tight"]
OBSTACLES = get_args(Obstacle)
CAUSE_KINDS = [*OBSTACLES, *get_args(Delay), "tight"]

# To be safe again, it must clear the margin by this share of the time still to go.
_CLEARANCE = 0.1
_PATH_ENDS = 25


class Status(StrEnum):
    MISSED = "missed"
    AT_RISK = "at_risk"
    UNKNOWN = "unknown"
    SAFE = "safe"
    MET = "met"


class Cause(TypedDict):
    kind: CauseKind
    instance: int
    node: int
    attempts: int
    # The time that a delay has cost, or is predicted to.
    lost: float
    usual: float | None
    has_ended: bool


class Step(TypedDict):
    instance: int
    node: int
    state: str
    start: float
    finish: float
    usual: float | None


class Forecast(TypedDict):
    """Nodes are kept by id, because what may be named depends on who reads it."""

    # With `unmeasured` nodes or an obstacle, only the earliest that it could be.
    finish: float
    unmeasured: list[int]
    cause: Cause | None
    # The last moment at which mending the obstacle keeps the deadline.
    mend_by: float | None
    path: list[Step]
    # From the middle of a long path.
    omitted: int


def is_blocked(forecast: Forecast) -> bool:
    return forecast["cause"] is not None and forecast["cause"]["kind"] in OBSTACLES


def has_finished(forecast: Forecast) -> bool:
    return forecast["path"][-1]["state"] in DONE


def status_of(run: Run, due: float, margin: float, now: float, *, was_late: bool) -> Status:
    """`was_late`: it is at risk for want of time, which a small gain does not end."""
    if run.task.state in DONE:
        return Status.MET if run.finish <= due else Status.MISSED
    if now >= due:
        return Status.MISSED
    clearance = _CLEARANCE * (run.finish - now) if was_late else 0
    if run.block or run.finish + clearance > due - margin:
        return Status.AT_RISK
    return Status.UNKNOWN if run.unmeasured else Status.SAFE


def forecast_of(
    run: Run, runs: Mapping[int, Run], status: Status, due: float, margin: float
) -> Forecast:
    path, cause = run.critical_path(), None
    if block := run.block:
        cause = _cause(block.kind, runs[block.task])
        cause["node"] = block.node
    elif status in (Status.AT_RISK, Status.MISSED):
        cause = _delay(path, run.finish - (due - margin))
    omitted = max(len(path) - 2 * _PATH_ENDS, 0)
    del path[_PATH_ENDS : _PATH_ENDS + omitted]
    return Forecast(
        finish=run.finish,
        unmeasured=sorted(run.unmeasured),
        cause=cause,
        mend_by=due - block.work if block and not run.unmeasured else None,
        path=[_step(each) for each in path],
        omitted=omitted,
    )


def _step(run: Run) -> Step:
    task = run.task
    return Step(
        instance=task.id,
        node=task.node,
        state=task.state,
        start=run.start,
        finish=run.finish,
        usual=task.usual,
    )


def _cause(kind: CauseKind, run: Run, lost: float = 0) -> Cause:
    task = run.task
    return Cause(
        kind=kind,
        instance=task.id,
        node=task.node,
        attempts=task.failed_attempts,
        lost=lost,
        usual=task.usual,
        has_ended=task.state in DONE,
    )


def _delay(path: Sequence[Run], overshoot: float) -> Cause:
    """The largest loss on the path, unless it would be nearly as late without its losses."""
    losses = [_cause(kind, run, lost) for run in path for kind, lost in _losses(run) if lost > 0]
    if losses and sum(each["lost"] for each in losses) >= overshoot / 2:
        return max(losses, key=lambda each: each["lost"])
    return _cause("tight", path[0])


def _losses(run: Run) -> Iterator[tuple[Delay, float]]:
    task, usual = run.task, run.task.usual or 0
    yield (
        "retried" if task.failed_attempts else "late_start",
        min(run.queued, run.start) - run.ready,
    )
    yield "slot", run.start - run.queued
    if task.arrival_from is None:
        yield "slow", run.finish - run.start - usual
    else:
        yield "not_arrived", run.finish - max(task.arrival_from + usual, run.start)
