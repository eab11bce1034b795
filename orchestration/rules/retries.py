"""Whether a failed or finished instance may run again."""

from dataclasses import dataclass
from datetime import timedelta

from orchestration.rules.states import ENDED, Reason, State
from orchestration.spec.fields import parse_duration
from orchestration.spec.node import NodeSpec

# A worker's death is not the node's fault, so it spends none of the node's own retries.
LOST_RETRIES = 3


@dataclass(frozen=True)
class Retry:
    delay: timedelta
    retries_used: int
    lost_retries_used: int


def next_retry(
    node: NodeSpec, failure: str, retries_used: int, lost_retries_used: int
) -> Retry | None:
    if failure == Reason.LOST and node.rerun != "never" and lost_retries_used < LOST_RETRIES:
        return Retry(timedelta(), retries_used, lost_retries_used + 1)
    if failure in node.retry_on and retries_used < node.retries:
        return Retry(parse_duration(node.retry_interval), retries_used + 1, lost_retries_used)
    return None


def rerun_refusal(node: NodeSpec, state: str, has_run: bool) -> str | None:
    """Why an operator may not rerun an instance. `rerun` limits repeats, never a first run."""
    if state == State.FROZEN:
        return "It is frozen. Unfreeze it instead."
    if state not in ENDED:
        return f"It is {state}. Only an instance that has ended can be rerun."
    if has_run and node.rerun == "never":
        return "Its node has 'rerun: never'."
    if state == State.SUCCEEDED and node.rerun == "on_failure":
        return "It succeeded, and its node has 'rerun: on_failure'."
    return None
