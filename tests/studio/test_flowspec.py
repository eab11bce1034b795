"""What DataWorks exports become, and what the report says of them."""

import json
import random
from datetime import date
from pathlib import Path

import pytest

from orchestration.rules.binding import Surroundings
from studio.flowspec import reading
from studio.flowspec.converting import convert
from tests.support.flowspec import PAIR, depends, export, node, zipped
from tidewheel.cli.inputs import load

SAMPLES = sorted((Path(__file__).parents[3] / "shared/cases/flowspec").glob("v1*"))


def converted(files):
    return convert(files.items(), Surroundings(files_only=True), date.today())


def one(content, name="flow.json"):
    [workflow] = converted({name: content}).workflows
    return workflow


def nodes(workflow):
    return workflow.spec.document()["nodes"]


def said(notes):
    return "\n".join(f"{','.join(note.nodes)}: {note.message}" for note in notes)


def trigger(cron, **keys):
    return {"type": "Scheduler", "cron": cron, **keys}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        pytest.param(name, content, id=name)
        for name, content in [*PAIR.items(), *((p.name, p.read_bytes()) for p in SAMPLES)]
        if b"nodes" in content
    ],
)
def test_the_report_has_every_problem_that_check_finds(name, content, tmp_path):
    workflow = one(content, name)
    (file := tmp_path / "flow.yaml").write_text(workflow.text)
    loaded = load([file], parse_sql=True)
    assert loaded.files[0].spec.nodes
    reported = {note.message for note in workflow.needs_person}
    assert {found.problem.message for found in loaded.problems} <= reported


@pytest.mark.parametrize(
    ("given", "schedule"),
    [
        (trigger("00 30 02 * * ?"), {"cycle": "day", "at": "02:30"}),
        (trigger("15 30 02 * * ? *", delaySeconds=3601), {"cycle": "day", "at": "03:31"}),
        (trigger("00 */15 06-07 * * ?"), {"cycle": "minute", "every": 15, "hours": [6, 7]}),
        (trigger("00 05 00-23/1 * * ?", delaySeconds=60), {"cycle": "hour", "minute": 6}),
        (trigger("0 0 1 ? * 1,7"), {"cycle": "week", "days": ["mon", "sun"], "at": "01:00"}),
        (trigger("0 0 1 ? * 2 *"), {"cycle": "week", "days": ["mon"], "at": "01:00"}),
        (trigger("0 0 1 1,L * ?"), {"cycle": "month", "days": [1, "last"], "at": "01:00"}),
        ({"type": "Manual"}, {"cycle": "manual"}),
        (
            trigger("0 0 0 * * ?", startTime="2024-02-01 00:00:00", endTime="9999-01-01 00:00:00"),
            {"cycle": "day", "at": "00:00", "valid_from": "2024-02-01"},
        ),
    ],
)
def test_triggers(given, schedule):
    workflow = one(export(node("a", trigger="{{triggers.t}}"), triggers=[given | {"id": "t"}]))
    assert workflow.spec.document()["schedule"] == schedule
    assert "mode" not in nodes(workflow)["a"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"trigger": trigger("0 0 1 ? * MON#2")}, "nth"),
        ({"trigger": trigger("0 0 23 * * ?", delaySeconds=7200)}, "next cycle"),
        ({"trigger": trigger("0 0 1 * * ?", timezone="Mars")}, "not a time zone"),
        ({"trigger": trigger("0 0 1 * * ?", startTime="2025-01-01", endTime="2024-01-01")}, "2024"),
        ({"trigger": trigger("0 0 1 * * ?", endTime="01/02/2024")}, "year first"),
        ({"recurrence": "Paused"}, "Paused"),
        ({"script": None, "type": "DI"}, "DI cannot run"),
        ({"script": {"runtime": {"command": "CONTROLLER_JOIN"}}, "join": {"branches": 1}}, "JOIN"),
        ({"timeout": 99999}, "366 days"),
        ({"script": "{{scripts.gone}}"}, "gone"),
        ({"script": {"path": "a.sh"}}, "no content"),
        ({"script": {"runtime": {"command": "PYODPS3"}, "content": "o.run_sql('')"}}, "PyODPS"),
        ({"for-each": {"nodes": [{"id": "in", "do-while": {"nodes": [{"id": "x"}]}}]}}, "a loop"),
    ],
)
def test_what_would_run_wrongly_is_frozen_and_reported(keys, words):
    workflow = one(export(node("a") | keys))
    assert nodes(workflow)["a"]["mode"] == "frozen"
    assert words in said(workflow.needs_person)


def test_settings():
    rerun = {"rerunMode": "FailureAllowed", "rerunTimes": 3, "rerunInterval": 180000}
    workflow = one(
        export(
            node("a", recurrence="Pause", timeout=2, priority=7, **rerun),
            node("b", recurrence="Skip", timeout=90, timeoutUnit="SECONDS", rerunMode="Denied"),
            trigger=trigger("0 0 1 * * ?", timezone="GMT-05:00"),
        )
    )
    shell = {"type": "shell", "code": "true"}
    retried = {"rerun": "on_failure", "retries": 3, "retry_interval": "3m"}
    assert nodes(workflow) == {
        "a": shell | retried | {"mode": "frozen", "timeout": "2h", "priority": 7},
        "b": shell | {"mode": "dry_run", "timeout": "90s", "rerun": "never"},
    }
    assert workflow.spec.timezone == "Etc/GMT+5"
    assert "a: timeout 2 was assumed to be hours" in said(workflow.approximated)
    assert workflow.needs_person == []


def test_unknown_keys_and_unreadable_values_are_reported():
    odd = node("a", colour="red", priority="high", trigger=trigger("0 0 1 * * ?", calendarId=4))
    assert said(one(export(odd, flow=[depends("nobody", "a")], extra=[1])).needs_person) == (
        'a: Not carried over: colour = "red"\n'
        'a: Not carried over: priority = "high"\n'
        'a: Not carried over: trigger.calendarId = "4"\n'
        ': Not carried over: flow.depends = [{"nodeId": "a"}]\n'
        ': Not carried over: extra = ["1"]'
    )


def test_the_report_shows_no_password():
    words = said(one(export(node("a", datasource={"password": "hunter2"}))).needs_person)
    assert ("datasource" in words, "hunter2" in words) == (True, False)


def test_an_empty_workflow_takes_nothing_of_the_others_with_it():
    workflows = [{"name": "empty"}, {"name": "full", "nodes": [node("a"), node("b")]}]
    result = converted({"f.json": export(workflows=workflows, flow=[depends("b", "a")], odd=1)})
    [full] = result.workflows
    assert nodes(full)["b"]["after"] == ["a"]
    assert "odd" in said(full.needs_person)
    assert "'empty' is left out" in result.left_out[0].message


def test_dependencies_of_every_type_and_names():
    other = {"type": "CrossCycleDependsOnOtherNode", "output": "p.b"}
    own = [{"type": "CrossCycleDependsOnSelf"}, {"type": "CrossCycleDependsOnChildren"}]
    workflow = one(
        export(
            node("1", name="清洗 (v1.2)"),
            node("2", name="清洗/v1/2", outputs={"nodeOutputs": [{"data": "p.b"}]}),
            node("c", inputs={"nodeOutputs": [{"data": "p.b"}]}),
            flow=[depends("{{c}}", "{{nodes.1}}", {"output": "p_root"}, other, *own)],
        )
    )
    assert nodes(workflow)["c"]["after"] == ["清洗_v1_2"]
    previous = {"self": True, "children": True, "nodes": ["清洗_v1_2_2"]}
    assert nodes(workflow)["c"]["previous_cycle"] == previous


def test_edges_cross_files_and_a_missing_upstream_stays():
    result = converted(PAIR | {"notes.yaml": b"hello"})
    report = nodes(result.workflows[1])
    assert report["sum"]["after"] == ["ingest/load"]
    assert report["spark"]["after"] == ["missing_upstream/shop_far"]
    assert "\nspark-submit x.jar\n" in report["spark"]["code"]
    assert [each.file for each in result.left_out] == ["notes.yaml"]


def test_workflows_that_depend_on_workflows_and_groups():
    group = {"id": "g", "combined": {"nodes": [node("x"), node("y")], "flow": [depends("y", "x")]}}
    workflows = [
        {"id": "1", "name": "up", "nodes": [node("a")], "strategy": {"recurrence": "Pause"}},
        {"id": "2", "name": "down", "nodes": [group]},
    ]
    up, down = converted(
        {"f.json": export(workflows=workflows, flow=[depends("2", "1")])}
    ).workflows
    assert (nodes(up)["a"]["mode"], nodes(up)["end"]["after"]) == ("frozen", ["a"])
    assert {name: each["after"] for name, each in nodes(down).items()} == {
        "start": ["up/end"],
        "g_start": ["start"],
        "x": ["g_start"],
        "y": ["g_start", "x"],
        "g": ["x", "y"],
    }


@pytest.mark.parametrize(
    ("logic", "states", "condition"),
    [
        ("a and b", ["SUCCESS"], None),
        ("a or b", ["SUCCESS"], "any_succeeded"),
        ("a or b", ["FAILURE"], "any_failed"),
        ("a and b", ["SUCCESS", "FAILURE"], "all_ended"),
        ("a and b", ["1", "2"], None),
        ("a or b", ["3"], "any_failed"),
        ("a and not b", ["SUCCESS"], "a person"),
        ("a and b", ["FAILURE"], "a person"),
    ],
)
def test_joins(logic, states, condition):
    branches = [{"nodeId": n, "name": n, "assertion": {"in": states}} for n in "ab"]
    join = {"id": "j", "join": {"branches": branches, "logic": {"expression": logic}}}
    workflow = one(export(node("a"), node("b"), join))
    merge = nodes(workflow)["j"]
    assert merge["after"] == ["a", "b"]
    assert ("a person" if workflow.needs_person else merge.get("continue_when")) == condition


def test_an_archive_with_a_file_for_each_node():
    def own_file(name, **spec):
        script = {"path": f"销售/daily/{name}", "runtime": {"command": "DIDE_SHELL"}}
        return export({"id": name, "script": script}, kind="Node", **spec)

    daily = {"name": "daily", "script": {"path": "销售/daily"}, "nodes": [{"id": "a"}]}
    archive = {
        "x/daily/a/a.spec.json": own_file("a"),
        "x/daily/a/a.sh": "\ufeffecho 甲\r\n",
        "x/daily/b.flow": own_file("b", flow=[depends("b", "a")]),
        "销售/daily/b.sh": "echo b",
        "x/daily/daily.spec.json": export(workflows=[daily]),
        "../lib.jar": "",
        "bad.json": '{"kind": ',
        "__MACOSX/._a": "",
    }
    result = converted({"e.zip": zipped(archive)})
    [workflow] = result.workflows
    assert nodes(workflow) == {
        "a": {"type": "shell", "code": "echo 甲\n"},
        "b": {"type": "shell", "code": "echo b", "after": ["a"]},
    }
    assert [each.file for each in result.left_out] == ["e.zip/bad.json", "e.zip/../lib.jar"]


def test_nodes_without_ids_in_folders_that_nest():
    def own_file(name, command, **spec):
        script = {"path": f"{name}/{name}.sh", "runtime": {"command": command}}
        return export({"name": name, "script": script}, kind="Node", **spec)

    archive = {
        "each/in/in.schedule.json": own_file("in", "DIDE_SHELL"),
        "each/in/in.sh": "echo in",
        "each/each.schedule.json": own_file("each", "CONTROLLER_TRAVERSE"),
        "z/z.schedule.json": own_file("z", "VIRTUAL", dependencies=[depends("z", "each")]),
    }
    made = nodes(one(zipped(archive), "sales.zip"))
    assert made["each"]["body"] == {"in": {"type": "shell", "code": "echo in"}}
    assert made["z"] == {"type": "virtual", "after": ["each"]}


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.json", b"[]", "not a DataWorks"),
        ("a.json", b"{\n,", "Line 2"),
        ("a.json", b'{"a": 1, "a": 2}', "repeated"),
        ("a.json", b"[" * 100_000, "nest at most"),
        ("a.json", export(node("a", "\0")), "NUL"),
        ("a.json", export(), "no nodes"),
        ("a.json", export({"id": "a", "for-each": {"nodes": ["{{a}}"]}}), "back to itself"),
        ("a.yaml", b"format: 1\nworkflow: w", "Tidewheel workflow file"),
        ("a.yaml", BOMB.encode(), "aliases"),
        ("a.zip", b"PK", "cannot be read"),
        ("a.zip", zipped({"a.txt": ""}), "holds no"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped(PAIR)})}), "nest at most"),
        ("a.zip", zipped({"big": " " * 10_001}), "unpacks to"),
        ("a.zip", zipped(dict.fromkeys("abcdef", "")), "entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals(name, content, words, monkeypatch):
    monkeypatch.setattr(reading, "MAX_UNPACKED_BYTES", 10_000)
    monkeypatch.setattr(reading, "MAX_ENTRIES", 5)
    result = converted({name: content})
    assert result.workflows == []
    assert words in result.left_out[0].message


def test_references_cannot_unfold_without_bound():
    many = [{"id": str(n), "script": "{{s}}"} for n in range(200)]
    script = {"id": "s", "language": "shell", "content": "x" * 1_000_000}
    result = converted({"a.json": export(*many, scripts=[script])} | PAIR)
    assert len(result.workflows) == 2
    assert "references followed" in result.left_out[0].message


def test_a_value_of_the_wrong_shape_never_crashes_it():
    def places(value):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    chance = random.Random(1)
    sources = [*PAIR.values(), *(p.read_bytes() for p in SAMPLES if p.suffix == ".json")]
    for _ in range(40):
        data = json.loads(chance.choice(sources))
        for holder, key in chance.sample([*places(data)], 4):
            holder[key] = chance.choice([None, "", "x.y", -1, True, [], [1], {"id": 1}, "{{a}}"])
        result = converted({"a.json": json.dumps(data).encode()})
        assert result.workflows or result.left_out


def test_what_says_nothing_needs_no_person():
    wrapped = json.dumps({"language": "shell", "content": "echo 1"})
    scripts = {
        "a": {"runtime": {"command": "CONTROLLER_ASSIGNMENT"}, "content": wrapped},
        "v": {"runtime": {"command": "VIRTUAL"}},
    }
    hollow = {"inputs": {"variables": [], "tables": []}, "tags": [{"key": ""}]}
    given = [node(n, script=each | {"language": "json"}, **hollow) for n, each in scripts.items()]
    workflow = one(export(*given, node("kept", tags=[{"key": "", "value": "0"}])))
    assert (
        said(workflow.needs_person) == 'kept: Not carried over: tags = [{"key": "", "value": "0"}]'
    )
