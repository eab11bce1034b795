"""Slots, retries, leases, and what an operator can do to one instance."""

import pytest

from orchestration.engine import attempts, events, logs, upkeep
from orchestration.engine.action_rules import rerun_refusal
from orchestration.models import Attempt, Dependency, Instance
from orchestration.rules.retries import LOST_RETRIES
from orchestration.runners.interface import Outcome
from tests.support.engine import Site
from workspaces.models import ResourceGroup
from workspaces.refusals import Conflict

pytestmark = pytest.mark.django_db


def one(keys=""):
    return f"nodes: {{a: {{type: virtual, {keys}}}, b: {{type: virtual, after: a}}}}"


def test_slots_go_to_scheduled_work_then_by_priority_then_to_the_oldest():
    site = Site(slots=1)
    later = "schedule: {cycle: day, at: 0:01}"
    old = site.publish(
        "nodes: {old: {type: virtual, priority: 99, schedule: {cycle: manual}}}", "old"
    )
    site.backfill(old, "2020-01-01", "2020-01-03")
    site.publish(
        f"nodes: {{low: {{type: virtual}}, high: {{type: virtual, priority: 1, {later}}}}}"
    )
    site.wait(minutes=1)
    assert len(site.admitted()) == 1
    order = [f"{each.node.name} {each.data_date.day}" for each in site.work()]
    assert order == ["old 1", "high 3", "low 3", "old 2", "old 3"]


def test_each_resource_group_has_its_own_slots():
    site = Site(slots=1)
    ResourceGroup.objects.create(name="big", slots=2)
    nodes = "".join(
        f"  {group}{n}: {{type: virtual, resource_group: {group}}}\n"
        for group in ("default", "big")
        for n in range(3)
    )
    site.publish(f"nodes:\n{nodes}")
    assert sorted(each.resource_group for each in site.admitted()) == ["big", "big", "default"]


def test_max_running_holds_back_only_its_own_node(site):
    workflow = site.publish(
        "schedule: {cycle: manual}\nnodes: {a: {type: virtual, max_running: 2}, b: {type: virtual}}"
    )
    site.backfill(workflow, "2026-01-01", "2026-01-04")
    assert sorted(each.node.name for each in site.admitted()) == list("aabbbb")
    assert len(site.work()) == 8


def test_a_backfill_never_runs_beside_the_scheduled_instance_of_the_same_time(site):
    workflow = site.publish("nodes: {a: {type: virtual}}")
    claim = site.start(site.instance("a"))
    backfill = site.backfill(workflow, "2026-03-03")
    assert site.admitted() == []
    site.finish(claim)
    assert site.admitted() == [site.instance("a", backfill=backfill)]


def test_a_repeated_delivery_or_result_changes_nothing(site):
    site.publish(one())
    claim = site.start(site.instance("a"))
    assert attempts.claim(claim.attempt_id, "other", site.now) is None
    site.finish(claim)
    site.finish(claim, "error")
    assert (site.states("a"), site.instance("a").attempt_count) == (["succeeded"], 1)


def test_retries_wait_their_interval_and_run_out(site):
    site.publish(one("retries: 2, retry_interval: 5m"))
    for _ in range(2):
        site.end(site.instance("a"), "error")
        site.wait(seconds=299)
        assert (site.states("a"), site.instance("a").wait) == (["waiting"], "retry")
        site.wait(seconds=1)
    site.end(site.instance("a"), "error")
    assert (site.states("a"), site.states("b")) == (["failed:error"], ["waiting"])
    assert site.instance("a").attempts.count() == 3


@pytest.mark.parametrize(
    ("keys", "state"), [("", "failed:timeout"), ("retry_on: timeout", "queued")]
)
def test_only_the_reasons_in_retry_on_are_retried(site, keys, state):
    site.publish(one(f"retries: 1, retry_interval: 0, {keys}"))
    site.end(site.instance("a"), "timeout")
    assert site.states("a") == [state]


def test_a_lost_attempt_runs_again_on_its_own_budget_and_its_late_result_is_discarded(site):
    site.publish(one())
    for _ in range(LOST_RETRIES):
        claim = site.start(site.instance("a"))
        site.wait(seconds=attempts.LEASE.seconds)
        site.finish(claim)
        assert (site.states("a"), site.states("b")) == (["queued"], ["waiting"])
    site.start(site.instance("a"))
    site.wait(seconds=attempts.LEASE.seconds)
    assert site.states("a") == ["failed:lost"]


def test_a_lost_attempt_is_not_repeated_when_rerun_is_never(site):
    site.publish(one("rerun: never"))
    claim = site.start(site.instance("a"))
    site.wait(seconds=15)
    attempts.renew([claim.attempt_id], site.now)
    site.wait(seconds=15)
    assert site.states("a") == ["running"]
    site.wait(seconds=15)
    assert site.states("a") == ["failed:lost"]


def test_an_unclaimed_attempt_is_delivered_again(site, django_capture_on_commit_callbacks):
    delivered = []

    def receive(attempt_id, **_):
        delivered.append(attempt_id)

    events.attempt_queued.connect(receive)
    with django_capture_on_commit_callbacks(execute=True):
        site.publish(one())
        site.wait(seconds=4)
        site.wait(seconds=1)
        site.wait(seconds=1)
    events.attempt_queued.disconnect(receive)
    assert delivered == [Attempt.objects.get().pk] * 2


def test_a_child_that_nobody_settled_is_repaired(site):
    site.publish(one())
    Instance.objects.filter(node__name="a").update(state="succeeded", wait=None)
    Dependency.objects.update(met=True)
    upkeep.settle_strays(site.now)
    assert site.states("b") == ["queued"]


def test_stopping_what_has_not_started_frees_its_slot():
    site = Site(slots=1)
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual}}")
    site.act("stop", site.instance("a"))
    assert (site.states("a"), site.admitted()) == (["failed:stopped"], [site.instance("b")])
    with pytest.raises(Conflict, match="already 'failed'"):
        site.act("stop", site.instance("a"))


@pytest.mark.parametrize("ending", ["stopped", "error", "lost"])
def test_a_stopped_instance_is_not_retried_however_it_ends(site, ending):
    site.publish(one("retries: 3"))
    claim = site.start(site.instance("a"))
    site.act("stop", site.instance("a"))
    assert attempts.still_running([claim.attempt_id]) == {claim.attempt_id: True}
    assert site.states("a") == ["running"]
    site.finish(claim, ending)
    assert site.states("a") == ["failed:stopped"]


def test_a_rerun_keeps_earlier_attempts_and_lets_the_children_go_on(site):
    flow = "nodes: {{a: {{type: shell, code: {}}}, b: {{type: virtual, after: a}}}}"
    site.publish(flow.format("echo broken; exit 3"))
    site.work()
    site.publish(flow.format("echo mended"))
    site.act("rerun", site.instance("a"))
    site.work()
    first, second = site.instance("a").attempts.order_by("number")
    assert logs.read_all(first.pk).startswith("broken\n")
    assert (logs.read_all(second.pk), site.states("b")) == ("mended\n", ["succeeded"])


def test_a_rerun_holds_back_a_child_that_has_not_started(site):
    site.publish(one())
    site.end(site.instance("a"))
    site.act("rerun", site.instance("a"))
    assert [each.node.name for each in site.work()] == ["a", "b"]


def test_a_double_click_reruns_once(site):
    site.publish(one())
    site.work()
    seen = site.instance("a")
    site.act("rerun", seen, seen={seen.pk: seen.revision})
    site.work()
    with pytest.raises(Conflict, match="changed since"):
        site.act("rerun", seen, seen={seen.pk: seen.revision})


def test_a_rerun_really_runs_an_expired_instance(site):
    site.move_to("12:00")
    site.publish(one())
    site.act("rerun", site.instance("b"))
    site.work()
    assert (site.states("a"), site.states("b")) == (["dry_run:expired"], ["succeeded"])


def test_a_rerun_decides_a_branch_afresh(site):
    flow = """
        nodes:
          route: {type: branch, branches: {go: {when: CONDITION}}}
          child: {type: virtual, after: route.go}
    """
    site.publish(flow.replace("CONDITION", "1 == 2"))
    site.work()
    site.publish(flow.replace("CONDITION", "1 == 1"))
    assert site.states("child") == ["dry_run:branch"]
    for name in ("route", "child"):
        site.act("rerun", site.instance(name))
    site.work()
    assert site.states("child") == ["succeeded"]


@pytest.mark.parametrize(
    ("policy", "failure", "allowed"),
    [
        ("always", None, True),
        ("on_failure", None, False),
        ("on_failure", "error", True),
        ("never", "error", False),
    ],
)
def test_the_rerun_key_limits_manual_reruns(site, policy, failure, allowed):
    site.publish(one(f"rerun: {policy}"))
    assert "Only an instance that has ended" in rerun_refusal(site.instance("a"))
    site.end(site.instance("a"), failure)
    assert (rerun_refusal(site.instance("a")) is None) == allowed


def successes(*claims):
    return [attempts.Result(claim.attempt_id, Outcome(None)) for claim in claims]


def test_results_that_share_a_commit_each_get_one_of_the_next_attempts(site):
    children = ", ".join(f"c{n}: {{type: virtual, after: [a, b], priority: {n}}}" for n in range(3))
    site.publish(f"nodes: {{a: {{type: virtual}}, b: {{type: virtual}}, {children}}}")
    claims = [site.start(each) for each in site.admitted()]
    following = attempts.finish(successes(*claims), site.now, attempts.Taker("next"))
    assert {each.instance_id for each in following} == {site.instance(n).pk for n in ("c1", "c2")}
    assert [each.node.name for each in site.admitted()] == ["c0"]


def test_a_hop_takes_few_statements(site, django_assert_max_num_queries):
    site.publish(one())
    attempt_id = Attempt.objects.get().pk
    # Four of them are the savepoints that stand in for this test's commits.
    with django_assert_max_num_queries(22):
        site.finish(attempts.claim(attempt_id, "test", site.now))
    assert site.states("b") == ["queued"]


@pytest.mark.parametrize(
    ("groups", "state"), [((), "running"), (["default"], "running"), (["other"], "queued")]
)
def test_the_finishing_commit_hands_the_child_to_a_worker_of_its_group(site, groups, state):
    site.publish(one())
    claim = site.start(site.instance("a"))
    taker = attempts.Taker("next", groups)
    following = attempts.finish(successes(claim), site.now, taker)
    assert site.states("b") == [state]
    assert bool(following) == (state == "running")


def test_a_hand_on_does_not_overtake_what_waits_for_a_free_thread(site):
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual, after: a}, c: {type: virtual}}")
    claim = site.start(site.instance("a"))
    site.wait(seconds=1)
    taker = attempts.Taker("next", ["default"])
    assert attempts.finish(successes(claim), site.now, taker) == []
    assert [each.node.name for each in site.admitted()] == ["c", "b"]
