"""Letting other workspaces depend on a node."""

from collections.abc import Collection
from datetime import datetime

from orchestration.engine.catalog import Catalog
from orchestration.engine.store import engine_step
from orchestration.models import Node
from workspaces import audit
from workspaces.models import Workspace
from workspaces.refusals import Conflict


def depending_workspaces(catalog: Catalog, keys: Collection[str]) -> set[tuple[str, str]]:
    """Pairs of one of these nodes and the name of another workspace that depends on it."""
    wanted = set(keys)
    return {
        (edge.upstream.key, node.workspace)
        for key, node in catalog.by_key.items()
        for edge in catalog.graph.edges_into(key)
        if edge.upstream.key in wanted and edge.upstream.workspace != node.workspace
    }


def share(node: Node, workspaces: Collection[Workspace], now: datetime) -> None:
    with engine_step(now):
        names = sorted(each.name for each in workspaces)
        depending = {home for _, home in depending_workspaces(Catalog(), [node.key])}
        if left := sorted(depending.difference(names)):
            message = f"Published nodes of {', '.join(left)} depend on it. They must let go first."
            raise Conflict("has_dependants", message, "workspaces")
        before = {"shared_with": [each.name for each in node.shared_with.all()]}
        node.shared_with.set(workspaces)
        home = node.workflow.workspace
        audit.record("node.shared", node.label, home, before=before, after={"shared_with": names})
