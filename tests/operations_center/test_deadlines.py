from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from operations_center.deadlines import watching
from operations_center.deadlines.watching import look
from operations_center.models.deadlines import Promise
from orchestration.engine.durations import typical_durations
from orchestration.models import Instance, Node
from orchestration.rules.sensing import Look
from tests.support.api import Api
from workspaces.models import ResourceGroup, Workspace

pytestmark = pytest.mark.django_db

NIGHT = """
    defaults: {type: shell, code: 'true'}
    nodes:
      load: {schedule: {cycle: day, at: '01:00'}}
      side: {schedule: {cycle: day, at: '01:00'}}
      build: {after: [load, side]}
      report: {after: build, deadline: {by: '05:00', margin: 30m}}
"""
MINUTES = {"load": 60, "side": 10, "build": 30, "report": 20}


def give_history(site, **minutes):
    """Three earlier runs of each. A sensor's are from its scheduled time."""
    for name, took in minutes.items():
        today = site.instance(name)
        for back in (timedelta(days) for days in (11, 12, 13)):
            at = today.scheduled_at - back
            Instance.objects.create(
                **{key: getattr(today, key) for key in ("workspace", "node", "kind", "timezone")},
                cycle=str(at),
                data_date=today.data_date - back,
                scheduled_at=at,
                linked_under=today.linked_under,
                state="succeeded",
                wait=None,
                started_at=at,
                finished_at=at + timedelta(minutes=took),
            )


def today(site, node):
    return site.instances(node).filter(data_date="2026-03-03").first()


@pytest.fixture(autouse=True)
def patient_leases(monkeypatch):
    """The clock jumps by hours while a node runs."""
    monkeypatch.setattr("orchestration.engine.attempts.LEASE", timedelta(days=1))


@pytest.fixture
def night(site):
    site.publish(NIGHT)
    give_history(site, **MINUTES)


@pytest.fixture
def shown(site, admin, time_machine):
    """The deadlines as the API gives them after a look."""

    def shown(api=admin, **query):
        look(site.now)
        time_machine.move_to(site.now, tick=False)
        return api.ok("get", "deadlines/", query)["results"]

    return shown


def gist(deadline):
    return deadline["status"], deadline["finish"] and deadline["finish"][11:16]


def path(deadline):
    return [step["name"] for step in deadline["critical_path"]]


def run(site, node, until, failure=None, **outcome):
    claim = site.start(today(site, node))
    site.move_to(until)
    site.finish(claim, failure, **outcome)


def test_a_night_as_usual_is_safe_and_then_met(site, night, shown):
    [found] = shown()
    assert gist(found) == ("safe", "02:50")
    assert path(found) == ["flow/load", "flow/build", "flow/report"]
    assert found["slack_seconds"] == 130 * 60
    site.move_to("01:00")
    site.end(today(site, "side"))
    for node, until in [("load", "02:00"), ("build", "02:30"), ("report", "02:45")]:
        run(site, node, until)
        assert look(site.now) == []
    site.move_to("06:00")
    [found] = shown(when="past")
    assert gist(found) == ("met", "02:45")
    assert path(found) == ["flow/load", "flow/build", "flow/report"]
    assert found["explanation"] == "It finished at 02:45 UTC, 2 h 15 min ahead."


def test_a_time_is_told_with_its_offset_from_utc(site):
    site.publish("""
        timezone: Asia/Shanghai
        schedule: {cycle: day, at: '20:00'}
        nodes: {load: {type: shell, code: x, mode: frozen, deadline: '23:00'}}
    """)
    [finding] = look(site.now)
    assert finding.title == "flow/load is at risk of missing its deadline, 23:00 UTC+08:00"


def test_a_failure_is_told_at_once_and_again_only_when_it_fails_again(site, night, shown):
    site.move_to("01:00")
    assert look(site.now) == []
    site.end(today(site, "side"), "error")
    [finding] = look(site.now)
    assert finding.title == "flow/report is at risk of missing its deadline, 05:00 UTC"
    assert finding.text == "flow/side has failed. Mend that by 04:00 UTC to keep the deadline."
    assert finding.instance_id == today(site, "report").pk
    assert finding.cause_id == today(site, "side").pk
    site.wait(minutes=5)
    assert [each.key for each in look(site.now)] == [finding.key]

    site.act("rerun", today(site, "side"))
    assert gist(shown()[0]) == ("safe", "02:55")
    site.end(today(site, "side"), "error")
    assert look(site.now)[0].key != finding.key


def test_a_slow_node_is_the_cause_until_the_deadline_is_missed(site, night, shown):
    site.move_to("01:00")
    site.end(today(site, "side"))
    claim, told = site.start(today(site, "load")), {}
    while site.now.hour < 5:
        site.wait(minutes=10)
        if f"{site.now:%H:%M}" == "04:30":
            site.finish(claim)
        for finding in look(site.now):
            told.setdefault(finding.key, (f"{site.now:%H:%M}", finding))
    (warned_at, warning), (missed_at, miss) = told.values()
    assert (warned_at, missed_at) == ("03:10", "05:00")
    assert warning.text.startswith("flow/load is set to take 1 h 45 min longer than its usual 1 h.")
    assert miss.text.startswith("flow/load took 2 h 30 min longer than its usual 1 h.")
    assert warning.cause_id == miss.cause_id == today(site, "load").pk

    run(site, "build", "05:20")
    run(site, "report", "05:30")
    assert gist(shown()[0]) == ("missed", "05:30")
    assert not Promise.objects.get().is_open


def test_a_miss_while_no_scheduler_ran_is_still_told(site, night):
    site.move_to("2026-03-05T06:00")
    assert [each.title for each in look(site.now)] == [
        "flow/report has missed its deadline, 05:00 UTC on 2026-03-04",
        "flow/report has missed its deadline, 05:00 UTC",
    ]


@pytest.mark.parametrize(
    ("load", "kind", "words"),
    [
        ("mode: frozen", "frozen", "flow/load is frozen. Mend that by 03:40 UTC"),
        ("schedule: {cycle: day, valid_from: 2026-04-01}", "missing", "no instance of flow/load"),
        ("schedule: {cycle: day, at: '04:00'}", "tight", "starts with flow/load at 04:00 UTC"),
    ],
)
def test_what_is_known_at_midnight_is_told_at_midnight(site, shown, load, kind, words):
    report = "{after: load, deadline: '5am'}"
    site.publish(
        f"defaults: {{type: shell, code: x}}\nnodes: {{load: {{{load}}}, report: {report}}}"
    )
    give_history(site, report=20, **({} if kind == "missing" else {"load": 60}))
    [finding] = look(site.now)
    assert words in finding.text
    assert shown()[0]["cause"]["kind"] == kind


def test_with_no_history_it_cannot_predict_but_a_failure_is_still_a_risk(site, shown):
    site.publish(NIGHT)
    give_history(site, load=60, report=20)
    [found] = shown()
    assert gist(found) == ("unknown", None)
    assert found["explanation"].endswith("no history yet for flow/build and flow/side.")
    site.move_to("01:00")
    site.end(today(site, "load"), "error")
    [found] = shown()
    assert (found["status"], found["cause"]["name"]) == ("at_risk", "flow/load")


def test_with_no_history_an_upstream_that_starts_too_late_is_still_a_risk(site):
    site.publish(NIGHT.replace("01:00", "06:00"))
    [finding] = look(site.now)
    assert "At the earliest it finishes at 06:00 UTC, 1 h late." in finding.text


def test_a_retrys_wait_counts(site, shown):
    site.publish(NIGHT.replace("load: {", "load: {retries: 1, retry_interval: 2h, "))
    give_history(site, **MINUTES)
    site.move_to("01:00")
    site.end(today(site, "side"))
    run(site, "load", "01:10", "error")
    [found] = shown()
    assert gist(found) == ("at_risk", "05:00")
    assert found["explanation"].startswith("flow/load lost 2 h 10 min to an earlier attempt.")


def test_other_work_in_the_only_slot_counts(site, shown):
    ResourceGroup.objects.update(slots=1)
    site.publish("nodes: {hog: {type: shell, code: x}}", "other")
    site.publish(NIGHT)
    give_history(site, hog=180, **MINUTES)
    site.start(today(site, "hog"))
    [found] = shown()
    assert (*gist(found), found["cause"]["kind"]) == ("at_risk", "05:00", "slot")


def test_a_sensor_is_expected_at_its_usual_time_and_then_overdue(site, shown):
    site.publish(
        """nodes:
          file: {type: sensor, wait_for: {url: 'http://localhost/ready', every: 1h}}
          report: {type: shell, code: x, after: file, deadline: '04:00'}"""
    )
    give_history(site, file=120, report=30)
    site.end(today(site, "file"), look=Look(False, "nothing"))
    site.move_to("00:40")
    assert gist(shown()[0]) == ("safe", "02:30")
    site.move_to("03:20")
    [found] = shown()
    assert (*gist(found), found["cause"]["kind"]) == ("at_risk", "04:30", "not_arrived")


def test_a_loop_goes_on_at_the_pace_of_its_rounds(site, shown):
    loop = "type: for_each, items: [a, b, c, d], parallel: 1, body: {step: {type: shell, code: x}}"
    site.publish(f"nodes: {{each: {{{loop}, deadline: '03:00'}}}}")
    give_history(site, each=40)
    site.end(today(site, "each"), items=["a", "b", "c", "d"])
    claim = site.start(site.admitted()[0])
    site.move_to("00:50")
    site.finish(claim)
    assert gist(shown()[0]) == ("at_risk", "03:20")


def test_an_hourly_node_waits_for_its_previous_cycle_and_one_failure_is_one_finding(site, shown):
    site.publish(
        """nodes:
          sync: {type: shell, code: x, schedule: {cycle: hour}, previous_cycle: self, deadline: 20m}
        """
    )
    give_history(site, sync=10)
    assert [gist(each) for each in shown()] == [("safe", f"{hour:02}:10") for hour in range(24)]
    site.end(today(site, "sync"), "error")
    assert len(look(site.now)) == 1
    assert {each["status"] for each in shown()} == {"at_risk"}


@pytest.mark.parametrize(
    "keys", ["mode: dry_run", "schedule: {cycle: week, days: mon}", "after: [route.no, slow]"]
)
def test_a_dry_run_promises_nothing(site, shown, keys):
    site.publish(
        f"""nodes:
          route: {{type: branch, branches: {{'yes': {{when: '1 == 1'}}, 'no': {{when: '1 == 2'}}}}}}
          slow: {{type: shell, code: x, mode: frozen}}
          report: {{type: shell, code: x, deadline: '01:00', {keys}}}"""
    )
    site.end(today(site, "route"), branches=["yes"])
    assert shown() == []
    site.move_to("02:00")
    assert (look(site.now), shown()) == ([], [])


def test_a_backfill_promises_nothing_but_gives_history(site, shown):
    site.move_to("00:30")
    flow = site.publish("nodes: {report: {type: shell, code: x, deadline: '08:00'}}")
    backfill = site.backfill(flow, "2026-03-03")
    claim = site.start(site.instance("report", backfill=backfill))
    site.wait(minutes=7)
    site.finish(claim)
    assert shown() == []
    node = Node.objects.get().pk
    assert typical_durations([node, node + 1]) == {node: timedelta(minutes=7)}
    site.act("rerun", today(site, "report"))
    assert gist(shown()[0]) == ("safe", "00:44")


def test_publishing_moves_or_withdraws_a_deadline_but_never_into_the_past(site, night, shown):
    assert gist(shown()[0]) == ("safe", "02:50")
    site.publish(NIGHT.replace("05:00", "03:00"))
    assert shown()[0]["explanation"].endswith("10 min ahead, which is within its margin of 30 min.")
    site.move_to("02:30")
    site.publish(NIGHT.replace("05:00", "02:00"))
    assert shown() == []
    site.publish(NIGHT)
    assert len(shown()) == 1
    site.publish(NIGHT.replace(", deadline: {by: '05:00', margin: 30m}", ""))
    assert shown() == []


def test_another_workspaces_nodes_are_named_only_to_those_who_may_see_them(site, shown):
    other = Workspace.objects.create(name="vault")
    nodes = "{secret_a: {}, secret_b: {after: secret_a}, door: {after: secret_b}}"
    site.publish(f"defaults: {{type: shell, code: x}}\nnodes: {nodes}", "inner", other)
    site.share("door", site.workspace)
    site.publish("nodes: {report: {type: shell, code: x, after: vault/inner/door, deadline: '8'}}")
    assert "secret" not in str(shown())
    site.end(today(site, "secret_a"), "error")
    [finding] = look(site.now)
    assert finding.text.startswith("A node of a workspace that you cannot see has failed.")
    assert ("secret" in finding.text, finding.cause_id) == (False, None)
    [found] = shown()
    assert "secret" not in str(found)
    assert found["cause"] == dict.fromkeys(found["cause"]) | {"kind": "failed"}
    [found] = shown(Api(site.workspace, name="root", site_admin=True))
    assert found["cause"]["name"] == "inner/secret_a"
    give_history(site, secret_a=1, secret_b=1, door=1, report=1)
    site.wait(minutes=1)
    assert path(shown()[0]) == [None, "inner/door", "flow/report"]


def test_a_second_scheduler_tells_the_same_news(site, night):
    site.move_to("01:00")
    site.end(today(site, "load"), "error")
    first = look(site.now)
    watching._watcher.cache_clear()
    assert look(site.now) == first
    assert Promise.objects.get().revision == 2


def test_a_quiet_look_only_asks_whether_anything_changed(site):
    def queries():
        look(site.now)
        with CaptureQueriesContext(connection) as made:
            look(site.now + timedelta(seconds=1))
        return len(made)

    site.publish("nodes: {plain: {type: virtual}}", "other")
    assert queries() == 1
    site.publish(NIGHT)
    assert queries() == 3


@pytest.mark.parametrize(
    ("condition", "usually", "after_a_failure"),
    [
        ("all_succeeded", ("safe", "02:20"), "at_risk"),
        ("any_succeeded", ("safe", "01:30"), "safe"),
        ("all_ended", ("safe", "02:20"), "safe"),
    ],
)
def test_a_merge_needs_only_what_its_condition_does(
    site, shown, condition, usually, after_a_failure
):
    merge = f"build: {{type: merge, continue_when: {condition}, after"
    site.publish(NIGHT.replace("build: {after", merge))
    give_history(site, load=60, side=10, report=20)
    assert gist(shown()[0]) == usually
    site.move_to("01:00")
    run(site, "side", "01:05", "error")
    assert shown()[0]["status"] == after_a_failure
