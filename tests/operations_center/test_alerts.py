"""What makes an alert, and that one root cause makes one."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from operations_center.alerts import store
from operations_center.alerts.findings import Finding
from operations_center.alerts.watching import Watcher
from operations_center.deadlines import watching as deadlines
from operations_center.models.alerts import Watch
from orchestration.engine import logs
from orchestration.models import Dependency, Heartbeat, Measurement
from orchestration.rules.gates import Need
from tests.support.alerts import Alerts
from workspaces.models import Workspace

ONE = "nodes: {a: {type: shell, code: x}}"
MINUTELY = "schedule: {cycle: minute, every: 1, hours: 0}\n" + ONE
CHAIN = """
    defaults: {type: shell, code: x}
    nodes:
      a: {alerts: {when: failure, to: ops}}
      b: {after: a}
      c: {after: b, alerts: {when: deadline, to: boss}}
"""


@pytest.fixture
def alerts(site, web):
    alerts = Alerts(site, web)
    alerts.channel("ops")
    return alerts


@pytest.fixture
def everything(site, alerts):
    site.workspace.alert_rules.create(to=["ops"])


@pytest.fixture
def promised(monkeypatch):
    """What the deadlines report, each round again."""
    found = []
    monkeypatch.setattr(deadlines, "look", lambda now: list(found))
    return found


def test_a_failure_is_told_once_after_its_last_retry_with_log_link_and_blocked(
    site, alerts, settings
):
    settings.PUBLIC_URL = "https://tw.example.com"
    site.workspace.secrets.create(name="KEY", value="hunter2-hunter2")
    below = "".join(f"  n{n}: {{type: virtual, after: a}}\n" for n in range(200))
    site.publish(
        "alerts: [{when: failure, to: ops}]\nnodes:\n"
        "  a: {type: shell, code: 'echo key ${secret.KEY}; exit 3', retries: 1}\n" + below
    )
    site.work()
    alerts.settle()
    assert alerts.all() == []
    site.wait(minutes=1)
    site.work()
    alerts.settle()
    alerts.restart()
    alerts.settle()

    (alert,), (post,) = alerts.all(), alerts.posts("ops")
    assert post["title"] == "[main] flow/a failed"
    text = post["message"]
    assert "2026-03-04 00:00 UTC (data date 2026-03-03), failed on attempt 2." in text
    assert "It blocks 200 instances: flow/n" in text
    assert "195 more nodes" in text
    assert (
        f"https://tw.example.com/w/{site.workspace.pk}/operations/alerts?alert={alert.pk}" in text
    )
    assert "key ***" in text
    assert "hunter2" not in text
    assert list(store.alerts_about(site.instance("a"))) == [alert]
    assert list(store.alerts_about(site.instance("n0"))) == []


def test_with_no_rule_it_shows_in_the_app_alone(site, alerts):
    site.publish(ONE)
    site.end(site.instance("a"), "error")
    alerts.settle()
    assert (alerts.titles(), alerts.told("ops")) == (["flow/a failed"], [])


def test_a_timeout_reaches_rules_for_timeouts_and_for_failures(site, alerts):
    for name in ("late", "slow"):
        alerts.channel(name)
    rules = "[{when: failure, to: ops}, {when: Timeout, to: late}, {when: slow, to: slow}]"
    site.publish(f"alerts: {rules}\n{ONE}")
    site.end(site.instance("a"), "timeout")
    alerts.settle()
    assert alerts.told("ops") == alerts.told("late") == ["flow/a timed out"]
    assert alerts.told("slow") == []


def test_what_ended_before_the_first_watch_is_history(site, web):
    site.publish("defaults: {type: shell, code: x}\nnodes: {a: {}, b: {}}")
    site.end(site.instance("a"), "error")
    running = site.start(site.instance("b"))
    alerts = Alerts(site, web)
    site.finish(running, "error")
    alerts.settle()
    assert alerts.titles() == ["flow/b failed"]


def test_stops_and_test_runs_make_none(site, alerts, admin):
    workflow = site.publish(ONE)
    site.end(site.instance("a"), "stopped")
    admin.ok("post", "test-runs/", {"workflow": workflow.pk, "data_date": "2026-01-01"})
    (tested,) = site.admitted()
    site.end(tested, "error")
    alerts.settle()
    assert alerts.all() == []


def run_minutes(site, alerts, outcomes):
    for failure in outcomes:
        site.end(site.admitted()[0], failure)
        alerts.look()
        alerts.look(seconds=30)
        site.wait(seconds=30)


def test_a_node_that_keeps_failing_makes_one_alert_and_one_recovery(site, alerts, everything):
    site.publish(MINUTELY)
    run_minutes(site, alerts, ["error"] * 8 + [None] * 2)
    assert alerts.told("ops") == ["flow/a failed", "flow/a recovered"]
    failure, recovery = alerts.all()
    assert (failure.repeats, failure.ongoing, bool(failure.resolved_at)) == (7, False, True)
    assert "after 8 failures. That leaves 8 failed instances to rerun." in recovery.text


def test_one_that_fails_on_and_off_has_recovered_only_when_it_is_steady(site, alerts, everything):
    site.publish(MINUTELY)
    run_minutes(site, alerts, ["error", None] * 4)
    assert alerts.told("ops") == ["flow/a failed", "flow/a recovered", "flow/a failed"]
    alerts.look(minutes=30)
    alerts.settle()
    assert alerts.told("ops")[3:] == ["flow/a recovered"]


def test_a_success_from_before_the_failure_is_no_recovery(site, alerts, everything):
    site.publish(MINUTELY)
    site.wait(seconds=60)
    site.end(site.instance("a", "03-04 00:01"))
    site.wait(seconds=1)
    site.end(site.instance("a", "03-04 00:00"), "error")
    alerts.settle()
    assert alerts.titles() == ["flow/a failed"]


def test_a_failure_on_the_next_day_is_told_again(site, alerts, everything):
    site.publish(ONE)
    site.end(site.instance("a"), "error")
    alerts.settle()
    site.move_to("2026-03-04T23:59:50")
    site.wait(seconds=20)
    site.end(site.instance("a", "03-05 00:00"), "error")
    alerts.settle()
    assert alerts.told("ops") == ["flow/a failed"] * 2
    assert [alert.ongoing for alert in alerts.all()] == [False, True]


def test_marking_it_as_succeeded_is_a_recovery(site, alerts):
    site.publish(ONE)
    site.end(site.instance("a"), "error")
    alerts.settle()
    site.act("mark_succeeded", site.instance("a"))
    alerts.settle()
    assert "was marked as succeeded, after 1 failure." in alerts.all()[1].text


def test_a_backfill_makes_one_alert_and_recovers_with_its_last_date(site, alerts, everything):
    workflow = site.publish(ONE)
    site.end(site.instance("a"))
    backfill = site.backfill(workflow, "2026-01-01", "2026-01-12")
    while waiting := site.admitted():
        site.end(waiting[0], "error")
        alerts.look(seconds=1)
    first, *others = site.instances("a", backfill)
    site.act("mark_succeeded", *others)
    alerts.settle()
    assert alerts.told("ops") == ["flow/a failed"]
    site.act("rerun", first)
    site.end(first)
    alerts.settle()
    assert alerts.told("ops") == ["flow/a failed", "flow/a recovered"]


def test_a_loop_speaks_for_its_rounds_with_their_log(site, alerts):
    site.publish("""
        nodes:
          each:
            type: for_each
            items: [1, 2, 3]
            parallel: 3
            body: {step: {type: shell, code: 'echo from inside; exit 1'}}
    """)
    site.work()
    alerts.settle()
    assert alerts.titles() == ["flow/each failed"]
    assert "from inside" in alerts.all()[0].log_tail


@pytest.mark.parametrize(("history", "expected"), [(2, []), (3, ["flow/a is unusually slow"])])
def test_slowness_is_told_while_it_runs_given_enough_history(site, alerts, history, expected):
    site.publish(MINUTELY)
    for _ in range(history):
        claim = site.start(site.admitted()[0])
        site.wait(seconds=15)
        site.finish(claim)
        site.wait(seconds=45)
    claim = site.start(site.admitted()[0])
    logs.append(claim.attempt_id, "still reading\n")
    # Without the scheduler, which would take the attempt for lost.
    site.now += timedelta(seconds=74)
    alerts.look()
    assert alerts.titles() == []
    site.now += timedelta(seconds=2)
    alerts.look()
    site.finish(claim)
    alerts.look()
    assert alerts.titles() == expected
    for alert in alerts.all():
        assert "has run for 1 min 16 s. It usually takes 15 s." in alert.text
        assert alert.log_tail == "still reading"


@pytest.fixture
def table(site, tmp_path):
    site.workspace.connections.create(name="db", dialect="sqlite", url=f"sqlite:///{tmp_path}/db")
    with closing(sqlite3.connect(tmp_path / "db")) as db:
        db.executescript("CREATE TABLE t (id); INSERT INTO t VALUES (1), (1)")
        yield db


def test_a_non_blocking_rule_that_is_broken_alerts(site, alerts, everything, table):
    site.publish("""
        nodes:
          q:
            type: check
            connection: db
            table: t
            rules:
              once: {type: unique, column: id, blocking: false}
              filled: {type: not_null, column: id, blocking: false}
    """)
    site.work()
    alerts.settle()
    assert site.states("q")[0] == "succeeded"
    assert alerts.told("ops") == ["flow/q broke the rule once"]
    assert alerts.all()[0].text.endswith(f"once: {Measurement.objects.get(rule='once').message}")


def test_a_rule_that_is_broken_in_a_loop_names_its_check_and_round(site, alerts, table):
    site.publish("""
        nodes:
          each:
            type: for_each
            items: [1]
            body:
              q:
                type: check
                connection: db
                table: t
                rules: {once: {type: unique, column: id, blocking: false}}
    """)
    site.work()
    alerts.settle()
    assert alerts.titles() == ["flow/each broke the rule once of q in round 1"]


@pytest.fixture
def failed_check(site, alerts, everything, table):
    site.publish("""
        defaults: {type: virtual}
        nodes:
          q:
            type: check
            connection: db
            table: t
            rules:
              enough: {type: row_count, min: 3}
              once: {type: unique, column: id, blocking: false}
          early: {after: q, deadline: '08:00'}
          late: {after: q, deadline: '09:00'}
    """)
    site.work()
    alerts.settle()


def test_a_message_names_every_deadline_that_its_cause_endangers(alerts, failed_check):
    early, late = (
        f"flow/{name} is at risk of missing its deadline, {at} UTC"
        for name, at in [("early", "08:00"), ("late", "09:00")]
    )
    assert alerts.told("ops") == [f"flow/q failed; {early}; and 2 more"]
    message = alerts.posts("ops")[0]["message"]
    assert f"{early}. flow/q has failed." in message
    assert f"{late}. flow/q has failed." in message


def test_a_warning_of_a_rerun_that_succeeds_tells_no_old_news(site, alerts, failed_check, table):
    alerts.look(hours=8)
    alerts.settle()
    table.executescript("INSERT INTO t VALUES (2)")
    site.act("rerun", site.instance("q"))
    site.work()
    alerts.settle()
    assert alerts.told("ops")[1:] == [
        "flow/early has missed its deadline, 08:00 UTC",
        "flow/q broke the rule once",
        "flow/q recovered",
    ]


def test_a_deadline_joins_no_alert_of_a_wait_that_is_over(site, alerts, promised):
    site.publish("""
        defaults: {type: virtual}
        nodes: {up: {}, a: {windows: {up: previous_month}}, c: {after: a}}
    """)
    alerts.settle()
    site.act("release", site.instance("a"))
    promised.append(deadline(site, "at risk"))
    alerts.settle()
    assert alerts.titles() == ["flow/a waits for an empty window", "flow/c is at risk"]


def test_a_missing_upstream_alerts_once_it_is_due(site, alerts, everything):
    site.publish("nodes: {up: {type: virtual}}", "early")
    site.instances("up").delete()
    site.publish("""
        schedule: {cycle: day, at: '03:00'}
        defaults: {type: virtual}
        nodes: {a: {after: early/up}, b: {after: early/up}, c: {after: a}}
    """)
    alerts.settle()
    assert alerts.all() == []
    site.move_to("03:00")
    alerts.settle()
    (alert,) = alerts.all()
    assert len(alerts.told("ops")) == 1
    assert "It depends on early/up, which has no instance scheduled on 2026-03-04." in alert.text
    assert alert.blocks == "It blocks 2 instances: flow/b, flow/c."
    assert "There has been 1 more like it." in alerts.posts("ops")[0]["message"]
    assert list(store.alerts_about(site.instance("b"))) == [alert]


def test_a_window_that_holds_no_instance_alerts_in_the_diagnosis_words(site, alerts):
    site.publish("""
        defaults: {type: virtual}
        nodes: {up: {}, a: {windows: {up: previous_month}}}
    """)
    alerts.settle()
    (alert,) = alerts.all()
    assert (alert.event, alert.instance_id) == ("missing_upstream", site.instance("a").pk)
    assert "flow/up, all of the previous month, holds no instance." in alert.text
    assert alert.title == "flow/a waits for an empty window"


@pytest.mark.parametrize("at", ["00:00", "03:00"])
def test_an_empty_window_and_the_deadline_that_it_endangers_make_one_alert(site, alerts, at):
    site.publish(f"""
        defaults: {{type: virtual}}
        schedule: {{cycle: day, at: '{at}'}}
        nodes:
          up: {{}}
          a: {{windows: {{up: previous_month}}}}
          b: {{windows: {{up: previous_month}}}}
          c: {{after: b, deadline: '08:00'}}
    """)
    site.work()
    alerts.settle()
    site.move_to("03:00")
    site.work()
    alerts.settle()
    (alert,) = alerts.all()
    assert {part["event"] for part in alert.parts} == {"deadline", "missing_upstream"}
    assert "flow/c" in alert.blocks


def test_a_window_on_a_day_that_another_zone_has_yet_to_make_is_not_empty(site, alerts):
    site.publish("timezone: Asia/Shanghai\nnodes: {up: {type: virtual}}", "east")
    site.publish("""
        schedule: {cycle: day, at: '20:00'}
        nodes: {a: {type: virtual, windows: {east/up: latest_run}}}
    """)
    site.act("release_clock", site.instance("a"))
    assert Dependency.objects.filter(need=Need.UNPLANNED).exists()
    alerts.settle()
    assert alerts.titles() == []


def test_a_group_with_no_worker_makes_one_alert_for_all_that_it_holds_up(site, alerts, everything):
    alerts.channel("team")
    nodes = "".join(f"  n{n}: {{}}\n" for n in range(29))
    site.publish(
        f"defaults: {{type: shell, code: x}}\nnodes:\n{nodes}  z: {{alerts: {{to: team}}}}"
    )
    alerts.settle()
    assert alerts.all() == []
    alerts.look(seconds=30)
    alerts.settle()
    gone, back = (
        f"The resource group default has {each}" for each in ("no worker", "a worker again")
    )
    assert alerts.told("ops") == alerts.told("team") == [gone]
    assert "holds up 30 queued instances" in alerts.all()[0].text

    Heartbeat.objects.create(role="worker", host="h", pid=1, groups=["default"], seen_at=site.now)
    alerts.settle()
    assert alerts.titles() == alerts.told("ops") == alerts.told("team") == [gone, back]


def deadline(site, news):
    ids = site.instance("c").pk, site.instance("a").pk
    return Finding("deadline", f"{ids}:{news}", *ids, f"flow/c is {news}", "Because of flow/a.")


def test_a_failure_that_endangers_a_deadline_is_one_alert_and_the_miss_another(
    site, alerts, promised
):
    alerts.channel("boss")
    site.publish(CHAIN)
    site.end(site.instance("a"), "error")
    alerts.look()
    promised.append(deadline(site, "at risk"))
    alerts.look(seconds=1)
    alerts.look(seconds=3)
    both = "flow/a failed; flow/c is at risk"
    assert alerts.titles() == alerts.told("ops") == alerts.told("boss") == [both]

    promised[:] = [deadline(site, "missed")]
    alerts.settle()
    assert alerts.titles() == alerts.told("boss") == [both, "flow/c is missed"]
    assert alerts.told("ops") == [both]


def test_a_deadline_that_a_failure_endangers_later_is_still_told(
    site, alerts, promised, everything
):
    alerts.channel("boss")
    site.publish(CHAIN)
    site.end(site.instance("a"), "error")
    alerts.settle()
    promised.append(deadline(site, "at risk"))
    alerts.settle()
    assert len(alerts.all()) == 1
    assert alerts.told("ops") == ["flow/a failed", "flow/a failed; flow/c is at risk"]


def test_the_real_deadlines_warning_and_miss_are_told_apart(site, alerts, everything):
    site.publish("""
        defaults: {type: shell, code: x}
        nodes: {a: {}, c: {after: a, deadline: {by: '08:00'}}}
    """)
    alerts.look()
    site.end(site.instance("a"), "error")
    alerts.settle()
    alerts.look(hours=8)
    alerts.settle()
    parts = [[part["event"] for part in alert.parts] for alert in alerts.all()]
    assert parts == [["failure", "deadline"], ["deadline"]]
    assert alerts.told("ops") == alerts.titles()


def test_another_workspaces_log_and_names_stay_there(site, alerts, promised):
    other = Workspace.objects.create(name="other")
    site.publish("nodes: {a: {type: shell, code: 'echo private; exit 1'}}")
    site.share("a", other)
    site.publish("nodes: {c: {type: virtual, after: main/flow/a}}", "theirs", other)
    site.work()
    promised.append(deadline(site, "at risk"))
    alerts.settle()
    ours, theirs = alerts.all()
    assert ours.blocks == "It blocks 1 instance: 1 in other workspaces."
    assert (theirs.workspace, theirs.log_tail, theirs.blocks) == (other, "", "")


def test_a_source_that_breaks_stops_no_other(site, alerts, monkeypatch, caplog):
    monkeypatch.setattr(deadlines, "look", lambda now: 1 / 0)
    site.publish(ONE)
    site.end(site.instance("a"), "error")
    alerts.settle()
    assert alerts.titles() == ["flow/a failed"]
    assert caplog.text.count("ZeroDivisionError") == 1


def test_a_finding_that_breaks_stops_no_other(site, alerts, promised, caplog):
    alerts.channel("boss")
    site.publish(CHAIN)
    promised.append(Finding("deadline", "bad", site.instance("b").pk, None, "Bad", None))
    promised.append(deadline(site, "at risk"))
    alerts.look()
    assert alerts.titles() == ["flow/c is at risk"]
    assert "No alert could be made of bad." in caplog.text


def test_a_second_scheduler_that_reads_the_same_attempts_adds_nothing(site, alerts, everything):
    site.publish(ONE)
    site.end(site.instance("a"), "error")
    before = Watch.objects.get()
    alerts.look()
    before.save()
    Watcher(site.now).look(site.now, pytest.fail)
    alerts.settle()
    assert (alerts.told("ops"), alerts.all()[0].repeats) == (["flow/a failed"], 0)


def test_an_idle_round_is_one_query(site, alerts, promised, django_assert_num_queries):
    site.publish(ONE)
    site.end(site.instance("a"))
    alerts.settle()
    with django_assert_num_queries(1):
        alerts.watcher.look(site.now + timedelta(seconds=10), pytest.fail)


def test_log_lines_go_with_the_logs_and_alerts_after_90_days(site, alerts):
    site.publish("nodes: {a: {type: shell, code: 'echo said; exit 1'}}")
    site.work()
    alerts.look()
    Workspace.objects.update(keep_logs_days=7)
    for days, tails in [(6, [True]), (8, [False]), (91, [])]:
        alerts.watcher.look(site.now + timedelta(days=days), pytest.fail)
        assert ["said" in alert.log_tail for alert in alerts.all()] == tails
