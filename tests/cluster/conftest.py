from contextlib import closing

import pytest

from tests.support.remote import Workspace


@pytest.fixture
def workspace(cluster):
    with closing(cluster.api()) as client:
        workspace = Workspace(client)
        # Only backfills run here: the clock would go on starting nodes during later tests.
        workspace.call("PATCH", "", {"scheduling_enabled": False})
        yield workspace


@pytest.fixture
def start_node(workspace):
    """Publishes one shell node and backfills it. Returns the instance's id."""

    def start(code, **keys):
        nodes = {"only": {"type": "shell", "code": code, **keys}}
        workflow = workspace.publish({"format": 1, "workflow": "flow", "nodes": nodes})
        (instance,) = workspace.instances(workspace.backfill(workflow))
        return instance["id"]

    return start
