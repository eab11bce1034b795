"""What a change of a workspace's calendar does to the nodes that are published with it."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime

from orchestration.engine.catalog import Catalog, PublishedNode, to_stored
from orchestration.engine.planning import catch_up
from orchestration.engine.replanning import Replanning
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, batches
from orchestration.models import Instance, Node, NodeDefinition
from orchestration.rules import calendars, schedules
from orchestration.rules.binding import with_calendar
from orchestration.rules.states import Reason
from orchestration.spec.calendars import Calendar
from workspaces.models import Workspace, WorkspaceCalendar

_FORESEEN = schedules.DAY * 366


def content_of(row: WorkspaceCalendar) -> Calendar:
    return Calendar.model_validate(row, from_attributes=True)


def calendars_of(workspace: Workspace) -> dict[str, Calendar]:
    return {row.name: content_of(row) for row in workspace.calendars.all()}


def users(catalog: Catalog, workspace_id: int) -> dict[str, list[PublishedNode]]:
    """By the name of their calendar, which is a country's code or one of the workspace's."""
    found = defaultdict(list)
    for node in catalog.by_key.values():
        if node.workspace_id == workspace_id and (used := calendars.calendar_of(node.schedule)):
            found[used.name].append(node)
    return found


def republish(step: Step, row: WorkspaceCalendar) -> None:
    """Give its nodes new definitions. Their workflows' versions only name it, and so stay."""
    before, own = Catalog(), {row.name: content_of(row)}
    stored = {}
    for node in users(before, row.workspace_id)[row.name]:
        new = to_stored(node.definition.model_copy(update={"spec": with_calendar(node.spec, own)}))
        if new.digest != node.digest:
            stored[node] = new
    if not stored:
        return
    catch_up(step, before)
    NodeDefinition.objects.bulk_create(stored.values(), batch_size=500, ignore_conflicts=True)
    rows = [Node(pk=node.id, definition=new) for node, new in stored.items()]
    Node.objects.bulk_update(rows, ["definition"], batch_size=500)
    advance(step, Replanning(step, before, Catalog(), {node.key for node in stored}).unsettled)


@dataclass(frozen=True)
class Effect:
    """On nodes whose scheduled dates change alike, from today for a year."""

    nodes: list[str]
    gained: tuple[date, ...]
    lost: tuple[date, ...]


@dataclass(frozen=True)
class Foreseen:
    effects: list[Effect]
    # Today's instances that were dry runs for an off day, and whose time has passed.
    overdue_count: int


def foresee(workspace: Workspace, changed: Calendar, now: datetime) -> Foreseen:
    alike = defaultdict(list)
    for node in users(Catalog(), workspace.pk)[changed.name]:
        alike[node.timezone, node.schedule.model_dump_json(exclude={"calendar"})].append(node)
    labels: dict[tuple[tuple[date, ...], tuple[date, ...]], list[str]] = defaultdict(list)
    overdue = 0
    for nodes in alike.values():
        old, zone = nodes[0].schedule, nodes[0].timezone
        today = schedules.local_date(now, zone)
        last = min(today + _FORESEEN, old.valid_to or date.max)
        days = list(schedules.dates(max(today, old.valid_from or today), last))
        was, will = (
            {day for day in days if not schedules.is_off_day(each, day)}
            for each in (old, calendars.bind(old, {changed.name: changed}))
        )
        if was != will:
            dates = tuple(sorted(will - was)), tuple(sorted(was - will))
            labels[dates] += [node.label for node in nodes]
        if today in will - was:
            passed = Instance.objects.filter(
                backfill=None,
                reason=Reason.OFF_DAY,
                expired=False,
                data_date=schedules.data_date_of(today),
                scheduled_at__lte=now,
            )
            overdue += sum(
                passed.filter(node_id__in=ids).count() for ids in batches(n.id for n in nodes)
            )
    return Foreseen([Effect(sorted(names), *dates) for dates, names in labels.items()], overdue)
