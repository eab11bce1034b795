"""Changing a workspace's settings, each of which bears on what is published there."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from orchestration.engine import publishing
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import Step, engine_step
from orchestration.rules.value_checks import value_problems
from orchestration.spec.problems import InvalidDocument, errors
from orchestration.spec.validation import validate
from studio.history import document_of
from workspaces.models import User, Workspace
from workspaces.refusals import Refusal


def change_settings(
    workspace: Workspace, changes: Mapping[str, Any], user: User, now: datetime
) -> None:
    with engine_step(now) as step:
        workspace.refresh_from_db()
        changed = {key: new for key, new in changes.items() if getattr(workspace, key) != new}
        if "name" in changed:
            raise Refusal("renamed", "A workspace cannot be renamed.", "name")
        if "parameters" in changed:
            _set_parameters(workspace, changed["parameters"])
        if "timezone" in changed:
            _set_timezone(step, workspace, changed["timezone"], user)
        if "scheduling_enabled" in changed:
            publishing.switch_scheduling(step, workspace, changed["scheduling_enabled"])


def _set_parameters(workspace: Workspace, parameters: dict[str, str]) -> None:
    if workspace.parameters.keys() - parameters.keys():
        for node in Catalog().by_key.values():
            if node.workspace_id != workspace.pk:
                continue
            found = value_problems(node.spec, node.definition.workflow_parameters, parameters)
            if broken := errors(found):
                message = f"This would break the published node '{node.label}'. {broken[0].message}"
                raise Refusal("parameter_in_use", message, "parameters")
    workspace.parameters = parameters
    workspace.save(update_fields=["parameters"])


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
