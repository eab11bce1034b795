from datetime import date

import pytest

from orchestration.engine import logs
from orchestration.engine.backfill_forecasts import BackfillRequest, forecast
from orchestration.engine.catalog import Catalog
from orchestration.models import Backfill
from workspaces.refusals import Refusal

pytestmark = pytest.mark.django_db

ROUTING = """
    nodes:
      day: {type: assignment, language: shell, code: 'echo ${bizdate}'}
      route: {type: branch, inputs: {day: day.outputs}, branches: {even: {when: "${day} % 2 == 0"}}}
"""
CLOSING = """
    nodes:
      close: {type: shell, code: 'echo ${day}', inputs: {day: routing/day.outputs}, after: routing/route.even}
"""  # noqa: E501


def last_log(instance):
    return logs.read_all(instance.attempts.latest("number").pk)


def test_the_clock_the_switch_and_the_validity_do_not_apply(site):
    site.switch(False)
    workflow = site.publish(
        "nodes: {a: {type: virtual, schedule: {cycle: day, valid_to: 2020-01-01, catch_up: no}}}"
    )
    backfill = site.backfill(workflow, "2030-01-01", "2030-01-02")
    site.work()
    assert (site.states("a", backfill), site.states("a")) == (["succeeded"] * 2, [])


def test_edges_across_midnight_link_its_own_dates_through_many_steps(site):
    site.switch(False)
    workflow = site.publish("nodes: {a: {type: virtual, previous_cycle: self}}")
    site.backfill(workflow, "2025-01-01", "2025-03-15")
    assert len(site.admitted()) == 1
    ran = [instance.data_date for instance in site.work()]
    assert (len(ran), ran) == (74, sorted(ran))


def test_it_leaves_scheduled_instances_as_they_are(site):
    workflow = site.publish("nodes: {a: {type: virtual}, b: {type: virtual, after: a}}")
    site.end(site.instance("a"), "error")
    backfill = site.backfill(workflow, "2026-03-03")
    site.work()
    assert site.states("b", backfill) == ["succeeded"]
    assert (site.states("a"), site.states("b")) == (["failed:error"], ["waiting"])


def test_an_upstream_outside_is_not_waited_for(site):
    site.publish("nodes: {load: {type: virtual}}", "ingest")
    workflow = site.publish("nodes: {mart: {type: virtual, after: ingest/load}}")
    site.end(site.instance("load"), "error")
    backfill = site.backfill(workflow, "2026-03-02", "2026-03-03")
    site.work()
    assert site.states("mart", backfill) == ["succeeded"] * 2


def test_upstreams_outside_supply_their_recorded_outputs_and_decisions(site):
    site.switch(False)
    routing, closing = site.publish(ROUTING, "routing"), site.publish(CLOSING, "closing")
    with pytest.raises(Refusal, match="no decision for the data date 2026-01-01"):
        site.backfill(closing, "2026-01-01", "2026-01-02")
    site.backfill(routing, "2026-01-01", "2026-01-02")
    site.work()
    backfill = site.backfill(closing, "2026-01-01", "2026-01-02")
    site.work()
    assert site.states("close", backfill) == ["dry_run:branch", "succeeded"]
    assert last_log(site.instances("close", backfill).last()) == "20260102\n"


def test_a_node_that_must_never_rerun_is_left_out_unless_named(site):
    site.switch(False)
    workflow = site.publish(
        """
        nodes:
          a: {type: virtual}
          pay: {type: shell, code: echo 7, outputs: {n: "${result}"}, rerun: never, after: a}
          c: {type: shell, code: 'echo "got ${n}"', inputs: {n: pay.n}}
          mail: {type: virtual, rerun: never, after: c}
        """
    )
    named = site.backfill(workflow, "2026-01-01", named=["pay"])
    site.work()
    again = site.backfill(workflow, "2026-01-01")
    site.work()
    assert (site.states("pay", named), site.states("mail", named)) == (["succeeded"], [])
    assert site.states("pay", again) == ["dry_run:left_out"]
    assert last_log(site.instance("c", backfill=again)) == "got 7\n"


def test_manual_nodes_run_when_they_are_the_whole_workflow_or_named(site):
    code = "type: shell, code: 'echo ${run_kind}'"
    mixed = site.publish(f"nodes: {{a: {{{code}}}, m: {{{code}, schedule: {{cycle: manual}}}}}}")
    alone = site.publish(f"schedule: {{cycle: manual}}\nnodes: {{only: {{{code}}}}}", "alone")
    backfill = site.backfill([mixed, alone], "2026-01-01")
    site.work()
    said = {each.node.name: last_log(each) for each in site.instances(backfill=backfill)}
    assert said == {"a": "backfill\n", "only": "manual\n"}


def test_the_forecast_offers_the_right_date_for_a_monthly_node(site):
    workflow = site.publish("nodes: {a: {type: virtual, schedule: {cycle: month, days: 1}}}")
    day = date(2026, 3, 1)
    [node] = forecast(BackfillRequest([workflow], day, day), Catalog()).nodes
    assert (node.off_day_count, node.next_real_data_date) == (1, date(2026, 3, 31))


@pytest.mark.parametrize(
    ("first", "last", "words"),
    [
        ("2026-01-02", "2026-01-01", "is before"),
        ("2000-01-01", "2026-01-01", "at most 3,660 dates"),
        ("2020-01-01", "2026-01-01", "at most 1,000,000 instances"),
    ],
)
def test_a_bad_range_is_refused_and_makes_nothing(site, first, last, words):
    site.switch(False)
    workflow = site.publish("nodes: {a: {type: virtual, schedule: {cycle: minute, every: 1}}}")
    with pytest.raises(Refusal, match=words):
        site.backfill(workflow, first, last)
    assert not Backfill.objects.exists()


FAR_BELOW = """
    nodes:
      route:
        type: branch
        branches: {even: {when: "${bizdate} % 2 == 0"}, odd: {otherwise: true}}
      prepare: {type: virtual, after: route.even}
      close: {type: virtual, after: prepare}
      join: {type: merge, after: [close, route.odd]}
      mail: {type: virtual, after: join}
"""


@pytest.mark.parametrize(
    ("given", "unrecorded"), [("even", "succeeded"), ("odd", "dry_run:branch")]
)
def test_a_decision_far_above_is_taken_from_the_record_or_else_asked_for(site, given, unrecorded):
    site.switch(False)
    site.publish(FAR_BELOW)
    route = site.backfill([], "2026-01-01", "2026-01-02", named=["route"]).instances.first().node_id
    site.work()
    with pytest.raises(Refusal, match=r"'flow/route' has made no decision for .* 2026-01-03"):
        site.backfill([], "2026-01-01", "2026-01-03", named=["close"])
    backfill = site.backfill([], "2026-01-01", "2026-01-03", ["close"], decisions={route: [given]})
    site.work()
    assert site.states("close", backfill) == ["dry_run:branch", "succeeded", unrecorded]


def test_no_decision_is_needed_below_a_merge(site):
    site.switch(False)
    site.publish(FAR_BELOW)
    backfill = site.backfill([], "2026-01-01", named=["mail"])
    site.work()
    assert site.states("mail", backfill) == ["succeeded"]


def order_of(site):
    """Runs one at a time, and fails if two of a date could have run together."""
    ran = []
    while admitted := site.admitted():
        assert len({each.data_date for each in admitted}) == len(admitted)
        site.end(admitted[0])
        ran.append(admitted[0])
    return [each.node.name for each in ran if each.data_date == ran[0].data_date]


@pytest.mark.parametrize(("named", "ran"), [([], ["a", "new", "c"]), (["a", "b", "c"], ["a", "c"])])
def test_a_node_that_is_replaced_during_a_backfill_keeps_the_order(site, named, ran):
    site.switch(False)
    flow = "nodes: {a: {type: virtual}, b: {type: virtual, after: a}, c: {type: virtual, after: b}}"
    workflow = site.publish(flow)
    backfill = site.backfill([] if named else workflow, "2026-01-01", "2026-01-02", named)
    site.publish(flow.replace(" b", " new")[:-1] + ", mail: {type: virtual, after: c}}")
    assert order_of(site) == ran
    assert (site.states("c", backfill), site.states("mail", backfill)) == (["succeeded"] * 2, [])


def test_a_backfill_takes_a_new_edge(site):
    site.switch(False)
    workflow = site.publish("nodes: {a: {type: virtual}, b: {type: virtual}}")
    site.backfill(workflow, "2026-01-01", "2026-01-02")
    site.publish("nodes: {a: {type: virtual, after: b}, b: {type: virtual}}")
    assert order_of(site) == ["b", "a"]


@pytest.mark.parametrize("decided", [False, True])
@pytest.mark.parametrize("condition", ["1 > 0", "2 > 0"])
def test_renaming_a_branch_does_not_unchoose_it(site, decided, condition):
    flow = """
        nodes:
          route: {type: branch, branches: {hi: {when: 1 > 0}}}
          child: {type: virtual, after: route.hi, schedule: {cycle: day, at: "20:00"}}
    """
    workflow = site.publish(flow)
    site.move_to("2026-03-05T01:00")
    backfill = site.backfill(workflow, "2026-01-01")
    while decided and (routes := [i for i in site.admitted() if i.node.name == "route"]):
        site.execute(site.start(routes[0]))
    site.publish(flow.replace("hi:", "high:").replace(".hi", ".high").replace("1 > 0", condition))
    site.move_to("21:00")
    site.work()
    assert site.states("child") + site.states("child", backfill) == ["succeeded"] * 3
