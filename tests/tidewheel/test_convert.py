"""`tidewheel convert`, and running what it writes."""

import json
import subprocess

from typer.testing import CliRunner

from tests.support.flowspec import PAIR, depends, export, node, zipped
from tests.support.servers import TIDEWHEEL
from tidewheel.cli import app


def convert(folder, files, *options):
    for name, content in files.items():
        (folder / name).write_bytes(content)
    paths = [str(folder / name) for name in files]
    return CliRunner().invoke(app, ["convert", *paths, "--out", str(folder / "out"), *options])


def test_nothing_to_convert(tmp_path):
    done = convert(tmp_path, {"a.json": b"{}"})
    assert (done.exit_code, (tmp_path / "out").exists()) == (2, False)
    assert "a.json: This is not a DataWorks" in done.stderr


def test_files_are_replaced_only_when_asked_and_never_through_a_link(tmp_path):
    files = {"all.zip": zipped(PAIR), "bad.json": b"{"}
    done = convert(tmp_path, files)
    assert done.exit_code == 0
    assert all(words in done.stdout for words in ("Needs a person", "EMR_SPARK", "bad.json: Line"))
    assert convert(tmp_path, files).exit_code == 0

    (mine := tmp_path / "mine").write_text("mine")
    (written := tmp_path / "out/report.yaml").unlink()
    written.symlink_to(mine)
    assert convert(tmp_path, files).exit_code == 2
    report = json.loads(convert(tmp_path, files, "--force", "--json").stdout)
    assert report["workflows"][1]["file"] == str(written)
    assert (mine.read_text(), written.is_symlink()) == ("mine", False)


def test_a_converted_workflow_runs(tmp_path):
    def taking(name, giver, output):
        source = {"name": output, "value": "${outputs}", "node": {"output": giver}}
        return {"name": name, "type": "PassThrough", "referenceVariable": source}

    def assigning(name, code, command="CONTROLLER_ASSIGNMENT"):
        made = node(name, code, command)
        return made | {"script": made["script"] | {"language": "shell"}}

    hub = [{"name": "day", "value": "$[yyyy-mm-dd]"}, taking("list", "find", "outputs")]
    branches = [
        {"when": "day == '2026-03-02'", "output": "p.yes"},
        {"when": "1 > 2", "output": "no"},
    ]
    arguments = {"name": "-", "type": "NoKvVariableExpression", "value": "$bizdate ${workflow.r}"}
    day = {"variables": [taking("day", "hub", "day")]}
    items = {"variables": [taking("loopDataArray", "hub", "list")]}
    again = assigning("end", "test ${dag.loopTimes} -lt 3 && echo True || echo False")
    content = export(
        assigning("find", "echo a,b"),
        {"id": "hub", "param-hub": {"variables": hub}},
        {"id": "route", "branch": {"branches": branches}, "inputs": day},
        node("yes", "echo got $1 $2", parameters=[arguments]),
        node("no", "exit 1"),
        node("py", "print('day', args['day'])", "PYODPS3", inputs=day),
        {"id": "each", "inputs": items, "for-each": {"nodes": [node("in")]}},
        {"id": "again", "do-while": {"nodes": [node("in")], "while": again}},
        variables=[{"name": "r", "scope": "Workflow", "type": "Constant", "value": "eu"}],
        flow=[depends("yes", {"output": "p.yes"}), depends("no", {"output": "no"})],
    )
    assert "need a person: 0." in convert(tmp_path, {"f.json": content}).stdout
    command = [TIDEWHEEL, "run", tmp_path / "out/f.yaml", "--data-date", "2026-03-01", "--json"]
    ran = {each["node"][2:]: each for each in json.loads(subprocess.check_output(command))}
    assert "got 20260301 eu" in ran["yes"]["log"]
    assert "day 2026-03-02" in ran["py"]["log"]
    assert ran["no"]["reason"] == "branch"
    assert [ran[loop]["outputs"]["outputs"] for loop in ("each", "again")] == ["2", "3"]
