"""What a new version does to the backfills that are under way."""

from collections.abc import Collection

from django.db.models import Exists, OuterRef, Q

from orchestration.engine.backfills import instances_for
from orchestration.engine.bulk import insert
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import batches
from orchestration.models import Backfill, Instance
from orchestration.rules.graph import reachable
from orchestration.rules.selection import select
from orchestration.rules.states import PENDING


def update_backfills(before: Catalog, after: Catalog, keys: Collection[str]) -> set[int]:
    """`keys` are the nodes whose edges may have changed. Returns the instances to pair again."""
    unstarted = Instance.objects.filter(backfill=OuterRef("pk"), state__in=PENDING)
    open_ = Backfill.objects.filter(
        Q(next_data_date__isnull=False) | Exists(unstarted), is_test=False
    )
    found: set[int] = set()
    for backfill in open_:
        touched = {*backfill.running_nodes, *backfill.left_out_nodes}.intersection(keys)
        if touched:
            touched |= _take_in(backfill, before, after)
        pending = backfill.instances.filter(state__in=PENDING)
        for ids in batches(after.by_key[key].id for key in touched if key in after.by_key):
            found.update(pending.filter(node_id__in=ids).values_list("pk", flat=True))
    return found


def _take_in(backfill: Backfill, before: Catalog, after: Catalog) -> set[str]:
    """Add the nodes that now lie between its own, and the new ones that its own depend on.

    A new node that nothing in it needs stays out, since the operator never agreed to run it.
    """
    graph = after.graph
    running = [key for key in backfill.running_nodes if key in graph]
    members = {*running, *backfill.left_out_nodes}
    needed = [
        key
        for key in reachable(running, graph.parents) - before.by_key.keys()
        if after.by_key[key].workflow_id in backfill.whole_workflows
    ]
    selection = select(graph, [needed], running)
    joining = (selection.running | selection.between) - members
    backfill.running_nodes += sorted(joining & selection.running)
    backfill.left_out_nodes += sorted(joining & selection.between)
    backfill.save(update_fields=["running_nodes", "left_out_nodes"])

    pending = backfill.instances.filter(state__in=PENDING)
    for key in joining:
        below = (after.by_key[each].id for each in reachable([key], graph.children) - joining)
        data_dates = {
            day
            for ids in batches(below)
            for day in pending.filter(node_id__in=ids).values_list("data_date", flat=True)
        }
        made = [i for day in data_dates for i in instances_for(backfill, [after.by_key[key]], day)]
        insert(Instance, [*map(vars, made)])
    return {*joining, *(child for key in joining for child in graph.children(key))}
