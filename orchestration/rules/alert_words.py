"""Who would be told what."""

from collections.abc import Iterable

from orchestration.spec.alerts import EVENTS, OWNER, AlertRule, Event
from orchestration.spec.node import NodeSpec

_WHEN: dict[Event, str] = {
    "failure": "it fails",
    "timeout": "it times out",
    "slow": "it is unusually slow",
    "recovery": "it recovers",
    "deadline": "its deadline is at risk or missed",
    "missing_upstream": "an upstream instance is missing",
    "no_worker": "its group has no worker",
    "check": "a non-blocking rule is broken",
}


def recipients(rules: Iterable[AlertRule], event: Event) -> list[str]:
    return list(dict.fromkeys(name for rule in rules if rule.covers(event) for name in rule.to))


def alert_sentences(node: NodeSpec, workspace_rules: Iterable[AlertRule] = ()) -> list[str]:
    """One for each recipient of an effective node, with only the events that can befall it."""
    rules = [*workspace_rules, *node.alerts]
    types = {node.type, *(inner.type for inner in node.body.values())}
    possible = {
        "timeout": bool(node.timeout or node.wait_for or node.body),
        "slow": node.type != "sensor",
        "deadline": node.deadline is not None,
        "check": "check" in types,
    }
    told: dict[str, list[str]] = {}
    for event in EVENTS:
        for name in recipients(rules, event) if possible.get(event, True) else ():
            told.setdefault(name, []).append(_WHEN[event])
    return [f"{_who(name, node)} is told when {_any_of(cases)}." for name, cases in told.items()]


def _who(name: str, node: NodeSpec) -> str:
    if name != OWNER:
        return f"The channel '{name}'"
    return f"Its owner, {node.owner}," if node.owner else "It has no owner, so nobody"


def _any_of(cases: list[str]) -> str:
    *first, last = cases
    return f"{', '.join(first)} or {last}" if first else last
