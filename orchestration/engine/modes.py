"""Freezing a published node, or making it a dry run, without publishing."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from django.db.models import Q, QuerySet

from orchestration.engine import catalog, expiry, transitions
from orchestration.engine.settling import advance
from orchestration.engine.store import engine_step
from orchestration.models import Instance, Node
from orchestration.rules.readiness import mode_in_force
from orchestration.rules.states import PENDING, State
from workspaces import audit
from workspaces.models import User
from workspaces.refusals import Conflict, Refusal


def past_frozen(instances: QuerySet[Instance], now: datetime) -> QuerySet[Instance]:
    """Those for which unfreezing their node asks whether they run or expire."""
    past = Q(state=State.FROZEN, backfill=None, off_day=False, scheduled_at__lte=now)
    return instances.filter(past, held=None)


@dataclass(frozen=True)
class ModeChange:
    mode: str
    # Those that are decided again. Running and ended instances stay as they are.
    instances: QuerySet[Instance]
    past: QuerySet[Instance]


def foresee(node: Node, override: str | None, now: datetime) -> ModeChange:
    mode = mode_in_force(catalog.definition(node.definition_id).spec.mode, override)
    # An off day is decided ahead of its time, so it is still open to a change.
    early = Q(state=State.DRY_RUN, backfill=None, clock_released=False, scheduled_at__gt=now)
    instances = node.instances.filter(Q(state__in=PENDING) | early).exclude(held=True)
    past = past_frozen(instances, now) if mode == "normal" else instances.none()
    return ModeChange(mode, instances, past)


def set_mode(
    node_id: int,
    override: str | None,
    past: Literal["run", "expire"] | None,
    user: User | None,
    now: datetime,
) -> None:
    with engine_step(now) as step:
        node = Node.objects.select_related("workflow").get(pk=node_id)
        if node.mode_override == override:
            raise Conflict("conflict", "The node is in that mode already.")
        change = foresee(node, override, now)
        overdue = list(change.past.values_list("pk", flat=True))
        if overdue and past is None:
            message = f"Say whether the {len(overdue)} past frozen instances should run or expire."
            raise Refusal("unfrozen_undecided", message, "past")
        (expiry.insist if past == "run" else expiry.expire)(overdue)

        before, after = ({"mode_override": each} for each in (node.mode_override, override))
        audit.record(
            "node.mode_set", node.label, node.workflow.workspace, before=before, after=after
        )
        node.mode_override = override
        node.save(update_fields=["mode_override"])
        ids = list(change.instances.values_list("pk", flat=True))
        details = {"mode": override, "past": past if overdue else None}
        node.actions.create(verb="set_mode", details=details, user=user, at=now).instances.add(*ids)
        step.replanned.add(node.workflow.workspace_id)
        reopened = transitions.reopen(step, ids)
        # A new freeze also takes in the instances that were let go of under an earlier one.
        held = transitions.set_held(step, ids, None) if override else transitions.hold(step, ids)
        advance(step, {*reopened, *held})
