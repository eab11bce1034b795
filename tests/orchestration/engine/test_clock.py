"""Which instances the clock makes, and when it lets them go."""

import pytest

from orchestration import scheduler
from orchestration.engine import planning
from orchestration.models import Instance
from tests.support.engine import Site, moment

pytestmark = pytest.mark.django_db

EXPIRED = "dry_run:expired"


def one(schedule, keys=""):
    return f"nodes: {{a: {{type: virtual, schedule: {{{schedule}}}, {keys}}}}}"


def test_an_instance_starts_when_its_time_has_come_and_no_sooner(site):
    site.publish(one("cycle: day, at: 0:01"))
    site.wait(seconds=59.5)
    assert (site.states("a"), scheduler.tick(site.now)) == (["waiting"], moment("2026-03-04T00:01"))
    site.wait(seconds=0.5)
    assert site.states("a") == ["queued"]
    assert str(site.instance("a").data_date) == "2026-03-03"


def test_tomorrow_is_planned_ahead_of_the_local_midnight(site):
    site.publish("timezone: Asia/Shanghai\n" + one("cycle: day, at: 9:00", "previous_cycle: self"))
    site.move_to("14:59")
    assert site.times("a") == ["03-04 09:00"]
    site.move_to("15:00")
    assert site.times("a") == ["03-04 09:00", "03-05 09:00"]
    assert [site.waits(each) for each in site.instances("a")] == [[], ["a 03-04 09:00"]]


def test_a_day_with_a_clock_change_has_25_instances():
    site = Site("2026-10-24T22:00")
    site.publish("timezone: Europe/Berlin\n" + one("cycle: hour", "previous_cycle: self"))
    site.move_to("2026-10-25T02:00")
    assert [site.local(each)[-5:] for each in site.work()] == [
        *("00:00", "01:00", "02:00", "02:00", "03:00")
    ]
    assert len(site.times("a")) == 25


def test_an_off_day_does_not_delay_its_child_but_a_failure_above_it_does(site):
    site.publish(
        """
        nodes:
          top: {type: virtual}
          weekly: {type: virtual, schedule: {cycle: week, days: mon, at: "23:00"}, after: top}
          child: {type: virtual, after: weekly}
        """
    )
    site.end(site.instance("top"), "error")
    assert (site.states("weekly"), site.states("child")) == (["waiting"], ["waiting"])
    site.act("rerun", site.instance("top"))
    site.work()
    assert (site.states("weekly"), site.states("child")) == (["dry_run:off_day"], ["succeeded"])
    assert (site.times("weekly"), site.instance("weekly").attempt_count) == (["03-04 23:00"], 0)


def test_no_instance_exists_outside_the_validity_or_for_a_manual_node(site):
    site.publish(one("cycle: day, valid_from: 2026-03-05, valid_to: 2026-03-06"))
    site.publish("nodes: {m: {type: virtual, schedule: {cycle: manual}}}", "by_hand")
    site.wait(days=5)
    assert (site.times("a"), site.times("m")) == (["03-05 00:00", "03-06 00:00"], [])


def test_after_downtime_missed_instances_run_oldest_first():
    site = Site(slots=1)
    site.publish(one("cycle: hour, hours: [6, 18]"))
    site.move_to("2026-03-06T07:00")
    assert [site.local(each) for each in site.work()] == [
        *("03-04 06:00", "03-04 18:00", "03-05 06:00", "03-05 18:00", "03-06 06:00")
    ]


def test_without_catch_up_only_the_latest_missed_instance_runs(site):
    site.publish(one("cycle: hour, hours: [6, 18], catch_up: false"))
    site.move_to("2026-03-06T07:00")
    site.work()
    assert site.states("a") == [*[EXPIRED] * 4, "succeeded", "waiting"]


def test_without_catch_up_an_off_day_is_not_the_latest(site):
    site.publish(one("cycle: week, days: [wed, thu], at: 6:00, catch_up: false"))
    site.move_to("2026-03-06T07:00")
    site.work()
    assert site.states("a") == [EXPIRED, "succeeded", "dry_run:off_day"]


def test_publishing_during_downtime_loses_no_missed_day(site):
    site.publish(one("cycle: day, at: 6:00"))
    site.now = moment("2026-03-06T07:00")
    site.publish(one("cycle: day, at: 6:00", "retries: 1"))
    site.tick()
    site.work()
    assert site.states("a") == ["succeeded"] * 3


def test_the_switch(site):
    site.publish(one("cycle: hour, hours: [1, 2, 12, 20]"))
    site.move_to("02:00")
    site.end(site.instance("a", "01:00"))
    site.switch(False)
    assert site.states("a") == ["succeeded", "queued"]
    site.work()
    site.publish(one("cycle: hour, hours: [1, 2, 12, 20]", "retries: 1"))
    site.move_to("2026-03-06T12:30")
    assert site.times("a") == ["03-04 01:00", "03-04 02:00"]
    site.switch(True)
    assert site.times("a")[2:] == ["03-06 01:00", "03-06 02:00", "03-06 12:00", "03-06 20:00"]
    assert site.states("a")[2:] == [EXPIRED, EXPIRED, EXPIRED, "waiting"]


def test_an_edge_across_workflows_waits_for_the_other_days_instances(site):
    site.publish(one("cycle: hour, hours: [0, 12]"), "ingest")
    site.publish("nodes: {mart: {type: virtual, after: ingest/a}}")
    site.move_to("2026-03-05T00:00")
    site.work()
    assert site.states("mart") == ["succeeded", "waiting"]
    assert site.waits(site.instance("mart", "03-05 00:00")) == ["a 03-05 00:00", "a 03-05 12:00"]


def test_an_upstream_with_no_instance_blocks_until_it_is_released(site):
    site.publish(one("cycle: day, valid_from: 2027-01-01"), "ingest")
    site.publish("nodes: {mart: {type: virtual, after: ingest/a}}")
    mart = site.instance("mart")
    assert (mart.state, site.waits(mart)) == ("waiting", ["a None"])
    site.act("release", mart)
    site.publish("nodes: {mart: {type: virtual, after: ingest/a, retries: 1}}")
    assert site.states("mart") == ["queued"]


def test_planning_in_many_steps_pairs_with_instances_made_in_later_steps(site, monkeypatch):
    monkeypatch.setattr(planning, "INSTANCES_A_STEP", 2)
    nodes = "".join(f"  n{n}: {{type: virtual, after: n{n + 1}}}\n" for n in range(6))
    site.publish(f"nodes:\n{nodes}  n6: {{type: virtual}}")
    site.move_to("2026-03-05T00:00")
    site.work()
    assert list(Instance.objects.values_list("state", flat=True)) == ["succeeded"] * 14


def test_a_parent_that_waits_for_its_children_does_not_deadlock_on_their_first_day(site):
    site.publish(
        """
        nodes:
          load: {type: virtual, schedule: {cycle: hour, minute: 30}, previous_cycle: children}
          sum: {type: virtual, schedule: {cycle: hour, every: 6}, after: load}
        """
    )
    site.move_to("06:00")
    site.work()
    assert site.states("sum") == ["succeeded", "succeeded", "waiting", "waiting"]


def test_planning_goes_on_past_an_instance_whose_node_was_removed_meanwhile(site):
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual}}")
    site.now = moment("2026-03-04T23:30")
    planning.plan(site.now)
    site.act("stop", site.instance("a", "03-05 00:00"))
    site.publish("nodes: {b: {type: virtual}}")
    site.move_to("2026-03-05T00:00")
    assert site.states("b") == ["queued", "queued"]


def test_a_day_cut_short_by_the_switch_does_not_pass_for_a_whole_one(site):
    site.publish(one("cycle: hour, hours: [0, 8, 16]"), "ingest")
    site.publish("nodes: {mart: {type: virtual, after: ingest/a}}")
    site.move_to("09:00")
    site.switch(False)
    site.work()
    site.publish("nodes: {mart: {type: virtual, after: ingest/a, retries: 1}}")
    assert (site.states("a"), site.states("mart")) == (["succeeded"] * 2, ["waiting"])
    site.switch(True)
    assert site.states("mart") == ["waiting"]
    site.move_to("16:00")
    assert [each.node.name for each in site.work()] == ["a", "mart"]
