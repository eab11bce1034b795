"""Each warning appears where it should, and each fix makes its problem go away."""

from functools import reduce

import pytest

from orchestration.spec.validation import validate
from tests.support import graphs
from tests.support.engine import spec

ROUTE = "r: {type: branch, branches: {go: {when: 1 == 1}}}"
HOURLY = "h: {schedule: {cycle: hour}, outputs: {n: 1}}"
FRIDAYS = "w: {schedule: {cycle: week, days: fri}, outputs: {n: 1}}"
CHOSEN = "c: {after: r.go, outputs: {n: 1}}"


def workflow(nodes):
    head = "timezone: Europe/Berlin\ndefaults: {type: virtual}\nnodes:\n"
    return spec(head + "".join(f"  {node}\n" for node in nodes))


def problems(document):
    return graphs.checked(document).problems["flow"]


def mended(document, fix):
    keys = document.document()
    for change in fix.changes:
        *outer, key = change.path
        reduce(lambda holder, name: holder.setdefault(name, {}), outer, keys)[key] = change.value
        if change.value is None:
            del reduce(dict.get, outer, keys)[key]
    return validate(keys)


@pytest.mark.parametrize(
    ("nodes", "code", "words", "label"),
    [
        (
            [ROUTE, "a: {after: r.go, previous_cycle: self}"],
            "dry_for_ever",
            "follow_upstream_dry_run",
            "Do not follow dry runs",
        ),
        (
            [ROUTE, "a: {after: r.go, previous_cycle: {nodes: b}}", "b: {after: a}"],
            "dry_for_ever",
            "cycle of 'b'",
            "Do not follow dry runs",
        ),
        ([HOURLY, "a: {after: h}"], "starts_late", "before 23:00", "Wait for yesterday's"),
        ([HOURLY, "a: {parsed_after: h}"], "starts_late", "before 23:00", "Wait for yesterday's"),
        ([HOURLY, "a: {inputs: {n: h.n}}"], "starts_late", "before 23:00", None),
        (
            [FRIDAYS, "a: {after: w, schedule: {cycle: week, days: mon}}"],
            "upstream_always_off",
            "Every Fri",
            "Wait for its latest run",
        ),
        (
            [
                "m: {schedule: {cycle: month, days: 3}}",
                "a: {after: m, schedule: {cycle: month, days: last}}",
            ],
            "upstream_always_off",
            "the 3rd",
            "Wait for its latest run",
        ),
        ([FRIDAYS, "a: {inputs: {n: w.n}}"], "input_may_be_dry", "off days", "Add a fallback"),
        (
            ["d: {mode: dry_run, outputs: {n: 1}}", "a: {inputs: {n: d.n}}"],
            "input_may_be_dry",
            "mode: dry_run",
            "Add a fallback",
        ),
        (
            [ROUTE, CHOSEN, "a: {type: merge, inputs: {n: c.n}}"],
            "input_may_be_dry",
            "not chosen",
            "Add a fallback",
        ),
        (
            [ROUTE, CHOSEN, "m: {type: merge, after: c}", "a: {after: m, inputs: {n: c.n}}"],
            "input_may_be_dry",
            "round a merge",
            None,
        ),
        (
            ["""a: {type: shell, code: "echo '${bizdate}'"}"""],
            "not_expanded",
            "single quotes",
            "Use double quotes",
        ),
        (
            ["""a: {type: shell, code: "echo 'on ${bizdate}${bizdate}.' '${bizdate}'"}"""],
            "not_expanded",
            "single quotes",
            "Use double quotes",
        ),
        (
            ["""a: {type: shell, code: "cat <<'E'\\n${bizdate}\\nE"}"""],
            "not_expanded",
            "here-document",
            None,
        ),
        (["a: {schedule: {cycle: month, days: [1, 31]}}"], "day_31", "shorter", "Use the last day"),
        (
            ["a: {schedule: {cycle: year, months: [3, 4], days: 31}}"],
            "day_31",
            "shorter",
            "Use the last day",
        ),
        (
            ["a: {schedule: {cycle: day, at: 2:30}}"],
            "clock_change",
            "has no 02:30, so this runs at 03:30",
            "Run at 03:30",
        ),
        (
            ["a: {schedule: {cycle: hour, hours: [2, 14]}}"],
            "clock_change",
            "02:00 twice, and this runs at both",
            None,
        ),
        (
            ["b: {}", "a: {after: b, previous_cycle: {nodes: b}}"],
            "both_kinds_of_edge",
            "both",
            "Keep only the same cycle",
        ),
        (["load: {}", "a: {after: lod}"], "unknown_node", "no node", "Use load"),
        (["a: {previous_cycle: {nodes: nothing}}"], "unknown_node", "no node", "Remove the edge"),
        ([ROUTE, "a: {after: r.goo}"], "unknown_branch", "no branch", "Use r.go"),
        (
            ["b: {outputs: {n: 1}}", "a: {inputs: {n: b.outputs}}"],
            "unknown_output",
            "no output",
            "Use b.n",
        ),
        (["a: {after: b}", "b: {parsed_after: a}"], "circle", "circle", "Remove the edge"),
        (
            ["""a: {type: python, code: "print('${yyyymm-1}')"}"""],
            "unassigned_name",
            "Nothing assigns",
            "Add the parameter",
        ),
        (["a: {code: ls}"], "unsuited_key", "has no 'code'", "Remove it"),
    ],
)
def test_a_problem_and_its_fix(nodes, code, words, label):
    document = workflow(nodes)
    [problem] = problems(document)
    assert (problem.code, problem.path[1], words in problem.message) == (code, "a", True)
    assert (problem.fix and problem.fix.label) == label
    if label:
        assert problems(mended(document, problem.fix)) == []


@pytest.mark.parametrize(
    "nodes",
    [
        ["h: {schedule: {cycle: hour}, previous_cycle: self}", "a: {after: h}"],
        ["h: {schedule: {cycle: hour, hours: 6-22}}", "a: {after: h}"],
        [HOURLY, "a: {after: h, schedule: {cycle: day, at: 23:30}}"],
        [FRIDAYS, "a: {after: w}", "b: {after: w, schedule: {cycle: month, days: 13}}"],
        [FRIDAYS, "a: {inputs: {n: w.n}, schedule: {cycle: week, days: fri}}"],
        [
            "m: {schedule: {cycle: month, days: last}}",
            "a: {after: m, schedule: {cycle: month, days: 30}}",
        ],
        [ROUTE, CHOSEN, "a: {inputs: {n: c.n}}"],
        ["a: {schedule: {cycle: week, days: mon, at: 2:30}}"],
        ["a: {schedule: {cycle: year, months: dec, days: 31}}"],
    ],
)
def test_what_works_as_it_reads_gets_no_warning(nodes):
    assert problems(workflow(nodes)) == []
