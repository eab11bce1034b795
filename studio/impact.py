"""What a publication does to stored instances, and whom it concerns downstream."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, NamedTuple

from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.engine.store import batches
from orchestration.models import Dependency, Instance, Workflow
from orchestration.rules.graph import reachable
from orchestration.rules.schedules import data_date_of, local_date, local_iso
from orchestration.rules.states import PENDING

Effect = Literal["added", "deleted", "moved", "overdue", "updated", "paired_again"]


@dataclass(frozen=True)
class Span:
    """Some instances of one node."""

    node: str
    count: int
    first: str
    last: str
    timezone: str
    effect: Effect | None = None

    @classmethod
    def of(cls, node: str, instances: list[Instance], effect: Effect | None = None) -> "Span":
        ordered = sorted(instances, key=lambda instance: instance.scheduled_at)
        first, last = (local_iso(i.scheduled_at, i.timezone) for i in (ordered[0], ordered[-1]))
        return cls(node, len(instances), first, last, ordered[0].timezone, effect)


class _Seen(NamedTuple):
    instance: Instance
    node: PublishedNode
    waits_for: set[int | None]


class Snapshot:
    """The instances from today on of a workflow's nodes, and of those that depend on them."""

    def __init__(self, workflow: Workflow, now: datetime) -> None:
        self.now = now
        self.catalog = catalog = Catalog()
        self.dependants: dict[str, list[str]] = defaultdict(list)
        for key in catalog.by_key:
            for edge in catalog.graph.edges_into(key):
                self.dependants[edge.upstream.key].append(key)
        own = {node.key for node in catalog.of_workflow(workflow.pk)}
        by_today = defaultdict(list)
        for key in own.union(*(self.dependants[key] for key in own)):
            node = catalog.by_key[key]
            by_today[data_date_of(local_date(now, node.timezone))].append(node.id)

        self.seen: dict[int, _Seen] = {}
        for today, ids in by_today.items():
            for batch in batches(ids):
                found = Instance.objects.filter(
                    node_id__in=batch, backfill=None, data_date__gte=today
                )
                for instance in found.defer("outputs"):
                    self.seen[instance.pk] = _Seen(instance, catalog.by_id[instance.node_id], set())
                links = Dependency.objects.filter(downstream__in=found)
                for pk, upstream in links.values_list("downstream", "upstream"):
                    self.seen[pk].waits_for.add(upstream)


def effects(
    before: Snapshot, after: Snapshot, workspaces: Collection[int], apart: Collection[int]
) -> list[Span]:
    """`apart` are the instances that will expire, which are listed with the offer to run them."""
    groups: dict[tuple[str, Effect], list[Instance]] = defaultdict(list)
    for pk, seen in (before.seen | after.seen).items():
        effect = _effect(before, after, pk)
        if effect and pk not in apart and seen.node.workspace_id in workspaces:
            groups[seen.node.label, effect].append(seen.instance)
    return [Span.of(label, found, effect) for (label, effect), found in sorted(groups.items())]


def _effect(before: Snapshot, after: Snapshot, pk: int) -> Effect | None:
    if pk not in before.seen or pk not in after.seen:
        seen = after.seen.get(pk) or before.seen[pk]
        if pk in after.seen:
            return None if seen.instance.expired else "added"
        return None if Instance.objects.filter(pk=pk).exists() else "deleted"
    old, new = before.seen[pk], after.seen[pk]
    if new.instance.state not in PENDING:
        return None
    if old.instance.scheduled_at != new.instance.scheduled_at:
        return "overdue" if new.instance.scheduled_at <= after.now else "moved"
    if old.node.digest != new.node.digest:
        return "updated"
    return "paired_again" if old.waits_for != new.waits_for else None


def downstream(
    after: Snapshot, workflow: Workflow, changed: Collection[str]
) -> list[PublishedNode]:
    """The nodes of other workflows that depend on what changed, however indirectly."""
    found = reachable(changed, lambda key: after.dependants.get(key, ()))
    nodes = (node for key, node in after.catalog.by_key.items() if key in found)
    return [node for node in nodes if node.workflow_id != workflow.pk]
