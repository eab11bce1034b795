"""The `alerts` of a node or a workflow."""

from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from orchestration.spec.fields import Model, Name, Several, Word, without_repeats

Event = Literal[
    "failure", "timeout", "slow", "recovery", "deadline", "missing_upstream", "no_worker", "check"
]
EVENTS: tuple[Event, ...] = get_args(Event)
# In `to`, in place of a channel's name.
OWNER = "owner"
MAX_RULES = 100
MAX_RECIPIENTS = 100

_Distinct = AfterValidator(without_repeats)


class AlertRule(Model):
    # Empty for every event.
    when: Annotated[list[Annotated[Event, Word]], Several, _Distinct] = []
    to: Annotated[list[Name], Field(max_length=MAX_RECIPIENTS), Several, _Distinct] = []

    def covers(self, event: Event) -> bool:
        """A timeout fails its instance, so whoever asks for failures hears of it too."""
        return (
            not self.when or event in self.when or (event == "timeout" and self.covers("failure"))
        )


def _one_or_several(rules: Any) -> Any:
    return [rules] if isinstance(rules, dict) else rules


# A node has its workflow's rules as well as its own.
AlertRules = Annotated[
    list[AlertRule], Field(max_length=2 * MAX_RULES), BeforeValidator(_one_or_several)
]
