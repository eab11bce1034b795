"""Reading from the store what stands between now and some instances' ends."""

import json
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from graphlib import TopologicalSorter
from typing import Any, NamedTuple

from django.db.models import Count, F, Q

from operations_center.deadlines.prediction import Task
from operations_center.walks import walk
from orchestration.engine import catalog
from orchestration.engine.durations import Histories, History
from orchestration.engine.store import batches
from orchestration.models import Attempt, Instance, Round, Wait
from orchestration.rules.deadline_outlook import INSTANT_TYPES
from orchestration.rules.gates import Need, heeds_failures
from orchestration.rules.graph import EdgeKind
from orchestration.rules.readiness import Standing, Upstream, dry_run_reason, mode_in_force
from orchestration.rules.states import DONE, ENDED, State
from orchestration.spec.node import LOOPS, NodeSpec
from workspaces.models import ResourceGroup

# Of the other work that is in line for a group's slots.
_MAX_RIVALS = 500

# What has ended matters only if it held up what is below it, which keeps earlier days out.
_ONWARD = """(NOT d.met OR (
    SELECT u.finished_at > scheduled_at OR (d.kind = 'same_cycle' AND (off_day OR clock_released))
    FROM orchestration_instance WHERE id = d.downstream_id))"""
_LINK_COLUMNS = (
    "d.downstream_id, d.upstream_id, d.upstream_node_id, d.kind, d.branches, d.met, d.need"
)
_COLUMNS = (
    *("id", "node_id", "revision", "state", "reason", "wait", "branches", "watch"),
    *("scheduled_at", "retry_at", "queued_at", "started_at", "finished_at", "attempt_count"),
    *("expired", "off_day", "insisted", "clock_released", "held", "linked_under_id"),
    *("rank", "priority", "priority_override", "inherited", "digest", "mode_override"),
)


class _Link(NamedTuple):
    downstream: int
    upstream: int | None
    node: int
    kind: str
    branches: str | None
    met: bool
    need: str | None


def _rows(ids: Collection[int]) -> dict[int, Any]:
    found = Instance.with_rounds.annotate(
        digest=F("node__definition"),
        mode_override=F("node__mode_override"),
        inherited=F("node__inherited_priority"),
    )
    return {
        row.id: row
        for batch in batches(ids)
        for row in found.filter(pk__in=batch).values_list(*_COLUMNS, named=True)
    }


def _place_in_line(row: Any, spec: NodeSpec) -> tuple[float, ...]:
    """As `engine.admission` has it, after those that have their slot already."""
    priority = spec.priority if row.inherited is None else row.inherited
    if row.state == State.QUEUED or row.priority_override is not None:
        priority = row.priority
    return row.wait != Wait.WORKER, row.rank, -priority, row.scheduled_at.timestamp()


def _seconds(moment: datetime | None) -> float | None:
    return moment.timestamp() if moment else None


def _is_missing(link: _Link) -> bool:
    return link.upstream is None and not link.met and link.need != Need.UNPLANNED


def _alternatives(spec: NodeSpec, links: list[_Link]) -> list[list[int]]:
    groups: dict[int | None, list[int]] = defaultdict(list)
    for link in links:
        if link.met or link.upstream is None:
            continue
        if spec.continue_when == "any_succeeded" and link.kind == EdgeKind.SAME_CYCLE:
            groups[None].append(link.upstream)
        elif link.need == Need.ANY:
            groups[link.node].append(link.upstream)
    return list(groups.values())


class Work:
    """These instances, all above them in any workspace, and their rivals for slots."""

    def __init__(self, ids: Collection[int], histories: Histories, now: datetime) -> None:
        self._links: dict[int, list[_Link]] = defaultdict(list)
        for batch in batches(ids):
            found = defaultdict(list)
            for link in walk(batch, "up", _ONWARD, _LINK_COLUMNS, "NOT d.released"):
                found[link[0]].append(_Link(*link))
            self._links.update(found)
        above = {link.upstream for links in self._links.values() for link in links}
        self._rows = _rows({*ids, *filter(None, above)})
        self.revisions: dict[int, int] = {pk: row.revision for pk, row in self._rows.items()}
        self.slots: dict[str, int] = dict(ResourceGroup.objects.values_list("name", "slots"))
        self._rows |= _rows(self._rivals() - self._rows.keys())
        self._definitions = catalog.definitions(row.digest for row in self._rows.values())

        past = histories.of({row.node_id for row in self._rows.values()}, now)
        self.tasks = {pk: self._task(row, past[row.node_id]) for pk, row in self._rows.items()}
        # Planning has not yet said what these, or some above them, wait for.
        self.unplanned: set[int] = set()
        self._follow_down()
        self._note_rounds()

    def _spec(self, pk: int) -> NodeSpec:
        return self._definitions[self._rows[pk].digest].spec

    def _rivals(self) -> set[int]:
        if all(row.state in DONE for row in self._rows.values()):
            return set()
        live = Attempt.objects.filter(finished_at__isnull=True)
        line = Instance.with_rounds.filter(wait=Wait.SLOT.value, rank=0)
        line = line.order_by("-priority", "scheduled_at", "id")[:_MAX_RIVALS]
        return {*live.values_list("instance", flat=True), *line.values_list("pk", flat=True)}

    def _bears_on(self, link: _Link) -> bool:
        """Not one that a window or a merge's condition has ceased to wait for."""
        row = self._rows.get(link.upstream or 0)
        return row is not None and (row.state in DONE or not link.met)

    def _task(self, row: Any, history: History) -> Task:
        spec, links = self._spec(row.id), self._links[row.id]
        is_sensor, began = spec.type == "sensor", row.state in (State.RUNNING, State.SUCCEEDED)
        durations = history.arrivals if is_sensor else history.durations
        # A sensor holds a slot only for a look, and a loop leaves its own to its rounds.
        has_slot = not is_sensor and not (spec.type in LOOPS and began)
        return Task(
            id=row.id,
            node=row.node_id,
            state=row.state,
            not_before=0 if row.off_day or row.clock_released else row.scheduled_at.timestamp(),
            durations=durations or ([0] if spec.type in INSTANT_TYPES else []),
            upstreams=list({link.upstream or 0 for link in links if self._bears_on(link)}),
            alternatives=_alternatives(spec, links),
            outlasts_failures=heeds_failures(spec),
            missing=[link.node for link in links if _is_missing(link)],
            arrival_from=row.scheduled_at.timestamp() if is_sensor else None,
            is_looking=row.watch is not None and row.state not in ENDED,
            resumes_at=_seconds(row.retry_at) or 0,
            failed_attempts=max(row.attempt_count - (began and row.reason is None), 0),
            queued_at=_seconds(row.queued_at),
            started_at=_seconds(row.started_at),
            finished_at=_seconds(row.finished_at),
            group=spec.resource_group if has_slot else None,
            place_in_line=_place_in_line(row, spec),
        )

    def _follow_down(self) -> None:
        """Finds the dry runs that are certain. An undecided branch counts as chosen."""
        reasons: dict[int, str | None] = {}
        above = {pk: task.upstreams for pk, task in self.tasks.items()}
        for pk in TopologicalSorter(above).static_order():
            row, task = self._rows[pk], self.tasks[pk]
            reasons[pk] = row.reason
            task.dry = row.state == State.DRY_RUN
            if row.state not in (State.WAITING, State.FROZEN):
                continue
            if row.linked_under_id is None or not self.unplanned.isdisjoint(task.upstreams):
                self.unplanned.add(pk)
            spec = self._spec(pk)
            standing = Standing(
                row.scheduled_at,
                by_the_clock=True,
                expired=row.expired,
                off_day=row.off_day,
                insisted=row.insisted,
                mode=mode_in_force(spec.mode, row.mode_override, held=False),
            )
            upstreams = [self._upstream(link, reasons) for link in self._links[pk]]
            reasons[pk] = dry_run_reason(spec, standing, upstreams)
            task.dry = reasons[pk] is not None

    def _upstream(self, link: _Link, reasons: dict[int, str | None]) -> Upstream:
        row = self._rows.get(link.upstream or 0)
        if row is None:
            return Upstream(link.node, link.kind, None)
        hangs_on = json.loads(link.branches or "[]")
        is_decided = row.state in DONE or self.tasks[row.id].dry
        chosen = row.branches or [] if is_decided else hangs_on
        reason = reasons.get(row.id, row.reason)
        return Upstream(link.node, link.kind, row.state, reason, hangs_on, chosen, link.need)

    def _note_rounds(self) -> None:
        running = [pk for pk, row in self._rows.items() if row.state == State.RUNNING]
        for batch in batches(pk for pk in running if self._spec(pk).type == "for_each"):
            rounds = Round.objects.filter(loop__in=batch).values_list("loop")
            ended = Count("id", filter=Q(state__in=ENDED))
            for pk, count, done in rounds.annotate(Count("id"), ended=ended):
                # Rounds that run side by side end together, and a retry keeps earlier ones.
                if done >= (self._spec(pk).parallel or 1) and not self.tasks[pk].failed_attempts:
                    self.tasks[pk].share_done = done / count
