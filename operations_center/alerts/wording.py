"""The words that several kinds of alert share."""

from collections import Counter
from collections.abc import Collection
from datetime import timedelta
from zoneinfo import ZoneInfo

from operations_center.walks import MAX_LINKS, walk
from orchestration.models import Instance, Node
from orchestration.rules.states import RunKind

_NODES_NAMED = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def span(duration: timedelta) -> str:
    minutes, seconds = divmod(round(duration.total_seconds()), 60)
    hours, minutes = divmod(minutes, 60)
    parts = [(hours, "h"), (minutes, "min")] if hours else [(minutes, "min"), (seconds, "s")]
    return " ".join(f"{number} {unit}" for number, unit in parts if number) or "under 1 s"


def which(instance: Instance) -> str:
    """Such as "flow/load, scheduled for 2026-03-04 00:00 UTC (data date 2026-03-03)"."""
    local = instance.scheduled_at.astimezone(ZoneInfo(instance.timezone))
    run = {
        RunKind.BACKFILL: f" in backfill {instance.backfill_id}",
        RunKind.MANUAL: " in a manual run",
    }.get(RunKind(instance.kind), "")
    return (
        f"{instance.node.label}{run}, scheduled for {local:%Y-%m-%d %H:%M} {instance.timezone} "
        f"(data date {instance.data_date})"
    )


def blocked_by(roots: list[int], workspace_id: int, beside: Collection[int] = ()) -> str:
    """What waits for these instances, however far below. Only the workspace's own are named.

    Those `beside` are held up by the same cause, and count too.
    """
    waiting = "u.state IN ('waiting', 'frozen')"
    rows = walk(
        roots, "down", waiting, "u.id, u.node_id, u.workspace_id", f"NOT d.met AND {waiting}"
    )
    held = Instance.objects.filter(pk__in=beside).order_by("id")
    below = {
        pk: (node, workspace)
        for pk, node, workspace in [*held.values_list("pk", "node", "workspace"), *rows]
    }
    if not below:
        return ""
    own = Counter(node for node, workspace in below.values() if workspace == workspace_id)
    first = list(own)[:_NODES_NAMED]
    nodes = Node.objects.select_related("workflow").in_bulk(first)
    names = [nodes[pk].label for pk in first]
    if len(own) > len(first):
        names.append(counted(len(own) - len(first), "more node"))
    if elsewhere := len(below) - own.total():
        names.append(f"{elsewhere:,} in other workspaces")
    least = "at least " if len(rows) == MAX_LINKS else ""
    return f"It blocks {least}{counted(len(below), 'instance')}: {', '.join(names)}."
