"""What is wrong with a node's `deadline`. Paths are relative to the node."""

from collections.abc import Iterator

from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Problem


def deadline_problems(node: NodeSpec) -> Iterator[Problem]:
    yield from ()
