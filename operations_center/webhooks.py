"""Making and revoking webhooks, and starting their runs."""

import secrets
from collections.abc import Mapping, Sequence
from datetime import date, datetime

from django.db import transaction
from django.db.models import QuerySet

from operations_center.models.webhooks import Webhook, WebhookRun
from orchestration.engine.backfill_forecasts import BackfillRequest
from orchestration.engine.backfills import start_backfill
from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.engine.store import engine_step
from orchestration.models import Backfill, Workflow
from orchestration.rules.schedules import data_date_of, local_date
from orchestration.spec.fields import suggest
from workspaces import audit
from workspaces.models import User, digest_of
from workspaces.refusals import Conflict, Refusal

# So that people and secret scanners can tell what it is.
TOKEN_PREFIX = "twh_"


def live() -> QuerySet[Webhook]:
    return Webhook.objects.filter(digest__isnull=False).select_related("workflow__workspace")


def obstacle(workflow: Workflow, nodes: Sequence[PublishedNode]) -> Conflict | None:
    """Why a webhook cannot start it now."""
    name = workflow.name
    if workflow.workspace.archived:
        return Conflict("archived", f"The workspace of '{name}' is archived.")
    if workflow.deleted_at:
        return Conflict("deleted", f"The workflow '{name}' has been deleted.")
    if not nodes:
        return Conflict("not_published", f"'{name}' has no published node. Publish it first.")
    if timed := next((node for node in nodes if not node.manual), None):
        message = (
            f"'{name}' is not a manual workflow: its node '{timed.name}' has a schedule. "
            "Give every node the cycle 'manual', and publish."
        )
        return Conflict("not_manual", message)
    return None


def parameters_of(nodes: Sequence[PublishedNode]) -> list[str]:
    """Those that a request may give a value to."""
    declared = ((node.definition.workflow_parameters, node.spec.parameters) for node in nodes)
    return list(dict.fromkeys(name for both in declared for each in both for name in each))


@transaction.atomic
def create(workflow: Workflow, name: str, user: User, now: datetime) -> Webhook:
    if found := obstacle(workflow, Catalog().of_workflow(workflow.pk)):
        raise Refusal(found.code, found.message, "workflow")
    if live().filter(workspace=workflow.workspace, name=name).exists():
        raise Refusal("taken", f"There is already a webhook '{name}'.", "name")
    token = TOKEN_PREFIX + secrets.token_urlsafe(32)
    webhook = Webhook.objects.create(
        workspace=workflow.workspace,
        workflow=workflow,
        name=name,
        digest=digest_of(token),
        created_by=user,
        created_at=now,
    )
    webhook.token = token
    audit.record("webhook.created", name, workflow.workspace, after={"workflow": workflow.name})
    return webhook


def revoke(webhook: Webhook, now: datetime) -> None:
    # Under the lock that `start` takes, so that no run starts once this has returned.
    with engine_step(now):
        live().filter(pk=webhook.pk).update(digest=None)
        before = {"workflow": webhook.workflow.name}
        audit.record("webhook.revoked", webhook.name, webhook.workspace, before=before)


def start(
    webhook: Webhook,
    parameters: Mapping[str, str],
    data_date: date | None,
    key: str | None,
    now: datetime,
) -> tuple[Backfill, bool]:
    """The run, and whether this call made it. The engine's lock orders requests with one key."""
    # With the digest in it, no other webhook's key or backfill's own id can be the same.
    request_id = digest_of(f"{webhook.digest}:{key}") if key else None
    with engine_step(now):
        current = live().filter(pk=webhook.pk).first()
        if current is None:
            raise Conflict("revoked", "This webhook has just been revoked.")
        same_key = webhook.runs.filter(
            backfill__workspace=webhook.workspace_id, backfill__request_id=request_id
        )
        if request_id and (earlier := same_key.first()):
            _require_same(earlier, parameters, data_date)
            return earlier.backfill, False

        workflow = current.workflow
        nodes = Catalog().of_workflow(workflow.pk)
        if found := obstacle(workflow, nodes):
            raise found
        _require_known(parameters, workflow, nodes)
        day = data_date or data_date_of(local_date(now, nodes[0].timezone))
        # Each run is a first run, so these are not left out as they are from a backfill.
        named = [node.id for node in nodes if node.spec.rerun == "never"]
        request = BackfillRequest([workflow], day, day, named, parameters, request_id=request_id)
        backfill = start_backfill(request, None, now)
        backfill.actions.update(details={"webhook": webhook.name})
        webhook.runs.create(backfill=backfill, data_date=data_date)
        live().filter(pk=webhook.pk).update(last_run_at=now)
    return backfill, True


def _require_same(run: WebhookRun, parameters: Mapping[str, str], data_date: date | None) -> None:
    earlier = run.backfill.parameters
    names = sorted({name for name, _ in earlier.items() ^ parameters.items()})
    if names or run.data_date != data_date:
        what = f"value for '{names[0]}'" if names else "data date"
        message = (
            f"This idempotency key started run {run.pk} with another {what}. "
            "Nothing was started. Use a new key for a new run."
        )
        raise Conflict("key_reused", message)


def _require_known(
    parameters: Mapping[str, str], workflow: Workflow, nodes: Sequence[PublishedNode]
) -> None:
    known = parameters_of(nodes)
    if unknown := parameters.keys() - set(known):
        name = min(unknown)
        hint = suggest(name, known) or f" It has {', '.join(known) or 'none'}."
        message = f"'{workflow.name}' has no parameter '{name}'.{hint}"
        raise Refusal("unknown_parameter", message, "parameters")
