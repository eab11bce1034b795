"""One fault at a time, in a cluster with two schedulers."""

import json
import re
import signal
import time
import uuid
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from itertools import accumulate

import pytest
from kombu import Connection
from redis import Redis
from websockets import ConnectionClosed

from orchestration.engine.attempts import LEASE
from tests.support import servers
from tests.support.jobs import eventually, is_alive
from tests.support.remote import Workspace
from tests.support.services import MissingProgram


def document(nodes, schedule=None):
    shell = {name: {"type": "shell", **keys} for name, keys in nodes.items()}
    return {
        "format": 1,
        "workflow": "w",
        "schedule": schedule or {"cycle": "manual"},
        "nodes": shell,
    }


def until(file):
    return f"until test -e {file}; do sleep 0.05; done"


def lines(file):
    return file.read_text().splitlines() if file.exists() else []


@pytest.fixture(scope="module")
def cluster():
    try:
        with servers.cluster(schedulers=2) as started:
            yield started
    except MissingProgram as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="module")
def client(cluster):
    with closing(cluster.api()) as client:
        yield client


@pytest.fixture
def workspace(client):
    return Workspace(client)


@pytest.fixture(scope="module", autouse=True)
def due_together(client, cluster):
    """Published first, so that the other tests fill the wait for the next minute."""
    workspace, file = Workspace(client), cluster.folder / "due"
    at = datetime.now(UTC) + timedelta(seconds=80)
    nodes = {f"n{n}": {"code": f"echo n{n} >> {file}"} for n in range(200)}
    workspace.publish(document(nodes, {"cycle": "day", "at": f"{at:%H:%M}"}))
    return workspace, file


@pytest.fixture
def group(client):
    name = f"g{uuid.uuid4().hex[:8]}"
    client.post("resource-groups/", json={"name": name, "slots": 1}).raise_for_status()
    return name


def close_code(feed):
    with suppress(ConnectionClosed):
        for _ in range(20):
            feed.recv(60)
    return feed.close_code


def start(workspace, nodes):
    backfill = workspace.backfill(workspace.publish(document(nodes)))
    return {row["node"]: row["id"] for row in workspace.instances(backfill)}


def test_a_backfill_limited_to_two_dates_never_has_three(workspace, tmp_path):
    file = tmp_path / "dates"
    nodes = {
        "first": {"code": f"echo 1 >> {file}; sleep 0.1"},
        "last": {"code": f"echo -1 >> {file}", "after": "first"},
    }
    days = {"data_date_from": "2026-01-01", "data_date_to": "2026-01-30", "parallel_dates": 2}
    workspace.call(
        "POST", "backfills/", {"workflows": [workspace.publish(document(nodes))], **days}
    )
    eventually(lambda: workspace.counts() == {"succeeded": 60})
    assert len(lines(file)) == 60
    assert max(accumulate(map(int, lines(file)))) == 2


def test_queued_work_and_open_pages_outlast_an_emptied_redis(cluster, workspace, group, tmp_path):
    (redis,) = cluster.parts["redis"]
    file = tmp_path / "runs"
    nodes = {f"n{n}": {"code": f"echo {n} >> {file}", "resource_group": group} for n in range(5)}
    with workspace.feed() as feed, closing(Redis.from_url(redis.url)) as broker:
        ids = start(workspace, nodes)
        eventually(lambda: broker.llen(f"tidewheel.{group}"))
        redis.restart()
        with cluster.start("worker", "--group", group):
            eventually(lambda: workspace.counts() == {"succeeded": 5})
        assert sorted(lines(file)) == list("01234")

        workspace.call("POST", f"instances/{ids['n0']}/rerun/")
        eventually(
            lambda: any(
                (row["id"], row["state"], row["attempt_count"]) == (ids["n0"], "queued", 1)
                for row in json.loads(feed.recv(60)).get("instances", ())
            )
        )


def test_an_attempt_that_outlasts_the_visibility_timeout_runs_once(cluster, workspace, tmp_path):
    (redis,) = cluster.parts["redis"]
    file, go = tmp_path / "runs", tmp_path / "go"
    ids = start(workspace, {"long": {"code": f"echo ran >> {file}; {until(go)}"}})
    eventually(lambda: lines(file))
    impatient = Connection(redis.url, transport_options={"visibility_timeout": 0.001})
    with closing(Redis.from_url(redis.url)) as broker, impatient:
        delivered = broker.hkeys("unacked")
        assert delivered

        def is_delivered_again():
            broker.delete("unacked_mutex")
            impatient.default_channel.qos.restore_visible(num=100, interval=1)
            return not any(broker.hexists("unacked", tag) for tag in delivered)

        eventually(is_delivered_again)
        eventually(lambda: not broker.llen("tidewheel.default") and not broker.hlen("unacked"))
    go.touch()
    assert workspace.wait_for(ids["long"], "succeeded")["attempt_count"] == 1
    assert lines(file) == ["ran"]


def test_code_of_a_paused_worker_ends_before_it_runs_again(cluster, workspace, group, tmp_path):
    code = f"if mkdir {tmp_path}/first; then trap '' TERM; sleep 600 & echo pid $!; wait; fi"
    with cluster.restartable("worker", "--group", group) as paused:
        (instance,) = start(workspace, {"a": {"code": code, "resource_group": group}}).values()
        child = int(eventually(lambda: re.search(r"pid (\d+)\n", workspace.log(instance)))[1])
        paused.process.send_signal(signal.SIGSTOP)
        paused_at = datetime.now(UTC)
        workspace.wait_for(instance, "queued")
        assert not is_alive(child)
        paused.process.send_signal(signal.SIGCONT)
        lost, second = workspace.wait_for(instance, "succeeded")["attempts"]
    assert (lost["reason"], second["reason"]) == ("lost", None)
    assert datetime.fromisoformat(lost["finished_at"]) - paused_at < timedelta(seconds=30)


def test_on_sigterm_a_worker_finishes_what_it_has_and_takes_nothing_new(
    cluster, workspace, group, tmp_path
):
    nodes = {
        "a": {"code": until(tmp_path / "go"), "resource_group": group},
        "b": {"code": "true", "resource_group": group, "after": "a"},
    }
    with cluster.start("worker", "--group", group) as worker:
        ids = start(workspace, nodes)
        workspace.wait_for(ids["a"], "running")
        said = cluster.log().count("Warm shutdown")
        worker.terminate()
        eventually(lambda: cluster.log().count("Warm shutdown") > said)
        (tmp_path / "go").touch()
        assert worker.wait(60) == 0
    assert workspace.counts() == {"succeeded": 1, "queued": 1}
    assert workspace.instance(ids["b"])["attempt_count"] == 0


def test_200_nodes_due_in_one_minute_run_once_each(due_together):
    workspace, file = due_together
    eventually(lambda: workspace.counts().get("succeeded") == 200, seconds=150)
    assert sorted(lines(file)) == sorted(f"n{n}" for n in range(200))


# These come last, so as not to strike the nodes that are due together.


def test_a_hung_redis_holds_up_a_request_once_and_open_pages_are_told(cluster, workspace):
    (redis,) = cluster.parts["redis"]
    workflow = workspace.publish(document({f"n{n}": {"code": "true"} for n in range(8)}))
    with workspace.feed() as feed:
        feed.recv(60)
        redis.process.send_signal(signal.SIGSTOP)
        try:
            before = cluster.log().count("Error calling _Sender.send")
            workspace.backfill(workflow)
            assert 0 < cluster.log().count("Error calling _Sender.send") - before < 8
            assert close_code(feed) == 4503
        finally:
            redis.process.send_signal(signal.SIGCONT)
    eventually(lambda: workspace.counts() == {"succeeded": 8}, 120)


def test_a_result_outlasts_a_store_that_was_away_for_longer_than_a_lease(
    cluster, workspace, tmp_path
):
    (postgres,), (worker,) = cluster.parts["postgres"], cluster.parts["worker"]
    file, gate = tmp_path / "runs", tmp_path / "gate"
    start(workspace, {"a": {"code": f"echo ran >> {file}; {until(gate)}"}})
    eventually(file.exists)
    with workspace.feed() as feed:
        feed.recv(60)
        # Past the socket's own first check of its access.
        time.sleep(1)
        lease_ends = time.monotonic() + LEASE.total_seconds() + 1
        with postgres.away(signal.SIGQUIT):
            gate.touch()
            assert close_code(feed) == 4503
            assert not cluster.is_healthy("web")
            time.sleep(max(lease_ends - time.monotonic(), 0))
            # So that the schedulers are the first to be back.
            worker.process.send_signal(signal.SIGSTOP)
    time.sleep(2)
    worker.process.send_signal(signal.SIGCONT)
    eventually(lambda: cluster.is_healthy("web"))
    eventually(lambda: workspace.counts() == {"succeeded": 1})
    assert lines(file) == ["ran"]
