import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from orchestration.runners.guardian import Guardian
from tests.support.jobs import Recorder, attempt, eventually, is_alive

WORKER = """
import os, subprocess, sys, time
from orchestration.runners.guardian import Guardian

folder, lease, knows_group = sys.argv[1], float(sys.argv[2]), sys.argv[3] == "True"
guardian = Guardian()
guardian.watch(folder, None, lease)
environment = {"PATH": os.environ["PATH"], **({} if knows_group else {"TMPDIR": folder})}
code = subprocess.Popen(
    ["sleep", "600"], start_new_session=True, stdout=subprocess.DEVNULL, env=environment
)
guardian.watch(folder, code.pid if knows_group else None, lease)
print(code.pid, flush=True)
while True:
    time.sleep(0.05)
    guardian.watch(folder, code.pid if knows_group else None, lease)
"""


@pytest.fixture
def guardian():
    guardian = Guardian()
    yield guardian
    guardian.close()


@pytest.fixture
def start_code():
    started = []

    def start():
        started.append(subprocess.Popen(["sleep", "600"], start_new_session=True))
        return started[-1]

    yield start
    for process in started:
        process.kill()
        process.wait()


@pytest.mark.parametrize("knows_group", [True, False])
@pytest.mark.parametrize(("fault", "lease"), [(signal.SIGKILL, "600"), (signal.SIGSTOP, "1")])
def test_the_code_of_a_killed_or_paused_worker_is_ended(fault, lease, knows_group, tmp_path):
    (folder := tmp_path / "a [1]").mkdir()
    (folder / "made").touch()
    (tmp_path / "a [1].node.sh").touch()
    with subprocess.Popen(
        [sys.executable, "-c", WORKER, folder, lease, str(knows_group)],
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[3],
        start_new_session=True,
    ) as worker:
        try:
            code = int(worker.stdout.readline())
            os.killpg(worker.pid, fault)
            assert eventually(lambda: not is_alive(code) and not list(tmp_path.iterdir()))
        finally:
            worker.kill()


def test_a_worker_that_was_paused_just_before_starting_code_cannot_start_it(guardian, tmp_path):
    class Paused(Recorder):
        def process_starting(self, folder):
            guardian.watch(folder, None, 0)
            eventually(lambda: not os.path.exists(folder))

    outcome, _ = attempt({"type": "shell", "code": f"touch {tmp_path}/ran"}, Paused())
    assert outcome.failure
    assert not (tmp_path / "ran").exists()


def test_only_code_whose_time_ran_out_is_killed(guardian, start_code, tmp_path):
    renewed, forgotten, overdue = start_code(), start_code(), start_code()
    guardian.watch(f"{tmp_path}/renewed", renewed.pid, 1)
    guardian.watch(f"{tmp_path}/forgotten", forgotten.pid, 1)
    guardian.watch(f"{tmp_path}/renewed", renewed.pid, 600)
    guardian.forget(f"{tmp_path}/forgotten")
    guardian.watch(f"{tmp_path}/overdue", overdue.pid, 1.1)
    assert overdue.wait(60) == -signal.SIGKILL
    assert (renewed.poll(), forgotten.poll()) == (None, None)


def test_a_guardian_that_died_is_replaced_and_told_everything(guardian, start_code, tmp_path):
    earlier, later = start_code(), start_code()
    guardian.watch(f"{tmp_path}/earlier", earlier.pid, 600)
    guardian._process.kill()
    guardian._process.wait()
    guardian.watch(f"{tmp_path}/later", later.pid, 600)
    guardian.close()
    assert (earlier.wait(60), later.wait(60)) == (-signal.SIGKILL, -signal.SIGKILL)
