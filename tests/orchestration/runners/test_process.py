"""Streaming, stopping, and what is left behind."""

import os
import re
import sys
import tracemalloc

import pytest

from orchestration.runners import process
from tests.support.jobs import Recorder, attempt, is_alive

STUBBORN = "trap '' TERM; sleep 600 & echo pid $!; echo pid $$; echo ready; wait"


@pytest.fixture(params=["exit notices", "no exit notices"], autouse=True)
def platform(request, monkeypatch):
    """macOS has no pidfd, so each test also runs without."""
    monkeypatch.setattr(process, "GRACE_SECONDS", 0.3)
    if request.param == "no exit notices":
        monkeypatch.delattr(os, "pidfd_open", raising=False)


def survivors(log):
    processes = [int(number) for number in re.findall(r"pid (\d+)", log)]
    assert processes
    return [number for number in processes if is_alive(number)]


def test_stop_ends_children_that_ignore_sigterm():
    control = Recorder(stop_when=lambda log: "ready" in log)
    outcome, log = attempt({"type": "shell", "code": STUBBORN}, control)
    assert outcome.failure == "stopped"
    assert not survivors(log)
    assert control.started == control.ended != []


def test_timeout_ends_them_too():
    outcome, log = attempt({"type": "shell", "code": STUBBORN, "timeout": "1s"})
    assert (outcome.failure, outcome.message) == (
        "timeout",
        "The attempt passed its timeout of 1s.",
    )
    assert not survivors(log)


def test_stopped_code_may_clean_up(monkeypatch):
    monkeypatch.setattr(process, "GRACE_SECONDS", 60)
    code = "trap 'echo tidied; exit 0' TERM; echo ready; while :; do sleep 0.05; done"
    outcome, log = attempt({"type": "shell", "code": code}, Recorder(lambda log: "ready" in log))
    assert outcome.failure == "stopped"
    assert "tidied" in log


def test_python_output_arrives_while_the_code_runs():
    code = "import time\nprint('ready')\ntime.sleep(600)"
    outcome, _ = attempt({"type": "python", "code": code}, Recorder(lambda log: "ready" in log))
    assert outcome.failure == "stopped"


@pytest.mark.parametrize("code", ["yes", "exec >&- 2>&-; sleep 600"])
def test_neither_a_flood_nor_silence_hides_a_timeout(code):
    control = Recorder()
    control.log = lambda text: None
    assert (
        attempt({"type": "shell", "code": code, "timeout": "200ms"}, control)[0].failure
        == "timeout"
    )


def test_an_attempt_that_was_stopped_already_starts_nothing():
    control = Recorder(stop_when=lambda log: True)
    assert attempt({"type": "shell", "code": "true"}, control)[0].failure == "stopped"
    assert control.started == []


BACKGROUND = ["sleep 600 &", "sleep 600 >/dev/null 2>&1 &"]
ESCAPING = ["set -m; sleep 600 >/dev/null 2>&1 &", "setsid sleep 600 >/dev/null 2>&1 &"]


@pytest.mark.parametrize("start", BACKGROUND + (ESCAPING if sys.platform == "linux" else []))
def test_a_background_child_neither_holds_nor_outlives_the_attempt(start):
    outcome, log = attempt({"type": "shell", "code": f"{start}\necho pid $!; sleep 0.1"})
    assert outcome.failure is None
    assert not survivors(log)


def test_output_that_passes_through_a_filter_is_not_cut_off(monkeypatch):
    monkeypatch.setattr(process, "LINGER_SECONDS", 60)
    _, log = attempt({"type": "shell", "code": "exec > >(sleep 0.1; cat); echo last"})
    assert log == "last\n"


def test_a_failing_control_leaves_no_process():
    def refuse(text):
        raise RuntimeError(text)

    control = Recorder()
    control.log = refuse
    with pytest.raises(RuntimeError, match="hello"):
        attempt({"type": "shell", "code": "echo hello; sleep 600"}, control)
    assert not is_alive(control.started[0])
    assert control.ended == control.started


def test_memory_is_bounded_under_500_megabytes_with_a_line_of_20():
    code = (
        "import sys\nwrite = sys.stdout.buffer.write\nwrite(b'x' * 20_000_000)\n"
        "for _ in range(480): write((b'y' * 99 + b'\\n') * 10_000)\nprint('end')"
    )
    sizes = []
    control = Recorder()
    control.log = lambda text: sizes.append(len(text))
    tracemalloc.start()
    try:
        outcome, _ = attempt({"type": "assignment", "language": "python", "code": code}, control)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert outcome.outputs == {"outputs": "end"}
    assert sum(sizes) == 500_000_004
    assert peak < 20_000_000
