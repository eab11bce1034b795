import pytest

from operations_center.diagnosis import Diagnosis
from operations_center.reach import Reach
from orchestration.rules.sensing import Look
from tests.support.engine import Site, shown
from workspaces.models import User

pytestmark = pytest.mark.django_db

NOTHING = Look(False, "no file")


def start(keys="", more="", timeout="3m"):
    site = Site(slots=1)
    site.workspace.connections.create(name="in", dialect="file")
    workflow = site.publish(f"""
        schedule: {{cycle: manual}}
        nodes:
          wait: {{type: sensor, timeout: {timeout}, {more}
                 wait_for: {{connection: in, files: "*.csv", {keys}}}}}
          load: {{type: virtual, inputs: {{files: wait.outputs}}}}
          after_load: {{type: virtual, after: load}}
          tidy: {{type: merge, after: load}}
        """)
    run = site.backfill(workflow, "2026-03-01", named=["wait", "load", "after_load", "tidy"])
    return site, lambda name="wait": site.instance(name, backfill=run)


def why(site, instance):
    reach = Reach.of(User(is_superuser=True, pk=1))
    return Diagnosis(instance, reach, site.now).causes()[0].message


def test_it_holds_no_slot_between_looks_and_they_are_no_attempts():
    site, instance = start(timeout="1h")
    for number in (1, 2, 3):
        site.end(instance(), look=NOTHING)
        assert (instance().wait, instance().attempt_count, site.admitted()) == ("look", 0, [])
        assert not instance().attempts.filter(finished_at=None)
        assert why(site, instance()).startswith(f"Look {number} saw: no file. The next is at")
        site.wait(seconds=59)
        assert site.admitted() == []
        site.wait(seconds=1)
    site.end(instance(), look=Look(True, "1 file"), outputs={"outputs": [["a.csv"]]})
    assert sorted(instance().attempts.values_list("number", "state")) == [
        (0, "waiting"),
        (1, "succeeded"),
    ]
    assert site.admitted() == [instance("load")]
    assert (instance().finished_at - instance().started_at).total_seconds() == 180


def test_files_count_once_they_have_been_unchanged_for_long_enough():
    site, instance = start("unchanged_for: 20s")
    for fingerprint in ("small", "larger"):
        site.end(instance(), look=Look(True, "1 file", fingerprint))
        assert instance().progress == "1 file, not yet unchanged for 20s"
        site.wait(seconds=20)
    site.end(instance(), look=Look(True, "1 file", "larger"))
    assert instance().state == "succeeded"


def look_until_the_timeout(site, instance):
    for _ in range(3):
        site.end(instance(), look=NOTHING)
        site.wait(minutes=1)
    site.end(instance(), look=NOTHING)


def test_it_fails_at_its_timeout_and_a_retry_waits_as_long_again():
    site, instance = start(more="retries: 1, retry_on: timeout, retry_interval: 0s,")
    look_until_the_timeout(site, instance)
    assert (instance().state, instance().attempt_count) == ("queued", 1)
    look_until_the_timeout(site, instance)
    assert shown(instance()) == "failed:timeout"
    assert why(site, instance()) == (
        "What it waits for had not arrived after 3m. The last look saw: no file."
    )
    assert instance("load").state == "waiting"


def test_or_becomes_a_dry_run_that_spreads_as_far_as_a_merge_and_can_be_rerun():
    site, instance = start("on_timeout: dry_run")
    look_until_the_timeout(site, instance)
    assert {shown(instance(n)) for n in ("wait", "load", "after_load")} == {"dry_run:not_arrived"}
    assert "had not arrived after 3m" in why(site, instance())
    assert why(site, instance("after_load")).endswith("because a sensor timed out.")
    site.end(instance("tidy"))

    site.act("rerun", instance(), downstream=True)
    site.end(instance(), look=NOTHING)
    assert (instance().wait, instance("load").state) == ("look", "waiting")


def test_one_days_dry_run_does_not_spread_to_the_next_day():
    site = Site()
    site.switch(False)
    workflow = site.publish("""
        defaults: {previous_cycle: self}
        nodes:
          wait: {type: sensor, timeout: 1s, wait_for: {url: "http://a", on_timeout: dry_run}}
          load: {type: virtual, after: wait}
        """)
    run = site.backfill(workflow, "2026-03-01", "2026-03-02")
    for look in (NOTHING, NOTHING, Look(True, "200 OK")):
        site.end(site.admitted()[0], look=look)
        site.wait(seconds=1)
    assert site.states("load", run) == ["dry_run:not_arrived", "queued"]


def test_it_can_be_told_to_look_now_and_be_stopped_during_a_look():
    site, instance = start()
    site.end(instance(), look=NOTHING)
    site.act("release_clock", instance())
    claim = site.start(instance())
    site.act("stop", instance())
    site.finish(claim, look=NOTHING)
    assert shown(instance()) == "failed:stopped"
