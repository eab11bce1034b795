"""Carrying out an operator's order, in one step and on the record."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection
from datetime import datetime
from typing import Any

from orchestration.engine import catalog, expiry, loops, transitions
from orchestration.engine.action_audit import record_action
from orchestration.engine.action_plans import Plan
from orchestration.engine.action_rules import Order, Verb, inherited_priority, node_mode, spec_of
from orchestration.engine.linking import relink
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, batches, engine_step
from orchestration.models import Action, Dependency, Instance
from orchestration.rules.circles import find_circle
from orchestration.rules.graph import EdgeKind
from workspaces.models import User
from workspaces.refusals import Conflict, Refusal

# Each marked instance stores its own copy of the outputs.
_MAX_MARKED_CHARACTERS = 20_000_000


def perform(
    order: Order, now: datetime, user: User | None = None, operable: Collection[int] | None = None
) -> Plan:
    """Returns what it touched and left, as they were before. Refuses if that is nothing."""
    with engine_step(now) as step:
        plan = Plan(order, operable, now)
        if not plan.touched:
            why = plan.left[0][1] if plan.left else "No such instance exists any more."
            raise Conflict(f"cannot_{order.verb}", f"Nothing was changed. {why}")
        ids = [each.pk for each in plan.touched]
        unsettled, details = _DOERS[order.verb](step, plan, ids)
        action = Action.objects.create(verb=order.verb, details=details, user=user, at=now)
        for batch in batches(ids):
            action.instances.add(*batch)
        plan.action_id = action.pk
        advance(step, unsettled)
        record_action(plan, details)
    return plan


def stop_all(step: Step, ids: Collection[int]) -> None:
    transitions.request_stop(step, ids)
    transitions.stop_unstarted(step, ids)
    loops.stop_rounds(step, ids)
    advance(step, ())


# What is now to be settled, and what to note in the record.
_Done = tuple[Collection[int], dict[str, Any]]


def _by_node(instances: list[Instance]) -> list[list[Instance]]:
    groups = defaultdict(list)
    for instance in instances:
        groups[instance.node_id].append(instance)
    return list(groups.values())


def _rerun(step: Step, plan: Plan, ids: list[int]) -> _Done:
    touched, following = set(ids), [each.pk for each in plan.following]
    for batch in batches(ids):
        # An upstream that was once released is waited for again if it is rerun too.
        released = Dependency.objects.filter(downstream_id__in=batch, released=True)
        renewed = [pk for pk, up in released.values_list("pk", "upstream") if up in touched]
        for some in batches(renewed):
            Dependency.objects.filter(pk__in=some).update(released=False)
    for batch in batches(following):
        Instance.objects.filter(pk__in=batch).update(expired=False)
    held = transitions.reopen(step, ids)
    expiry.insist(ids)
    relinked = relink(step, catalog.Catalog(), ids)
    held += transitions.hold(step, _add_detours(plan) - touched)
    order = plan.order
    return {*held, *relinked}, {"downstream": order.downstream, "later_cycles": order.later_cycles}


def _add_detours(plan: Plan) -> set[int]:
    """Make instances wait for what is rerun above them, past any that is not. Returns those."""
    nodes = {each.pk: each.node_id for each in plan.touched}
    following = {each.pk for each in plan.following}
    detours = list(plan.cascade.detours(nodes, following))
    waits = defaultdict(set)
    for batch in batches([*nodes, *following] if detours else ()):
        unmet = Dependency.objects.filter(downstream__in=batch, met=False)
        for pk, upstream in unmet.values_list("downstream", "upstream"):
            waits[pk].add(upstream)
    for pk, way in detours:
        waits[pk].add(way.above)
    # They follow the edges of the first run, which a later version may have turned around.
    if find_circle(waits):
        return set()
    rows = [
        Dependency(
            downstream_id=pk,
            upstream_id=way.above,
            upstream_node_id=nodes[way.above],
            kind=(EdgeKind.RERUN_BRANCH if way.spreads else EdgeKind.RERUN_ORDER).value,
            branches=list(way.branches) if way.spreads and way.branches else None,
        )
        for pk, way in detours
    ]
    Dependency.objects.bulk_create(rows, batch_size=1000)
    return {pk for pk, _ in detours}


def _mark(step: Step, plan: Plan, ids: list[int]) -> _Done:
    order = plan.order
    for question in plan.questions:
        pk, label = question.node.pk, question.node.label
        if missing := set(question.required_outputs) - order.outputs.get(pk, {}).keys():
            message = f"A child of '{label}' needs its output '{min(missing)}'. Give a value."
            raise Refusal("output_needed", message, "outputs")
        if question.branches and pk not in order.branches:
            message = f"Nodes hang on the branches of '{label}'. Say which hold."
            raise Refusal("no_decision", message, "branches")

    unsettled, size = [], 0
    for group in _by_node(plan.touched):
        node, spec = group[0].node, spec_of(group[0])
        outputs, branches = order.outputs.get(node.pk, {}), order.branches.get(node.pk, [])
        for place, noun, unknown in (
            ("outputs", "output", set(outputs) - set(spec.output_names)),
            ("branches", "branch", set(branches) - set(spec.branches)),
        ):
            if unknown:
                message = f"'{node.label}' has no {noun} '{min(unknown)}'."
                raise Refusal(f"unknown_{noun}", message, place)
        if (size := size + len(json.dumps(outputs)) * len(group)) > _MAX_MARKED_CHARACTERS:
            message = "These outputs are too long for so many instances. Mark fewer at a time."
            raise Refusal("too_large", message, "outputs")
        chosen = [name for name in spec.branches if name in branches] if spec.branches else None
        unsettled += transitions.mark_succeeded(step, [each.pk for each in group], outputs, chosen)
    return unsettled, {}


def _stop(step: Step, plan: Plan, ids: list[int]) -> _Done:
    stop_all(step, ids)
    return (), {}


def _freeze(step: Step, plan: Plan, ids: list[int]) -> _Done:
    return transitions.set_held(step, ids, True), {}


def _unfreeze(step: Step, plan: Plan, ids: list[int]) -> _Done:
    of_frozen_nodes = {each.pk for each in plan.touched if node_mode(each) == "frozen"}
    transitions.set_held(step, of_frozen_nodes, False)
    transitions.set_held(step, set(ids) - of_frozen_nodes, None)
    past = plan.order.past
    (expiry.insist if past == "run" else expiry.expire)([each.pk for each in plan.past])
    return ids, {"past": past if plan.past else None}


def _release(step: Step, plan: Plan, ids: list[int]) -> _Done:
    unmet = Dependency.objects.filter(met=False)
    if plan.order.dependencies:
        unmet = unmet.filter(pk__in=plan.order.dependencies)
    found = [
        pk
        for batch in batches(ids)
        for pk in unmet.filter(downstream_id__in=batch).values_list("pk", flat=True)
    ]
    return transitions.release(step, found), {}


def _release_clock(step: Step, plan: Plan, ids: list[int]) -> _Done:
    return transitions.release_clock(step, ids), {}


def _set_priority(step: Step, plan: Plan, ids: list[int]) -> _Done:
    priority = plan.order.priority
    groups = defaultdict(list)
    for each in plan.touched:
        groups[each.node_id, inherited_priority(each)].append(each)
    for (_, inherited), group in groups.items():
        some = [each.pk for each in group]
        transitions.set_priority(step, some, priority, spec_of(group[0]), inherited)
    return (), {"priority": priority}


_DOERS: dict[Verb, Callable[[Step, Plan, list[int]], _Done]] = {
    Verb.RERUN: _rerun,
    Verb.MARK_SUCCEEDED: _mark,
    Verb.STOP: _stop,
    Verb.FREEZE: _freeze,
    Verb.UNFREEZE: _unfreeze,
    Verb.RELEASE: _release,
    Verb.RELEASE_CLOCK: _release_clock,
    Verb.SET_PRIORITY: _set_priority,
}
