"""What the engine gives a runner, and what it gets back."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol, TypedDict

from orchestration.rules.quality import Baseline, Verdict
from orchestration.rules.sensing import Look
from orchestration.rules.values import Output as Output
from orchestration.spec.node import FailureReason, NodeSpec


@dataclass(frozen=True)
class Confinement:
    """How the node's resource group has its code run."""

    # A system user. If empty, the worker's TIDEWHEEL_TASK_USER; without that, the worker's own.
    user: str = ""
    # The interpreter of Python nodes. If empty, the one that runs Tidewheel.
    python: str = ""
    memory_mb: int | None = None


@dataclass(frozen=True)
class Repository:
    url: str = field(repr=False)
    commit: str


@dataclass(frozen=True)
class Job:
    """One attempt at one instance."""

    node: NodeSpec
    # In the workflow's time zone.
    scheduled_at: datetime
    run_kind: str
    given: Mapping[str, str] = field(default_factory=dict)
    # An input is absent when its upstream made no value; `missing_inputs` then says why.
    inputs: Mapping[str, Output] = field(default_factory=dict)
    missing_inputs: Mapping[str, str] = field(default_factory=dict)
    workflow_parameters: Mapping[str, str] = field(default_factory=dict)
    workspace_parameters: Mapping[str, str] = field(default_factory=dict)
    connection_url: str | None = None
    # Those that the node names.
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)
    # All of the workspace's secrets and passwords, since an input may bring any of them.
    masked: frozenset[str] = field(default=frozenset(), repr=False)
    confinement: Confinement = Confinement()
    # The URLs of all that the node names.
    connections: Mapping[str, str] = field(default_factory=dict, repr=False)
    repository: Repository | None = None
    sends_reports: bool = False
    # Hears a few words on how far a long attempt has come.
    on_progress: Callable[[str], None] | None = None
    # What each of a check's `change` rules compares with.
    baselines: Mapping[str, Baseline] = field(default_factory=dict)


class Control(Protocol):
    """A runner's line to the worker that holds its attempt."""

    def log(self, text: str) -> None:
        """Append to the attempt's log. The text holds no NUL and no lone surrogate."""

    def interruption(self) -> FailureReason | None:
        """`stopped` or `lost` once the attempt must end. Cheap: ask several times a second."""

    def process_starting(self, folder: str) -> None:
        """Have whatever starts in this folder ended, if the worker dies or its lease runs out."""

    def process_started(self, group: int) -> None: ...

    def process_ended(self) -> None: ...


class Sample(TypedDict):
    """The start of what the last query of a test run gave."""

    columns: list[str]
    rows: list[list[str | None]]
    row_count: int


@dataclass(frozen=True)
class Outcome:
    failure: FailureReason | None = None
    # One sentence that names the cause of a failure.
    message: str = ""
    outputs: Mapping[str, Output] = field(default_factory=dict)
    # Set if masking changed the outputs. All else here is masked.
    real_outputs: Mapping[str, Output] | None = field(default=None, repr=False)
    # The branches that hold, for a branch node.
    branches: list[str] | None = None
    # The code and values as they really ran, for people to read.
    code: str = ""
    parameters: Mapping[str, str] = field(default_factory=dict)
    sample: Sample | None = None
    # As `replies.Report` has it.
    report: dict[str, Any] | None = None
    # See `Instance.progress`.
    progress: str | None = None
    # A sensor's. The engine decides whether the outputs count yet.
    look: Look | None = None
    # A loop's rounds are to start: for these items, or for none in a `do_while`.
    items: list[Output] | None = None
    real_items: list[Output] | None = field(default=None, repr=False)
    # A check's, one for each rule, also if it failed.
    verdicts: Sequence[Verdict] = ()
