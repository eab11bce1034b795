"""The names that `${...}` may hold, for the code editor to offer."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from orchestration.rules.binding import Surroundings
from orchestration.rules.placeholders import SECRET_PREFIX, shorten
from orchestration.rules.time_expressions import built_ins
from orchestration.spec.workflow import WorkflowSpec

Origin = Literal["built-in", "workspace", "workflow", "parameter", "input", "secret"]


@dataclass(frozen=True)
class Variable:
    name: str
    origin: Origin
    value: str
    # None if every node has it.
    node: str | None


def variables(spec: WorkflowSpec, surroundings: Surroundings, now: datetime) -> list[Variable]:
    """Of two with one name, the later is the one that a node gets."""
    local = now.astimezone(ZoneInfo(spec.timezone or surroundings.timezone))
    layers: list[tuple[Origin, Mapping[str, str], str | None]] = [
        ("built-in", built_ins(local, "scheduled"), None),
        ("workspace", surroundings.parameters, None),
        ("secret", {SECRET_PREFIX + name: "" for name in sorted(surroundings.secrets)}, None),
        ("workflow", spec.parameters, None),
    ]
    for name, node in spec.nodes.items():
        own = node.model_fields_set
        layers.append(
            ("parameter", (node if "parameters" in own else spec.defaults).parameters, name)
        )
        layers.append(("input", (node if "inputs" in own else spec.defaults).inputs, name))
    return [
        Variable(name, origin, shorten(value, 40), owner)
        for origin, values, owner in layers
        for name, value in values.items()
    ]
