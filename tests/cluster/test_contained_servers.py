"""What code can read of a real server, with and without a task user."""

import os
import subprocess
import uuid
from contextlib import closing, contextmanager

import psycopg
import pytest

from orchestration.runners.task_user import CAPABILITIES
from tests.support import servers, services
from tests.support.containment import needs_root
from tests.support.jobs import eventually, is_alive
from tests.support.remote import Workspace

pytestmark = needs_root
# As the compose file starts its worker.
_ONLY_NEEDED = [
    "setpriv",
    "--no-new-privs",
    f"--bounding-set=-all,{','.join(f'+{name.lower()}' for name in CAPABILITIES)}",
]


@contextmanager
def started(server, installed, user, *arguments, awaited=()):
    # So that only the data folder's own mode protects it.
    server.folder.chmod(0o755)
    with services.running(
        [*_ONLY_NEEDED, installed.python, "-m", "tidewheel", *arguments],
        server.folder / "log",
        lambda: all(map(server.is_healthy, awaited)),
        env={**server.environment, **installed.environment, "TIDEWHEEL_TASK_USER": user},
        cwd=server.folder,
    ) as process:
        yield process


def start(workspace, nodes, group):
    workspace.call("PATCH", "", {"scheduling_enabled": False})
    nodes = {name: {**node, "resource_group": group} for name, node in nodes.items()}
    document = {"format": 1, "workflow": f"w{uuid.uuid4().hex}", "nodes": nodes}
    return workspace.backfill(workspace.publish(document))


def readers(**files):
    """For each file, a node in each language that succeeds if it can read the file."""
    nodes = {}
    for name, path in files.items():
        nodes[f"shell_{name}"] = {"type": "shell", "code": f"head -c 1 {path} > /dev/null"}
        code = f"open('{path}', 'rb').read(1)"
        nodes[f"python_{name}"] = {"type": "assignment", "language": "python", "code": code}
        code = f"SELECT 1 FROM read_blob('{path}') WHERE content IS NOT NULL"
        # DuckDB takes a file in a closed folder for one that is absent, and gives no rows.
        code = f"SELECT CASE count(*) WHEN 0 THEN error('unable to open') END FROM ({code})"
        nodes[f"sql_{name}"] = {"type": "sql", "connection": "duckdb", "code": code}
    return nodes


def assert_reach(workspace, nodes, group, *, contained):
    for name in ("duckdb", "sqlite"):
        workspace.call("POST", "connections/", {"name": name, "url": f"{name}://"})
    harmless = readers(harmless="/etc/passwd")
    backfill = start(workspace, nodes | harmless, group)

    def settled():
        instances = workspace.instances(backfill)
        return {each["state"] for each in instances} <= {"succeeded", "failed"} and instances

    instances = eventually(settled, seconds=120)
    assert len(instances) == len(nodes | harmless)
    for each in instances:
        log = workspace.log(each["id"])
        if contained and each["node"] in nodes:
            assert each["state"] == "failed", log
            assert "Permission denied" in log or "unable to open" in log, log
        else:
            assert each["state"] == "succeeded", log


@pytest.mark.parametrize("user", ["nobody", ""])
def test_the_embedded_server(open_installation, user):
    with servers.installation() as server:
        command = ("serve", "--port", str(server.port))
        with (
            started(server, open_installation, user, *command, awaited=["web"]) as process,
            closing(server.api()) as client,
        ):
            store = server.folder / "data/tidewheel.sqlite3"
            key = store.with_name("secret_key")
            nodes = readers(key=key, store=store, environment=f"/proc/{process.pid}/environ")
            code = f"ATTACH '{store}' AS store; SELECT count(*) FROM store.django_migrations"
            nodes["attach"] = {"type": "sql", "connection": "sqlite", "code": code}
            nodes["attach"]["autocommit"] = True
            assert_reach(Workspace(client), nodes, "default", contained=bool(user))


def test_repositories_requirements_and_copies_are_contained_too(open_installation, repository):
    repository.commit(
        {"who.sh": 'echo mine > new; echo "$(id -un) $(stat -c %U "$VIRTUAL_ENV" who.sh)"'}
    )
    with servers.installation(UV_OFFLINE="1") as server:
        command = ("serve", "--port", str(server.port))
        with (
            started(server, open_installation, "nobody", *command, awaited=["web"]),
            closing(server.api()) as client,
        ):
            workspace = Workspace(client)
            urls = {
                "code": repository.url,
                "data": f"file://{server.folder}/data",
                "db": "sqlite://",
            }
            for name, url in urls.items():
                workspace.call("POST", "connections/", {"name": name, "url": url})
            nodes = {
                "who": {"type": "shell", "file": "who.sh", "requirements": "a; os_name == 'nt'"},
                "copy": {
                    "type": "copy",
                    "source": {"connection": "data", "path": "secret_key", "format": "csv"},
                    "target": {"connection": "db", "table": "t", "write": "replace"},
                },
            }
            document = {"format": 1, "workflow": "w", "repository": {"connection": "code"}}
            backfill = workspace.backfill(workspace.publish(document | {"nodes": nodes}))
            ids = {row["node"]: row["id"] for row in workspace.instances(backfill)}
            assert (
                "Permission denied"
                in workspace.wait_for(ids["copy"], "failed")["why"][0]["message"]
            )
            eventually(lambda: workspace.instance(ids["who"])["finished_at"])
            assert workspace.log(ids["who"]).split()[-3:] == ["nobody"] * 3


@pytest.mark.parametrize("user", ["nobody", ""])
def test_a_celery_worker(cluster, workspace, open_installation, user):
    group = f"g{uuid.uuid4().hex[:8]}"
    workspace.client.post("resource-groups/", json={"name": group, "slots": 3}).raise_for_status()
    command = ("worker", "--group", group, "--concurrency", "3")
    with started(cluster, open_installation, user, *command) as worker:
        key = cluster.folder / "data/secret_key"
        nodes = readers(key=key, environment=f"/proc/{worker.pid}/environ")
        assert_reach(workspace, nodes, group, contained=bool(user))

        with psycopg.connect(cluster.environment["DATABASE_URL"]) as store:
            query = "SELECT concurrency, task_user FROM orchestration_heartbeat WHERE pid = %s"
            assert store.execute(query, [worker.pid]).fetchall() == [(3, user)]

        code = "touch left; setsid sleep 600 & echo $! $PWD; wait"
        backfill = start(workspace, {"long": {"type": "shell", "code": code}}, group)
        instance = workspace.instances(backfill)[0]["id"]
        daemon, folder = eventually(lambda: workspace.log(instance)).split()
        workspace.call("POST", f"instances/{instance}/stop/")
        assert workspace.wait_for(instance, "failed")["reason"] == "stopped"
        assert not is_alive(int(daemon))
        assert not os.path.exists(folder)


def refusal(server, user, *command, before=()):
    done = subprocess.run(
        [*before, servers.TIDEWHEEL, *command],
        env={**server.environment, "TIDEWHEEL_TASK_USER": user},
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert done.returncode == 2
    assert done.stderr.startswith("TIDEWHEEL_TASK_USER cannot be used.")
    return done.stderr


def test_serve_refuses_a_task_user_that_would_contain_nothing():
    with servers.installation() as server:
        command = ("serve", "--port", "0")
        assert "that is root" in refusal(server, "root", *command)
        unable = ["setpriv", "--bounding-set=-setuid"]
        assert "cannot switch user" in refusal(server, "nobody", *command, before=unable)
        server.folder.chmod(0o755)
        (server.folder / "data").chmod(0o711)
        assert "could read the data folder" in refusal(server, "nobody", *command)


def test_so_does_a_worker(cluster):
    assert "no such user" in refusal(cluster, "no-such-user", "worker")
