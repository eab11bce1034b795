"""The workflow document."""

from typing import Annotated, Any

from pydantic import field_validator

from orchestration.spec import limits
from orchestration.spec.alerts import AlertRules
from orchestration.spec.fields import Model, Name, Text, TimeZone, VariableName
from orchestration.spec.node import (
    KINDS,
    TYPE_SPECIFIC_KEYS,
    EmptyIfBlank,
    NodeSettings,
    NodeSpec,
)
from orchestration.spec.repository import Repository
from orchestration.spec.schedule import DAILY, Schedule

FORMAT = 1
# These place a node in the workflow's graph and in time, which a body's nodes leave to their loop.
NOT_IN_A_BODY = frozenset(
    {"schedule", "previous_cycle", "max_running", "rerun", "windows", "deadline", "alerts"}
)
# With `retries` on both, a loop and its body would multiply them.
_NOT_PASSED_TO_A_BODY = NOT_IN_A_BODY | {
    "after",
    "inputs",
    "outputs",
    "parameters",
    "mode",
    "retries",
}


class WorkflowSpec(Model):
    format: int
    workflow: Name
    description: Text = ""
    timezone: TimeZone | None = None
    schedule: Schedule = DAILY
    parameters: dict[VariableName, Text] = {}
    repository: Repository | None = None
    alerts: AlertRules = []
    defaults: NodeSettings = NodeSettings()
    nodes: dict[Name, Annotated[NodeSpec, EmptyIfBlank]] = {}

    @field_validator("format")
    @classmethod
    def _is_known(cls, number: int) -> int:
        if number != FORMAT:
            raise ValueError(f"This version of Tidewheel reads format {FORMAT}, not {number}.")
        return number

    @field_validator("nodes", mode="before")
    @classmethod
    def _is_bounded(cls, nodes: Any) -> Any:
        if isinstance(nodes, dict) and len(nodes) > limits.MAX_NODES:
            raise ValueError(f"A workflow has at most {limits.MAX_NODES:,} nodes.")
        return nodes

    def effective(self, name: str) -> NodeSpec:
        """The node as it runs: with a schedule, the defaults that suit it and all its alerts."""
        defaults = {key: getattr(self.defaults, key) for key in self.defaults.model_fields_set}
        node = _with_defaults(self.nodes[name], {"schedule": self.schedule} | defaults)
        if self.alerts:
            node = node.model_copy(update={"alerts": [*self.alerts, *node.alerts]})
        if not node.body:
            return node
        passed = {key: value for key, value in defaults.items() if key not in _NOT_PASSED_TO_A_BODY}
        passed |= {"resource_group": node.resource_group, "priority": node.priority}
        body = {inner: _with_defaults(each, passed) for inner, each in node.body.items()}
        return node.model_copy(update={"body": body})

    def document(self) -> dict[str, Any]:
        """The keys that were written, and no others, as JSON values."""
        return self.model_dump(mode="json", exclude_unset=True)


def _with_defaults(node: NodeSpec, defaults: dict[str, Any]) -> NodeSpec:
    node_type = node.type or defaults.get("type")
    unsuited = TYPE_SPECIFIC_KEYS - KINDS[node_type].keys if node_type else frozenset()
    own = node.model_fields_set
    taken = {k: v for k, v in defaults.items() if k not in own and k not in unsuited}
    if node.file:
        taken.pop("code", None)
    return node.model_copy(update=taken)
