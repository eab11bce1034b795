"""Published versions, read under the names that things have now."""

import json
from collections.abc import Iterable
from dataclasses import replace

from orchestration.engine.store import batches
from orchestration.models import Node, Version, Workflow
from orchestration.rules.binding import OWN_NODE
from orchestration.spec.references import Reference
from orchestration.spec.workflow import FORMAT
from studio.documents.by_id import ById
from studio.documents.differences import Difference, differences, touched
from studio.documents.references import Document, rewrite_document
from studio.models import Draft, Review
from studio.repositories import pinned

# A document that never changes, with the keys of the nodes that it names elsewhere.
Frozen = Version | Review


class History:
    """A version never changes, but the nodes that it names in other workflows may be renamed."""

    def __init__(self, versions: Iterable[Frozen | None]) -> None:
        keys = {key for version in versions if version for key in version.bindings.values()}
        published = Node.objects.filter(test_run=0, retired=False)
        self._names = {
            key: names
            for batch in batches(keys)
            for key, *names in published.filter(key__in=batch).values_list(
                "key", "workflow__workspace__name", "workflow__name", "name"
            )
        }

    def document(self, workflow: Workflow, version: Frozen | None) -> Document:
        if version is None:
            return {"format": FORMAT, "workflow": workflow.name}
        written_as = version.document["workflow"]

        def follow(reference: Reference) -> Reference:
            key = version.bindings.get(reference.path)
            if key in self._names:
                workspace, flow, node = self._names[key]
            elif reference.workflow == written_as and (key == OWN_NODE or not reference.workspace):
                workspace, flow, node = workflow.workspace.name, workflow.name, reference.node
            else:
                return reference
            return replace(
                reference, workspace=reference.workspace and workspace, workflow=flow, node=node
            )

        document: Document = version.document
        if version.bindings or written_as != workflow.name:
            return rewrite_document(document, follow) | {"workflow": workflow.name}
        return document

    def by_id(self, workflow: Workflow, version: Frozen | None) -> ById:
        return ById.of(self.document(workflow, version), workflow.workspace.name)

    def with_commit(self, workflow: Workflow, version: Frozen | None) -> ById:
        return pinned(self.by_id(workflow, version), version.commit if version else "")

    def _unpublished(self, draft: Draft) -> list[Difference]:
        workflow = draft.workflow
        return differences(self.by_id(workflow, workflow.version), draft_by_id(draft))

    def count_unpublished(self, draft: Draft) -> int:
        """Every list and every save asks, and there is seldom anything to compare."""
        published = self.document(draft.workflow, draft.workflow.version)
        if not published.get("nodes"):
            return len(touched(published, draft.document))
        return (
            0
            if json.dumps(published) == json.dumps(draft.document)
            else len(self._unpublished(draft))
        )


def document_of(workflow: Workflow, version: Version | None) -> Document:
    return History([version]).document(workflow, version)


def draft_by_id(draft: Draft) -> ById:
    return ById.of(draft.document, draft.workflow.workspace.name)
