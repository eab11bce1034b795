"""Instances that need not wait for every upstream: those with a window or a merge condition."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from orchestration.rules.graph import PREVIOUS_KINDS, Definition, EdgeKind
from orchestration.rules.states import DONE, SPREADING, Reason, State
from orchestration.spec.node import NodeSpec
from orchestration.spec.windows import Window


class Need(StrEnum):
    """How a dependency that comes from a window counts. It is stored."""

    ALL = "all"
    ANY = "any"
    # The newest that turns out to be a real run.
    LATEST = "latest"
    # It stands for instances, in another time zone, whose day has not been planned yet.
    UNPLANNED = "unplanned"

    @classmethod
    def of(cls, window: Window) -> "Need":
        return cls.LATEST if window.over == "latest_run" else cls(window.need)


@dataclass(frozen=True, slots=True)
class Upstream:
    """One instance that it waits for."""

    node: int | str
    kind: str
    # None when the upstream node has no instance that day.
    state: str | None
    reason: str | None = None
    hangs_on: Sequence[str] = ()
    chosen: Sequence[str] = ()
    need: str | None = None
    # By a failure above it. Only `heeds_failures` nodes are told.
    blocked: bool = False

    @property
    def done(self) -> bool:
        return self.state in DONE

    @property
    def failed(self) -> bool:
        return self.state == State.FAILED or self.blocked

    @property
    def delivered(self) -> bool:
        """Done, and not by being passed over."""
        return self.done and self.reason not in (*SPREADING, Reason.EXPIRED, Reason.OFF_DAY)


def heeds_failures(node: NodeSpec) -> bool:
    return node.continue_when in ("all_ended", "any_failed")


def is_gated(definition: Definition) -> bool:
    if definition.spec.continue_when not in (None, "all_succeeded"):
        return True
    return any(Need.of(window) != Need.ALL for window in definition.windows.values())


def windows_among(upstreams: Iterable[Upstream]) -> Iterable[list[Upstream]]:
    groups = defaultdict(list)
    for each in upstreams:
        if each.need not in (None, Need.UNPLANNED):
            groups[each.node].append(each)
    return groups.values()


def that_count(node: NodeSpec, upstreams: Sequence[Upstream]) -> Sequence[Upstream]:
    """Without those that no longer matter. A window's instances come oldest first."""
    # By identity, since two instances of one node can stand exactly alike.
    spared: set[int] = set()
    for group in windows_among(upstreams):
        if group[0].need == Need.LATEST:
            deciding = [each for each in group if each.reason not in SPREADING][-1:]
        else:
            deciding = [each for each in group if each.delivered and each.need == Need.ANY]
        if deciding:
            spared |= {*map(id, group)} - {*map(id, deciding)}
    left = [each for each in upstreams if id(each) not in spared] if spared else upstreams
    if node.continue_when not in ("any_succeeded", "any_failed"):
        return left
    own = [each for each in left if each.kind == EdgeKind.SAME_CYCLE]
    deciding = [each for each in own if (each.failed if heeds_failures(node) else each.delivered)]
    return [each for each in left if each.kind != EdgeKind.SAME_CYCLE] + (deciding or own)


def holds_back(node: NodeSpec, upstream: Upstream) -> bool:
    """For one of those that count."""
    if upstream.failed and heeds_failures(node):
        return upstream.kind in PREVIOUS_KINDS
    return not upstream.done


def is_blocked(node: NodeSpec, unmet: Sequence[Upstream]) -> bool:
    """Whether it cannot start until someone mends a failure."""
    alternatives: dict[object, list[Upstream]] = defaultdict(list)
    for number, each in enumerate(unmet):
        if node.continue_when == "any_succeeded" and each.kind == EdgeKind.SAME_CYCLE:
            alternatives[None].append(each)
        else:
            alternatives[(each.node,) if each.need == Need.ANY else number].append(each)
    return any(
        all(each.failed and holds_back(node, each) for each in group)
        for group in alternatives.values()
    )
