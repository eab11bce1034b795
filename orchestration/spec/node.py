"""One node of a workflow document.

These models refuse only what has the wrong shape. A half-finished node, such as SQL with no
connection, is a valid draft; `rules.checks` says why it cannot be published.
"""

import json
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, field_validator

from orchestration.spec import limits
from orchestration.spec.alerts import AlertRules
from orchestration.spec.checking import CheckRule
from orchestration.spec.copying import Source, Target
from orchestration.spec.deadlines import Deadline
from orchestration.spec.fields import (
    Code,
    Duration,
    Model,
    Name,
    Several,
    Text,
    VariableName,
    Word,
    is_blank,
    parse_duration,
    without_repeats,
)
from orchestration.spec.references import BranchReference, NodeReference, OutputReference
from orchestration.spec.reports import Mail, ReportQuery
from orchestration.spec.repository import RepositoryFile, Requirements
from orchestration.spec.requests import Request, WaitFor
from orchestration.spec.schedule import DAILY, Schedule
from orchestration.spec.windows import Window

NodeType = Literal[
    "shell",
    "python",
    "sql",
    "assignment",
    "branch",
    "merge",
    "virtual",
    "copy",
    "report",
    "sensor",
    "http",
    "check",
    "for_each",
    "do_while",
]
Language = Literal["shell", "python", "sql"]
MergeCondition = Literal["all_succeeded", "all_ended", "any_succeeded", "any_failed"]
FailureReason = Literal["error", "timeout", "stopped", "lost"]

DEFAULT_RESOURCE_GROUP = "default"
ASSIGNMENT_OUTPUT = "outputs"


@dataclass(frozen=True)
class Kind:
    """What sets one node type apart in the document."""

    keys: frozenset[str] = frozenset()
    language: Language | None = None
    # Whether its result is always the output `outputs`.
    gives_result: bool = False


_CODE = frozenset({"code", "file", "secrets"})
_SCRIPT = _CODE | {"requirements", "connections"}
_SQL = _CODE | {"connection", "autocommit"}
_LOOP = frozenset({"body", "max_rounds", "collect"})
LOOPS = ("for_each", "do_while")
KINDS: dict[str, Kind] = {
    "shell": Kind(_SCRIPT, "shell"),
    "python": Kind(_SCRIPT, "python"),
    "sql": Kind(_SQL, "sql"),
    "assignment": Kind(_SCRIPT | _SQL | {"language"}, gives_result=True),
    "branch": Kind(frozenset({"branches"})),
    "merge": Kind(frozenset({"continue_when"})),
    "virtual": Kind(),
    "copy": Kind(frozenset({"source", "target"}), gives_result=True),
    "report": Kind(frozenset({"connection", "queries", "mail"})),
    "sensor": Kind(frozenset({"wait_for"}), gives_result=True),
    "http": Kind(frozenset({"request"}), gives_result=True),
    "check": Kind(frozenset({"connection", "table", "where", "rules"})),
    "for_each": Kind(_LOOP | {"items", "parallel"}, gives_result=True),
    "do_while": Kind(_LOOP | {"repeat_while"}, gives_result=True),
}
TYPE_SPECIFIC_KEYS = frozenset().union(*(kind.keys for kind in KINDS.values()))

Coordinate = Annotated[
    float,
    Field(ge=-1e7, le=1e7),
    PlainSerializer(lambda number: int(number) if number.is_integer() else number),
]
EmptyIfBlank = BeforeValidator(lambda value: {} if is_blank(value) else value)
Distinct = AfterValidator(without_repeats)
TableName = Annotated[Text, AfterValidator(str.strip), Field(min_length=1, max_length=500)]
# Pydantic would deep-copy a plain default for every node, which took a third of a check's time.
_NO_ITEMS: Any = Field(default_factory=list)
_NO_KEYS: Any = Field(default_factory=dict)


class Branch(Model):
    when: Text | None = None
    otherwise: bool = False
    description: Text = ""


class PreviousCycle(Model):
    self: bool = False
    children: bool = False
    nodes: Annotated[list[NodeReference], Several, Distinct] = _NO_ITEMS


_NO_PREVIOUS_CYCLE = PreviousCycle()


def _errors_only() -> list[Any]:
    return ["error"]


class NodeSettings(Model):
    """The keys that a workflow's `defaults` may give to nodes without their own."""

    type: Annotated[NodeType, Word] | None = None
    description: Text = ""
    owner: Text = ""
    language: Annotated[Language, Word] | None = None
    connection: Name | None = None
    autocommit: bool = False
    code: Code = ""
    requirements: Requirements = _NO_ITEMS
    connections: Annotated[list[Name], Several, Distinct] = _NO_ITEMS
    secrets: Annotated[list[Name], Several, Distinct] = _NO_ITEMS
    schedule: Schedule = Field(default_factory=lambda: DAILY)
    parameters: dict[VariableName, Text] = _NO_KEYS
    inputs: dict[VariableName, OutputReference] = _NO_KEYS
    outputs: dict[VariableName, Text] = _NO_KEYS
    branches: dict[Name, Annotated[Branch, EmptyIfBlank]] = _NO_KEYS
    after: Annotated[list[BranchReference], Several, Distinct] = _NO_ITEMS
    previous_cycle: PreviousCycle = Field(default_factory=lambda: _NO_PREVIOUS_CYCLE)
    reads: Annotated[list[TableName], Several, Distinct] = _NO_ITEMS
    writes: Annotated[list[TableName], Several, Distinct] = _NO_ITEMS
    auto_parse: bool = True
    follow_upstream_dry_run: bool = True
    mode: Annotated[Literal["normal", "dry_run", "frozen"], Word] = "normal"
    rerun: Annotated[Literal["always", "on_failure", "never"], Word] = "always"
    retries: int = Field(default=0, ge=0, le=limits.MAX_RETRIES)
    retry_interval: Duration = "1m"
    retry_on: Annotated[list[Annotated[FailureReason, Word]], Several, Distinct] = Field(
        default_factory=_errors_only
    )
    timeout: Duration | None = None
    max_running: int | None = Field(default=None, ge=1, le=1_000_000)
    resource_group: Name = DEFAULT_RESOURCE_GROUP
    priority: int = Field(default=0, ge=-1_000_000, le=1_000_000)

    @field_validator("timeout")
    @classmethod
    def _leaves_time_to_run(cls, timeout: str) -> str:
        if not parse_duration(timeout):
            raise ValueError("A timeout is longer than zero. Leave it out for no limit.")
        return timeout

    @field_validator("previous_cycle", mode="before")
    @classmethod
    def _one_word(cls, value: Any) -> Any:
        return {value: True} if value in ("self", "children") else value


class NodeSpec(NodeSettings):
    # Of the workflow's repository, in place of `code`.
    file: RepositoryFile = ""
    source: Source | None = None
    target: Target | None = None
    queries: dict[Name, Annotated[ReportQuery, EmptyIfBlank]] = _NO_KEYS
    mail: Mail | None = None
    wait_for: WaitFor | None = None
    request: Request | None = None
    table: Text = ""
    where: Code = ""
    rules: dict[Name, Annotated[CheckRule, EmptyIfBlank]] = _NO_KEYS
    continue_when: Annotated[MergeCondition, Word] | None = None
    # Each implies its edge.
    windows: dict[NodeReference, Window] = _NO_KEYS
    deadline: Deadline | None = None
    alerts: AlertRules = _NO_ITEMS
    items: Text = ""
    parallel: int | None = Field(default=None, ge=1, le=limits.MAX_ROUNDS_AT_A_TIME)
    repeat_while: Text = ""
    max_rounds: int | None = Field(default=None, ge=1, le=limits.MAX_ROUNDS)
    collect: OutputReference | None = None
    body: dict[Name, Annotated["NodeSpec", EmptyIfBlank]] = _NO_KEYS
    # The editor writes these from the tables that the node reads. To the engine they are `after`.
    parsed_after: Annotated[list[NodeReference], Several, Distinct] = _NO_ITEMS
    dismissed_after: Annotated[list[NodeReference], Several, Distinct] = _NO_ITEMS
    id: Name | None = None
    position: Annotated[list[Coordinate], Field(min_length=2, max_length=2)] | None = None

    @field_validator("body", mode="before")
    @classmethod
    def _is_small_and_flat(cls, body: Any) -> Any:
        if isinstance(body, dict):
            if len(body) > limits.MAX_BODY_NODES:
                raise ValueError(f"A loop's body has at most {limits.MAX_BODY_NODES} nodes.")
            if any(isinstance(node, dict) and node.get("body") for node in body.values()):
                raise ValueError("A loop cannot hold another loop.")
        return body

    @field_validator("items", mode="before")
    @classmethod
    def _written_as_a_list(cls, items: Any) -> Any:
        return json.dumps(items, ensure_ascii=False) if isinstance(items, list) else items

    @property
    def gives_result(self) -> bool:
        return self.type is not None and KINDS[self.type].gives_result

    @property
    def code_language(self) -> Language | None:
        """The language of `code`; None for a node that runs none."""
        if self.type == "assignment":
            return self.language
        return KINDS[self.type].language if self.type else None

    @property
    def output_names(self) -> list[str]:
        implied = [ASSIGNMENT_OUTPUT] if self.gives_result else []
        return without_repeats([*implied, *self.outputs])
