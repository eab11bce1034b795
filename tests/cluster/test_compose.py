"""The compose file, as Docker Compose reads it. No image is built and no container is started."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.support.servers import CLUSTER_COMMANDS, TIDEWHEEL

ROOT = Path(__file__).parents[2]


def compose_config(**settings):
    program = ["docker-compose"] if shutil.which("docker-compose") else ["docker", "compose"]
    if not shutil.which(program[0]) or subprocess.call([*program, "version", "--short"]):
        pytest.skip("Docker Compose is not installed; `make test` installs it or says how")
    return subprocess.run(
        [*program, "--env-file", ".env.example", "config"],
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], "HOME": str(Path.home()), **settings},
        capture_output=True,
        text=True,
    )


@pytest.fixture(scope="module")
def services():
    done = compose_config(POSTGRES_PASSWORD="p@ss/word")
    assert done.returncode == 0, done.stderr
    return YAML(typ="safe").load(done.stdout)["services"]


def test_there_is_no_default_password(services):
    refused = compose_config()
    assert refused.returncode != 0
    assert "Set POSTGRES_PASSWORD" in refused.stderr
    assert services["migrate"]["environment"]["TIDEWHEEL_ADMIN_PASSWORD"] == ""


def test_it_starts_the_commands_that_the_cluster_tests_start(services):
    own = {name: service["command"] for name, service in services.items() if "build" in service}
    wanted = {name: ["tidewheel", *command] for name, command in CLUSTER_COMMANDS.items()}
    assert own == wanted | {"web": [*wanted["web"], "--host", "0.0.0.0"]}
    assert subprocess.run([TIDEWHEEL, *own["web"][1:], "--help"]).returncode == 0


def test_what_keeps_running_has_a_health_check(services):
    assert {name for name, service in services.items() if "healthcheck" not in service} == {
        "migrate"
    }
    for part in ("scheduler", "worker"):
        assert services[part]["healthcheck"]["test"] == ["CMD", "tidewheel", "health", part]


def test_nothing_starts_before_the_migrations_and_all_share_the_key(services):
    assert services["migrate"]["depends_on"]["postgres"]["condition"] == "service_healthy"
    for name in ("web", "scheduler", "worker"):
        condition = services[name]["depends_on"]["migrate"]["condition"]
        assert condition == "service_completed_successfully"
        assert services[name]["volumes"] == services["migrate"]["volumes"] != []


def test_only_the_web_server_is_published_and_only_on_loopback(services):
    assert [name for name, service in services.items() if "ports" in service] == ["web"]
    assert "127.0.0.1" in str(services["web"]["ports"])
