import json
import subprocess
from contextlib import closing

from tests.support import servers
from tests.support.remote import Workspace


def test_connections_open_after_a_rotation_and_not_under_the_old_key():
    with servers.installation() as server:
        key_file = server.folder / "data" / "secret_key"

        def rotate():
            command = [servers.TIDEWHEEL, "rotate-key"]
            return subprocess.run(command, env=server.environment, capture_output=True, text=True)

        def serving():
            return server.start("serve", "--port", str(server.port), awaited=["web"])

        def tested():
            with serving(), closing(server.api()) as client:
                return client.post(f"{path}test/").json()["error"]

        assert "no installation" in rotate().stderr
        with serving(), closing(server.api()) as client:
            workspace = Workspace(client)
            made = workspace.call("POST", "connections/", {"name": "db", "url": "sqlite://"})
            path = f"workspaces/{workspace.id}/connections/{made['id']}/"
            assert "Stop it first" in rotate().stderr

        old = key_file.read_text()
        assert rotate().returncode == 0
        assert (len(key_file.read_text().split()), old in key_file.read_text()) == (1, False)
        assert tested() is None
        key_file.write_text(old)
        assert "Nothing was changed" in rotate().stderr
        assert key_file.read_text() == old


def test_run_takes_a_secret_and_masks_it(tmp_path):
    file = tmp_path / "flow.yaml"
    file.write_text(
        "format: 1\nworkflow: w\nnodes: {a: {type: shell, code: 'echo ${secret.A} | tee >(wc -c)'}}"
    )
    command = [servers.TIDEWHEEL, "run", file, "--data-date", "2026-01-01", "--json"]
    done = subprocess.run([*command, "--secret", "A=hunter2"], capture_output=True, text=True)
    assert json.loads(done.stdout)[0]["log"].split() == ["***", "8"]
    assert "--secret A=VALUE" in subprocess.run(command, capture_output=True, text=True).stderr
