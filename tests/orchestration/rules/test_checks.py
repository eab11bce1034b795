import pytest

from tests.support import graphs
from tests.support.engine import spec

ROUTE = "r: {type: branch, branches: {a: {when: 1 == 1}, b: {otherwise: true}}}"


def problems(*nodes):
    text = "defaults: {type: virtual}\nnodes:\n" + "".join(f"  {node}\n" for node in nodes)
    return graphs.checked(spec(text)).problems["flow"]


@pytest.mark.parametrize(
    ("nodes", "code", "path", "words"),
    [
        (["load: {}", "b: {after: lod}"], "unknown_node", "b.after", "Did you mean 'load'?"),
        (["a: {type: shell}"], "missing_key", "a.code", "no code"),
        (["a: {type: sql, code: SELECT 1}"], "missing_key", "a.connection", "connection"),
        (["a: {type: assignment, code: echo}"], "missing_key", "a.language", "language"),
        (["a: {code: echo}"], "unsuited_key", "a.code", "virtual node has no 'code'"),
        (["a: {type: branch}"], "missing_key", "a.branches", "at least one"),
        (["a: {type: branch, branches: {x: }}"], "invalid_branch", "a.branches.x.when", "either"),
        (["a: {id: x}", "b: {id: x}"], "repeated_id", "b.id", "'a' has the same id"),
        ([ROUTE, "c: {after: r.c}"], "unknown_branch", "c.after", "no branch 'c'"),
        ([ROUTE, "c: {after: [r.a, r.b]}"], "several_branches", "c.after", "merge"),
        (["a: {}", "b: {inputs: {x: a.outputs}}"], "unknown_output", "b.inputs.x", "no output"),
        (
            ["a: {schedule: {cycle: manual}}", "b: {after: a}"],
            "manual_upstream",
            "b.after",
            "manual",
        ),
        (
            ["a: {schedule: {cycle: manual}}", "b: {previous_cycle: {nodes: a}}"],
            *("manual_upstream", "b.previous_cycle.nodes", "manual"),
        ),
        (["a: {after: a}"], "circle", "a.after", "'flow/a' waits for 'flow/a'"),
        (
            ["a: {after: c}", "b: {after: a}", "c: {after: b}"],
            *("circle", "a.after", "'flow/a' waits for 'flow/c', which waits for 'flow/b', which"),
        ),
    ],
)
def test_an_error_names_its_place_and_cause(nodes, code, path, words):
    [problem] = problems(*nodes)
    assert (problem.severity, problem.code, problem.place) == ("error", code, f"nodes.{path}")
    assert words in problem.message


def test_a_circle_of_instances_is_named_with_its_times():
    [problem] = problems(
        "a: {schedule: {cycle: hour, hours: [6, 7]}, previous_cycle: {self: yes, children: yes}}",
        "b: {schedule: {cycle: hour, hours: [1]}, after: a}",
    )
    assert problem.code == "circle"
    assert "'flow/a' at 06:00" in problem.message
    assert "'flow/b' at 01:00" in problem.message


def test_a_circle_that_only_a_clock_change_makes_is_refused():
    nodes = {
        "a": {"schedule": {"cycle": "hour", "hours": [4, 5]}, "previous_cycle": {"children": True}},
        "b": {"schedule": {"cycle": "hour", "hours": [1, 2]}, "after": "a"},
    }
    assert graphs.checked(graphs.workflow(nodes)).errors == []
    [problem] = graphs.checked(graphs.workflow(nodes, timezone="Europe/Berlin")).errors
    assert problem.code == "circle"


def test_fifty_conditions_are_allowed_and_fifty_one_are_not():
    def branching(count):
        branches = {f"b{n}": {"when": f"1 == {n}"} for n in range(count)}
        branches["rest"] = {"otherwise": True}
        return graphs.checked(graphs.workflow({"r": {"type": "branch", "branches": branches}}))

    assert branching(50).errors == []
    assert [problem.place for problem in branching(51).errors] == ["nodes.r.branches.b50"]


def test_a_merge_may_hang_on_two_branches():
    assert problems(ROUTE, "m: {type: merge, after: [r.a, r.b]}") == []


def test_an_edge_between_two_time_zones_is_refused():
    up = spec("timezone: Asia/Shanghai\nnodes: {a: {type: virtual}}", "up")
    down = spec("nodes: {b: {type: virtual, after: up/a}}", "down")
    assert [problem.code for problem in graphs.checked(up, down).errors] == ["time_zones_differ"]


def test_warnings():
    found = problems(
        ROUTE,
        "stuck: {after: r.a, previous_cycle: self}",
        "free: {after: r.a, previous_cycle: self, follow_upstream_dry_run: no}",
        "late: {schedule: {cycle: month, days: 31}}",
        "never: {schedule: {cycle: year, months: feb, days: 30}}",
        "far: {after: elsewhere/node}",
    )
    assert {problem.severity for problem in found} == {"warning"}
    assert {problem.path[1]: problem.code for problem in found} == {
        "stuck": "dry_for_ever",
        "late": "day_31",
        "never": "never_runs",
        "far": "unknown_workflow",
    }


def test_a_very_long_chain_is_checked_without_recursion():
    hourly = {"schedule": {"cycle": "hour", "hours": [0]}, "previous_cycle": {"children": True}}
    nodes = {f"n{n}": {"after": [f"n{n - 1}"] if n else [], **hourly} for n in range(2000)}
    assert graphs.checked(graphs.workflow(nodes)).errors == []
