"""What the audit says of an operator's action."""

from collections import Counter, defaultdict
from typing import Any

from django.db.models import Count

from orchestration.engine.action_plans import Plan
from orchestration.engine.action_rules import Verb
from orchestration.models import Instance
from workspaces import audit
from workspaces.models import Workspace

_AUDITED = 50
_DONE_AS = {
    Verb.RERUN: "rerun",
    Verb.MARK_SUCCEEDED: "marked",
    Verb.STOP: "stopped",
    Verb.FREEZE: "frozen",
    Verb.UNFREEZE: "unfrozen",
    Verb.RELEASE: "released",
    Verb.RELEASE_CLOCK: "released_from_clock",
    Verb.SET_PRIORITY: "prioritised",
}


def record_action(plan: Plan, details: dict[str, Any]) -> None:
    """Each workspace's record has its own part."""
    by_workspace = defaultdict(list)
    for instance in plan.touched:
        by_workspace[instance.workspace_id].append(instance)
    for workspace in Workspace.objects.filter(pk__in=by_workspace):
        touched = by_workspace[workspace.pk]
        labels = sorted({each.node.label for each in touched})
        more = f" and {len(labels) - _AUDITED:,} more" if labels[_AUDITED:] else ""
        before = {"states": Counter(each.state for each in touched)}
        after = {
            **details,
            "states": dict(
                Instance.objects.filter(actions=plan.action_id, workspace=workspace)
                .values_list("state")
                .annotate(Count("id"))
            ),
            "data_dates": sorted({each.data_date for each in touched})[:_AUDITED],
            "action_id": plan.action_id,
        }
        action = f"instances.{_DONE_AS[plan.order.verb]}"
        audit.record(
            action, ", ".join(labels[:_AUDITED]) + more, workspace, before=before, after=after
        )
