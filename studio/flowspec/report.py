"""What a conversion tells its user."""

from dataclasses import dataclass, field

from orchestration.spec.workflow import WorkflowSpec


class Unreadable(Exception):
    """A file, or a workflow in it, that cannot be converted at all."""


@dataclass(frozen=True)
class Note:
    message: str
    # Empty for a note about the whole workflow.
    nodes: list[str]


class Notes:
    """A message is kept once, with every node that it is about."""

    def __init__(self) -> None:
        self._nodes: dict[str, dict[str, None]] = {}

    def add(self, message: str, node: str = "") -> None:
        self._nodes.setdefault(message, {})[node] = None

    def listed(self) -> list[Note]:
        return [Note(text, [*filter(None, nodes)]) for text, nodes in self._nodes.items()]


@dataclass(frozen=True)
class ConvertedNode:
    name: str
    was: str
    type: str
    mode: str


@dataclass(frozen=True)
class ConvertedWorkflow:
    name: str
    source: str
    converted: list[ConvertedNode]
    approximated: list[Note]
    needs_person: list[Note]
    spec: WorkflowSpec
    text: str


@dataclass(frozen=True)
class LeftOut:
    file: str
    message: str


@dataclass
class Conversion:
    workflows: list[ConvertedWorkflow] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
