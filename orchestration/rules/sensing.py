"""What follows a sensor's look: it succeeds, looks again, or gives up."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypedDict

from orchestration.spec.fields import parse_duration
from orchestration.spec.node import NodeSpec

DEFAULT_TIMEOUT = "24h"


@dataclass(frozen=True)
class Look:
    found: bool
    # A few words, such as "1 of 2 files".
    seen: str
    # Of the files' names, sizes and times.
    fingerprint: str = ""


class Watch(TypedDict):
    """What is kept between looks. The times are in ISO 8601."""

    looks: int
    since: str
    fingerprint: str
    unchanged_since: str


@dataclass(frozen=True)
class Next:
    watch: Watch
    seen: str
    # None once it has timed out.
    at: datetime | None


def timeout_of(node: NodeSpec) -> str:
    return node.timeout or DEFAULT_TIMEOUT


def gives_up_at(node: NodeSpec, watch: Watch) -> datetime:
    return datetime.fromisoformat(watch["since"]) + parse_duration(timeout_of(node))


def after_look(node: NodeSpec, before: Watch | None, look: Look, now: datetime) -> Next | None:
    """None if the wait is over."""
    assert node.wait_for
    at = now.isoformat()
    before = before or Watch(looks=0, since=at, fingerprint="", unchanged_since=at)
    is_same = before["fingerprint"] == look.fingerprint
    watch = Watch(
        looks=before["looks"] + 1,
        since=before["since"],
        fingerprint=look.fingerprint,
        unchanged_since=before["unchanged_since"] if is_same else at,
    )
    pause, seen = parse_duration(node.wait_for.every), look.seen
    if look.found:
        still = parse_duration(node.wait_for.unchanged_for)
        left = datetime.fromisoformat(watch["unchanged_since"]) + still - now
        if left <= timedelta():
            return None
        pause, seen = (
            min(pause, left),
            f"{seen}, not yet unchanged for {node.wait_for.unchanged_for}",
        )
    deadline = gives_up_at(node, watch)
    return Next(watch, seen, min(now + pause, deadline) if now < deadline else None)
