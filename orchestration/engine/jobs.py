"""Gathering what a claimed attempt runs with."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from django.db.models import Case, Q, When

from orchestration.engine import catalog
from orchestration.engine.attempts import Claim
from orchestration.engine.credentials import Credentials, Unavailable
from orchestration.models import Dependency, Instance, Round
from orchestration.rules import loops
from orchestration.rules.graph import Definition, EdgeKind
from orchestration.rules.states import Reason, RunKind, State
from orchestration.rules.uses import connections_used, uses_repository
from orchestration.rules.values import secrets_named
from orchestration.runners.interface import Job, Output, Repository
from orchestration.spec.references import Reference
from workspaces.encryption import WrongKey, decrypt


class CannotStart(Exception):
    pass


def job_for(claim: Claim, on_progress: Callable[[str], None] | None = None) -> Job:
    definition = catalog.definition(claim.digest)
    node = definition.spec
    credentials = Credentials(claim.workspace_id, claim.stage)
    try:
        inputs, missing = _inputs(claim, definition)
        if claim.round_id:
            claim, of_round, lacking = _as_its_loop(claim, claim.round_id)
            inputs = {n: v for n, v in of_round.items() if n not in node.parameters} | inputs
            missing = lacking | missing
        # One that does not exist may stand in a comment. Where it is read, that fails by itself.
        secret_names, used = _needs(claim.digest)
        named = (name for name in secret_names if credentials.has("secret", name))
        secrets = {name: credentials.value("secret", name) for name in named}
        urls = {name: credentials.value("connection", name) for name in used}
        repository = None
        if (checkout := definition.checkout) and not node.body and uses_repository(node):
            repository = Repository(credentials.repository(checkout.connection), checkout.commit)
    except Unavailable as error:
        raise CannotStart(str(error)) from None
    except WrongKey:
        raise CannotStart("An input was saved under another secret key. Rerun its node.") from None
    return Job(
        node=node,
        scheduled_at=claim.scheduled_at,
        run_kind=claim.run_kind,
        given=claim.given,
        inputs=inputs,
        missing_inputs=missing,
        workflow_parameters=definition.workflow_parameters,
        workspace_parameters=claim.workspace_parameters,
        connection_url=urls.get(str(node.connection)),
        secrets=secrets,
        masked=credentials.masked,
        confinement=claim.confinement,
        connections=urls,
        repository=repository,
        sends_reports=node.type == "report" and _sends_reports(claim),
        on_progress=on_progress,
    )


@lru_cache(maxsize=10_000)
def _needs(digest: str) -> tuple[set[str], list[str]]:
    """The names of its secrets and of its connections."""
    node = catalog.definition(digest).spec
    return secrets_named(node), [str(use.name) for use in connections_used(node)]


def _sends_reports(claim: Claim) -> bool:
    asked = Instance.objects.filter(pk=claim.instance_id, backfill__send_reports=True)
    return claim.run_kind in (RunKind.SCHEDULED, RunKind.MANUAL) or asked.exists()


def _as_its_loop(claim: Claim, round_id: int) -> tuple[Claim, dict[str, Output], dict[str, str]]:
    """The claim as if for the loop; the loop's inputs with the round's variables; what it lacks."""
    found = Round.objects.select_related("loop__backfill").get(pk=round_id)
    digests = found.loop.attempts.order_by("number").values_list("definition", flat=True)
    backfill = found.loop.backfill
    claim = replace(claim, instance_id=found.loop_id, given=backfill.parameters if backfill else {})
    inputs, missing = _inputs(claim, catalog.definition(str(digests.last())))
    item = json.loads(decrypt(found.encrypted_item)) if found.encrypted_item else found.item
    return claim, inputs | loops.variables(found.offset, item), missing


def _latest(claim: Claim, key: str) -> tuple[str | None, str | None, dict[str, Output]]:
    """The state, reason and outputs of the last instance of that node that was waited for."""
    links = Dependency.objects.filter(
        downstream_id=claim.instance_id,
        upstream_node__key=key,
        kind=EdgeKind.SAME_CYCLE,
        upstream__isnull=False,
    )
    fields = ("state", "reason", "outputs", "encrypted_outputs", "workspace_id")
    # Of a window, that is the latest that succeeded.
    passed_over = Q(need__isnull=False) & ~Q(upstream__state=State.SUCCEEDED)
    rows = links.order_by(
        Case(When(passed_over, 1), default=0), "-upstream__scheduled_at"
    ).values_list(*(f"upstream__{f}" for f in fields))
    state, reason, outputs, encrypted, workspace_id = rows.first() or (None, None, {}, "", None)
    # A secret does not leave its workspace.
    if encrypted and workspace_id == claim.workspace_id:
        outputs = json.loads(decrypt(encrypted))
    return state, reason, outputs


def _inputs(claim: Claim, definition: Definition) -> tuple[dict[str, Output], dict[str, str]]:
    latest = {key: _latest(claim, key) for key in {key for key, _ in definition.inputs.values()}}
    values, missing = {}, {}
    # A `do_while`'s condition names its inputs by their references.
    references = {name: name for name in definition.inputs} | definition.spec.inputs
    for name, reference in references.items():
        key, output = definition.inputs.get(name, ("", ""))
        source = f"'{Reference.parse(reference).path}'"
        state, reason, outputs = latest.get(key) or (None, None, {})
        if output in outputs:
            values[name] = outputs[output]
        elif state == State.DRY_RUN and reason != Reason.LEFT_OUT:
            missing[name] = f"{source} was a dry run ({reason})"
        elif state == State.SUCCEEDED:
            missing[name] = f"{source} ran before it had the output '{output}'"
        else:
            missing[name] = f"no run of {source} is on record for this cycle"
    return values, missing
