"""Whatever is wrong between the command and its server gives one line."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.services import free_port
from tidewheel.cli.help_texts import HELP

pytestmark = pytest.mark.either_store

TOKEN = "tw_not-to-be-shown"


def only_line(result):
    [line] = result.stderr.splitlines()
    assert TOKEN not in result.output
    return line


def answer(value, status=200):
    return status, {}, json.dumps(value).encode()


@pytest.fixture
def mock(web, monkeypatch):
    monkeypatch.setenv("TIDEWHEEL_URL", web.url)
    monkeypatch.setenv("TIDEWHEEL_TOKEN", TOKEN)
    return web


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ((200, {}, b"<html>"), "does not answer as Tidewheel"),
        (answer({"other": 1}), "does not answer as Tidewheel"),
        ((404, {}, b"No"), "does not answer as Tidewheel"),
        ((502, {}, b""), "answers 502"),
        ((302, {"Location": "/elsewhere"}, b""), "redirects to /elsewhere"),
        (answer({"code": "x", "message": f"\x1b[2J\n{TOKEN}"}, 403), "\\x1b[2J ***"),
        (answer([]), "sees no workspace"),
    ],
)
def test_a_strange_answer(cli, mock, given, words):
    mock.answers["/api/v1/workspaces/"] = given
    assert words in only_line(cli("instances", 4))
    assert len(mock.requests) == 1


@pytest.mark.parametrize(
    ("name", "value", "status", "words"),
    [
        ("URL", "", 2, "Set TIDEWHEEL_URL"),
        ("URL", TOKEN, 2, "is not an address"),
        ("URL", f"http://me:{TOKEN}@127.0.0.1:{{port}}", 2, "cannot hold credentials"),
        ("URL", "http://127.0.0.1:{port}", 4, "No answer from"),
        ("TOKEN", "", 2, "Set TIDEWHEEL_TOKEN"),
        ("TOKEN", f"{TOKEN}\né", 2, "Copy it again"),
    ],
)
def test_a_wrong_setting(cli, mock, monkeypatch, name, value, status, words):
    monkeypatch.setenv(f"TIDEWHEEL_{name}", value.format(port=free_port()))
    assert words in only_line(cli("pull", status))


def test_a_name_from_the_server_cannot_choose_a_path(cli, mock):
    mock.answers |= {
        "/api/v1/workspaces/": answer([{"id": 1, "name": "w"}]),
        "/api/v1/workspaces/1/workflows/": answer([{"id": 1, "name": "../out"}]),
        "/api/v1/workspaces/1/workflows/1/": answer(
            {"document": {"format": 1, "workflow": "../out"}}
        ),
    }
    assert "not a valid name" in only_line(cli("pull --out inside", 4))
    assert list(Path().iterdir()) == []


def test_tokens_roles_and_workspaces(cli, team, embedded, monkeypatch):
    team.write("nodes: {}")
    monkeypatch.setenv("TIDEWHEEL_URL", f"{embedded.url}/w/{team.id}/studio")
    monkeypatch.setenv("TIDEWHEEL_TOKEN", TOKEN)
    assert "wrong, expired or revoked" in only_line(cli("push", 4))
    monkeypatch.setenv("TIDEWHEEL_TOKEN", team.token("viewer"))
    assert "You need the analyst or admin role" in only_line(cli("push", 4))
    name = team.client.get(f"workspaces/{type(team)(team.client).id}/").json()["name"]
    token = team.client.post("tokens/", json={"name": name}).json()["token"]
    monkeypatch.setenv("TIDEWHEEL_TOKEN", token)
    assert "sees several workspaces" in only_line(cli("push", 2))
    assert "no workspace 'nope'" in only_line(cli("push -w nope", 2))
    assert "draft created" in cli(f"push -w {name}").stdout
    assert team.call("GET", "workflows/") == []


@pytest.mark.parametrize("name", HELP)
def test_help_has_examples_whose_options_exist(cli, command, name):
    assert f"tidewheel {name} " in cli(f"{name} --help").stdout.partition("Examples:")[2]
    known = {option for each in command.commands[name].params for option in each.opts}
    assert {word for word in " ".join(HELP[name][0]).split() if word.startswith("--")} <= known


def test_completion_loads_neither_django_nor_httpx():
    code = (
        "import atexit, sys; from tidewheel.cli import main;"
        "atexit.register(lambda: print(*{'django', 'httpx'} & {*sys.modules}, end='')); main()"
    )
    asked = {"_TIDEWHEEL_COMPLETE": "complete_bash", "COMP_WORDS": "tidewheel push --pub"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=asked | {"COMP_CWORD": "2"})
    assert printed.split() == [b"--publish"]
