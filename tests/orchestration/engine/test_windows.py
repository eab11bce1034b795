import pytest

from operations_center.diagnosis import Diagnosis
from operations_center.reach import Reach
from orchestration.engine.jobs import job_for
from tests.support.engine import Site, shown

pytestmark = pytest.mark.django_db


def flow(up, window, down="{cycle: day, at: '06:00'}", more=""):
    return f"""
        nodes:
          up: {{type: virtual, schedule: {up}, outputs: {{day: "${{gmtdate}}"}}}}
          down: {{type: virtual, schedule: {down}, windows: {{up: {window}}}{more}}}
    """


def why(site, instance):
    reach = Reach.of(site.root)
    return [(cause.code, cause.message) for cause in Diagnosis(instance, reach, site.now).causes()]


@pytest.fixture
def site(db, django_user_model):
    site = Site("2026-03-01T00:00")
    site.root = django_user_model.objects.create(username="root", is_superuser=True)
    return site


def test_a_pack_due_on_the_fifth_waits_for_the_lock_of_the_third(site):
    site.publish(flow("{cycle: month, days: [3]}", "latest_run", "{cycle: month, days: [5]}"))
    site.move_to("2026-03-03T00:00")
    site.end(site.instance("up", "03-03 00:00"), "error")
    site.move_to("2026-03-05T00:00")
    pack = site.instance("down", "03-05 00:00")
    assert site.waits(pack) == ["up 03-03 00:00"]
    assert site.states("down") == ["dry_run:off_day"] * 4 + ["waiting"]
    assert "which has failed. Its window there is the latest real run." in why(site, pack)[0][1]

    site.act("rerun", site.instance("up", "03-03 00:00"))
    assert [each.node.name for each in site.work()] == ["up", "down"]


def test_days_on_which_the_upstream_did_not_exist_are_left_out(site):
    site.publish(flow("{cycle: day}", "last_7_days"))
    site.move_to("2026-03-03T06:00")
    assert site.waits(site.instance("down", "03-03 06:00")) == [
        f"up 03-0{day} 00:00" for day in (1, 2, 3)
    ]


def test_an_empty_window_says_so_and_can_be_released(site):
    site.publish(flow("{cycle: hour}", "yesterday"))
    site.move_to("06:00")
    [(code, message)] = why(site, site.instance("down"))
    assert code == "upstream_missing"
    assert "Its window on flow/up, all of yesterday, holds no instance" in message
    site.act("release", site.instance("down"))
    assert site.states("down") == ["queued"]


@pytest.mark.parametrize(
    ("window", "at", "state"),
    [
        ("{over: yesterday, if_empty: run}", "00:00", "queued"),
        ("yesterday", "12:00", "dry_run:expired"),
    ],
)
def test_an_empty_window_holds_nothing_that_need_not_wait(site, window, at, state):
    site.move_to(at)
    site.publish(flow("{cycle: hour}", window))
    site.move_to("12:00")
    assert site.states("down") == [state]


def test_any_one_is_enough_until_it_is_rerun(site):
    more = ", inputs: {day: up.day}"
    site.publish(
        flow("{cycle: hour, hours: [1, 2, 3]}", "{over: month_so_far, need: any}", more=more)
    )
    site.move_to("03:00")
    one, two, _ = site.instances("up")
    site.end(one, "error")
    assert site.instance("down").wait == "upstream"
    site.end(two, outputs={"day": "second"})
    assert [code for code, _ in why(site, site.instance("down"))] == ["time"]

    site.act("rerun", two)
    site.move_to("06:00")
    assert len(why(site, site.instance("down"))) == 3
    site.end(two, outputs={"day": "again"})
    assert shown(site.instance("up", "03:00")) == "queued"
    assert job_for(site.start(site.instance("down"))).inputs == {"day": "again"}


BRANCHED = """
    nodes:
      route: {type: branch, branches: {close: {when: "True"}, other: {otherwise: true}}}
      up: {type: virtual, after: route.close}
      down: {type: virtual, windows: {up: %s}}
"""


def decide(site, day, branch):
    site.move_to(f"2026-03-{day}T00:00")
    site.end(site.instance("route", f"03-{day} 00:00"), branches=[branch])


def test_the_latest_run_lies_past_days_on_which_its_branch_was_not_chosen(site):
    site.publish(BRANCHED % "latest_run")
    decide(site, "01", "close")
    site.end(site.instance("up"), "error")
    decide(site, "02", "other")
    assert site.states("down") == ["waiting", "waiting"]
    decide(site, "03", "close")
    site.end(site.instance("up", "03-03 00:00"))
    assert site.states("down") == ["waiting", "waiting", "queued"]
    site.act("mark_succeeded", site.instance("up"))
    assert site.states("down") == ["queued"] * 3


def test_a_window_is_a_dry_run_only_if_all_in_it_were(site):
    site.publish(BRANCHED % "last_2_days")
    for day, branch in (("01", "close"), ("02", "other"), ("03", "other")):
        decide(site, day, branch)
        site.work()
    assert site.states("down") == ["succeeded", "succeeded", "dry_run:branch"]


def test_a_window_waits_for_a_day_that_another_zone_has_not_planned_yet(site):
    daily = "{type: virtual, schedule: {cycle: day, at: '%s'}%s}"
    site.publish("timezone: Asia/Shanghai\nnodes:\n  up: " + daily % ("02:00", ""), "east")
    site.publish("nodes:\n  down: " + daily % ("20:00", ", windows: {east/up: latest_run}"))
    assert "unplanned" in [code for code, _ in why(site, site.instance("down"))]
    site.move_to("20:00")
    assert site.waits(site.instance("down")) == ["up 03-02 02:00"]
    assert [each.node.name for each in site.work()] == ["up", "down"]


def test_a_backfill_waits_for_its_own_dates_in_a_window_and_no_others(site):
    workflow = site.publish(flow("{cycle: day}", "last_3_days"))
    backfill = site.backfill(workflow, "2026-02-10", "2026-02-11")
    _, second = site.instances("down", backfill)
    assert {*site.waits(second)} == {"up None", "up 02-11 00:00", "up 02-12 00:00"}
    site.end(site.instance("up", "02-12 00:00", backfill))
    assert site.states("down", backfill) == ["waiting", "waiting"]
    site.work()
    assert site.states("down", backfill) == ["succeeded", "succeeded"]


def test_outside_a_backfill_the_newest_in_the_window_gives_its_outputs(site):
    site.publish(flow("{cycle: day}", "yesterday", more=", inputs: {day: up.day}"))
    site.work()
    backfill = site.backfill([], "2026-03-01", named=["down"])
    claim = site.start(site.instance("down", backfill=backfill))
    assert job_for(claim).inputs == {"day": "20260301"}
