import json
import re
import uuid

import pytest

from tests.support.jobs import eventually, is_alive


@pytest.fixture
def group(workspace):
    """A resource group with one slot, which no worker serves yet."""
    name = f"gpu-é-{uuid.uuid4().hex[:8]}"
    workspace.client.post("resource-groups/", json={"name": name, "slots": 1}).raise_for_status()
    return name


def process_of(workspace, instance):
    return int(eventually(lambda: re.search(r"pid (\d+)\n", workspace.log(instance)))[1])


def test_only_a_worker_of_its_group_runs_a_node(cluster, workspace, group):
    nodes = {
        "special": {"type": "shell", "code": "true", "resource_group": group, "priority": 1},
        "usual": {"type": "shell", "code": "true"},
    }
    backfill = workspace.backfill(workspace.publish({"format": 1, "workflow": "w", "nodes": nodes}))
    ids = {each["node"]: each["id"] for each in workspace.instances(backfill)}
    workspace.wait_for(ids["usual"], "succeeded")
    assert workspace.instance(ids["special"])["state"] == "queued"
    with cluster.start("worker", "--group", group) as worker:
        (attempt,) = workspace.wait_for(ids["special"], "succeeded")["attempts"]
    assert attempt["worker"].endswith(f":{worker.pid}")
    assert worker.returncode == 0


def test_a_log_streams_while_the_code_runs_and_stop_ends_it(workspace, start_node):
    instance = start_node(r"printf 'odd \0\377\n'; echo pid $$; sleep 600; echo never")
    process = process_of(workspace, instance)
    assert workspace.instance(instance)["state"] == "running"
    workspace.call("POST", f"instances/{instance}/stop/")
    assert workspace.wait_for(instance, "failed")["reason"] == "stopped"
    assert not is_alive(process)
    assert workspace.log(instance).startswith("odd \ufffd\ufffd\n")


def test_the_attempt_of_a_killed_worker_is_lost_and_runs_again(
    cluster, workspace, start_node, group, tmp_path
):
    code = f"if mkdir {tmp_path}/first; then echo pid $$; sleep 600; fi"
    with cluster.start("worker", "--group", group) as worker:
        instance = start_node(code, resource_group=group)
        process = process_of(workspace, instance)
        worker.kill()
    assert eventually(lambda: not is_alive(process))
    with cluster.start("worker", "--group", group):
        attempts = workspace.wait_for(instance, "succeeded")["attempts"]
    assert [attempt["reason"] for attempt in attempts] == ["lost", None]


def test_code_sees_none_of_the_clusters_settings(cluster, workspace, start_node):
    instance = start_node("env")
    workspace.wait_for(instance, "succeeded")
    log = workspace.log(instance)
    assert "SKYNET_BIZDATE=20260301" in log
    for name in ("DATABASE_URL", "REDIS_URL", "TIDEWHEEL_ADMIN_PASSWORD"):
        assert cluster.environment[name] not in log


def test_a_workers_news_reaches_a_socket_of_the_web_server(workspace, start_node, tmp_path):
    with workspace.feed() as socket:

        def receive():
            return json.loads(socket.recv(timeout=60))

        assert receive() == {"type": "ready"}
        instance = start_node(f"echo hello; until test -e {tmp_path}/go; do sleep 0.05; done")
        logs = eventually(lambda: receive().get("attempts"))
        assert logs == [workspace.instance(instance)["attempts"][0]["id"]]
        (tmp_path / "go").touch()
        (row,) = eventually(
            lambda: [row for row in receive().get("instances", []) if row["state"] == "succeeded"]
        )
    assert row["id"] == instance
