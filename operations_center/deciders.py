"""From a `branch` dry run up to the branch node that decided it."""

from collections import defaultdict
from dataclasses import dataclass

from operations_center.reach import Reach
from operations_center.walks import walk
from orchestration.engine import catalog
from orchestration.engine.links import LINK_COLUMNS, as_upstream
from orchestration.models import Instance
from orchestration.rules.readiness import spreads_branch
from orchestration.rules.states import Reason, State

_BRANCH_DRY = "u.state = 'dry_run' AND u.reason = 'branch'"


@dataclass(frozen=True)
class Decision:
    message: str
    instance: Instance | None = None
    # Each condition with its values and its result, as the branch node's log has them.
    conditions: str = ""


def decision_behind(instance: Instance, reach: Reach) -> Decision | None:
    if (instance.state, instance.reason) != (State.DRY_RUN, Reason.BRANCH):
        return None
    definition = "(SELECT definition_id FROM orchestration_node WHERE id = d.upstream_node_id)"
    columns = f"d.id, d.downstream_id, d.upstream_id, {definition}, {LINK_COLUMNS}"
    above = defaultdict(list)
    for _, pk, upstream_id, digest, *link in sorted(
        walk([instance.pk], "up", _BRANCH_DRY, columns, "TRUE")
    ):
        if upstream := as_upstream(link):
            above[pk].append((upstream_id, digest, upstream))

    seen, level = {instance.pk}, [(instance.pk, instance.node.definition_id)]
    for pk, own_digest in level:
        for upstream_id, digest, upstream in above[pk]:
            if not upstream.done or not spreads_branch(
                catalog.definition(own_digest).spec, upstream
            ):
                continue
            if upstream_id is None:
                return Decision(
                    "An upstream outside the backfill has nothing on record for this date, and "
                    "the branch that leads here was not among those given or recorded."
                )
            if upstream.reason in (Reason.NOT_ARRIVED, Reason.NO_FAILURE):
                continue
            if upstream.reason != Reason.BRANCH:
                branch = next(name for name in upstream.hangs_on if name not in upstream.chosen)
                return _decision(upstream_id, branch, reach)
            if upstream_id not in seen:
                seen.add(upstream_id)
                level.append((upstream_id, digest))
    return Decision("The branch node that decided this has been rerun since.")


def _decision(pk: int, branch: str, reach: Reach) -> Decision:
    decider = Instance.with_rounds.select_related("node__workflow").defer("outputs").get(pk=pk)
    if not reach.knows(decider):
        return Decision("A branch node of a workspace that you cannot see decided this.")
    name = decider.node.label
    if decider.state == State.DRY_RUN:
        message = f"{name} was a dry run ({decider.reason}), so it did not choose '{branch}'."
        return Decision(message, decider)
    if decider.reason == Reason.MARKED:
        return Decision(f"{name} was marked as succeeded without choosing '{branch}'.", decider)
    if decider.workspace_id not in reach.visible:
        return Decision(f"{name} did not choose '{branch}'.", decider)
    account = decider.attempts.order_by("number").values_list("code", flat=True).last()
    return Decision(f"{name} did not choose '{branch}'.", decider, account or "")
