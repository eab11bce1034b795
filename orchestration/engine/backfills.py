"""Backfills: instances of their own, for chosen data dates, that never wait for the clock."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime

from django.db.models import Q

from orchestration.engine.backfill_forecasts import BackfillRequest, Forecast, forecast
from orchestration.engine.bulk import insert
from orchestration.engine.catalog import Catalog, PublishedNode, for_planning
from orchestration.engine.linking import link
from orchestration.engine.planning import new_instances
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, engine_step
from orchestration.engine.turns import is_halted
from orchestration.models import Backfill, Instance, Wait, Workflow
from orchestration.rules import schedules
from orchestration.rules.selection import as_ranges
from orchestration.rules.states import RunKind, State
from workspaces import audit
from workspaces.models import User
from workspaces.refusals import Refusal

# Scheduled instances have rank 0, and get a free slot first. Test runs come next.
_RANK = 2
# Each date costs a few queries of its own, however few instances it has.
_DATES_A_STEP = 31
_PLANNED_AHEAD = 1000
# What goes on with nobody's help.
UNDER_WAY = Q(state__in=[State.QUEUED, State.RUNNING]) | Q(
    wait__in=[Wait.RETRY, Wait.LOOK, Wait.TURN]
)


def start_backfill(request: BackfillRequest, user: User | None, now: datetime) -> Backfill:
    """Makes the first dates' instances. The scheduler makes the rest as they come near."""
    with engine_step(now) as step:
        catalog = Catalog()
        found = forecast(request, catalog)
        if not any(each.instance_count for each in found.nodes):
            message = "No node would run. One with 'rerun: never' runs only when chosen by name."
            if found.nodes:
                message = "None of these nodes has an instance in those hours."
            raise Refusal("nothing_to_run", message, "workflows")
        owners: list[Workflow | PublishedNode] = [
            *request.workflows,
            *(catalog.by_id[pk] for pk in request.nodes),
        ]
        workspace_id = owners[0].workspace_id
        repeats = Backfill.objects.filter(workspace_id=workspace_id, request_id=request.request_id)
        if request.request_id and (made := repeats.first()):
            return made

        ranges = as_ranges(map(schedules.data_date_of, found.days))
        first, last = ranges[0][0], ranges[-1][1]
        backfill = Backfill.objects.create(
            workspace_id=workspace_id,
            request_id=request.request_id,
            created_by=user,
            created_at=now,
            running_nodes=sorted(found.selection.running),
            left_out_nodes=sorted(found.selection.between),
            whole_workflows=[each.pk for each in request.workflows],
            data_date_from=first,
            data_date_to=last,
            ranges=[[str(day) for day in each] for each in ranges] if ranges[1:] else [],
            hour_from=request.hours.first,
            hour_to=request.hours.last,
            parameters=dict(request.parameters),
            decisions=_decisions(request, found, workspace_id),
            instance_count=found.instance_count,
            newest_first=request.newest_first,
            parallel_dates=request.dates_at_a_time,
            stop_on_failure=request.stop_on_failure,
            send_reports=request.send_reports,
            next_data_date=last if request.newest_first else first,
        )
        backfill.workflows.set({each.node.workflow_id for each in found.nodes})
        backfill.actions.create(verb="backfill", user=user, at=now)
        started = {
            "workflows": [each.name for each in request.workflows],
            "nodes": [catalog.by_id[pk].label for pk in request.nodes],
            "data_dates": [f"{a} to {b}" for a, b in ranges],
            "parameters": backfill.parameters,
            **({"send_reports": True} if request.send_reports else {}),
        }
        audit.record(
            "backfill.started", f"Backfill {backfill.pk}", backfill.workspace, after=started
        )
        _plan_some(step, catalog, backfill)
    return backfill


def _decisions(
    request: BackfillRequest, found: Forecast, workspace_id: int
) -> dict[str, list[str]]:
    for node, days in found.undecided.items():
        name = f"'{node.label}'" if node.workspace_id == workspace_id else f"Node {node.id}"
        if node.id not in request.decisions:
            message = (
                f"{name} has made no decision for the data date {min(days)}, and this backfill "
                "hangs on one. Say which branches hold, or backfill that node as well."
            )
            raise Refusal("no_decision", message, "decisions")
        if unknown := set(request.decisions[node.id]) - node.spec.branches.keys():
            raise Refusal("unknown_branch", f"{name} has no branch '{min(unknown)}'.", "decisions")
    return {node.key: request.decisions[node.id] for node in found.undecided}


def plan_backfills(now: datetime) -> bool:
    """Take one step of planning. Returns whether there was one to take."""
    unplanned = Backfill.objects.filter(next_data_date__isnull=False, paused=False)
    brief = unplanned.defer("running_nodes", "left_out_nodes").order_by("id")
    wanted = next(filter(_is_running_short, brief), None)
    if wanted is None:
        return False
    with engine_step(now) as step:
        if backfill := unplanned.filter(pk=wanted.pk).first():
            _plan_some(step, for_planning(), backfill)
    return True


def _is_running_short(backfill: Backfill) -> bool:
    """Dates are planned a little ahead of the work, so a long backfill is cheap to cancel."""
    assert backfill.next_data_date is not None
    if is_halted(backfill):
        return False
    next_turn = backfill.turns[backfill.next_data_date]
    if backfill.parallel_dates and next_turn <= backfill.reached_turn + 1:
        return True
    ahead = backfill.instances.filter(state__in=[State.WAITING, State.QUEUED, State.RUNNING])
    return ahead[:_PLANNED_AHEAD].count() < _PLANNED_AHEAD or not (ahead.filter(UNDER_WAY).exists())


def instances_for(
    backfill: Backfill, nodes: Iterable[PublishedNode], data_date: date
) -> Iterator[Instance]:
    day, left_out = schedules.scheduled_date_of(data_date), set(backfill.left_out_nodes)
    for node in nodes:
        for instance in new_instances(node, day, backfill.hours.times):
            instance.backfill, instance.rank = backfill, _RANK
            instance.turn = backfill.turns[data_date]
            instance.kind = (RunKind.MANUAL if node.manual else RunKind.BACKFILL).value
            instance.left_out = node.key in left_out
            yield instance


def _plan_some(step: Step, catalog: Catalog, backfill: Backfill) -> None:
    assert backfill.next_data_date is not None
    running, left_out = set(backfill.running_nodes), set(backfill.left_out_nodes)
    nodes = [node for key, node in catalog.by_key.items() if key in running or key in left_out]
    remaining = list(backfill.turns)[backfill.turns[backfill.next_data_date] :]
    instances: list[Instance] = []
    for _ in range(_DATES_A_STEP):
        if not remaining or len(instances) >= _PLANNED_AHEAD:
            break
        instances += instances_for(backfill, nodes, remaining.pop(0))
    insert(Instance, [*map(vars, instances)])
    ids = list(backfill.instances.filter(linked_under=None).values_list("pk", flat=True))
    backfill.next_data_date = remaining[0] if remaining else None
    backfill.save(update_fields=["next_data_date"])
    step.replanned.add(backfill.workspace_id)
    link(step, catalog, ids)
    advance(step, ids)
