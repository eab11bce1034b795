"""A resource group's memory limit."""

import sys

import pytest

from orchestration.runners.interface import Confinement
from tests.support.jobs import Recorder, attempt, is_alive

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Memory limits need Linux")


def limited(kind, code, megabytes, control=None, url="sqlite://"):
    node, limit = {"type": kind, "code": code}, Confinement(memory_mb=megabytes)
    return attempt(node, control, confinement=limit, connection_url=url)[0]


@pytest.mark.parametrize(
    ("kind", "code", "megabytes", "url"),
    [
        ("shell", "printf -v x '%*s' SIZE ''", 20, None),
        ("python", "bytearray(SIZE)", 50, None),
        ("sql", "SELECT length(randomblob(SIZE))", 100, "sqlite://"),
        ("sql", "SELECT len(list(range)) FROM range(SIZE)", 300, "duckdb://?threads=2"),
    ],
)
def test_code_runs_within_the_limit_and_fails_beyond_it(kind, code, megabytes, url):
    assert limited(kind, code.replace("SIZE", "1000"), megabytes, url=url).message == ""
    outcome = limited(kind, code.replace("SIZE", "400000000"), megabytes, url=url)
    assert outcome.failure == "error"
    assert outcome.message.endswith(f"memory limit of {megabytes} MB.")


def test_the_limit_is_for_all_processes_together():
    code = "import os, time\nos.fork(); os.fork()\nheld = b'x' * 30_000_000\ntime.sleep(600)"
    control = Recorder()
    outcome = limited("python", code, 80, control)
    assert outcome.message == "The code passed its resource group's memory limit of 80 MB."
    assert not is_alive(control.started[0])


def test_memory_that_processes_share_counts_once():
    code = "import os, time\nheld = b'x' * 30_000_000\nos.fork(); os.fork()\ntime.sleep(1.2)"
    assert limited("python", code, 80).message == ""


def test_a_mistake_in_sql_is_not_put_down_to_the_limit():
    assert limited("sql", "SELECT nothing_here", 200).message.endswith("column: nothing_here")
