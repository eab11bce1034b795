"""What is wrong with the `alerts` of a node or a workflow. Paths are relative to either."""

from collections.abc import Iterator

from orchestration.rules.binding import Surroundings
from orchestration.spec.problems import Problem
from orchestration.spec.workflow import WorkflowSpec


def alert_problems(workflow: WorkflowSpec, surroundings: Surroundings) -> Iterator[Problem]:
    yield from ()
