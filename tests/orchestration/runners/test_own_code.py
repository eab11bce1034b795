"""Repositories, requirements and connections of shell, Python and SQL nodes."""

import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

from orchestration.runners import git
from orchestration.runners.execution import Failure
from orchestration.runners.interface import Repository
from tests.support.jobs import attempt
from tests.support.services import free_port


def result(node, **job):
    outcome, _ = attempt({**node, "outputs": {"it": "${result}"}}, **job)
    return outcome.message or outcome.outputs["it"]


def test_nodes_start_in_a_private_copy_of_the_pinned_commit(repository):
    commit = repository.commit(
        {
            ".gitattributes": "lib export-ignore\n",
            "lib/shared.py": "WORD = 'one'",
            "jobs/near.py": "NEAR = 'near'",
            "jobs/run.py": "import os, sys, near, lib.shared as s\n"
            "print(s.WORD, near.NEAR, sys.argv[1], os.environ['day'], '${kept}')",
            "jobs/run.sh": '\ufeffecho "$0 $day"\r\n',
            "jobs/sum.sql": "SELECT '${day}'",
        }
    )
    repository.commit({"lib/shared.py": "WORD = 'two'"})
    job = {"repository": Repository(repository.url, commit)}
    day = {"parameters": {"day": "${yyyy-mm-dd}"}}
    assert result({"type": "shell", "code": "rm -r lib; ls"}, **job) == "jobs"
    # From here on, it comes from the worker's cache.
    shutil.rmtree(repository.folder)
    printed = result({"type": "python", "file": "jobs/run.py", **day}, **job)
    assert printed == "one near 2026-03-03 2026-03-03 ${kept}"
    assert (
        result({"type": "shell", "file": "jobs/run.sh", **day}, **job) == "./jobs/run.sh 2026-03-03"
    )
    sql = {"type": "sql", "file": "jobs/sum.sql", "connection": "db", **day}
    assert result(sql, connection_url="sqlite://", **job) == [["2026-03-03"]]
    missing = result({"type": "python", "file": "jobs/rum.py"}, **job)
    assert missing.endswith(f"at commit {commit[:12]}. Did you mean 'jobs/run.py'?")


def test_a_ref_is_resolved_to_its_commit(repository):
    first = repository.commit()
    repository.git("tag", "--annotate", "v1", "--message=One")
    second = repository.commit()
    found = [git.resolve(repository.url, ref) for ref in ("HEAD", "main", "v1", first.upper())]
    assert found == [second, second, first, first]
    with pytest.raises(Failure, match="no branch or tag 'mian'"):
        git.resolve(repository.url, "mian")


def test_an_unreachable_repository_is_named_without_its_token(repository, web):
    url = f"git+http://bot:long-token@127.0.0.1:{free_port()}/a.git"
    message = result({"type": "shell", "code": "true"}, repository=Repository(url, "a" * 40))
    assert message.startswith("The repository's commit aaaaaaaaaaaa cannot be fetched: unable to")
    assert "long-token" not in message
    web.answers["/a.git/info/refs"] = (401, {"WWW-Authenticate": "Basic"}, b"")
    with pytest.raises(Failure, match="refused those in the connection"):
        git.resolve(web.url.replace("http://", "git+http://bot:pw@") + "/a.git", "main")
    assert web.requests[0].headers["Authorization"] == "Basic Ym90OnB3"


@pytest.fixture
def index(tmp_path, monkeypatch):
    """All that uv can install is one package, which has a command."""
    with zipfile.ZipFile(tmp_path / "tides-1.2-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tides.py", "def main(): print('high tide')")
        for name, text in {
            "METADATA": "Metadata-Version: 2.1\nName: tides\nVersion: 1.2\n",
            "WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
            "entry_points.txt": "[console_scripts]\ntides = tides:main\n",
            "RECORD": "",
        }.items():
            wheel.writestr(f"tides-1.2.dist-info/{name}", text)
    monkeypatch.setenv("UV_FIND_LINKS", str(tmp_path))
    monkeypatch.setenv("UV_OFFLINE", "1")


def test_an_environment_is_built_once_for_a_list(repository, index):
    node = {
        "type": "python",
        "code": "import tides; tides.main()",
        "requirements": ["tides>=1", "<2"],
    }
    with ThreadPoolExecutor(3) as pool:
        logs = [log for _, log in pool.map(attempt, [node] * 3)]
    assert [log.endswith("high tide\n") for log in logs] == [True] * 3
    assert sum("Building" in log for log in logs) == 1
    assert "No module named 'django'" in result(node | {"code": "import django"})

    commit = repository.commit({"needs.txt": "# Ours\r\ntides==1.2\r\n"})
    shell = {"type": "shell", "code": "tides", "requirements": "-r needs.txt"}
    assert result(shell, repository=Repository(repository.url, commit)) == "high tide"


def test_a_failed_build_gives_the_installers_message_each_time(repository, index):
    for _ in range(2):
        message = result({"type": "python", "code": "pass", "requirements": "tides==9"})
        assert message.startswith("The requirements cannot be installed.")
        assert "tides==9" in message


def test_connections_and_secrets_are_in_the_environment_and_masked_in_the_log():
    node = {
        "type": "shell",
        "connections": "my-db",
        "secrets": "TOKEN",
        "code": 'env | grep ^CONN_MY_DB | sort; test "$TOKEN $CONN_MY_DB_PASSWORD" = "abcd p@ss/w"',
    }
    outcome, log = attempt(
        node,
        connections={"my-db": "postgresql://etl:p%40ss%2Fw@[::1]:5433/shop"},
        secrets={"TOKEN": "abcd"},
        masked=frozenset({"p@ss/w"}),
    )
    assert outcome.failure is None
    assert log.replace("CONN_MY_DB_", "").split() == [
        *("DATABASE=shop", "HOST=::1", "PASSWORD=***", "PATH=/shop", "PORT=5433"),
        *("URL=postgresql://etl:***@[::1]:5433/shop", "USER=etl"),
    ]
