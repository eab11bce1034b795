"""`tidewheel serve` as a real process."""

import re
import subprocess
from dataclasses import replace

import httpx
import pytest

from tests.support import servers, services
from tests.support.jobs import eventually, is_alive
from tests.support.remote import Workspace


def serve(server):
    return server.start("serve", "--port", str(server.port), awaited=["web"])


def test_the_first_start_prints_a_password_that_works_after_a_restart():
    with servers.installation() as fresh:
        server = replace(fresh, environment={**fresh.environment, "TIDEWHEEL_ADMIN_PASSWORD": ""})
        with serve(server):
            [password] = re.findall(r"as admin with the password (\S+)", server.log())
            client = replace(server, password=password).api()
        assert (server.folder / "data" / "secret_key").stat().st_mode & 0o777 == 0o600
        with serve(server):
            assert [each["name"] for each in client.get("workspaces/").json()] == ["default"]
        assert server.log().count(password) == 1
        assert f"http://127.0.0.1:{server.port}/" in server.log()


@pytest.mark.parametrize("ending", ["kill", "terminate"])
def test_an_attempt_that_a_restart_cuts_short_is_lost_and_runs_again(ending):
    with servers.installation() as server:
        code = f"test -e {server.folder}/ran && exit; touch {server.folder}/ran; echo $$; sleep 600"
        nodes = {"a": {"type": "shell", "code": code}, "b": {"type": "virtual", "after": "a"}}
        with serve(server) as process:
            workspace = Workspace(server.api())
            workflow = workspace.publish({"format": 1, "workflow": "w", "nodes": nodes})
            b, a = (row["id"] for row in workspace.instances(workspace.backfill(workflow)))
            pid = int(eventually(lambda: workspace.log(a)))
            getattr(process, ending)()
            process.wait()
        eventually(lambda: not is_alive(pid))
        with serve(server):
            workspace.wait_for(b, "succeeded")
            assert [each["reason"] for each in workspace.instance(a)["attempts"]] == ["lost", None]
        assert "Traceback" not in server.log()


def test_a_start_that_cannot_work_says_why(embedded, tmp_path):
    (tmp_path / "file").touch()
    (tmp_path / "tidewheel.sqlite3").write_text("This is no database. " * 100)
    port = ["--port", str(services.free_port())]
    for arguments, settings, words in [
        (["serve", *port], {}, "Another server is already using"),
        (["serve", "--port", str(embedded.port), "--data-dir", tmp_path], {}, "Cannot listen"),
        (["serve", *port, "--data-dir", tmp_path / "file"], {}, "cannot be used"),
        (["serve", *port, "--data-dir", tmp_path], {}, "cannot be opened"),
        (["serve", *port], {"REDIS_URL": "redis://127.0.0.1"}, "chooses a cluster"),
        (["scheduler"], {}, "A cluster needs DATABASE_URL"),
    ]:
        done = subprocess.run(
            [servers.TIDEWHEEL, *arguments],
            env={**embedded.environment, **settings},
            capture_output=True,
            text=True,
        )
        assert (done.returncode, words in done.stderr) == (2, True), done.stderr


def test_the_app_and_its_files_are_served(embedded):
    with httpx.Client(base_url=embedded.url, trust_env=False) as client:
        page = client.get("/any/deep/link")
        script = client.get(re.search(r'src="(/static/assets/[^"]+)"', page.text)[1])
        assert (script.status_code, "immutable" in script.headers["cache-control"]) == (200, True)
        assert client.get("/static/assets/gone.js").status_code == 404
    assert "/api/v1/session/" in embedded.api().get("schema/").json()["paths"]
