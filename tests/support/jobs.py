"""Running one node without the engine."""

import os
import time
from datetime import datetime
from pathlib import Path
from zoneinfo import ZoneInfo

from orchestration.rules.values import Scope
from orchestration.runners import run
from orchestration.runners.interface import Job
from orchestration.spec.node import NodeSpec

AT = datetime(2026, 3, 4, 2, 30, tzinfo=ZoneInfo("Europe/Berlin"))


class Recorder:
    """A `Control` that keeps the log, and asks for a stop once `stop_when` says so."""

    def __init__(self, stop_when=lambda log: False):
        self.text = ""
        self.stop_when = stop_when
        self.started = []
        self.folders = []
        self.ended = []

    def log(self, text):
        assert "\0" not in text
        text.encode()
        self.text += text

    def interruption(self):
        return "stopped" if self.stop_when(self.text) else None

    def process_starting(self, folder):
        self.folders.append(folder)

    def process_started(self, group):
        self.started.append(group)

    def process_ended(self):
        self.ended += self.started[-1:]


def attempt(node, control=None, **job):
    """The outcome and the log of one attempt at a node, which is given as in a file."""
    control = control or Recorder()
    outcome = run(Job(NodeSpec.model_validate(node), AT, "backfill", **job), control)
    return outcome, control.text


def scope(parameters=None, **inputs):
    return Scope.build(
        AT, "backfill", given={}, inputs=inputs, missing_inputs={}, parameters=parameters or {}
    )


def is_alive(process):
    """False for a zombie too, which only waits for somebody to collect it."""
    try:
        os.kill(process, 0)
        return not Path("/proc").is_dir() or ") Z " not in Path(f"/proc/{process}/stat").read_text()
    except (ProcessLookupError, FileNotFoundError):
        return False


def eventually(probe, seconds=60):
    """The first true answer of `probe`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (answer := probe()):
        assert time.monotonic() < deadline, "The awaited state never came."
        time.sleep(0.05)
    return answer
