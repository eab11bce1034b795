import json
import re
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import servers, services
from tidewheel import environment
from tidewheel.cli import doctor


@pytest.mark.parametrize(
    ("name", "value", "fix"),
    [
        ("TIDEWHEEL_ALLOWED_HOST", "a", "Rename it to TIDEWHEEL_ALLOWED_HOSTS."),
        ("TIDEWHEEL_DATABASE_URL", "a", "Rename it to DATABASE_URL."),
        ("TIDEWHEEL_ALLOWED_HOSTS", "a, https://tw.example.com/", "Write tw.example.com."),
        ("TIDEWHEEL_ALLOWED_HOSTS", "tw.example.com:8000", "Write tw.example.com."),
        ("TIDEWHEEL_ALLOWED_HOSTS", "*.example.com", "Write .example.com."),
        ("TIDEWHEEL_TRUSTED_ORIGINS", "tw.example.com", "Write https://tw.example.com."),
        ("TIDEWHEEL_TRUSTED_PROXIES", "nginx", "Write them like 10.0.0.5,172.16.0.0/12."),
        ("TIDEWHEEL_PUBLIC_URL", "https://tw.example.com", "Add tw.example.com."),
        ("TIDEWHEEL_OIDC_CLIENT_ID", "a", "Set it to the provider's URL."),
        ("TIDEWHEEL_LOG_FORMAT", "logfmt", "Use one of text, json."),
        ("REDIS_URL", "redis://x", "Set it, or unset REDIS_URL to run in one process."),
    ],
)
def test_a_wrong_setting_has_its_fix(name, value, fix):
    assert [each.fix for each in environment.mistakes({name: value})] == [fix]


def test_right_settings_raise_nothing():
    right = {
        "TIDEWHEEL_ALLOWED_HOSTS": ".example.com,[::1]",
        "TIDEWHEEL_PUBLIC_URL": "https://tw.example.com",
        "DATABASE_URL": "postgresql://u:p%40@db/tw",
        "REDIS_URL": "redis://redis:6379/0",
    }
    assert list(environment.mistakes(right)) == []


def test_it_knows_every_setting_in_the_source():
    root = Path(environment.__file__).parents[1]
    files = [f for each in ("tidewheel", "orchestration") for f in (root / each).rglob("*.py")]
    named = {name for f in files for name in re.findall(r"\bTIDEWHEEL_[A-Z_]+", f.read_text())}
    assert named <= set(environment.KNOWN)


def errors(server, **settings):
    command = [servers.TIDEWHEEL, "doctor", "--json"]
    done = subprocess.run(command, env=server.environment | settings, capture_output=True)
    found = {f["subject"]: f for f in json.loads(done.stdout) if f["status"] == "error"}
    assert done.returncode == bool(found)
    return found


def test_a_new_machine_is_fine_and_is_left_as_it_was():
    with servers.installation() as server:
        assert errors(server) == {}
        assert list(server.folder.iterdir()) == []


def test_it_names_servers_that_are_down_and_not_their_passwords():
    closed = f"user:hunter2@127.0.0.1:{services.free_port()}"
    urls = {"DATABASE_URL": f"postgresql://{closed}/tw", "REDIS_URL": f"redis://{closed}"}
    with servers.installation(**urls) as server:
        found = errors(server)
    assert found.keys() == urls.keys()
    assert "hunter2" not in str(found)


def test_it_names_a_wrong_key_and_a_wrong_token(embedded):
    with closing(embedded.api()) as api:
        workspace = api.post("workspaces/", json={"name": "doctor"}).json()["id"]
        secret = {"name": "KEY", "value": "hunter2"}
        api.post(f"workspaces/{workspace}/secrets/", json=secret).raise_for_status()
    wrong = {"TIDEWHEEL_SECRET_KEY": "x" * 40, "TIDEWHEEL_TOKEN": "tw_wrong"}
    assert errors(embedded, TIDEWHEEL_URL=embedded.url, **wrong).keys() == wrong.keys()


def test_it_reaches_the_server_as_the_commands_do(embedded, monkeypatch):
    def found(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"TIDEWHEEL_{name}", value)
        return [(each.status, each.subject) for each in doctor._remote()]

    with closing(embedded.api()) as api:
        api.post("workspaces/", json={"name": "reached"}).raise_for_status()
        token = api.post("tokens/", json={"name": "doctor"}).json()["token"]
    # Any address under a page is answered with the app, whatever the token.
    page = f"{embedded.url.rstrip('/')}/w/1/studio"
    assert found(URL=page, TOKEN="tw_wrong", WORKSPACE="") == [("error", "TIDEWHEEL_TOKEN")]
    assert found(TOKEN=token) == [("warning", "TIDEWHEEL_WORKSPACE")]
    assert found(WORKSPACE="raeched") == [("error", "TIDEWHEEL_WORKSPACE")]
    assert found(WORKSPACE="reached") == [("ok", "TIDEWHEEL_URL")]
    assert found(URL=page.replace("/w/1", "")) == [("error", "TIDEWHEEL_URL")]
