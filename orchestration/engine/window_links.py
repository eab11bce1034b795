"""The dependencies that an edge with a window makes."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime

from orchestration.engine.catalog import Catalog
from orchestration.engine.histories import StoredHistory
from orchestration.engine.new_links import Link, Target
from orchestration.engine.records import Records
from orchestration.engine.store import batches
from orchestration.engine.timelines import StoredTimeline
from orchestration.models import Backfill, Instance
from orchestration.rules.gates import Need
from orchestration.rules.graph import Edge, GraphNode
from orchestration.rules.pairing import Wait
from orchestration.rules.states import PENDING
from orchestration.rules.windows import horizon


class WindowLinks:
    def __init__(
        self, catalog: Catalog, backfill: Backfill | None, day: date, timeline: StoredTimeline
    ) -> None:
        self._catalog, self._backfill, self._day, self._timeline = catalog, backfill, day, timeline
        self.history = StoredHistory(catalog, backfill, timeline)

    def links(
        self, target: Target, node: GraphNode, edge: Edge, waits: list[Wait]
    ) -> Iterator[Link]:
        assert edge.window
        up = edge.upstream
        new = Link(
            downstream_id=target.id,
            upstream_node_id=self._catalog.by_key[up.key].id,
            kind=edge.kind.value,
            branches=list(edge.branches) or None,
            need=Need.of(edge.window).value,
        )
        end = horizon(up, node, self._day, target.scheduled_at)
        runs = [(wait.day, wait.scheduled_at) for wait in waits if wait.scheduled_at]
        if self.history.has_unplanned(up, end, runs):
            yield replace(new, need=Need.UNPLANNED.value)
        # One that expires has nothing to wait for, and must not hold up the days after it.
        elif waits and not runs and not target.expires and not self._backfill:
            yield new
        if outside := [run for run in runs if self._timeline.is_outside(up, *run)]:
            yield replace(new, upstream_id=self._record(up, *outside[-1]), met=True, supplied=True)
        for _, at in runs:
            if stored := self.history.find(up, at):
                yield replace(new, upstream_id=stored.id, met=stored.done)

    def _record(self, node: GraphNode, day: date, at: datetime) -> int | None:
        """Whose outputs stand for the part of a window that lies outside the backfill."""
        if not (self._backfill and self._backfill.is_test):
            return Records(self._catalog, day).find(node, at)
        copies = self._backfill.instances.filter(node=self._catalog.by_key[node.key].id)
        stand_ins = copies.filter(left_out=True).order_by("scheduled_at")
        return stand_ins.values_list("pk", flat=True).last()


def ask_to_relink(catalog: Catalog, planned: set[int], backfill_id: int | None) -> None:
    """Those that waited for these nodes' day to be made. Planning links them again."""
    windows_on = catalog.graph.windows_on
    below = {key for pk in planned for key in windows_on.get(catalog.by_id[pk].key, ())}
    for batch in batches(catalog.by_key[key].id for key in below):
        waiting = Instance.objects.filter(node__in=batch, backfill=backfill_id, state__in=PENDING)
        waiting.filter(dependencies__need=Need.UNPLANNED.value).update(linked_under=None)
