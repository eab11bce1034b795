"""Real processes under faults. `make chaos` sets CHAOS=full, and SEED chooses another run."""

import os
import random
import shutil
import signal
import threading
import time
from collections import Counter, defaultdict
from contextlib import closing, contextmanager
from dataclasses import replace
from datetime import datetime

import pytest

from tests.faults.disks import small_disks
from tests.faults.journal import Journal
from tests.support import servers
from tests.support.jobs import eventually
from tests.support.remote import Workspace

FULL = os.environ.get("CHAOS") == "full"
SEED = int(os.environ.get("SEED", "1"))
INSTANCES, ROUNDS = (10_000, 4) if FULL else (1000, 1)
# Longer than a lease.
LONG_SECONDS = 25
PATIENCE_SECONDS = 1200 if FULL else 240


@pytest.fixture
def journal(tmp_path):
    if not shutil.which("flock"):
        pytest.skip("flock is not installed.")
    print(f"Seed {SEED}. To repeat it: make chaos SEED={SEED}")
    return Journal(tmp_path, INSTANCES, SEED)


def run_with_faults(journal, workspace, faults, chance):
    """Faults are spread over the work, however fast the machine is. Returns the lost attempts."""
    began = time.monotonic()
    journal.start(workspace)
    order = [fault for _ in range(ROUNDS) for fault in chance.sample(faults, len(faults))]
    for index, fault in enumerate(order, 1):
        share = 0.8 * index / len(order)
        eventually(lambda share=share: journal.progress() >= share, PATIENCE_SECONDS)
        print(f"{time.monotonic() - began:5.0f} s, {journal.progress():4.0%}: {fault.__name__}")
        fault()
    eventually(lambda: journal.progress() >= 1, PATIENCE_SECONDS)
    eventually(lambda: workspace.counts() == {"succeeded": INSTANCES}, PATIENCE_SECONDS)
    took = time.monotonic() - began
    lost = journal.check(workspace)
    print(
        f"The promise held: {INSTANCES:,} instances in {took:.0f} s under {len(order)} faults, "
        f"with {journal.count('start'):,} executions and {len(lost)} lost attempts."
    )
    return lost


@contextmanager
def code_caught(journal, process):
    """The next code that this process starts runs until it is killed."""
    stalled, order = journal.count("stalled"), journal.folder / f"stall.{process.pid}"
    order.touch()
    deadline = time.monotonic() + 3
    while journal.count("stalled") == stalled and time.monotonic() < deadline:
        time.sleep(0.01)
    yield
    order.unlink()


class ClusterFaults:
    """Pauses go on beside later faults. One scheduler and one worker are always left awake."""

    def __init__(self, cluster, journal, chance):
        self.parts, self.journal, self.chance = cluster.parts, journal, chance
        self.waking = {}
        self.struck_at = defaultdict(list)

    def _victim(self, kind):
        def awake():
            found = [each for each in self.parts[kind] if not self._is_paused(each)]
            return found if len(found) > 1 else None

        return self.chance.choice(eventually(awake))

    def _is_paused(self, part):
        return part in self.waking and self.waking[part].is_alive()

    def _pause(self, part):
        part.process.send_signal(signal.SIGSTOP)
        self.waking[part] = threading.Timer(
            LONG_SECONDS, part.process.send_signal, [signal.SIGCONT]
        )
        self.waking[part].start()

    def kill_worker(self):
        worker = self._victim("worker")
        with code_caught(self.journal, worker.process):
            self.struck_at[worker.process.pid].append(time.time())
            worker.restart()

    def pause_worker(self):
        worker = self._victim("worker")
        with code_caught(self.journal, worker.process):
            self.struck_at[worker.process.pid].append(time.time())
            self._pause(worker)

    def end_worker(self):
        self._victim("worker").restart(signal.SIGTERM)

    def kill_scheduler(self):
        self._victim("scheduler").restart()

    def pause_scheduler(self):
        self._pause(self._victim("scheduler"))

    def kill_web_server(self):
        self._victim("web").restart()

    def restart_redis_empty(self):
        self.parts["redis"][0].restart(away_seconds=self.chance.uniform(0, 3))

    def crash_postgresql(self):
        self.parts["postgres"][0].restart(signal.SIGQUIT, self.chance.uniform(0, 3))

    def all(self):
        return [
            *(self.kill_worker, self.pause_worker, self.end_worker),
            *(self.kill_scheduler, self.pause_scheduler, self.kill_web_server),
            *(self.restart_redis_empty, self.crash_postgresql),
        ]

    def seconds_until_lost(self, attempts):
        for attempt in attempts:
            began, ended = (
                datetime.fromisoformat(attempt[key]).timestamp()
                for key in ("started_at", "finished_at")
            )
            strikes = self.struck_at.get(int(attempt["worker"].rpartition(":")[2]), ())
            yield from (ended - at for at in strikes if began < at < ended)


def test_a_cluster_keeps_the_promise(journal, or_skip):
    cluster = or_skip(servers.cluster(durable=True, webs=2, schedulers=2, workers=3))
    chance = random.Random(SEED)
    faults = ClusterFaults(cluster, journal, chance)
    with closing(cluster.api()) as client:
        (group,) = client.get("resource-groups/").json()
        client.patch(f"resource-groups/{group['id']}/", json={"slots": 20}).raise_for_status()
        lost = run_with_faults(journal, Workspace(client), faults.all(), chance)
    slowest = max(faults.seconds_until_lost(lost))
    print(f"An attempt of a killed or paused worker was lost after at most {slowest:.1f} s.")
    assert journal.count("stalled")


def test_the_embedded_server_keeps_the_promise(journal, or_skip):
    fresh = or_skip(servers.installation())
    data, temporary = fresh.folder / "data", fresh.folder / "temporary"
    disks = or_skip(small_disks(data, temporary))
    environment = {**fresh.environment, "TMPDIR": str(temporary)}
    server = replace(fresh, environment=environment, launcher=disks.launcher)
    serve = or_skip(server.restartable("serve", "--port", str(server.port), awaited=["web"]))
    chance, complaints = random.Random(SEED), Counter()

    def kill():
        with code_caught(journal, serve.process):
            serve.process.kill()
        serve.restart()

    def fill_the_data_disk():
        with disks.full(data):
            eventually(lambda: server.log().count("disk is full") > complaints["full"])
            time.sleep(chance.choice([2, LONG_SECONDS]) if FULL else 2)
        time.sleep(1)
        complaints["full"] = server.log().count("disk is full")

    def fill_the_temporary_disk():
        with disks.full(temporary):
            time.sleep(2)

    with closing(server.api()) as client:
        faults = [kill, kill, fill_the_data_disk, fill_the_temporary_disk]
        workspace = Workspace(client)
        lost = run_with_faults(journal, workspace, faults, chance)
    assert lost
    assert journal.count("stalled")
