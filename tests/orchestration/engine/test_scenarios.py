"""Faults that users have met in other schedulers."""

import pytest

from operations_center.diagnosis import Diagnosis
from operations_center.reach import Reach
from orchestration.engine import attempts, logs
from orchestration.spec.validation import validate
from tests.support.engine import shown

pytestmark = pytest.mark.django_db


def test_a_merge_waits_for_its_slow_upstream_and_runs_once(site):
    site.publish(
        """
        nodes:
          route: {type: branch, branches: {yes: {when: 1 == 1}, no: {otherwise: true}}}
          slow: {type: shell, code: echo, after: route.yes}
          dry: {type: shell, code: echo, after: route.no}
          join: {type: merge, after: [slow, dry]}
        """
    )
    site.execute(site.start(site.instance("route")))
    slow = site.start(site.instance("slow"))
    site.wait(seconds=15)
    attempts.renew([slow.attempt_id], site.now)
    site.wait(seconds=15)
    assert (site.states("dry"), site.states("join")) == (["dry_run:branch"], ["waiting"])
    site.finish(slow)
    site.work()
    assert (site.states("join"), site.instance("join").attempts.count()) == (["succeeded"], 1)


@pytest.mark.parametrize(("value", "a"), [(1, "succeeded"), (2, "dry_run:branch")])
def test_a_branch_that_leads_straight_to_a_merge(site, value, a):
    site.publish(
        """
        parameters: {x: VALUE}
        nodes:
          route: {type: branch, branches: {long: {when: "${x} == 1"}, short: {otherwise: true}}}
          a: {type: shell, code: echo, after: route.long}
          join: {type: merge, after: [a, route.short]}
          child: {type: shell, code: echo, after: join}
        """.replace("VALUE", str(value))
    )
    site.work()
    assert [*map(site.states, ["a", "join", "child"])] == [[a], ["succeeded"], ["succeeded"]]


def test_a_late_success_does_not_stand_in_for_the_failed_instance(site):
    site.publish(
        """
        nodes:
          up: {type: virtual, schedule: {cycle: hour, hours: [2, 4]}}
          down: {type: virtual, schedule: {cycle: hour, hours: [2, 4], minute: 10}, after: up}
        """
    )
    site.move_to("04:10")
    late = site.start(site.instance("up", "02:00"))
    site.end(site.instance("up", "04:00"), "error")
    site.finish(late)
    site.work()
    assert site.states("down") == ["succeeded", "waiting"]
    [cause] = Diagnosis(
        site.instance("down", "04:10"), Reach({site.workspace.pk}, set()), site.now
    ).causes()
    assert cause.message == "It waits for flow/up at 2026-03-04 04:00 UTC, which has failed."


@pytest.mark.parametrize("limit", ["", ", max_running: 1", ", previous_cycle: self"])
def test_no_minute_vanishes_when_a_node_takes_longer_than_its_cycle(site, limit):
    schedule = "{cycle: minute, every: 1, hours: 0, catch_up: false}"
    site.publish(f"nodes: {{slow: {{type: virtual, schedule: {schedule}{limit}}}}}")
    running = {}
    for second in range(0, 1500, 10):
        for claim in running.pop(second, []):
            site.finish(claim)
        running[second + 150] = [site.start(instance) for instance in site.admitted()]
        attempts.renew([c.attempt_id for claims in running.values() for c in claims], site.now)
        site.wait(seconds=10)
    assert site.times("slow") == [f"03-04 00:{minute:02}" for minute in range(60)]
    assert site.states("slow")[:9] == ["succeeded"] * 9
    assert set(site.states("slow")) <= {"succeeded", "running", "queued", "waiting"}


def test_publishing_while_a_node_runs(site):
    site.publish("nodes: {a: {type: shell, code: echo one}, b: {type: virtual, after: a}}")
    claim = site.start(site.instance("a"))
    site.publish("nodes: {a: {type: shell, code: echo two}, c: {type: virtual, after: a}}")
    site.execute(claim)
    site.work()
    attempt = site.instance("a").attempts.get()
    assert (attempt.version.number, logs.read_all(attempt.pk)) == (1, "one\n")
    assert (site.states("a"), site.states("b"), site.states("c")) == (
        ["succeeded"],
        [],
        ["succeeded"],
    )


@pytest.mark.parametrize(("year", "last"), [(2024, 29), (2025, 28)])
def test_day_31_and_last_across_february(site, year, last):
    workflow = site.publish(
        """
        nodes:
          on_31: {type: virtual, schedule: {cycle: month, days: 31}}
          on_last: {type: virtual, schedule: {cycle: month, days: last}}
        """
    )
    backfill = site.backfill(workflow, f"{year}-01-29", f"{year}-03-31")
    site.work()

    def ran(node):
        found = site.instances(node, backfill)
        assert {shown(instance) for instance in found} == {"succeeded", "dry_run:off_day"}
        return [site.local(instance)[:5] for instance in found.filter(state="succeeded")]

    assert ran("on_last") == ["01-31", f"02-{last}", "03-31"]
    assert ran("on_31") == ["01-31", "03-31"]
    assert [p.code for p in site.preview(validate(workflow.version.document)).problems] == [
        "day_31"
    ]
