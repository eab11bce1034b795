"""How long a backfill may take, from each node's latest real run."""

import math
from collections import defaultdict
from dataclasses import dataclass
from graphlib import TopologicalSorter

from django.db.models import OuterRef, Subquery

from orchestration.engine.backfill_forecasts import Forecast
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import batches
from orchestration.models import Instance, Node
from orchestration.rules.states import State
from workspaces.models import ResourceGroup


@dataclass(frozen=True)
class Estimate:
    # None if no node has ever run.
    seconds: float | None
    # Nodes that have never run, and so count as taking no time.
    unmeasured_count: int


def _latest_seconds(node_ids: list[int]) -> dict[int, float]:
    ran = Instance.objects.filter(node=OuterRef("pk"), state=State.SUCCEEDED, reason=None)
    latest = Subquery(ran.order_by("-data_date").values("pk")[:1])
    return {
        node: (ended - began).total_seconds()
        for batch in batches(node_ids)
        for node, began, ended in Instance.objects.filter(
            pk__in=Node.objects.filter(pk__in=batch).annotate(run=latest).values("run")
        ).values_list("node", "started_at", "finished_at")
        if began and ended
    }


def estimate(found: Forecast, dates_at_a_time: int | None, catalog: Catalog) -> Estimate:
    """The longest of: a group's work over its slots, a node's own chain, and the dates' waves.

    It takes the slots as free, and every branch as chosen.
    """
    real = [
        each
        for each in found.nodes
        if each.node.mode == "normal" and each.off_day_count < len(found.days)
    ]
    took = _latest_seconds([each.node.id for each in real])
    slots = dict(ResourceGroup.objects.values_list("name", "slots"))
    work: dict[str, float] = defaultdict(float)
    a_date: dict[str, float] = defaultdict(float)
    chains = [0.0]
    for each in real:
        node, seconds = each.node, took.get(each.node.id, 0)
        group = node.spec.resource_group
        total = seconds * (each.instance_count - each.off_day_count)
        at_once = 1 if node.definition.self_dependent else node.spec.max_running or math.inf
        work[group] += total / max(slots.get(group, 1), 1)
        chains.append(total / at_once)
        a_day = each.instance_count / len(found.days)
        rounds = math.ceil(a_day / min(at_once, max(slots.get(group, 1), 1)))
        a_date[node.key] = seconds * rounds * (1 - each.off_day_count / len(found.days))

    members = found.selection.running | found.selection.between
    parents = {key: members.intersection(catalog.graph.parents(key)) for key in members}
    for key in TopologicalSorter(parents).static_order():
        a_date[key] += max((a_date[parent] for parent in parents[key]), default=0)
    waves = math.ceil(len(found.days) / (dates_at_a_time or len(found.days)))
    seconds = max([*work.values(), *chains, waves * max(a_date.values(), default=0)])
    return Estimate(seconds if took or not real else None, len(real) - len(took))
