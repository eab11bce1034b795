"""The engine on real threads and the real clock, where steps really do race."""

import threading
from collections import Counter

import pytest
from django.db import connection
from django.utils import timezone

from orchestration import scheduler
from orchestration.embedded import EmbeddedEngine
from orchestration.engine import actions, logs
from orchestration.engine.action_rules import Order, Verb
from orchestration.models import Attempt, Instance
from tests.support.engine import Site, moment
from tests.support.jobs import eventually, is_alive

pytestmark = pytest.mark.django_db(transaction=True)

MANUAL = "schedule: {cycle: manual}\n"


def site_now(slots=8):
    return Site(timezone.now().isoformat(), slots)


def test_parents_that_finish_together_start_their_child_exactly_once(tmp_path):
    site, record = site_now(slots=6), tmp_path / "record"
    parents = [f"p{n}" for n in range(6)]
    nodes = "".join(
        f"  {name}: {{type: shell, code: 'echo {name} ${{bizdate}} >> {record}', after: {after}}}\n"
        for name, after in [*((parent, []) for parent in parents), ("child", parents)]
    )
    with EmbeddedEngine():
        site.backfill(site.publish(f"{MANUAL}nodes:\n{nodes}"), "2026-01-01", "2026-01-20")
        eventually(lambda: not Instance.objects.exclude(state="succeeded").exists())
    lines = record.read_text().splitlines()
    assert Counter(Counter(lines).values()) == {1: 140}
    for position, line in enumerate(lines):
        if line.startswith("child"):
            assert {line.replace("child", parent) for parent in parents} <= set(lines[:position])


def test_a_log_streams_and_a_stop_ends_the_processes():
    site = site_now()
    with EmbeddedEngine():
        workflow = site.publish(MANUAL + "nodes: {a: {type: shell, code: 'echo $$; sleep 600'}}")
        backfill = site.backfill(workflow, "2026-01-01")
        pid = int(eventually(lambda: logs.read_all(Attempt.objects.get().pk)))
        actions.perform(Order(Verb.STOP, [Instance.objects.get().pk]), timezone.now())
        eventually(lambda: site.states("a", backfill) == ["failed:stopped"])
        assert not is_alive(pid)


def test_two_schedulers_plan_and_admit_each_instance_once():
    site = Site(slots=1000)
    nodes = "".join(f"  n{n}: {{type: virtual, schedule: {{cycle: hour}}}}\n" for n in range(20))
    site.publish(f"nodes:\n{nodes}")
    now = moment("2026-03-06T00:00")

    def schedule():
        while scheduler.tick(now) <= now:
            pass
        connection.close()

    threads = [threading.Thread(target=schedule) for _ in range(2)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (Instance.objects.count(), Attempt.objects.count()) == (20 * 72, 20 * 49)
