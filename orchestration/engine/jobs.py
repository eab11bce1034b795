"""Gathering what a claimed attempt runs with."""

from orchestration.engine import catalog
from orchestration.engine.attempts import Claim
from orchestration.models import Dependency
from orchestration.rules.graph import Definition, EdgeKind
from orchestration.rules.states import Reason, State
from orchestration.runners.interface import Job, Output
from workspaces.encryption import WrongKey
from workspaces.models import Connection


class CannotStart(Exception):
    pass


def job_for(claim: Claim) -> Job:
    definition = catalog.definition(claim.digest)
    inputs, missing = _inputs(claim.instance_id, definition)
    sql = definition.spec.code_language == "sql"
    return Job(
        node=definition.spec,
        scheduled_at=claim.scheduled_at,
        run_kind=claim.run_kind,
        given=claim.given,
        inputs=inputs,
        missing_inputs=missing,
        workflow_parameters=definition.workflow_parameters,
        workspace_parameters=claim.workspace_parameters,
        confinement=claim.confinement,
        connection_url=_url(claim.workspace_id, definition.spec.connection) if sql else None,
    )


def _inputs(instance_id: int, definition: Definition) -> tuple[dict[str, Output], dict[str, str]]:
    latest = {
        key: Dependency.objects.filter(
            downstream_id=instance_id,
            upstream_node__key=key,
            kind=EdgeKind.SAME_CYCLE,
            upstream__isnull=False,
        )
        .order_by("-upstream__scheduled_at")
        .values_list("upstream__state", "upstream__reason", "upstream__outputs")
        .first()
        for key in {key for key, _ in definition.inputs.values()}
    }
    values, missing = {}, {}
    for name, reference in definition.spec.inputs.items():
        key, output = definition.inputs.get(name, ("", ""))
        state, reason, outputs = latest.get(key) or (None, None, {})
        if output in outputs:
            values[name] = outputs[output]
        elif state == State.DRY_RUN and reason != Reason.LEFT_OUT:
            missing[name] = f"the upstream of {reference} was a dry run ({reason})"
        elif state == State.SUCCEEDED:
            missing[name] = f"the upstream of {reference} ran before it had that output"
        else:
            missing[name] = f"no run of the upstream of {reference} is on record for this cycle"
    return values, missing


def _url(workspace_id: int, name: str | None) -> str:
    try:
        return Connection.objects.get(workspace_id=workspace_id, name=name).url
    except Connection.DoesNotExist:
        raise CannotStart(f"There is no connection '{name}'.") from None
    except WrongKey:
        raise CannotStart(
            f"The connection '{name}' was saved under another secret key. Give this worker the "
            "server's key, or enter the connection's URL again."
        ) from None
