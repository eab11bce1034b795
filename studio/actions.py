"""Making and saving drafts."""

import json
import secrets
from datetime import datetime
from typing import Any

from django.db import transaction

from orchestration.spec.problems import InvalidDocument, Path, Problem
from orchestration.spec.workflow import WorkflowSpec
from studio.documents.changed_values import changed_values
from studio.documents.differences import touched
from studio.documents.references import Document
from studio.documents.salvage import salvage
from studio.events import announce
from studio.models import Draft
from studio.parsed_edges import parse_draft
from workspaces import audit
from workspaces.models import User, Workspace
from workspaces.refusals import Conflict, Refusal


@transaction.atomic
def create_workflow(
    workspace: Workspace, spec: WorkflowSpec, user: User | None, now: datetime, folder: str = ""
) -> Draft:
    require_free(workspace, spec.workflow)
    workflow = workspace.workflows.create(name=spec.workflow)
    document = _with_ids(spec, {}).document()
    announce(workflow)
    after = {"folder": folder, "nodes": list(spec.nodes)}
    audit.record("workflow.created", workflow.name, workspace, after=after)
    return Draft.objects.create(
        workflow=workflow,
        folder=folder,
        document=document,
        editors=_with_editor({}, {}, document, user),
        updated_by=user,
        updated_at=now,
    )


def require_free(workspace: Workspace, name: str) -> None:
    if workspace.workflows.filter(name=name, deleted_at=None).exists():
        raise Refusal("name_taken", f"There is already a workflow '{name}'.", "name")


def current(draft: Draft, revision: int | None = None) -> Draft:
    """The draft as it is stored now. With a `revision`, only if it is still at that one."""
    drafts = Draft.objects.select_related("workflow__version", "workflow__workspace")
    found = drafts.filter(pk=draft.pk).first()
    if found is None:
        raise Conflict("deleted", "This workflow has just been deleted.")
    if revision not in (None, found.revision):
        raise _changed(draft)
    return found


def read_document(draft: Draft, document: Any) -> tuple[WorkflowSpec, list[Problem]]:
    """A document as it would be saved over this draft, and the problems of what it leaves out."""
    spec, problems = salvage(document, draft.document)
    if spec.workflow != draft.workflow.name:
        message = f"This workflow is called '{draft.workflow.name}'. Rename it before saving."
        raise InvalidDocument([Problem("renamed", message, ("workflow",))])
    version = draft.workflow.version
    earlier = (version.document.get("nodes", {}) if version else {}) | draft.document.get(
        "nodes", {}
    )
    return _with_ids(spec, {name: node["id"] for name, node in earlier.items()}), problems


def _with_ids(spec: WorkflowSpec, earlier_ids: dict[str, str]) -> WorkflowSpec:
    """A node without an id of its own is the node that had its name, if that is free, or new."""
    owners = {node.id: name for name, node in reversed(spec.nodes.items())}
    owners |= {
        node.id: name for name, node in spec.nodes.items() if node.id == earlier_ids.get(name)
    }
    nodes = dict(spec.nodes)
    for name, node in spec.nodes.items():
        if node.id is None or owners[node.id] != name:
            earlier = earlier_ids.get(name)
            node_id = earlier if earlier and earlier not in owners else f"n{secrets.token_hex(6)}"
            owners[node_id] = name
            nodes[name] = node.model_copy(update={"id": node_id})
    return spec.model_copy(update={"nodes": nodes})


def save_draft(
    draft: Draft,
    document: Any,
    revision: int,
    user: User | None,
    now: datetime,
    lenient: bool = False,
) -> list[Path]:
    """Returns the places of the values that could not be read, if `lenient` lets there be any."""
    if draft.revision != revision:
        raise _changed(draft)
    spec, problems = read_document(draft, document)
    if problems and not lenient:
        raise InvalidDocument(problems)
    store_document(draft, parse_draft(draft, spec).spec.document(), user, now)
    return [problem.path for problem in problems]


@transaction.atomic
def store_document(draft: Draft, document: Document, user: User | None, now: datetime) -> None:
    # As text, because equal maps may differ in order, and the order of parameters matters.
    if json.dumps(draft.document) == json.dumps(document):
        return
    changes = {
        "document": document,
        "revision": draft.revision + 1,
        "editors": _with_editor(draft.editors, draft.document, document, user),
        "updated_by": user,
        "updated_at": now,
    }
    if not Draft.with_deleted.filter(pk=draft.pk, revision=draft.revision).update(**changes):
        raise _changed(draft)
    if user:
        before, after = changed_values(draft.document, document)
        workflow = draft.workflow
        audit.record("draft.saved", workflow.name, workflow.workspace, before=before, after=after)
    for key, value in changes.items():
        setattr(draft, key, value)
    announce(draft.workflow)


def _with_editor(
    editors: dict[str, list[str]], old: Document, new: Document, user: User | None
) -> dict[str, list[str]]:
    if user is None:
        return editors
    return editors | {
        part: list(dict.fromkeys([*editors.get(part, ()), user.username]))
        for part in touched(old, new)
    }


def _changed(draft: Draft) -> Conflict:
    editor = Draft.with_deleted.values_list("updated_by__username", flat=True).get(pk=draft.pk)
    return Conflict(
        "conflict", f"{editor or 'Someone'} has saved this workflow since you opened it."
    )
