"""The nodes of a whole workspace with their tables, for the lineage page and for search."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import QuerySet

from orchestration.spec.node import NodeSpec
from orchestration.spec.validation import validate
from orchestration.spec.workflow import WorkflowSpec
from studio.lineage.names import identities
from studio.lineage.tables import Reader
from studio.models import Draft
from workspaces.models import Workspace


@dataclass(frozen=True)
class NodeLineage:
    workflow_id: int
    workflow: str
    name: str
    spec: NodeSpec
    reads: list[str]
    writes: list[str]

    @property
    def connection(self) -> str | None:
        return self.spec.connection if self.spec.code_language == "sql" else None


def reader_of(workspace: Workspace) -> Reader:
    return Reader(workspace.parameters, dict(workspace.connections.values_list("name", "dialect")))


def _drafts(workspace: Workspace) -> QuerySet[Draft]:
    return Draft.objects.filter(workflow__workspace=workspace).order_by("workflow__name")


def workflows_of(workspace: Workspace, published: bool = False) -> dict[int, WorkflowSpec]:
    """Drafts, or else published versions, by the workflow's id."""
    column = "workflow__version__document" if published else "document"
    rows = _drafts(workspace).values_list("pk", "workflow__name", column)
    return {pk: validate(document | {"workflow": name}) for pk, name, document in rows if document}


def nodes_of(workspace: Workspace, workflows: dict[int, WorkflowSpec]) -> Iterator[NodeLineage]:
    reader = reader_of(workspace)
    for pk, workflow in workflows.items():
        for name in workflow.nodes:
            node = workflow.effective(name)
            found = reader.tables(node, workflow.parameters)
            reads, writes = identities(found.reads), identities(found.writes)
            yield NodeLineage(pk, workflow.workflow, name, node, reads, writes)
