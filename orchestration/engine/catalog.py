"""Reading what is published."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Any
from uuid import uuid4

from django.db.models import F, QuerySet

from orchestration.engine.store import batches
from orchestration.models import Node, NodeDefinition, SchedulerClock
from orchestration.rules.graph import Definition, Graph, GraphNode
from orchestration.rules.readiness import mode_in_force

# These do not change how a node runs: its edges are in the definition already, by key.
_NOT_STORED: dict[str, Any] = {
    **dict.fromkeys(["id", "position", "after", "parsed_after", "dismissed_after"], True),
    "windows": True,
    "body": {"__all__": {"id", "position"}},
}
_MAX_CACHED = 50_000
_cache: dict[str, Definition] = {}


def to_stored(definition: Definition) -> NodeDefinition:
    body = definition.model_dump_json(exclude_unset=True, exclude={"spec": _NOT_STORED})
    return NodeDefinition(digest=sha256(body.encode()).hexdigest()[:32], body=body)


def definitions(digests: Iterable[str]) -> dict[str, Definition]:
    cached = {digest: _cache.get(digest) for digest in digests}
    found = {digest: known for digest, known in cached.items() if known is not None}
    if len(_cache) > _MAX_CACHED:
        _cache.clear()
    for batch in batches(cached.keys() - found.keys()):
        for stored in NodeDefinition.objects.filter(pk__in=batch):
            _cache[stored.pk] = found[stored.pk] = Definition.model_validate_json(stored.body)
    return found


def definition(digest: str) -> Definition:
    return _cache.get(digest) or definitions([digest])[digest]


@dataclass(frozen=True, eq=False)
class PublishedNode(GraphNode):
    id: int
    workflow_id: int
    workspace_id: int
    digest: str
    scheduling_enabled: bool
    mode_override: str | None

    @property
    def mode(self) -> str:
        return mode_in_force(self.spec.mode, self.mode_override)


def _published(bodies: dict[str, Definition], workflow_name: str, **row: Any) -> PublishedNode:
    return PublishedNode(workflow=workflow_name, definition=bodies[row["digest"]], **row)


class Catalog:
    """Every published node of the site, or those of one test run, as a graph and by its row."""

    def __init__(self, test_run: int = 0) -> None:
        rows = list(
            Node.objects.filter(test_run=test_run, retired=bool(test_run))
            .order_by("id")
            .values(
                *("id", "key", "name", "workflow_id", "mode_override"),
                digest=F("definition_id"),
                workflow_name=F("workflow__name"),
                workspace=F("workflow__workspace__name"),
                workspace_id=F("workflow__workspace_id"),
                scheduling_enabled=F("workflow__workspace__scheduling_enabled"),
            )
        )
        bodies = definitions(row["digest"] for row in rows)
        nodes = [_published(bodies, **row) for row in rows]
        self.graph = Graph(nodes)
        self.by_key = {node.key: node for node in nodes}
        self.by_id = {node.id: node for node in nodes}

    def of_workflow(self, workflow_id: int) -> list[PublishedNode]:
        return [node for node in self.by_id.values() if node.workflow_id == workflow_id]


def for_planning() -> Catalog:
    """Kept from step to step, so its names and operators' modes may be out of date."""
    stamp = SchedulerClock.objects.values_list("catalog_stamp", flat=True).first()
    return _stamped(stamp) if stamp else Catalog()


@lru_cache(maxsize=1)
def _stamped(stamp: str) -> Catalog:
    return Catalog()


def note_change() -> None:
    SchedulerClock.objects.update(catalog_stamp=uuid4().hex)


def shared_with(workspace_ids: Collection[int]) -> QuerySet[Node]:
    """The published nodes of other workspaces that any of these may depend on."""
    shares = Node.shared_with.through.objects.filter(workspace_id__in=workspace_ids)
    nodes = Node.objects.filter(pk__in=shares.values("node_id"), retired=False)
    return nodes.filter(workflow__workspace__archived=False)
