"""What the studio announces after a commit."""

from django.db import transaction
from django.dispatch import Signal

from orchestration.models import Workflow

# `workspace_id`, `workflow_id`: its draft, name, folder or published version changed.
workflow_changed = Signal()


def announce(workflow: Workflow) -> None:
    ids = {"workspace_id": workflow.workspace_id, "workflow_id": workflow.pk}
    transaction.on_commit(lambda: workflow_changed.send_robust(None, **ids))
