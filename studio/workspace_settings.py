"""Changing a workspace's settings, each of which bears on what is published there."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from django.db.models import Q
from rest_framework.exceptions import PermissionDenied

from orchestration.engine import backfill_controls, publishing
from orchestration.engine.actions import stop_all
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import Step, engine_step
from orchestration.models import Instance
from orchestration.rules.states import ENDED
from orchestration.rules.value_checks import value_problems
from orchestration.spec.problems import InvalidDocument, errors
from orchestration.spec.validation import validate
from studio.history import document_of
from studio.renames import follow_workspace_rename
from studio.sharing import depending_workspaces
from workspaces import audit
from workspaces.models import User, Workspace
from workspaces.refusals import Conflict, Refusal

_PLAIN = {"name", "archived", "review_required", "keep_instances_days", "keep_logs_days"}
_AUDITED = (
    *sorted(_PLAIN),
    "timezone",
    "scheduling_enabled",
    "parameters",
    "development_parameters",
)


def change_settings(
    workspace: Workspace, changes: Mapping[str, Any], user: User, now: datetime
) -> None:
    with engine_step(now) as step:
        workspace.refresh_from_db()
        changed = {key: new for key, new in changes.items() if getattr(workspace, key) != new}
        before = {key: getattr(workspace, key) for key in _AUDITED}
        if "archived" in changed and not user.is_superuser:
            raise PermissionDenied("Only a site admin may archive a workspace, or bring it back.")
        if workspace.archived and changed.keys() - {"archived"}:
            raise Conflict(
                "archived", "This workspace is archived. A site admin can bring it back."
            )
        for key in changed.keys() & _PLAIN:
            setattr(workspace, key, changed[key])
        if "name" in changed:
            follow_workspace_rename(before["name"], workspace.name, now)
        if changed.keys() & {"parameters", "development_parameters"}:
            _set_parameters(workspace, changes)
        workspace.save()
        if "timezone" in changed:
            _set_timezone(step, workspace, changed["timezone"], user)
        if "scheduling_enabled" in changed:
            publishing.switch_scheduling(step, workspace, changed["scheduling_enabled"])
        if changed.get("archived"):
            _wind_down(step, workspace, user)
        after = {key: getattr(workspace, key) for key in _AUDITED}
        audit.record("workspace.changed", workspace.name, workspace, before=before, after=after)
        step.replanned.add(workspace.pk)


def _set_parameters(workspace: Workspace, changes: Mapping[str, Any]) -> None:
    parameters = changes.get("parameters", workspace.parameters)
    if workspace.parameters.keys() - parameters.keys():
        secrets = list(workspace.secrets.values_list("name", flat=True))
        for node in Catalog().by_key.values():
            if node.workspace_id != workspace.pk:
                continue
            found = value_problems(
                node.spec, node.definition.workflow_parameters, parameters, secrets
            )
            if broken := errors(found):
                message = f"This would break the published node '{node.label}'. {broken[0].message}"
                raise Refusal("parameter_in_use", message, "parameters")
    if strays := changes.get("development_parameters", {}).keys() - parameters.keys():
        message = f"There is no parameter '{min(strays)}' to give a development value to."
        raise Refusal("unknown_parameter", message, "development_parameters")
    development = changes.get("development_parameters", workspace.development_parameters)
    workspace.parameters = parameters
    workspace.development_parameters = {k: v for k, v in development.items() if k in parameters}


def _wind_down(step: Step, workspace: Workspace, user: User) -> None:
    """Nothing runs in an archived workspace, and all that it has stays to be read."""
    catalog = Catalog()
    own = [key for key, node in catalog.by_key.items() if node.workspace_id == workspace.pk]
    if others := {home for _, home in depending_workspaces(catalog, own)}:
        message = f"These workspaces depend on its nodes: {', '.join(sorted(others))}."
        raise Conflict("has_dependants", message, "archived")
    publishing.switch_scheduling(step, workspace, False)
    unended = Instance.objects.filter(workspace=workspace).exclude(state__in=ENDED)
    open_ = Q(next_data_date__isnull=False) | Q(pk__in=unended.values("backfill"))
    for backfill in workspace.backfills.filter(open_, is_test=False, cancelled=False):
        backfill_controls.cancel(backfill.pk, user, step.now)
    stop_all(step, list(unended.values_list("pk", flat=True)))


def _set_timezone(step: Step, workspace: Workspace, timezone: str, user: User) -> None:
    """Workflows that follow the workspace move together, so the edges between them stay valid."""
    workspace.timezone = timezone
    workspace.save(update_fields=["timezone"])
    documents = {
        workflow: validate(document_of(workflow, workflow.version))
        for workflow in workspace.workflows.filter(deleted_at=None).select_related("version")
        if workflow.version and "timezone" not in workflow.version.document
    }
    if not documents:
        return
    options = publishing.Options(user, f"The workspace's time zone became {timezone}.")
    try:
        publishing.publish(step, documents, options)
    except InvalidDocument as error:
        raise Refusal("cannot_republish", errors(error.problems)[0].message, "timezone") from None
