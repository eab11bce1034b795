"""What an operator can ask for, and when an instance does not allow it."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Literal

from django.db.models import Exists, OuterRef, QuerySet

from orchestration.engine import catalog
from orchestration.models import Attempt, Dependency, Instance
from orchestration.rules import retries
from orchestration.rules.readiness import Standing, awaited_moment, mode_in_force
from orchestration.rules.states import DONE, PENDING, RunKind, State
from orchestration.spec.node import NodeSpec

_IN_A_ROUND = "It belongs to a round of a loop. Act on the loop."


class Verb(StrEnum):
    RERUN = "rerun"
    MARK_SUCCEEDED = "mark_succeeded"
    STOP = "stop"
    FREEZE = "freeze"
    UNFREEZE = "unfreeze"
    RELEASE = "release"
    RELEASE_CLOCK = "release_clock"
    SET_PRIORITY = "set_priority"


@dataclass(frozen=True)
class Order:
    verb: Verb
    instances: Collection[int]
    # What the operator was shown: ids, with their revisions. Nothing else is touched.
    seen: Mapping[int, int] | None = None
    downstream: bool = False
    later_cycles: bool = False
    # For marking, by node id.
    outputs: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    branches: Mapping[int, list[str]] = field(default_factory=dict)
    # What becomes of unfrozen instances whose time has passed.
    past: Literal["run", "expire"] = "run"
    # Those to release. Without any, all that are unmet.
    dependencies: Collection[int] = ()
    # None goes back to the node's.
    priority: int | None = None


def with_facts(instances: QuerySet[Instance], order: Order | None = None) -> QuerySet[Instance]:
    """Instances with all that `refusal` reads."""
    unmet = Dependency.objects.filter(downstream=OuterRef("pk"), met=False)
    if order and order.dependencies:
        unmet = unmet.filter(pk__in=order.dependencies)
    stopping = Attempt.objects.filter(
        instance=OuterRef("pk"), state=State.RUNNING, stop_requested=True
    )
    related = instances.select_related("node__workflow").defer("outputs")
    return related.annotate(blocked=Exists(unmet), stopping=Exists(stopping))


def spec_of(instance: Instance) -> NodeSpec:
    return catalog.definition(instance.node.definition_id).spec


def inherited_priority(instance: Instance) -> int | None:
    """A backfill promises nothing, so it inherits none."""
    return None if instance.backfill_id else instance.node.inherited_priority


def node_mode(instance: Instance) -> str:
    return mode_in_force(spec_of(instance).mode, instance.node.mode_override)


def awaited(instance: Instance, now: datetime) -> datetime | None:
    standing = Standing(
        instance.scheduled_at,
        by_the_clock=instance.backfill_id is None,
        off_day=instance.off_day,
        retry_at=instance.retry_at,
        clock_released=instance.clock_released,
    )
    return awaited_moment(standing, now)


def rerun_refusal(instance: Instance) -> str | None:
    if instance.round_id:
        return _IN_A_ROUND
    if instance.kind == RunKind.TEST:
        return "It belongs to a test run. Start another."
    if instance.node.retired:
        return "Its node is no longer published."
    if instance.left_out:
        return "Its node was left out of this backfill."
    return retries.rerun_refusal(spec_of(instance), instance.state, instance.attempt_count > 0)


def refusal(order: Order, instance: Instance, now: datetime) -> str | None:
    """Why the order must leave this instance, which comes from `with_facts`."""
    verb, state = order.verb, instance.state
    if verb == Verb.RERUN:
        return rerun_refusal(instance)
    if instance.round_id:
        return _IN_A_ROUND
    if instance.kind == RunKind.TEST and verb != Verb.STOP:
        return "It belongs to a test run."
    now_is = "It is a dry run." if state == State.DRY_RUN else f"Its state is '{state}'."
    match verb:
        case Verb.MARK_SUCCEEDED if state == State.RUNNING:
            return "It is running. Stop it first."
        case Verb.MARK_SUCCEEDED if state in DONE:
            return f"{now_is} That counts as success already."
        case Verb.MARK_SUCCEEDED | Verb.FREEZE if instance.left_out:
            return "Its node was left out of this backfill."
        case Verb.STOP if getattr(instance, "stopping"):  # noqa: B009
            return "It is being stopped already."
        case Verb.STOP if state not in (State.WAITING, State.QUEUED, State.RUNNING):
            return f"Its state is already '{state}'."
        case Verb.FREEZE if state not in (State.WAITING, State.QUEUED):
            return f"{now_is} Only one that is waiting or queued can be frozen."
        case Verb.UNFREEZE if state != State.FROZEN:
            return "It is not frozen."
        case Verb.RELEASE if state != State.WAITING or not getattr(instance, "blocked"):  # noqa: B009
            return f"It is not waiting for {'that' if order.dependencies else 'an'} upstream."
        case Verb.RELEASE_CLOCK if state != State.WAITING or not awaited(instance, now):
            return "It is not waiting for the clock."
        case Verb.SET_PRIORITY if state not in PENDING:
            return f"{now_is} Priority only orders those that have not started."
    return None
