import pytest

from orchestration.engine import action_plans, logs, modes
from orchestration.engine.action_plans import Plan
from orchestration.engine.action_rules import Order, Verb
from orchestration.models import Action
from tests.support.engine import Site
from workspaces.refusals import Conflict, Refusal

pytestmark = pytest.mark.django_db

CHAIN = """
    nodes:
      a: {type: virtual}
      b: {type: virtual, after: a, rerun: POLICY}
      c: {type: virtual, after: b}
"""
ROUTED = """
    nodes:
      count: {type: assignment, language: shell, code: exit 1}
      route:
        type: branch
        inputs: {n: count.outputs}
        branches: {many: {when: "int(${n}) > 5"}, few: {otherwise: true}}
      big: {type: shell, code: 'echo "got ${n}"', after: route.many, inputs: {n: count.outputs}}
      small: {type: virtual, after: route.few}
"""


def names(instances):
    return [each.node.name for each in instances]


def plan(site, verb, *instances, **order):
    return Plan(Order(Verb(verb), [each.pk for each in instances], **order), None, site.now)


def test_a_rerun_with_downstream_crosses_three_workflows_in_order(site):
    site.publish("nodes: {load: {type: virtual}, other: {type: virtual}}", "ingest")
    site.publish("nodes: {mart: {type: virtual, after: ingest/load}}", "marts")
    site.publish("nodes: {report: {type: virtual, after: [marts/mart, ingest/other]}}", "reports")
    site.work()
    shown = plan(site, "rerun", site.instance("load"), downstream=True)
    assert [each.node.label for each in shown.touched] == [
        *("ingest/load", "marts/mart", "reports/report")
    ]
    site.act("rerun", site.instance("load"), downstream=True)
    assert names(site.admitted()) == ["load"]
    assert names(site.work()) == ["load", "mart", "report"]


@pytest.mark.parametrize("policy", ["never", "on_failure"])
def test_a_rerun_keeps_its_order_around_an_instance_that_it_must_leave(site, policy):
    site.publish(CHAIN.replace("POLICY", policy))
    site.work()
    done = site.act("rerun", site.instance("a"), downstream=True)
    [(left, why)] = done.left
    assert (left.node.name, f"rerun: {policy}" in why) == ("b", True)
    assert names(site.admitted()) == ["a"]
    assert names(site.work()) == ["a", "c"]


def test_a_rerun_leaves_what_is_running_and_lets_what_waits_follow(site):
    site.publish(CHAIN.replace("POLICY", "always"))
    site.end(site.instance("a"))
    running = site.start(site.instance("b"))
    done = site.act("rerun", site.instance("a"), downstream=True)
    assert (names(done.touched), names(done.following)) == (["a"], ["c"])
    assert "It is running" in done.left[0][1]
    site.finish(running)
    assert site.states("c") == ["waiting"]
    assert names(site.work()) == ["a", "c"]


def test_later_cycles_are_rerun_only_when_asked_for(site):
    site.publish("nodes: {a: {type: virtual, previous_cycle: self, schedule: {cycle: hour}}}")
    site.move_to("02:00")
    site.work()
    first = site.instance("a")
    assert len(plan(site, "rerun", first, downstream=True).touched) == 1
    done = site.act("rerun", first, downstream=True, later_cycles=True)
    assert (len(done.touched), len(done.following)) == (3, 21)
    assert [site.local(each)[-5:] for each in site.work()] == ["00:00", "01:00", "02:00"]


def test_a_rerun_waits_again_for_a_released_upstream_that_is_rerun_too(site):
    site.publish(CHAIN.replace("POLICY", "always"))
    site.end(site.instance("a"), "error")
    site.act("release", site.instance("b"))
    assert names(site.work()) == ["b", "c"]
    site.act("rerun", site.instance("a"), downstream=True)
    assert names(site.admitted()) == ["a"]


def test_a_rerun_with_downstream_turns_a_branch_around(site):
    site.publish(ROUTED.replace("exit 1", "echo 1"))
    site.work()
    site.publish(ROUTED.replace("exit 1", "echo 9"))
    site.act("rerun", site.instance("count"), downstream=True)
    site.work()
    assert (site.states("big"), site.states("small")) == (["succeeded"], ["dry_run:branch"])


def test_a_rerun_passes_through_a_node_that_a_backfill_left_out(site):
    site.switch(False)
    backfill = site.backfill(site.publish(CHAIN.replace("POLICY", "never")), "2026-01-01")
    site.work()
    site.act("rerun", site.instance("a", backfill=backfill), downstream=True)
    assert names(site.admitted()) == ["a"]
    assert names(site.work()) == ["a", "c"]


def test_only_what_was_shown_is_touched_and_only_once(site):
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual}}")
    site.end(site.instance("a"), "error")
    both = site.instance("a"), site.instance("b")
    seen = {each.pk: each.revision for each in plan(site, "rerun", *both).touched}
    site.end(site.instance("b"), "error")
    assert names(site.act("rerun", *both, seen=seen).touched) == ["a"]
    site.end(site.instance("a"), "error")
    with pytest.raises(Conflict, match="changed since"):
        site.act("rerun", *both, seen=seen)
    assert Action.objects.count() == 1


def test_marking_asks_for_the_outputs_that_children_read(site):
    site.publish(ROUTED)
    site.work()
    count = site.instance("count")
    with pytest.raises(Refusal, match="needs its output 'outputs'"):
        site.act("mark_succeeded", count)
    with pytest.raises(Refusal, match="has no output 'typo'"):
        site.act("mark_succeeded", count, outputs={count.node_id: {"outputs": "7", "typo": ""}})
    assert site.states("count") == ["failed:error"]
    site.act("mark_succeeded", count, outputs={count.node_id: {"outputs": "7"}})
    site.work()
    assert site.states("count") == ["succeeded:marked"]
    assert logs.read_all(site.instance("big").attempts.get().pk) == "got 7\n"


def test_marking_a_branch_node_asks_which_branches_hold(site):
    site.publish(ROUTED)
    route = site.instance("route")
    with pytest.raises(Refusal, match="Say which hold"):
        site.act("mark_succeeded", route)
    site.act("mark_succeeded", route, branches={route.node_id: ["few"]})
    site.work()
    assert (site.states("route"), site.states("small")) == (["succeeded:marked"], ["succeeded"])


def test_marking_a_queued_instance_frees_its_slot_and_outlasts_a_new_time():
    site = Site(slots=1)
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual}}")
    site.act("mark_succeeded", site.instance("a"))
    assert names(site.admitted()) == ["b"]
    site.publish("nodes: {a: {type: virtual, schedule: {cycle: hour, hours: [5]}}}")
    assert site.states("a") == ["succeeded:marked", "waiting"]


@pytest.mark.parametrize(("past", "state"), [("run", "succeeded"), ("expire", "dry_run:expired")])
def test_a_frozen_instance_blocks_until_it_is_unfrozen(site, past, state):
    flow = CHAIN.replace("POLICY", "always")
    site.publish(flow)
    site.act("freeze", site.instance("b"))
    site.publish(flow.replace("after: a", "after: a, priority: 3"))
    assert names(site.work()) == ["a"]
    assert (site.states("b"), site.states("c")) == (["frozen"], ["waiting"])
    site.act("unfreeze", site.instance("b"), past=past)
    site.work()
    assert site.states("b") == site.states("c") == [state]


def test_one_instance_of_a_frozen_node_can_be_let_go(site):
    site.publish(
        "nodes: {a: {type: virtual, mode: frozen, schedule: {cycle: hour, hours: [0, 1]}}}"
    )
    site.act("unfreeze", site.instance("a"))
    site.work()
    assert site.states("a") == ["succeeded", "frozen"]


def test_releasing_the_clock_runs_it_early_and_not_again_at_its_time(site):
    site.publish("nodes: {a: {type: virtual, retries: 1, schedule: {cycle: day, at: '9:00'}}}")
    site.act("release_clock", site.instance("a"))
    site.end(site.instance("a"), "error")
    assert site.instance("a").wait == "retry"
    site.act("release_clock", site.instance("a"))
    site.work()
    site.move_to("09:00")
    assert (site.work(), site.instance("a").attempt_count) == ([], 2)


def test_priority_reorders_the_line_also_for_what_is_not_yet_in_it():
    site = Site(slots=1)
    nodes = (
        "a: {type: virtual}, b: {type: virtual}, c: {type: virtual}, d: {type: virtual, after: a}"
    )
    site.publish(f"nodes: {{{nodes}}}")
    site.act("set_priority", site.instance("c"), priority=1)
    site.act("set_priority", site.instance("d"), priority=2)
    site.act("set_priority", site.instance("b"), priority=3)
    site.act("set_priority", site.instance("b"), priority=None)
    assert names(site.work()) == ["a", "d", "c", "b"]


@pytest.mark.parametrize("verb", sorted(set(Verb) - {Verb.RERUN}))
def test_an_action_that_the_state_does_not_allow_changes_nothing(site, verb):
    site.publish("nodes: {a: {type: virtual}}")
    [done] = site.work()
    revision = site.instance("a").revision
    with pytest.raises(Conflict, match="Nothing was changed"):
        site.act(verb, done, priority=5)
    assert (site.instance("a").revision, Action.objects.count()) == (revision, 0)


def test_too_large_a_cascade_is_refused(site, monkeypatch):
    monkeypatch.setattr(action_plans, "MAX_INSTANCES", 2)
    site.publish(CHAIN.replace("POLICY", "always"))
    site.work()
    with pytest.raises(Refusal, match="at most 2 instances"):
        site.act("rerun", site.instance("a"), downstream=True)


def test_a_node_is_frozen_without_publishing_and_stays_so_through_it(site):
    flow = "nodes: {a: {type: virtual, schedule: {cycle: hour, hours: [0, 12]}}}"
    site.publish(flow)
    node = site.instance("a").node_id
    modes.set_mode(node, "frozen", None, None, site.now)
    site.publish(flow.replace("type:", "priority: 1, type:"))
    site.move_to("23:30")
    assert (site.states("a"), site.admitted()) == (["frozen"] * 4, [])

    with pytest.raises(Refusal, match="2 past frozen instances"):
        modes.set_mode(node, None, None, None, site.now)
    modes.set_mode(node, None, "expire", None, site.now)
    assert site.states("a") == ["dry_run:expired"] * 2 + ["waiting"] * 2


def test_a_node_in_dry_run_mode_lets_its_children_go_on(site):
    site.publish(CHAIN.replace("POLICY", "always"))
    modes.set_mode(site.instance("b").node_id, "dry_run", None, None, site.now)
    assert names(site.work()) == ["a", "c"]
    assert site.states("b") == ["dry_run:configured"]


def test_a_rerun_does_not_run_what_hangs_on_an_unchosen_branch_through_a_left_instance(site):
    flow = ROUTED + "      receipt: {type: virtual, after: big}\n"
    flow = flow.replace("after: route.many,", "after: route.many, rerun: never,")
    site.publish(flow.replace("exit 1", "echo 9"))
    site.work()
    site.publish(flow.replace("exit 1", "echo 1"))
    site.act("rerun", site.instance("count"), downstream=True)
    assert names(site.work()) == ["count", "route", "small"]
    assert (site.states("big"), site.states("receipt")) == (["succeeded"], ["dry_run:branch"])


def test_the_plan_foresees_a_dry_run_from_the_present_decision(site):
    site.publish(ROUTED.replace("exit 1", "echo 9"))
    site.work()
    site.publish(ROUTED.replace("exit 1", "echo 1"))
    site.act("rerun", site.instance("count"), site.instance("route"))
    site.work()
    assert list(plan(site, "rerun", site.instance("small")).notes) == []
    assert "will be a dry run" in next(plan(site, "rerun", site.instance("big")).notes)


def test_instances_rerun_together_keep_their_order_past_one_that_was_not_chosen(site):
    site.publish(CHAIN.replace("POLICY", "always"))
    site.work()
    site.act("rerun", site.instance("c"), site.instance("a"))
    assert names(site.admitted()) == ["a"]
    assert names(site.work()) == ["a", "c"]


def test_an_old_order_does_not_deadlock_a_rerun_under_reversed_edges(site):
    site.publish(CHAIN.replace("POLICY", "always"))
    site.work()
    site.publish("nodes: {a: {type: virtual, after: c}, b: {type: virtual}, c: {type: virtual}}")
    site.act("rerun", site.instance("c"), site.instance("a"))
    assert names(site.work()) == ["c", "a"]
