"""Writing down, for each instance, the instances that it waits for."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from datetime import date

from django.db.models import F

from orchestration.engine import transitions
from orchestration.engine.bulk import insert
from orchestration.engine.catalog import Catalog
from orchestration.engine.deadlocks import break_circles
from orchestration.engine.new_links import Link, Target
from orchestration.engine.records import Records
from orchestration.engine.store import Step, batches, utc
from orchestration.engine.timelines import StoredTimeline
from orchestration.engine.window_links import WindowLinks, ask_to_relink
from orchestration.models import Backfill, Dependency, Instance
from orchestration.rules.pairing import waits_for
from orchestration.rules.schedules import is_off_day, scheduled_date_of
from orchestration.rules.states import State

_UNLINK = """DELETE FROM orchestration_dependency WHERE downstream_id IN ({ids})
    RETURNING released, downstream_id, upstream_node_id, upstream_id"""
_MARK_LINKED = """UPDATE orchestration_instance SET linked_under_id = (
        SELECT n.definition_id FROM orchestration_node n
        WHERE n.id = orchestration_instance.node_id)
    WHERE id IN ({ids})
    RETURNING backfill_id, data_date, node_id, id, scheduled_at, left_out,
        expired AND NOT insisted"""


def relink(step: Step, catalog: Catalog, ids: Collection[int]) -> set[int]:
    """Pair instances again under what is published now. Returns all that it had to pair."""
    relinked: set[int] = set()
    while ids := transitions.hold(step, ids):
        link(step, catalog, ids)
        relinked.update(ids)
        # New edges to an instance that still waits under old ones could close a circle.
        ids = {
            pk
            for batch in batches(ids)
            for pk in Instance.objects.filter(
                dependants__downstream_id__in=batch, state__in=[State.WAITING, State.FROZEN]
            )
            .exclude(linked_under=F("node__definition"))
            .values_list("pk", flat=True)
        } - relinked
    return relinked | break_circles(step, catalog)


def link(step: Step, catalog: Catalog, ids: Collection[int]) -> None:
    for batch in batches(ids):
        old = step.run_for(batch, _UNLINK)
        released = {tuple(ends) for was_released, *ends in old if was_released}
        days: dict[tuple[int | None, date], list[Target]] = defaultdict(list)
        for backfill_id, data_date, node_id, pk, at, *flags in step.run_for(batch, _MARK_LINKED):
            # One that was stopped before it was linked outlives the removal of its node.
            if node_id in catalog.by_id:
                target = Target(pk, node_id, utc(at), *flags)
                days[backfill_id, scheduled_date_of(data_date)].append(target)
        backfills = Backfill.objects.in_bulk({pk for pk, _ in days if pk})
        for (backfill_id, day), targets in days.items():
            found = list(_dependencies(catalog, backfills.get(backfill_id), day, targets))
            for each in found:
                if (each.downstream_id, each.upstream_node_id, each.upstream_id) in released:
                    each.met = each.released = True
            insert(Dependency, [*map(vars, found)])
            ask_to_relink(catalog, {target.node_id for target in targets}, backfill_id)
        if catalog.graph.has_merge_conditions:
            step.doubted.update(batch)


def _dependencies(
    catalog: Catalog, backfill: Backfill | None, day: date, targets: list[Target]
) -> Iterator[Link]:
    nodes = {target.node_id for target in targets}
    upstream_nodes = {
        catalog.by_key[edge.upstream.key].id
        for node_id in nodes
        for edge in catalog.graph.edges_into(catalog.by_id[node_id].key)
    }
    timeline = StoredTimeline(catalog, nodes | upstream_nodes, day, backfill)
    records = Records(catalog, day)
    windows = WindowLinks(catalog, backfill, day, timeline)

    for target in targets:
        node = catalog.by_id[target.node_id]
        if target.left_out and (record := records.find(node, target.scheduled_at)):
            results = Instance.objects.values("outputs", "encrypted_outputs", "branches").get(
                pk=record
            )
            Instance.objects.filter(pk=target.id).update(**results)

        missing = {}
        in_windows = defaultdict(list)
        at, history = target.scheduled_at, windows.history
        for wait in waits_for(catalog.graph, node, day, at, timeline, history):
            upstream = wait.edge.upstream
            if wait.edge.window:
                in_windows[upstream.key].append(wait)
                continue
            dependency = Link(
                downstream_id=target.id,
                upstream_node_id=catalog.by_key[upstream.key].id,
                kind=wait.edge.kind.value,
                branches=list(wait.edge.branches) or None,
            )
            if wait.scheduled_at is None:
                missing[upstream.key] = dependency
            elif not timeline.is_outside(upstream, wait.day, wait.scheduled_at):
                stored = timeline.find(upstream, wait.day, wait.scheduled_at)
                dependency.upstream_id, dependency.met = stored
                if stored.id is not None:
                    yield dependency
                elif not wait.edge.previous_cycle:
                    missing[upstream.key] = dependency
            elif wait.day == day and not wait.edge.previous_cycle:
                dependency.upstream_id = records.find(upstream, wait.scheduled_at)
                dependency.met = dependency.supplied = True
                if backfill and dependency.upstream_id is None:
                    dependency.unchosen = records.is_unchosen(wait, backfill.decisions)
                yield dependency
        yield from missing.values()
        if node.definition.windows and not is_off_day(node.schedule, day):
            for edge in catalog.graph.edges_into(node.key):
                if edge.window:
                    yield from windows.links(target, node, edge, in_windows[edge.upstream.key])
