from textwrap import dedent

import pytest

from orchestration.models import Instance
from tests.support.engine import shown

pytestmark = pytest.mark.django_db

FLOW = """
    nodes:
      a: {type: virtual}
      below_a: {type: virtual, after: a}
      b: {type: virtual}
      join: {type: merge, after: [below_a, b], continue_when: %s}
      then: {type: virtual, after: join}
"""


def state(site, node="join"):
    return site.states(node)[0]


@pytest.mark.parametrize(
    ("condition", "a", "after_a", "b", "after_both"),
    [
        ("all_succeeded", "error", "waiting", None, "waiting"),
        ("all_ended", "error", "waiting", None, "queued"),
        ("all_ended", None, "waiting", "timeout", "queued"),
        ("all_ended", None, "waiting", None, "queued"),
        ("any_succeeded", None, "queued", "error", "queued"),
        ("any_succeeded", "error", "waiting", None, "queued"),
        ("any_succeeded", "error", "waiting", "error", "waiting"),
        ("any_failed", "error", "queued", None, "queued"),
        ("any_failed", None, "waiting", "error", "queued"),
        ("any_failed", None, "waiting", None, "dry_run:no_failure"),
    ],
)
def test_a_merge_goes_on_by_its_condition(site, condition, a, after_a, b, after_both):
    site.publish(FLOW % condition)
    site.end(site.instance("a"), a)
    if not a:
        site.end(site.instance("below_a"))
    assert state(site) == after_a
    site.end(site.instance("b"), b)
    assert state(site) == after_both
    assert state(site, "then") == (after_both if "dry" in after_both else "waiting")


def test_a_failure_that_will_be_retried_is_not_an_end(site):
    site.publish("defaults: {retries: 1}\n" + dedent(FLOW % "any_failed"))
    site.end(site.instance("a"), "error")
    assert state(site) == "waiting"
    site.wait(minutes=1)
    site.end(site.instance("a"), "error")
    assert state(site) == "queued"


@pytest.mark.parametrize("verb", ["rerun", "mark_succeeded"])
def test_a_handler_that_has_not_started_waits_again_once_the_failure_is_mended(site, verb):
    site.publish(FLOW % "any_failed")
    site.end(site.instance("a"), "error")
    site.act(verb, site.instance("a"))
    assert state(site) == "waiting"
    site.work()
    assert state(site, "then") == "dry_run:no_failure"


def test_a_failure_of_the_day_before_blocks_too(site):
    site.publish("""
        nodes:
          a: {type: virtual, previous_cycle: self}
          join: {type: merge, after: a, continue_when: all_ended}
    """)
    site.end(site.instance("a"), "error")
    site.move_to("2026-03-05T00:00")
    assert site.states("a") + site.states("join") == ["failed:error", "waiting", "queued", "queued"]


def test_a_failure_blocks_nothing_that_has_another_way(site):
    site.publish(
        dedent(FLOW % "any_succeeded")
        + "  handler: {type: merge, after: then, continue_when: any_failed}"
    )
    site.end(site.instance("a"), "error")
    assert state(site, "handler") == "waiting"
    site.end(site.instance("b"), "error")
    assert state(site, "handler") == "queued"


def test_an_unchosen_branch_is_no_success_to_go_on_with(site):
    site.publish("""
        nodes:
          route: {type: branch, branches: {x: {when: "True"}, y: {otherwise: true}}}
          x: {type: virtual, after: route.x}
          y: {type: virtual, after: route.y}
          join: {type: merge, after: [x, y], continue_when: any_succeeded}
    """)
    site.end(site.instance("route"), branches=["x"])
    assert state(site) == "waiting"
    site.end(site.instance("x"))
    assert state(site) == "queued"


def test_a_round_cleans_up_before_it_fails(site):
    site.publish("""
        nodes:
          each:
            type: for_each
            items: one
            body:
              work: {type: shell, code: "false"}
              join: {type: merge, after: work, continue_when: all_ended}
              tidy: {type: virtual, after: join}
    """)
    assert [each.node.name for each in site.work()] == ["each", "work", "join", "tidy"]
    assert shown(Instance.objects.get()) == "failed:error"


@pytest.mark.parametrize("condition", ["all_ended", "any_failed"])
def test_a_loop_that_fails_lets_the_merge_below_it_go_on(site, condition):
    site.publish(f"""
        nodes:
          each: {{type: for_each, items: one, body: {{work: {{type: shell, code: "false"}}}}}}
          join: {{type: merge, after: each, continue_when: {condition}}}
          tidy: {{type: virtual, after: join}}
    """)
    assert [each.node.name for each in site.work()] == ["each", "work", "join", "tidy"]
