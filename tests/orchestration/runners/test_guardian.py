import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from orchestration.runners.guardian import Guardian
from tests.support.jobs import eventually, is_alive

WORKER = """
import subprocess, sys, time
from orchestration.runners.guardian import Guardian

code = subprocess.Popen(["sleep", "600"], start_new_session=True, stdout=subprocess.DEVNULL)
guardian = Guardian()
guardian.watch(code.pid, float(sys.argv[1]))
print(code.pid, flush=True)
while True:
    time.sleep(0.05)
    guardian.watch(code.pid, float(sys.argv[1]))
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


@pytest.mark.parametrize(("fault", "lease"), [(signal.SIGKILL, "600"), (signal.SIGSTOP, "0.5")])
def test_the_code_of_a_killed_or_paused_worker_is_ended(fault, lease):
    with subprocess.Popen(
        [sys.executable, "-c", WORKER, lease],
        stdout=subprocess.PIPE,
        cwd=Path(__file__).parents[3],
        start_new_session=True,
    ) as worker:
        try:
            code = int(worker.stdout.readline())
            os.killpg(worker.pid, fault)
            assert eventually(lambda: not is_alive(code))
        finally:
            worker.kill()


def test_only_a_group_whose_time_ran_out_is_killed(guardian, start_code):
    renewed, forgotten, overdue = start_code(), start_code(), start_code()
    for process in (renewed, forgotten):
        guardian.watch(process.pid, 1)
    guardian.watch(renewed.pid, 600)
    guardian.forget(forgotten.pid)
    guardian.watch(overdue.pid, 1.1)
    assert overdue.wait(60) == -signal.SIGKILL
    assert (renewed.poll(), forgotten.poll()) == (None, None)


def test_a_guardian_that_died_is_replaced_and_told_everything(guardian, start_code):
    earlier, later = start_code(), start_code()
    guardian.watch(earlier.pid, 600)
    guardian._process.kill()
    guardian._process.wait()
    guardian.watch(later.pid, 600)
    guardian.close()
    assert (earlier.wait(60), later.wait(60)) == (-signal.SIGKILL, -signal.SIGKILL)
