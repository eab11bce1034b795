"""Test runs: a backfill of the draft for one data date, of which production sees nothing.

Each has nodes of its own. Those that it does not run are stand-ins with a copy of what production
recorded, so no row of a test run points at one of production's, or the other way round.
"""

from collections.abc import Iterator
from datetime import datetime

from django.db.models import QuerySet

from orchestration.engine.actions import stop_all
from orchestration.engine.catalog import Catalog, PublishedNode, to_stored
from orchestration.engine.linking import link
from orchestration.engine.planning import new_instances
from orchestration.engine.settling import advance
from orchestration.engine.store import engine_step
from orchestration.engine.test_plans import Plan
from orchestration.models import Backfill, Instance, Node, NodeDefinition, Workflow
from orchestration.models.instances import UNDER_WAY
from orchestration.rules.states import ENDED, Reason, RunKind, State
from orchestration.spec.problems import InvalidDocument
from workspaces import audit
from workspaces.models import User
from workspaces.refusals import Refusal

# Someone is watching, so it gets a slot after scheduled work but before any backfill.
_RANK = 1
KEPT = 20
ACTIVE = UNDER_WAY


def runs_of(workflow: Workflow, peeks: bool = False) -> QuerySet[Backfill]:
    return Backfill.objects.filter(is_test=True, is_peek=peeks, workflows=workflow).order_by("-id")


def start(plan: Plan, user: User | None, now: datetime, peek: bool = False) -> Backfill:
    _require_runnable(plan)
    request = plan.request
    with engine_step(now) as step:
        run = Backfill.objects.create(
            workspace=plan.workflow.workspace,
            is_test=True,
            is_peek=peek,
            send_reports=request.send_reports,
            running_nodes=[node.key for node in plan.running],
            left_out_nodes=[node.key for node in plan.stand_ins],
            data_date_from=request.data_date,
            data_date_to=request.data_date,
            parameters=dict(request.parameters),
            created_by=user,
            created_at=now,
        )
        run.workflows.add(plan.workflow)
        _store_nodes(plan, run)
        catalog = Catalog(run.pk)
        instances = [each for n in catalog.by_id.values() for each in _instances(plan, run, n)]
        made = Instance.objects.bulk_create(instances, batch_size=1000)
        waiting = [instance.pk for instance in made if instance.state == State.WAITING]
        link(step, catalog, waiting)
        advance(step, waiting)
        _forget_old(plan.workflow, peek)
        started = {
            "data_date": request.data_date,
            "nodes": [node.name for node in plan.running],
            "parameters": dict(request.parameters),
            "production_values": [f"{each.kind} {each.name}" for each in plan.production_values],
            **({"send_reports": True} if request.send_reports else {}),
        }
        audit.record(
            "file.previewed" if peek else "test_run.started",
            plan.workflow.name,
            run.workspace,
            after=started,
        )
    return run


def _require_runnable(plan: Plan) -> None:
    if plan.errors:
        raise InvalidDocument(plan.errors)
    if not plan.running:
        message = "No node would run. One with 'rerun: never' runs only when chosen by name."
        raise Refusal("nothing_to_run", message, "nodes")
    if plan.workflow.workspace.review_required and plan.production_values:
        named = ", ".join(f"the {each.kind} '{each.name}'" for each in plan.production_values)
        message = (
            "This workspace requires review, so a test run may not use production's values. "
            f"An admin can give a development value to {named}."
        )
        raise Refusal("production_value", message)
    for decision in plan.decisions:
        if decision.recorded is None and decision.node not in plan.request.decisions:
            message = (
                f"'{decision.node}' made no decision for this data date. Say which branches hold."
            )
            raise Refusal("no_decision", message, "decisions")


def _store_nodes(plan: Plan, run: Backfill) -> None:
    nodes = {node: to_stored(node.definition) for node in (*plan.running, *plan.stand_ins)}
    NodeDefinition.objects.bulk_create(nodes.values(), batch_size=500, ignore_conflicts=True)
    published = plan.published.by_key
    rows = [
        Node(
            workflow_id=published[node.key].workflow_id
            if node.key in published
            else plan.workflow.pk,
            test_run=run.pk,
            retired=True,
            key=node.key,
            name=node.name,
            type=node.spec.type or "virtual",
            owner=node.spec.owner,
            definition=definition,
        )
        for node, definition in nodes.items()
    ]
    Node.objects.bulk_create(rows, batch_size=1000)


def _instances(plan: Plan, run: Backfill, node: PublishedNode) -> Iterator[Instance]:
    for instance in new_instances(node, plan.day, plan.times):
        instance.workspace_id, instance.backfill = run.workspace_id, run
        instance.kind, instance.rank = RunKind.TEST.value, _RANK
        if node.key in plan.records:
            _stand_in(plan, node, instance)
        yield instance


def _stand_in(plan: Plan, node: PublishedNode, instance: Instance) -> None:
    instance.left_out, instance.off_day = True, False
    state: str = State.DRY_RUN.value
    reason: str | None = Reason.LEFT_OUT.value
    if record := plan.records[node.key].get(instance.scheduled_at):
        instance.outputs, instance.branches = record.outputs, record.branches
        state, reason = record.state, record.reason
    if (chosen := plan.request.decisions.get(plan.name(node))) is not None:
        instance.branches = chosen
        state, reason = State.DRY_RUN.value, Reason.LEFT_OUT.value
    if node.key not in plan.between:
        instance.state, instance.reason, instance.wait = state, reason, None
        instance.linked_under_id = node.digest


def stop(run: Backfill, now: datetime) -> None:
    with engine_step(now) as step:
        stop_all(step, list(run.instances.exclude(state__in=ENDED).values_list("pk", flat=True)))
        audit.record("test_run.stopped", run.workflows.get().name, run.workspace)


def _forget_old(workflow: Workflow, peeks: bool) -> None:
    for run in runs_of(workflow, peeks)[KEPT:]:
        if not run.instances.filter(ACTIVE).exists():
            run.instances.only("pk").delete()
            Node.objects.filter(test_run=run.pk).delete()
            run.delete()
