"""What becomes of an instance that has not started: it waits, is a dry run, or may run."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from orchestration.rules.gates import Upstream as Upstream
from orchestration.rules.gates import holds_back, that_count, windows_among
from orchestration.rules.graph import EdgeKind
from orchestration.rules.loops import is_condition
from orchestration.rules.states import SPREADING, Reason, State
from orchestration.spec.node import NodeSpec

# These say nothing of the next cycle, and keep their name as they spread.
_OF_ONE_CYCLE = (Reason.NOT_ARRIVED, Reason.NO_FAILURE)


@dataclass(frozen=True, slots=True)
class Standing:
    """What the rules need to know of the instance itself."""

    scheduled_at: datetime
    # False in a backfill.
    by_the_clock: bool
    expired: bool = False
    off_day: bool = False
    left_out: bool = False
    retry_at: datetime | None = None
    # Someone asked for this run, so an expired upstream does not expire it again.
    insisted: bool = False
    # An operator said not to wait for the scheduled time.
    clock_released: bool = False
    # From `mode_in_force`, where operators have a say. Otherwise the published mode holds.
    mode: str | None = None


@dataclass(frozen=True, slots=True)
class Verdict:
    state: State
    reason: Reason | None = None
    # When to decide again, if only the clock is in the way.
    wake_at: datetime | None = None


def mode_in_force(published: str, override: str | None, held: bool | None = None) -> str:
    """An operator's word on one instance comes first. Of the node's two modes, the stricter."""
    if held or (held is None and "frozen" in (published, override)):
        return "frozen"
    return "dry_run" if "dry_run" in (published, override) else "normal"


def decide(
    node: NodeSpec, instance: Standing, upstreams: Sequence[Upstream], now: datetime
) -> Verdict:
    if (instance.mode or node.mode) == "frozen" and not instance.left_out:
        return Verdict(State.FROZEN)
    upstreams = that_count(node, upstreams)
    if any(holds_back(node, upstream) for upstream in upstreams):
        return Verdict(State.WAITING)
    if moment := awaited_moment(instance, now):
        return Verdict(State.WAITING, wake_at=moment)
    if reason := dry_run_reason(node, instance, upstreams):
        return Verdict(State.DRY_RUN, reason)
    return Verdict(State.QUEUED)


def awaited_moment(instance: Standing, now: datetime) -> datetime | None:
    if instance.retry_at and instance.retry_at > now:
        return instance.retry_at
    timed = instance.by_the_clock and not instance.off_day and not instance.clock_released
    if timed and instance.scheduled_at > now:
        return instance.scheduled_at
    return None


def dry_run_reason(
    node: NodeSpec, instance: Standing, upstreams: Sequence[Upstream]
) -> Reason | None:
    if expires(instance, upstreams):
        return Reason.EXPIRED
    if spread := _spreading(node, upstreams):
        return next((each for each in _OF_ONE_CYCLE if spread == {each}), Reason.BRANCH)
    watched = [each for each in upstreams if each.kind == EdgeKind.SAME_CYCLE]
    if node.continue_when == "any_failed" and watched and not any(u.failed for u in watched):
        return Reason.NO_FAILURE
    if instance.off_day:
        return Reason.OFF_DAY
    if (instance.mode or node.mode) == "dry_run":
        return Reason.CONFIGURED
    return Reason.LEFT_OUT if instance.left_out else None


def _spreading(node: NodeSpec, upstreams: Sequence[Upstream]) -> set[str | None]:
    """A window passes a dry run on only if it holds nothing else."""
    groups = [[each] for each in upstreams if each.need is None]
    return {
        each.reason
        for group in (*groups, *windows_among(upstreams))
        if all(spreads_branch(node, each) for each in group)
        for each in group
    }


def expires(instance: Standing, upstreams: Sequence[Upstream]) -> bool:
    if not instance.by_the_clock or instance.insisted:
        return False
    all_expired: dict[int | str, bool] = defaultdict(lambda: True)
    for upstream in upstreams:
        if upstream.kind == EdgeKind.SAME_CYCLE:
            all_expired[upstream.node] &= upstream.reason == Reason.EXPIRED
    return instance.expired or any(all_expired.values())


def spreads_branch(node: NodeSpec, upstream: Upstream) -> bool:
    """Whether this upstream, once done, makes the node a dry run that spreads."""
    if node.type == "merge" or is_condition(node) or upstream.kind == EdgeKind.PREVIOUS_CHILD:
        return False
    follows = node.follow_upstream_dry_run and upstream.reason not in _OF_ONE_CYCLE
    if upstream.kind == EdgeKind.PREVIOUS_CYCLE and not follows:
        return False
    unchosen = any(branch not in upstream.chosen for branch in upstream.hangs_on)
    return unchosen or upstream.reason in SPREADING
