"""What is wrong with the `alerts` of a workflow and of its nodes."""

from collections.abc import Iterator, Sequence

from orchestration.rules.binding import Surroundings
from orchestration.spec.alerts import MAX_RULES, OWNER, AlertRule
from orchestration.spec.fields import suggest
from orchestration.spec.problems import Problem
from orchestration.spec.workflow import WorkflowSpec


def alert_problems(workflow: WorkflowSpec, surroundings: Surroundings) -> Iterator[Problem]:
    yield from _rule_problems(workflow.alerts, surroundings)
    unowned = []
    for name, node in workflow.nodes.items():
        problems = list(_rule_problems(node.alerts, surroundings))
        if not (node.owner if "owner" in node.model_fields_set else workflow.defaults.owner):
            unowned.append(name)
            problems += _to_no_owner(node.alerts, "This node has no 'owner'")
        yield from (problem.under("nodes", name) for problem in problems)
    if unowned:
        others = f" and {len(unowned) - 1:,} more have" if unowned[1:] else " has"
        yield from _to_no_owner(workflow.alerts, f"'{unowned[0]}'{others} no 'owner'")


def _rule_problems(rules: Sequence[AlertRule], surroundings: Surroundings) -> Iterator[Problem]:
    if len(rules) > MAX_RULES:
        yield Problem("too_many_alerts", f"Give at most {MAX_RULES} rules.", ("alerts",))
        return
    known = [*surroundings.channels, OWNER]
    for index, rule in enumerate(rules):
        path = ("alerts", index, "to")
        if not rule.to:
            yield Problem("missing_key", f"Say who is told: a channel, or '{OWNER}'.", path)
        for name in () if surroundings.files_only else rule.to:
            if name not in known:
                hint = suggest(name, known) or " An admin can add it in Settings."
                yield Problem("unknown_channel", f"There is no channel '{name}'.{hint}", path)


def _to_no_owner(rules: Sequence[AlertRule], lack: str) -> Iterator[Problem]:
    for index, rule in enumerate(rules):
        if OWNER in rule.to:
            message = f"{lack}, so nobody is told as the owner."
            yield Problem("no_owner", message, ("alerts", index, "to"), "warning")
