"""The words for where an instance stands. They are stored, and part of the API."""

from enum import StrEnum


class State(StrEnum):
    WAITING = "waiting"
    QUEUED = "queued"
    RUNNING = "running"
    SUCCEEDED = "succeeded"
    FAILED = "failed"
    DRY_RUN = "dry_run"
    FROZEN = "frozen"


class Reason(StrEnum):
    EXPIRED = "expired"
    BRANCH = "branch"
    OFF_DAY = "off_day"
    CONFIGURED = "configured"
    LEFT_OUT = "left_out"
    # A sensor timed out, this one or one above it.
    NOT_ARRIVED = "not_arrived"
    # A merge that goes on only after a failure, this one or one above it, saw none.
    NO_FAILURE = "no_failure"
    ERROR = "error"
    TIMEOUT = "timeout"
    STOPPED = "stopped"
    LOST = "lost"
    # Of a success: an operator said so.
    MARKED = "marked"


class RunKind(StrEnum):
    SCHEDULED = "scheduled"
    BACKFILL = "backfill"
    MANUAL = "manual"
    TEST = "test"


# These dry runs spread to what lies below.
SPREADING = (Reason.BRANCH, Reason.NOT_ARRIVED, Reason.NO_FAILURE)
# A dry run counts as success.
DONE = (State.SUCCEEDED, State.DRY_RUN)
# Not running, and not ended.
PENDING = (State.WAITING, State.QUEUED, State.FROZEN)
ENDED = (*DONE, State.FAILED)
