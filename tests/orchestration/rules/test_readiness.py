from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestration.rules.graph import EdgeKind
from orchestration.rules.readiness import Standing, Upstream, decide
from orchestration.spec.node import NodeSpec

NOW = datetime(2026, 3, 4, 12, tzinfo=UTC)
LATER = NOW + timedelta(hours=1)
SHELL, MERGE = NodeSpec(type="shell"), NodeSpec(type="merge")


def dry(reason, node="up", kind=EdgeKind.SAME_CYCLE, **keys):
    return Upstream(node, kind, "dry_run", reason, **keys)


def ran(node="up", **keys):
    return Upstream(node, EdgeKind.SAME_CYCLE, "succeeded", **keys)


def verdict(node, *upstreams, at=NOW, by_the_clock=True, **standing):
    found = decide(node, Standing(at, by_the_clock, **standing), upstreams, NOW)
    return found.reason or found.state


def test_the_first_reason_that_applies_is_given():
    node = NodeSpec(type="shell", mode="dry_run")
    assert verdict(node, dry("branch"), expired=True, off_day=True, left_out=True) == "expired"
    assert verdict(node, dry("branch"), off_day=True, left_out=True) == "branch"
    assert verdict(node, off_day=True, left_out=True) == "off_day"
    assert verdict(node, left_out=True) == "configured"
    assert verdict(SHELL, left_out=True) == "left_out"


@pytest.mark.parametrize("reason", ["off_day", "configured", "left_out"])
def test_some_dry_runs_do_not_spread(reason):
    assert verdict(SHELL, dry(reason)) == "queued"


def test_expiry_spreads_only_when_all_of_one_upstream_expired():
    assert verdict(SHELL, dry("expired"), ran()) == "queued"
    assert verdict(MERGE, dry("expired"), ran("other")) == "expired"
    assert verdict(SHELL, dry("expired", kind=EdgeKind.PREVIOUS_CYCLE)) == "queued"
    assert verdict(SHELL, dry("expired"), by_the_clock=False) == "queued"
    assert verdict(SHELL, dry("expired"), expired=True, insisted=True) == "queued"


def test_a_branch_node_that_is_a_dry_run_chooses_no_branch():
    assert verdict(SHELL, dry("off_day", hangs_on=["a"])) == "branch"
    assert verdict(SHELL, ran(hangs_on=["a"], chosen=["a", "b"])) == "queued"
    assert verdict(MERGE, ran(hangs_on=["a", "b"], chosen=[])) == "queued"


def test_the_follow_flag_bears_only_on_previous_cycle_edges_to_self_and_named_nodes():
    independent = NodeSpec(type="shell", follow_upstream_dry_run=False)
    assert verdict(SHELL, dry("branch", kind=EdgeKind.PREVIOUS_CYCLE)) == "branch"
    assert verdict(SHELL, dry("branch", kind=EdgeKind.PREVIOUS_CHILD)) == "queued"
    assert verdict(independent, dry("branch", kind=EdgeKind.PREVIOUS_CYCLE)) == "queued"
    assert verdict(independent, dry("branch")) == "branch"


def test_only_an_off_day_or_a_backfill_is_ahead_of_the_clock():
    assert verdict(SHELL, at=LATER) == "waiting"
    assert verdict(SHELL, dry("branch"), at=LATER) == "waiting"
    assert verdict(SHELL, at=LATER, off_day=True) == "off_day"
    assert verdict(SHELL, at=LATER, by_the_clock=False) == "queued"


nodes = st.builds(
    NodeSpec,
    type=st.sampled_from(["shell", "merge"]),
    mode=st.sampled_from(["normal", "dry_run"]),
    follow_upstream_dry_run=st.booleans(),
)
standings = st.builds(
    Standing, st.sampled_from([NOW, LATER]), st.booleans(), st.booleans(), st.booleans()
)
done = st.lists(
    st.builds(
        dry,
        st.sampled_from(["expired", "branch", "off_day"]),
        st.sampled_from("ab"),
        st.sampled_from(EdgeKind),
    )
    | st.builds(ran, st.sampled_from("ab")),
    max_size=5,
)
not_done = st.builds(
    Upstream,
    st.just("c"),
    st.sampled_from(EdgeKind),
    st.sampled_from([None, "waiting", "queued", "running", "failed", "frozen"]),
)


@given(nodes, standings, done, not_done)
def test_nothing_is_decided_while_one_upstream_is_not_done(node, standing, others, blocker):
    assert decide(node, standing, [*others, blocker], NOW).state == "waiting"


@given(nodes, standings, done, st.randoms(use_true_random=False))
def test_the_order_of_upstreams_makes_no_difference(node, standing, upstreams, random):
    shuffled = random.sample(upstreams, len(upstreams))
    assert decide(node, standing, upstreams, NOW) == decide(node, standing, shuffled, NOW)


@given(standings, done)
def test_one_branch_dry_run_stops_any_node_but_a_merge(standing, others):
    upstreams = [*others, dry("branch", "c")]
    assert decide(SHELL, standing, upstreams, LATER).reason in ("branch", "expired")
    assert decide(MERGE, standing, upstreams, LATER).reason != "branch"
