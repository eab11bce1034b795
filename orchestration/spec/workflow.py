"""The workflow document."""

from typing import Annotated, Any

from pydantic import field_validator

from orchestration.spec import limits
from orchestration.spec.fields import Model, Name, Text, TimeZone, VariableName
from orchestration.spec.node import (
    KINDS,
    TYPE_SPECIFIC_KEYS,
    EmptyIfBlank,
    NodeSettings,
    NodeSpec,
)
from orchestration.spec.schedule import DAILY, Schedule

FORMAT = 1


class WorkflowSpec(Model):
    format: int
    workflow: Name
    description: Text = ""
    timezone: TimeZone | None = None
    schedule: Schedule = DAILY
    parameters: dict[VariableName, Text] = {}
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
        """The node as it runs: with the defaults that suit its type, and with a schedule."""
        node = self.nodes[name]
        node_type = node.type or self.defaults.type
        unsuited = TYPE_SPECIFIC_KEYS - KINDS[node_type].keys if node_type else frozenset()
        inherited = {"schedule": self.schedule} | {
            key: getattr(self.defaults, key) for key in self.defaults.model_fields_set - unsuited
        }
        own = node.model_fields_set
        return node.model_copy(update={k: v for k, v in inherited.items() if k not in own})

    def document(self) -> dict[str, Any]:
        """The keys that were written, and no others, as JSON values."""
        return self.model_dump(mode="json", exclude_unset=True)
