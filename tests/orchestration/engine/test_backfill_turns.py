"""The order and pace of a backfill's dates, and pausing it."""

import random
from datetime import date

import pytest

from orchestration.engine.backfill_controls import cancel, pause, resume
from orchestration.models import Attempt
from orchestration.rules.selection import Hours
from tests.support.engine import Site
from workspaces.refusals import Conflict, Refusal

pytestmark = pytest.mark.django_db

PAIR = "nodes: {a: {type: virtual}, b: {type: virtual, after: a}}"


@pytest.fixture
def pair(site):
    site.switch(False)
    return site.publish(PAIR)


def steps(instances):
    return [f"{each.node.name}{each.data_date.day}" for each in instances]


@pytest.mark.parametrize("newest_first", [False, True])
def test_seven_dates_one_at_a_time_go_in_order_and_never_overlap(site, pair, newest_first):
    site.backfill(pair, "2026-01-01", "2026-01-07", parallel_dates=1, newest_first=newest_first)
    ran = []
    while admitted := site.admitted():
        [only] = admitted
        site.end(only)
        ran.append(only)
    days = sorted(range(1, 8), reverse=newest_first)
    assert steps(ran) == [f"{node}{day}" for day in days for node in "ab"]


@pytest.mark.parametrize("seed", range(4))
def test_two_dates_at_a_time_are_never_three(site, seed):
    chance = random.Random(seed)
    site.switch(False)
    workflow = site.publish(
        """
        nodes:
          a: {type: virtual, retries: 1, retry_interval: 1s}
          b: {type: virtual, after: a, previous_cycle: self}
          c: {type: virtual}
        """
    )
    backfill = site.backfill(workflow, "2026-01-01", "2026-01-09", parallel_dates=2)
    most = 0
    while backfill.instances.exclude(state="succeeded").exists():
        live = Attempt.objects.filter(finished_at=None).values("instance__data_date").distinct()
        most = max(most, live.count())
        failed = backfill.instances.filter(state="failed")
        if failed and chance.random() < 0.3:
            site.act("rerun", *failed)
        elif admitted := site.admitted():
            site.end(chance.choice(admitted), chance.choice([None, None, "error"]))
        else:
            assert failed or backfill.instances.filter(wait="retry").exists()
        site.wait(seconds=0.4)
    assert most == 2


def test_a_rerun_of_an_earlier_date_does_not_come_between_two_nodes_of_a_later(site, pair):
    backfill = site.backfill(pair, "2026-01-01", "2026-01-03", parallel_dates=1)
    site.end(site.admitted()[0], "error")
    site.act("rerun", site.instance("a", backfill=backfill))
    assert steps(site.work()) == ["a2", "b2", "a1", "b1", "a3", "b3"]


def test_the_scheduled_node_gets_the_next_slot_and_the_backfill_still_advances():
    site = Site(slots=2)
    history = site.publish("nodes: {old: {type: virtual, schedule: {cycle: manual}}}", "history")
    backfill = site.backfill(history, "2025-01-01", "2025-12-31")
    site.publish("nodes: {tick: {type: virtual, schedule: {cycle: minute, every: 1}}}")
    for _ in range(3):
        site.end(site.admitted()[0])
        assert [each.node.name for each in site.admitted()] == ["old", "tick"]
        site.end(site.admitted()[1])
        assert [each.node.name for each in site.admitted()] == ["old", "old"]
        site.wait(seconds=30)
        site.wait(seconds=30)
    assert backfill.instances.filter(state="succeeded").count() == 3


def test_it_halts_at_the_first_failed_date_until_that_is_mended_or_passed(site, pair):
    backfill = site.backfill(pair, "2026-01-01", "2026-01-04", stop_on_failure=True)
    site.end(site.admitted()[0], "error")
    assert site.admitted() == []
    site.act("rerun", site.instance("a", backfill=backfill))
    for failure in (None, None, "error"):
        site.end(site.admitted()[0], failure)
    assert site.admitted() == []
    resume(backfill.pk, None, site.now)
    assert steps(site.admitted()) == ["a3"]
    site.end(site.admitted()[0], "error")
    assert site.admitted() == []


@pytest.mark.parametrize("parallel_dates", [None, 2])
def test_a_pause_lets_running_work_end_and_starts_nothing(site, pair, parallel_dates):
    backfill = site.backfill(pair, "2026-01-01", "2026-01-03", parallel_dates=parallel_dates)
    running = site.start(site.admitted()[0])
    pause(backfill.pk, None, site.now)
    with pytest.raises(Conflict, match="paused already"):
        pause(backfill.pk, None, site.now)
    site.finish(running)
    site.wait(minutes=5)
    assert (site.admitted(), site.states("a", backfill)[0]) == ([], "succeeded")
    resume(backfill.pk, None, site.now)
    assert sorted(steps(site.work())) == ["a2", "a3", "b1", "b2", "b3"]
    with pytest.raises(Conflict, match="has ended"):
        cancel(backfill.pk, None, site.now)


def test_cancelling_stops_what_has_started_and_drops_the_rest(site, pair):
    backfill = site.backfill(pair, "2025-01-01", "2025-12-31", parallel_dates=2)
    running = site.start(site.admitted()[0])
    cancel(backfill.pk, None, site.now)
    site.finish(running, "stopped")
    site.tick()
    assert (site.states("a", backfill), site.states("b", backfill)) == (["failed:stopped"], [])
    assert site.admitted() == []


def test_a_turn_is_passed_on_when_publishing_removes_what_held_it(site):
    site.switch(False)
    monthly = "m: {type: virtual, schedule: {cycle: month, days: 3}}"
    workflow = site.publish(f"nodes: {{a: {{type: virtual}}, {monthly}}}")
    site.backfill(workflow, "2026-01-01", "2026-01-02", parallel_dates=1)
    site.publish(f"nodes: {{{monthly}}}")
    assert steps(site.admitted()) == ["m2"]


def test_a_year_of_a_hundred_nodes_is_planned_as_it_goes(site):
    site.switch(False)
    nodes = ", ".join(f"n{index}: {{type: virtual}}" for index in range(100))
    backfill = site.backfill(site.publish(f"nodes: {{{nodes}}}"), "2025-01-01", "2025-12-31")
    assert (backfill.instance_count, backfill.instances.count()) == (36_500, 1000)
    site.end(site.admitted()[0])
    site.tick()
    assert backfill.instances.count() == 2000


def test_ranges_hold_each_date_once_and_a_gap_is_not_waited_across(site):
    site.switch(False)
    workflow = site.publish("nodes: {a: {type: virtual, previous_cycle: self}}")
    more = [(date(2026, 1, 9), date(2026, 1, 10)), (date(2026, 1, 2), date(2026, 1, 3))]
    site.backfill(workflow, "2026-01-01", "2026-01-02", more_ranges=more)
    assert steps(site.admitted()) == ["a1", "a9"]
    assert sorted(steps(site.work())) == ["a1", "a10", "a2", "a3", "a9"]


def test_a_range_of_hours_pairs_as_a_whole_day_does(site):
    site.switch(False)
    workflow = site.publish(
        """
        nodes:
          load: {type: virtual, schedule: {cycle: hour}}
          roll: {type: virtual, after: load, schedule: {cycle: hour, every: 4}}
          mart: {type: virtual, after: roll}
        """
    )
    backfill = site.backfill(workflow, "2026-01-01", hours=Hours(6, 9))
    roll = site.instance("roll", backfill=backfill)
    waited = roll.dependencies.filter(met=False).order_by("upstream__scheduled_at")
    assert [site.local(each.upstream)[-5:] for each in waited] == ["06:00", "07:00", "08:00"]
    assert [each.node.name for each in site.work()].count("load") == 4
    assert site.states("roll", backfill) == site.states("mart", backfill) == ["succeeded"]


@pytest.mark.parametrize(
    "nodes",
    [
        "a: {type: virtual, previous_cycle: self}",
        "a: {type: virtual, schedule: {cycle: hour}}, "
        "b: {type: virtual, after: a, schedule: {cycle: hour, every: 6}}",
    ],
)
def test_chained_dates_cannot_go_newest_first(site, nodes):
    workflow = site.publish(f"nodes: {{{nodes}}}")
    with pytest.raises(Refusal, match="oldest date must go first"):
        site.backfill(workflow, "2026-01-01", "2026-01-02", newest_first=True)


def test_failures_retried_during_a_pause_go_oldest_first(site, pair):
    backfill = site.backfill(pair, "2026-01-01", "2026-01-03", parallel_dates=1)
    site.end(site.admitted()[0], "error")
    running = site.start(site.admitted()[0])
    pause(backfill.pk, None, site.now)
    site.finish(running, "error")
    site.act("rerun", *backfill.instances.filter(state="failed"))
    resume(backfill.pk, None, site.now)
    assert steps(site.work()) == ["a1", "b1", "a2", "b2", "a3", "b3"]
