"""Storing inherited priorities, so that queueing an instance need not look at the graph."""

from collections import defaultdict

from orchestration.engine import transitions
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import Step, batches
from orchestration.models import Instance, Node, Wait
from orchestration.rules.priorities import inherited_priorities


def pass_on_priorities(step: Step, catalog: Catalog) -> list[int]:
    """Returns the instances that must take their place in line again."""
    wanted = {catalog.by_key[k].id: v for k, v in inherited_priorities(catalog.graph).items()}
    stored = dict(
        Node.objects.exclude(inherited_priority=None).values_list("pk", "inherited_priority")
    )
    changes = defaultdict(list)
    for pk in wanted.keys() | stored.keys():
        if wanted.get(pk) != stored.get(pk):
            changes[wanted.get(pk)].append(pk)
    in_line: list[int] = []
    for priority, ids in changes.items():
        for batch in batches(ids):
            Node.objects.filter(pk__in=batch).update(inherited_priority=priority)
            queued = Instance.objects.filter(node__in=batch, wait=Wait.SLOT, backfill=None)
            in_line += queued.values_list("pk", flat=True)
    return transitions.hold(step, in_line)
