"""Backfills: instances of their own, for a range of data dates, that never wait for the clock."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime

from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.engine.linking import link
from orchestration.engine.planning import INSTANCES_A_STEP, new_instances
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, engine_step
from orchestration.engine.timelines import recorded_runs
from orchestration.models import Backfill, Instance, Workflow
from orchestration.rules import schedules
from orchestration.rules.graph import GraphNode
from orchestration.rules.pairing import whatever_the_validity
from orchestration.rules.selection import Selection, check_range, check_size, select
from orchestration.rules.states import RunKind
from workspaces.models import User
from workspaces.refusals import Refusal

# Scheduled instances have rank 0, and get a free slot first. Test runs come next.
_RANK = 2
# Each date costs a few queries of its own, however few instances it has.
_DATES_A_STEP = 31


@dataclass(frozen=True)
class BackfillRequest:
    # Of one workspace.
    workflows: Collection[Workflow]
    data_date_from: date
    data_date_to: date
    # Ids of nodes of those workflows that are chosen by name.
    nodes: Collection[int] = ()
    parameters: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class NodeForecast:
    node: PublishedNode
    instance_count: int
    off_day_count: int
    # Set when every date is an off day: the next data date on which the node really runs.
    next_real_data_date: date | None


@dataclass(frozen=True)
class Forecast:
    selection: Selection
    days: list[date]
    nodes: list[NodeForecast]
    held_back: dict[PublishedNode, str]

    @property
    def instance_count(self) -> int:
        return sum(node.instance_count for node in self.nodes)


def forecast(request: BackfillRequest, catalog: Catalog) -> Forecast:
    """What a backfill would make. Raises `Refusal` if it cannot be made."""
    first, last = request.data_date_from, request.data_date_to
    selection = _select(request, catalog)
    nodes = [node for key, node in catalog.by_key.items() if key in selection.running]
    try:
        check_range(first, last)
        days = [schedules.scheduled_date_of(each) for each in schedules.dates(first, last)]
        check_size(sum(len(whatever_the_validity(node, days[0])) for node in nodes) * len(days))
    except ValueError as error:
        raise Refusal("bad_range", str(error), "data_date_to") from None
    for node in nodes:
        _require_decisions(request, catalog, selection, node)

    by_times: dict[tuple[str | None, str], tuple[int, int, date | None]] = {}
    forecasts = []
    for node in nodes:
        times = (schedules.cron(node.schedule), node.timezone)
        if times not in by_times:
            by_times[times] = count_instances(node, days)
        forecasts.append(NodeForecast(node, *by_times[times]))
    held_back = {catalog.by_key[key]: str(cause) for key, cause in selection.held_back.items()}
    return Forecast(selection, days, forecasts, held_back)


def _select(request: BackfillRequest, catalog: Catalog) -> Selection:
    members = []
    for workflow in request.workflows:
        if workflow.version_id is None:
            message = f"'{workflow.name}' has not been published. Publish it first."
            raise Refusal("not_published", message, "workflows")
        members.append({node.id: node.key for node in catalog.of_workflow(workflow.pk)})
    keys = {pk: key for nodes in members for pk, key in nodes.items()}
    if strangers := set(request.nodes) - keys.keys():
        message = f"Node {min(strangers)} is not a published node of the chosen workflows."
        raise Refusal("unknown_node", message, "nodes")
    named = [keys[pk] for pk in request.nodes]
    return select(catalog.graph, [list(nodes.values()) for nodes in members], named)


def count_instances(node: GraphNode, days: list[date]) -> tuple[int, int, date | None]:
    """The last three fields of a `NodeForecast`."""
    off_days = sum(schedules.is_off_day(node.schedule, day) for day in days)
    real = schedules.first_named_day(node.schedule, days[0]) if off_days == len(days) else None
    count = sum(len(whatever_the_validity(node, day)) for day in days)
    return count, off_days, real and schedules.data_date_of(real)


def _require_decisions(
    request: BackfillRequest, catalog: Catalog, selection: Selection, node: PublishedNode
) -> None:
    """A node on a branch of a node that the backfill does not run needs the recorded decision."""
    for key, branches in node.definition.after.items():
        if not branches or key in selection.running or node.spec.type == "merge":
            continue
        upstream, wanted = catalog.by_key[key], (request.data_date_from, request.data_date_to)
        runs = recorded_runs(upstream.id).filter(data_date__range=wanted)
        if missing := set(schedules.dates(*wanted)) - set(runs.values_list("data_date", flat=True)):
            name = upstream.label if upstream.workspace == node.workspace else "another workspace"
            message = (
                f"'{node.label}' hangs on a branch of '{name}', which has made no decision for "
                f"the data date {min(missing)}. Backfill that as well, or first."
            )
            raise Refusal("no_decision", message, "workflows")


def start_backfill(request: BackfillRequest, user: User | None, now: datetime) -> Backfill:
    """Makes the first dates' instances. The scheduler makes the rest, a step at a time."""
    with engine_step(now) as step:
        catalog = Catalog()
        selection = forecast(request, catalog).selection
        if not selection.running:
            message = "No node would run. One with 'rerun: never' runs only when chosen by name."
            raise Refusal("nothing_to_run", message, "workflows")
        backfill = Backfill.objects.create(
            workspace_id=next(iter(request.workflows)).workspace_id,
            running_nodes=sorted(selection.running),
            left_out_nodes=sorted(selection.between),
            data_date_from=request.data_date_from,
            data_date_to=request.data_date_to,
            next_data_date=request.data_date_from,
            parameters=dict(request.parameters),
            created_by=user,
            created_at=now,
        )
        backfill.workflows.set(request.workflows)
        _plan_some(step, catalog, backfill)
    return backfill


def plan_backfills(now: datetime) -> bool:
    """Take one step of planning. Returns whether there was one to take."""
    unplanned = Backfill.objects.filter(next_data_date__isnull=False).order_by("id")
    if not unplanned.exists():
        return False
    with engine_step(now) as step:
        if backfill := unplanned.first():
            _plan_some(step, Catalog(), backfill)
    return True


def _plan_some(step: Step, catalog: Catalog, backfill: Backfill) -> None:
    assert backfill.next_data_date is not None
    running, left_out = set(backfill.running_nodes), set(backfill.left_out_nodes)
    nodes = [node for key, node in catalog.by_key.items() if key in running or key in left_out]
    remaining = list(schedules.dates(backfill.next_data_date, backfill.data_date_to))
    instances: list[Instance] = []
    for _ in range(_DATES_A_STEP):
        if not remaining or len(instances) >= INSTANCES_A_STEP:
            break
        day = schedules.scheduled_date_of(remaining.pop(0))
        for node in nodes:
            for instance in new_instances(node, day, whatever_the_validity):
                instance.backfill, instance.rank = backfill, _RANK
                instance.kind = (RunKind.MANUAL if node.manual else RunKind.BACKFILL).value
                instance.left_out = node.key in left_out
                instances.append(instance)
    ids = [each.pk for each in Instance.objects.bulk_create(instances, batch_size=1000)]
    backfill.next_data_date = remaining[0] if remaining else None
    backfill.save(update_fields=["next_data_date"])
    step.replanned.add(backfill.workspace_id)
    link(catalog, ids)
    advance(step, ids)
