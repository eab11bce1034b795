import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestration.spec import limits
from orchestration.spec.files import InvalidFile, parse_file, read_file
from orchestration.spec.problems import Problem
from orchestration.spec.validation import validate
from tests.support.engine import spec

EXAMPLES = sorted((Path(__file__).parents[3] / "examples").rglob("*.yaml"))
LAST_DAY = next(path for path in EXAMPLES if path.name == "last_day.yaml").read_text()
HEAD = "format: 1\nworkflow: w\n"


def node(text):
    return spec(f"nodes:\n  a: {text}").document()["nodes"]["a"]


def refusal(content):
    with pytest.raises(InvalidFile) as error:
        parse_file(content.encode() if isinstance(content, str) else content, "f.yaml")
    return str(error.value)


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_a_document_reads_back_as_itself_from_json(path):
    document = read_file(path).spec.document()
    as_file = parse_file(json.dumps(document, indent="\t").encode(), "f.json").spec
    assert json.dumps(as_file.document()) == json.dumps(document)
    assert json.dumps(validate(document).document()) == json.dumps(document)


@pytest.mark.parametrize(
    "content",
    [
        LAST_DAY.encode("utf-8-sig"),
        LAST_DAY.encode("utf-16"),
        LAST_DAY.replace("\n", "\r\n").encode(),
        f"---\n{LAST_DAY}---\n".encode(),
        LAST_DAY.replace('"00:30"', "0:30").replace("type: shell", "type: Shell").encode(),
        LAST_DAY.replace("[route.last_day]", "route.last_day").encode(),
    ],
)
def test_a_file_as_people_save_it_gives_the_clean_result(content):
    assert parse_file(content, "f").spec == parse_file(LAST_DAY.encode(), "f").spec


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("{cycle: day, at: 10:30}", {"cycle": "day", "at": "10:30"}),
        ("{cycle: Day, at: 2:00 PM}", {"cycle": "day", "at": "14:00"}),
        ("{cycle: week, days: [Monday, FRI]}", {"cycle": "week", "days": ["mon", "fri"]}),
        ("{cycle: week, days: thu-sat}", {"cycle": "week", "days": ["thu", "fri", "sat"]}),
        ("{cycle: month, days: Last}", {"cycle": "month", "days": ["last"]}),
        ("{cycle: month, days: [08, 01]}", {"cycle": "month", "days": [1, 8]}),
        ("{cycle: year, months: Jan, days: 1}", {"cycle": "year", "months": [1], "days": [1]}),
        ("{cycle: hour, hours: [09, 6-7]}", {"cycle": "hour", "hours": [6, 7, 9]}),
        ("{cycle: hour, hours: All}", {"cycle": "hour", "hours": list(range(24))}),
        ("{cycle: hour, minute: 05}", {"cycle": "hour", "minute": 5}),
        ("{cycle: day, catch_up: No}", {"cycle": "day", "catch_up": False}),
        (
            "{cycle: day, valid_to: 2026/3/4, valid_from: }",
            {"cycle": "day", "valid_to": "2026-03-04"},
        ),
    ],
)
def test_schedules_as_typed(typed, clean):
    assert node(f"{{schedule: {typed}}}")["schedule"] == clean


def test_a_parameter_is_the_text_as_typed():
    typed = "{parameters: {a: 007, b: 1.10, c: No, d: 10:30, e: null, f: , g: 2026-03-04, h: 1e3}}"
    values = ["007", "1.10", "No", "10:30", "null", "", "2026-03-04", "1e3"]
    assert list(node(typed)["parameters"].values()) == values


def test_names_may_be_of_any_script_or_look_like_other_values():
    names = ["日终", "लोड", "no", "007", "a-b"]
    assert list(spec("nodes: {" + ", ".join(f"{name}: " for name in names) + "}").nodes) == names


def test_a_position_keeps_its_spelling():
    assert json.dumps(node("{position: [420, 2.5]}")["position"]) == "[420, 2.5]"


def test_anchors_and_merge_keys():
    workflow = spec("nodes:\n  a: &base {type: shell, retries: 2}\n  b: {<<: *base, retries: 3}")
    assert workflow.document()["nodes"]["b"] == {"type": "shell", "retries": 3}


def test_defaults_apply_to_nodes_without_their_own_and_only_where_they_suit():
    workflow = spec(
        """
        schedule: {cycle: hour}
        defaults: {retries: 1, connection: db}
        nodes: {a: {type: sql}, b: {type: shell, retries: 0, schedule: {cycle: day}}}
        """
    )
    a, b = workflow.effective("a"), workflow.effective("b")
    assert (a.retries, a.connection, a.schedule.cycle) == (1, "db", "hour")
    assert (b.retries, b.connection, b.schedule.cycle) == (0, None, "day")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("nodes:\n  a:\n    retires: 2", ":5: nodes.a.retires: Unknown key 'retires'. Did you"),
        ("nodes:\n  a: {schedule: {cycle: day, catchup: no}}", "Did you mean 'catch_up'?"),
        ("nodes:\n  a: {}\n  a: {}", "f.yaml:5: The key 'a' is repeated; see line 4."),
        ("nodes:\n  a b: {}", "f.yaml:4: nodes.a b: 'a b' is not a valid name"),
        ("nodes:\n  a: {type: shel}", "not 'shel'. Did you mean 'shell'?"),
        ("nodes:\n  a: {timeout: 30}", "f.yaml:4: nodes.a.timeout: '30' is not a duration."),
        ("nodes:\n  a: {retries: -1}", "greater than or equal to 0"),
        ("nodes:\n  a: {inputs: {x: b}}", "too: 'b.<output>'"),
        ("nodes:\n  a:\n    code: ! test -f x", "f.yaml:5: Quote text that starts with '!'."),
        ('nodes:\n  a: {code: "\\0"}', "NUL"),
        ("nodes: [a]", "f.yaml:3: nodes: Expected a map"),
        ("nodes:\n\ta: {}", "f.yaml:4: YAML does not allow a tab"),
        ("parameters: {day: ${yyyymmdd}}", "quote text"),
        ("owner:\xa0me\nnodes: {}", "f.yaml:3: This line has a no-break space"),
        ("timezone: Europe/Berln", "Did you mean 'Europe/Berlin'?"),
        ("schedule: {cycle: day, at: '24:00'}", "f.yaml:3: schedule.at: '24:00' is not a time"),
        ("schedule: {cycle: day, hours: 3}", "The cycle 'day' has no 'hours'"),
        ("schedule: {cycle: hour, hours: 22-6}", "runs backwards"),
        ("schedule: {cycle: week}", "needs 'days'"),
        ("schedule: {cycle: month, days: 32}", "'32' is not a day from 1 to 31"),
        ("schedule: {cycle: day, valid_to: 01/02/2026}", "year first"),
        ("---\nformat: 1", "f.yaml:4: A file holds one workflow"),
    ],
)
def test_a_mistake_names_its_line_and_cause(text, expected):
    assert expected in refusal(HEAD + text)


def test_files_that_are_no_workflow():
    assert "is empty" in refusal("# nothing\n")
    assert "is not a workflow" in refusal("a,b\n1,2\n")
    assert "reads format 1, not 2" in refusal("format: 2\nworkflow: w")
    assert refusal(f"{HEAD}description: café\n".encode("cp1252")).startswith(
        "f.yaml:3: This is not UTF-8"
    )


def test_limits():
    bomb = "a0: &a0 [x, x]\n" + "".join(
        f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60)
    )
    assert "aliases expanded" in refusal(bomb)
    assert "No anchor &a is complete" in refusal("a: &a [*a]")
    assert "nest at most" in refusal("a: " + "[" * 100_000)
    assert "bytes" in refusal(b"#" * (limits.MAX_FILE_BYTES + 1))
    many = "".join(f"  n{n}:\n" for n in range(limits.MAX_NODES + 1))
    assert "at most 10,000 nodes" in refusal(f"{HEAD}nodes:\n{many}")


def test_a_problem_in_code_is_located_on_its_own_line():
    problem = Problem("x", "x", ("nodes", "is_last_day", "code"), text_line=2)
    line = parse_file(LAST_DAY.encode(), "f").locate(problem).line
    assert LAST_DAY.splitlines()[line - 1].strip() == "from datetime import datetime, timedelta"


@given(
    st.integers(0, len(LAST_DAY)),
    st.integers(0, 9),
    st.text("{}[]:,-&*!|>'\"%@\\\n\t #?<x0", max_size=4),
)
def test_a_damaged_file_is_read_or_refused_with_a_line(at, removed, inserted):
    content = LAST_DAY[:at] + inserted + LAST_DAY[at + removed :]
    try:
        lines = [parse_file(content.encode(), "f").locate(Problem("x", "x")).line]
    except InvalidFile as error:
        lines = [problem.line for problem in error.problems]
    assert all(1 <= line <= content.count("\n") + 1 for line in lines)


@pytest.mark.parametrize(
    ("keys", "hint"),
    [
        ("type: bash", "Did you mean 'shell'?"),
        ("script: ls", "Did you mean 'code'?"),
        ("depends_on: b", "Did you mean 'after'?"),
        ("schedule: {cycle: daily}", "Did you mean 'day'?"),
        ("schedule: 0 2 * * *", "Write it like {cycle: day"),
    ],
)
def test_other_schedulers_words_are_pointed_to_ours(keys, hint):
    assert hint in refusal(f"{HEAD}nodes:\n  a:\n    {keys}")
