"""The `alerts` of a node or a workflow."""

from typing import Annotated, Literal

from orchestration.spec.fields import Model, Name, Several, Word

Event = Literal[
    "failure", "timeout", "slow", "recovery", "deadline", "missing_upstream", "no_worker", "check"
]


class AlertRule(Model):
    when: Annotated[list[Annotated[Event, Word]], Several] = []
    to: Annotated[list[Name], Several] = []


AlertRules = list[AlertRule]
