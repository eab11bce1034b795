from dataclasses import dataclass
from datetime import date

from orchestration.rules.states import RunKind
from orchestration.spec.alerts import Event

# In the key of a deadline's finding, once it is no longer a warning.
MISSED = ":missed"


@dataclass(frozen=True)
class Finding:
    """Something that may be worth an alert."""

    event: Event
    # The same for as long as it is the same news, so that it is told once.
    key: str
    # The instance that it is about, whose node's rules say who is told.
    instance_id: int
    # The instance at its root, if that is another. Findings with one root make one alert.
    cause_id: int | None
    title: str
    text: str


@dataclass(frozen=True)
class Recurring(Finding):
    """A finding that knows which others are repeats of it."""

    series: str
    # The attempt whose log says most, if that is not the root's latest.
    attempt_id: int | None = None


def series_of(kind: str, node_id: int, run_kind: str, backfill_id: int | None) -> str:
    """A backfill's troubles are its own. Manual runs follow each other as cycles do."""
    return f"{kind}:{node_id}:{backfill_id if run_kind == RunKind.BACKFILL else 0}"


def series_of_missing(node_id: int, day_or_backfill: date | int) -> str:
    """All that waits in vain for one node has one cause, and so have the deadlines below."""
    return f"missing:{node_id}:{day_or_backfill}"
