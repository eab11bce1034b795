import json
import shlex
import uuid
from pathlib import Path
from textwrap import dedent

import pytest
import typer.main
from typer.testing import CliRunner

from tests.support.remote import Workspace
from tidewheel.cli import app


@pytest.fixture(scope="session")
def admin_client(embedded):
    client = embedded.api()
    yield client
    client.close()


@pytest.fixture(scope="session")
def command():
    return typer.main.get_command(app)


@pytest.fixture
def cli(command, monkeypatch, tmp_path):
    """Runs a command line in this process, in an empty folder, and checks its exit status."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.delenv("TIDEWHEEL_WORKSPACE", raising=False)
    monkeypatch.setattr("typer.testing._get_command", lambda _: command)

    def run(line, status=0):
        result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in line else result

    return run


class Team(Workspace):
    def token(self, *roles):
        name = f"ci{uuid.uuid4().hex[:8]}"
        service = self.call("POST", "services/", {"username": name, "roles": roles})
        return self.call("POST", "service-tokens/", {"name": "t", "service": service["id"]})[
            "token"
        ]

    def draft(self, name="flow"):
        [found] = (each for each in self.call("GET", "workflows/") if each["name"] == name)
        return self.call("GET", f"workflows/{found['id']}/")

    def edit(self, node, **keys):
        """As the browser does."""
        draft = self.draft()
        draft["document"]["nodes"].setdefault(node, {}).update(keys)
        self.call("PUT", f"workflows/{draft['id']}/draft/", draft)

    def write(self, text, name="flow"):
        path = Path(f"{name}.yaml")
        path.write_text(f"format: 1\nworkflow: {name}\n{dedent(text).strip()}\n")
        return path


@pytest.fixture
def team(embedded, admin_client, cli, monkeypatch):
    made = Team(admin_client)
    monkeypatch.setenv("TIDEWHEEL_URL", embedded.url)
    monkeypatch.setenv("TIDEWHEEL_TOKEN", made.token("analyst", "operator"))
    return made
