"""Running one attempt at a node: one module a node type, behind `run`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from orchestration.runners.interface import Control, Job, Outcome


def run(job: "Job", control: "Control") -> "Outcome":
    """Run the node to its end. A user's mistake is a failed outcome, never an exception."""
    # The SQL process and the guardian start from this package, and must not wait for Pydantic.
    from orchestration.runners.registry import run_node

    return run_node(job, control)
