import pytest

from orchestration.engine import test_runs
from orchestration.models import Backfill, Instance, Node
from tests.support.drafts import Flow
from tests.support.engine import shown

pytestmark = pytest.mark.django_db

TODAY = "2026-03-03"
BRANCHING = """
    parameters: {choice: "1"}
    nodes:
      flag: {type: assignment, language: shell, code: "echo ${choice}"}
      route:
        type: branch
        inputs: {flag: flag.outputs}
        branches: {one: {when: "${flag} == 1"}, other: {otherwise: true}}
      a:
        type: shell
        code: echo ${run_kind} ${n}
        inputs: {n: flag.outputs}
        after: route.one
        outputs: {said: "${result}"}
      b: {type: virtual, after: route.other}
      below_b: {type: virtual, after: b}
"""


@pytest.fixture
def run(site, admin):
    def run(flow, **body):
        made = admin.ok("post", "test-runs/", {"workflow": flow.id, "data_date": TODAY} | body)
        site.work()
        return {
            i.node.name: i for i in Instance.objects.filter(backfill=made["id"], left_out=False)
        }

    return run


def plan(flow, **body):
    return flow.api.ok(
        "post", "test-runs/preview/", {"workflow": flow.id, "data_date": TODAY} | body
    )


def states(instances):
    return {name: shown(instance) for name, instance in instances.items()}


def test_an_unpublished_draft_runs_with_outputs_branches_and_given_values(admin, run):
    flow = Flow(admin, BRANCHING)
    found = run(flow)
    assert (found["a"].outputs, shown(found["below_b"])) == ({"said": "test 1"}, "dry_run:branch")
    assert states(run(flow, parameters={"choice": "2"})).items() >= {
        ("a", "dry_run:branch"),
        ("below_b", "succeeded"),
    }
    assert len(admin.ok("get", "test-runs/", {"workflow": flow.id})) == 2


def test_production_sees_nothing_of_it(site, admin, run):
    flow = Flow(admin).publish(BRANCHING)
    site.work()

    def production():
        graph = admin.ok("get", "instance-graph/", {"workflow": flow.id, "data_date": TODAY})
        detail = admin.ok("get", f"instances/{site.instance('route').pk}/")
        return [
            graph,
            detail,
            *(admin.ok("get", path) for path in ("instances/", "backfills/", "nodes/")),
        ]

    before = production()
    flow.save(BRANCHING.replace('"1"', '"2"'))
    tested = run(flow)["flag"]
    run(flow, nodes=["a"])
    assert (tested.outputs, tested.attempts.get().version, production()) == (
        {"outputs": "2"},
        None,
        before,
    )
    admin.refused("post", f"instances/{tested.pk}/rerun/", status=409)

    below = site.publish(
        "nodes: {z: {type: virtual, inputs: {n: flow/flag.outputs}, outputs: {n: '${n}'}}}", "below"
    )
    backfill = site.backfill(below, TODAY)
    site.work()
    assert site.instance("z", backfill=backfill).outputs == {"n": "1"}


def test_one_node_takes_productions_records_unless_told_otherwise(site, admin, run):
    flow = Flow(admin).publish(BRANCHING)
    site.work()
    assert [(name, i.outputs) for name, i in run(flow, nodes=["a"]).items()] == [
        ("a", {"said": "test 1"})
    ]
    assert plan(flow, nodes=["below_b"])["decisions"] == [
        {"node": "b", "branches": [], "recorded": []}
    ]
    assert states(run(flow, nodes=["below_b"])) == {"below_b": "dry_run:branch"}
    assert states(run(flow, nodes=["below_b"], decisions={"b": []})) == {"below_b": "succeeded"}
    found = run(flow, nodes=["b"], downstream=True, decisions={"route": ["other"]})
    assert states(found) == {"b": "succeeded", "below_b": "succeeded"}


def test_with_nothing_on_record_it_asks(admin, run):
    flow = Flow(admin, BRANCHING)
    asked = plan(flow, nodes=["a"])
    assert asked["decisions"] == [{"node": "route", "branches": ["one"], "recorded": None}]
    assert asked["missing_inputs"] == [
        {"node": "a", "name": "n", "reference": "flag.outputs", "tested": None}
    ]
    body = {"workflow": flow.id, "data_date": TODAY, "nodes": ["a"]}
    assert admin.refused("post", "test-runs/", body)["code"] == "no_decision"
    found = run(flow, nodes=["a"], decisions={"route": ["one"]}, parameters={"n": "7"})
    assert found["a"].outputs == {"said": "test 7"}


def test_only_errors_of_the_tested_nodes_stop_it(admin, run):
    flow = Flow(
        admin,
        "nodes: {good: {type: virtual}, bad: {type: shell, after: good}, "
        "untyped: {}, c: {type: virtual, after: untyped}}",
    )
    assert states(run(flow, nodes=["good", "c"])) == {"good": "succeeded", "c": "succeeded"}
    assert [p["path"][1] for p in plan(flow, nodes=["good"], downstream=True)["problems"]] == [
        "bad"
    ]
    admin.refused("post", "test-runs/", {"workflow": flow.id, "data_date": TODAY})


def test_it_says_beforehand_what_it_will_use_and_skip_and_shows_a_query_as_a_table(admin, run):
    admin.ok("post", "connections/", {"name": "db", "url": "sqlite://"})
    flow = Flow(
        admin,
        """
        nodes:
          q: {type: sql, connection: db, code: "SELECT 1 n, NULL gap", schedule: {cycle: hour}}
          monthly: {type: virtual, schedule: {cycle: month, days: 1}}
          once: {type: virtual, rerun: never}
        """,
    )
    found = plan(flow, first_only=True)
    assert found["production_values"] == [{"kind": "connection", "name": "db"}]
    assert found["left_out"] == ["once"]
    assert [(n["instance_count"], n["next_real_data_date"]) for n in found["nodes"]] == [
        (1, None),
        (1, "2026-03-31"),
    ]
    [attempt] = admin.ok("get", f"instances/{run(flow, first_only=True)['q'].pk}/")["attempts"]
    assert attempt["sample"] == {"columns": ["n", "gap"], "rows": [["1", None]], "row_count": 1}


def test_it_retries_goes_before_a_backfill_and_can_be_stopped(site, admin):
    flow = Flow(admin).publish(
        "schedule: {cycle: day, at: 9:00}\nnodes: {a: {type: virtual, retries: 1}}"
    )
    site.backfill(site.workspace.workflows.get(), "2020-01-01", "2020-01-20")
    made = admin.ok("post", "test-runs/", {"workflow": flow.id, "data_date": TODAY})
    site.end(site.admitted()[0])
    tested = site.admitted()[-1]
    assert (tested.kind, made["instances"][0]["draft_node_id"]) == ("test", "a")
    site.end(tested, "error")
    assert admin.ok("get", f"test-runs/{made['id']}/")["instances"][0]["wait"] == "worker"
    assert admin.ok("post", f"test-runs/{made['id']}/stop/")["instances"][0]["reason"] == "stopped"


def test_old_runs_are_forgotten(admin, run, monkeypatch):
    monkeypatch.setattr(test_runs, "KEPT", 2)
    flow = Flow(admin, "nodes: {a: {type: virtual}, b: {type: virtual, after: a}}")
    for _ in range(4):
        run(flow, nodes=["b"])
    assert [model.objects.count() for model in (Backfill, Node, Instance)] == [2, 4, 4]


def test_a_missing_input_is_offered_its_value_from_the_latest_test_run(admin, run):
    flow = Flow(admin, BRANCHING)
    assert [each["tested"] for each in plan(flow, nodes=["route"])["missing_inputs"]] == [None]
    run(flow, nodes=["flag"], parameters={"choice": "7"})
    assert [each["tested"] for each in plan(flow, nodes=["route"])["missing_inputs"]] == ["7"]
    assert "on record" in run(flow, nodes=["route"])["route"].attempts.get().message


def test_a_frozen_node_runs_when_tested_by_name_and_retries_do_not_wait(admin, run):
    keys = "mode: frozen, retries: 2, retry_interval: 10m"
    flow = Flow(admin, f"nodes: {{a: {{type: shell, code: exit 1, {keys}}}}}")
    assert states(run(flow)) == {"a": "frozen"}
    tested = run(flow, nodes=["a"])["a"]
    assert (shown(tested), tested.attempt_count) == ("failed:error", 3)
