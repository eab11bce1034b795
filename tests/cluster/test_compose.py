"""The compose file, as Docker Compose reads it. No image is built and no container is started."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from redis import AuthenticationError, Redis
from ruamel.yaml import YAML

from orchestration.runners.task_user import CAPABILITIES
from tests.support.servers import CLUSTER_COMMANDS, TIDEWHEEL
from tests.support.services import find_program, free_port, running

ROOT = Path(__file__).parents[2]
PASSWORDS = {"POSTGRES_PASSWORD": "p@ss/word", "REDIS_PASSWORD": "0f3a9c"}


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
    done = compose_config(**PASSWORDS)
    assert done.returncode == 0, done.stderr
    return YAML(typ="safe").load(done.stdout)["services"]


@pytest.mark.parametrize("name", PASSWORDS)
def test_there_is_no_default_password(services, name):
    refused = compose_config(**PASSWORDS | {name: ""})
    assert refused.returncode != 0
    assert f"Set {name}" in refused.stderr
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


def test_only_the_worker_has_privileges_and_it_contains_code(services):
    own = {name: service for name, service in services.items() if "build" in service}
    for name, service in own.items():
        assert service["cap_drop"] == ["ALL"]
        assert ("user" in service) == ("cap_add" in service) == (name == "worker")
    assert own["worker"]["user"] == "root"
    assert set(own["worker"]["cap_add"]) == set(CAPABILITIES)
    user = own["worker"]["environment"]["TIDEWHEEL_TASK_USER"]
    image = (ROOT / "Dockerfile").read_text()
    assert re.search(rf"useradd .* {user} ", image)
    assert re.findall(r"^USER (.*)", image, re.MULTILINE) == ["tidewheel"]


def test_no_password_is_in_a_command_and_postgres_asks_for_one(services):
    commands = str([(each.get("command"), each.get("healthcheck")) for each in services.values()])
    assert not [password for password in PASSWORDS.values() if password in commands]
    assert services["postgres"]["environment"]["POSTGRES_HOST_AUTH_METHOD"] == "scram-sha-256"


@pytest.mark.usefixtures("redis_url")
def test_redis_as_the_file_starts_it_asks_for_the_password(services, tmp_path):
    port, (*shell, script) = free_port(), services["redis"]["command"]
    program = f"{find_program('redis-server', 'valkey-server')} - --bind 127.0.0.1 --port {port}"
    command = [*shell, script.replace("$$", "$").replace("redis-server -", program)]
    environment = {"PATH": os.environ["PATH"], **services["redis"]["environment"]}
    url = services["worker"]["environment"]["REDIS_URL"].replace("redis:6379", f"127.0.0.1:{port}")
    log = tmp_path / "log"
    with running(command, log, lambda: "Ready" in log.read_text(), env=environment, cwd=tmp_path):
        with Redis.from_url(url) as client:
            assert client.ping()
        with Redis("127.0.0.1", port, retry=None) as client, pytest.raises(AuthenticationError):
            client.ping()
