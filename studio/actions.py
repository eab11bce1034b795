"""What an analyst does to a workflow."""

import secrets
from datetime import datetime
from typing import Any

from django.db import transaction

from orchestration.engine import publishing
from orchestration.engine.store import engine_step
from orchestration.models import Version, Workflow
from orchestration.spec.problems import InvalidDocument, Path, Problem
from orchestration.spec.validation import validate
from orchestration.spec.workflow import WorkflowSpec
from studio.documents.salvage import salvage
from studio.models import Draft
from studio.parsed_edges import parse_draft
from workspaces.models import User, Workspace
from workspaces.refusals import Conflict, Refusal


@transaction.atomic
def create_workflow(
    workspace: Workspace, spec: WorkflowSpec, user: User | None, now: datetime
) -> Draft:
    workflow, created = Workflow.objects.get_or_create(workspace=workspace, name=spec.workflow)
    if not created:
        raise Refusal("name_taken", f"There is already a workflow '{spec.workflow}'.", "name")
    document = _with_ids(spec, {}).document()
    return Draft.objects.create(
        workflow=workflow, document=document, updated_by=user, updated_at=now
    )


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
    """A node without an id is the node that had its name, if that id is free, or a new one."""
    used = {node.id for node in spec.nodes.values()}
    nodes = dict(spec.nodes)
    for name, node in spec.nodes.items():
        if node.id is None:
            earlier = earlier_ids.get(name)
            node_id = earlier if earlier and earlier not in used else f"n{secrets.token_hex(6)}"
            used.add(node_id)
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
    saved = parse_draft(draft, spec).spec.document()
    if not draft.holds(saved):
        current = Draft.objects.filter(pk=draft.pk, revision=revision)
        if not current.update(
            document=saved, revision=revision + 1, updated_by=user, updated_at=now
        ):
            raise _changed(draft)
        draft.document, draft.revision, draft.updated_at = saved, revision + 1, now
    return [problem.path for problem in problems]


def _changed(draft: Draft) -> Conflict:
    editor = Draft.objects.values_list("updated_by__username", flat=True).get(pk=draft.pk)
    return Conflict(
        "conflict", f"{editor or 'Someone'} has saved this workflow since you opened it."
    )


def _documents(draft: Draft, revision: int) -> publishing.Documents:
    """What the analyst looked at is exactly what is published."""
    if draft.revision != revision:
        raise _changed(draft)
    return {draft.workflow: validate(draft.document)}


def preview_publication(
    draft: Draft, revision: int, user: User, now: datetime
) -> publishing.Publication:
    try:
        return publishing.preview(_documents(draft, revision), user, now)
    except InvalidDocument as error:
        return publishing.Publication(error.problems)


def publish(draft: Draft, revision: int, options: publishing.Options, now: datetime) -> Version:
    documents = _documents(draft, revision)
    with engine_step(now) as step:
        if not Draft.objects.filter(pk=draft.pk, revision=revision).exists():
            raise _changed(draft)
        return publishing.publish(step, documents, options).versions[0]
