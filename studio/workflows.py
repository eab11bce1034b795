"""What an analyst does to a workflow as a whole."""

from collections.abc import Iterable
from datetime import datetime

from django.db import transaction

from orchestration.engine import publishing
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import engine_step
from orchestration.spec.problems import InvalidDocument, errors
from orchestration.spec.validation import validate
from orchestration.spec.workflow import FORMAT, WorkflowSpec
from studio.actions import create_workflow, current, read_document, require_free, store_document
from studio.documents.references import Document, renamed
from studio.events import announce
from studio.flowspec.converting import convert
from studio.flowspec.report import Conversion
from studio.models import Draft
from studio.renames import follow_rename
from workspaces import audit
from workspaces.models import User, Workspace
from workspaces.refusals import Conflict


def rename(draft: Draft, name: str, now: datetime) -> None:
    # Under the lock that publishing takes, since that binds references by name.
    with engine_step(now):
        draft = current(draft)
        workflow, old_name = draft.workflow, draft.workflow.name
        if name != old_name:
            require_free(workflow.workspace, name)
            workflow.name = name
            workflow.save(update_fields=["name"])
            store_document(draft, renamed(draft.document, workflow.workspace.name, name), None, now)
            follow_rename(workflow, old_name, {}, now)
            before, after = {"name": old_name}, {"name": name}
            audit.record("workflow.renamed", name, workflow.workspace, before=before, after=after)


@transaction.atomic
def move(draft: Draft, folder: str) -> None:
    workflow, before, after = draft.workflow, {"folder": draft.folder}, {"folder": folder}
    audit.record("workflow.moved", workflow.name, workflow.workspace, before=before, after=after)
    Draft.objects.filter(pk=draft.pk).update(folder=folder)
    announce(draft.workflow)


def _keeping_ids(document: Document, ids: set[str]) -> Document:
    nodes = {
        name: {key: value for key, value in node.items() if key != "id" or value in ids}
        for name, node in document.get("nodes", {}).items()
    }
    return document | {"nodes": nodes} if nodes else document


def copy_in(
    workspace: Workspace, document: Document, name: str, folder: str, user: User, now: datetime
) -> Draft:
    """A new workflow from a document. Under another name it is a copy, and gets ids of its own."""
    if name != document["workflow"]:
        document = _keeping_ids(renamed(document, workspace.name, name), set())
    return create_workflow(workspace, validate(document), user, now, folder)


def convert_exports(
    workspace: Workspace, files: Iterable[tuple[str, bytes]], user: User, now: datetime
) -> Conversion:
    """What DataWorks exports would become here, checked as publishing would. Makes nothing."""
    surroundings = publishing.surroundings_of(workspace, user, Catalog())
    taken = workspace.workflows.filter(deleted_at=None).values_list("name", flat=True)
    return convert(files, surroundings, now.date(), taken)


@transaction.atomic
def create_converted(
    workspace: Workspace, conversion: Conversion, folder: str, user: User, now: datetime
) -> None:
    for each in conversion.workflows:
        create_workflow(workspace, each.spec, user, now, folder)


@transaction.atomic
def replace_draft(draft: Draft, document: Document, user: User, now: datetime) -> Draft:
    """A node whose id means nothing here is the node of its name, and keeps that one's history."""
    draft = current(draft)
    workflow = draft.workflow
    known: list[Document] = [draft.document, workflow.version.document if workflow.version else {}]
    ids = {node["id"] for each in known for node in each.get("nodes", {}).values()}
    document = _keeping_ids(renamed(document, workflow.workspace.name, workflow.name), ids)
    store_document(draft, read_document(draft, document)[0].document(), user, now)
    return draft


def delete(draft: Draft, user: User, now: datetime) -> None:
    """Retires its nodes by publishing an empty version. Its draft and history stay."""
    with engine_step(now) as step:
        workflow = current(draft).workflow
        if workflow.workspace.review_required and workflow.nodes.filter(retired=False).exists():
            message = "This workspace requires review. Publish it without any node, then delete it."
            raise Conflict("review_required", message)
        if workflow.version:
            empty = WorkflowSpec(format=FORMAT, workflow=workflow.name)
            options = publishing.Options(user, "The workflow was deleted.")
            try:
                publishing.publish(step, {workflow: empty}, options)
            except InvalidDocument as error:
                message = " ".join(problem.message for problem in errors(error.problems)[:10])
                raise Conflict("has_dependants", message) from None
        workflow.deleted_at = now
        workflow.save(update_fields=["deleted_at"])
        announce(workflow)
        audit.record("workflow.deleted", workflow.name, workflow.workspace)


@transaction.atomic
def restore(draft: Draft) -> None:
    """Brings the draft back. Nothing is scheduled until it is published again."""
    workflow = draft.workflow
    require_free(workflow.workspace, workflow.name)
    workflow.deleted_at = None
    workflow.save(update_fields=["deleted_at"])
    announce(workflow)
    audit.record("workflow.restored", workflow.name, workflow.workspace)
