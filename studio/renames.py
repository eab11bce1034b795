"""Other workflows' drafts follow a rename. What is published needs nothing: it holds keys."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime

from orchestration.models import Workflow
from orchestration.spec.references import Reference
from studio.actions import store_document
from studio.documents.references import rewrite_document
from studio.models import Draft


def follow_rename(
    workflow: Workflow, old_name: str, nodes: Mapping[str, str], now: datetime
) -> None:
    """`workflow` was called `old_name`, and `nodes` has the new names of its renamed nodes."""
    if old_name == workflow.name and not nodes:
        return
    others = Draft.objects.exclude(workflow=workflow).select_related("workflow__workspace")
    for draft in others.select_for_update(of=["self"]):

        def follow(reference: Reference, home: str = draft.workflow.workspace.name) -> Reference:
            if (reference.workspace or home, reference.workflow) != (
                workflow.workspace.name,
                old_name,
            ):
                return reference
            node = nodes.get(reference.node, reference.node)
            return replace(reference, workflow=workflow.name, node=node)

        store_document(draft, rewrite_document(draft.document, follow), None, now)


def follow_workspace_rename(old_name: str, name: str, now: datetime) -> None:
    def follow(reference: Reference) -> Reference:
        return replace(reference, workspace=name) if reference.workspace == old_name else reference

    for draft in Draft.with_deleted.select_related("workflow").select_for_update(of=["self"]):
        store_document(draft, rewrite_document(draft.document, follow), None, now)
