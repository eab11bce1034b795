"""Shell and Python nodes: their values, results and failures."""

import json
import os
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from orchestration.runners.last_line import LastLine
from tests.support.jobs import attempt
from tests.support.texts import AWKWARD_TEXT


def shell(code, node=None, **job):
    return attempt({"type": "assignment", "language": "shell", "code": code, **(node or {})}, **job)


def result(code, node=None, **job):
    outcome, log = shell(code, node, **job)
    assert outcome.failure is None, log
    return outcome.outputs["outputs"]


def test_the_result_is_the_last_non_empty_line_of_standard_output():
    outcome, log = shell(r"printf 'first\nlast\r\n  \n\n'; echo complaint >&2")
    assert outcome.outputs == {"outputs": "last"}
    assert "first" in log
    assert "complaint" in log


@given(st.lists(st.text(" \nab", max_size=8)))
def test_the_last_line_does_not_depend_on_how_output_is_cut(chunks):
    last_line = LastLine(limit=5)
    for chunk in chunks:
        last_line.feed(chunk.encode())
    wanted = ["", *(line for line in "".join(chunks).split("\n") if line.strip())][-1]
    assert last_line.text() == (wanted if len(wanted) <= 5 else None)


def test_a_result_over_the_limit_fails_only_where_it_is_needed():
    code = "head -c 3000000 /dev/zero | tr '\\0' x"
    assert "over 2 MB" in shell(code)[0].message
    assert attempt({"type": "shell", "code": code})[0].failure is None
    assert result(f"{code}; echo; echo short") == "short"


def test_a_name_resolves_in_order():
    def layer(value, names):
        return dict.fromkeys(names, value)

    value = result(
        "echo ${a} ${b} ${c} ${d} ${e} / $1 $2 $3",
        {"parameters": layer("node", "cba")},
        given=layer("given", "a"),
        inputs=layer("input", "ab"),
        workflow_parameters=layer("workflow", "abcd"),
        workspace_parameters=layer("workspace", "abcde"),
    )
    assert value == "given input node workflow workspace / node input given"


def test_an_input_without_a_value_falls_back_or_fails():
    missing = {"flag": "its upstream was a dry run"}
    assert result("echo ${flag}", missing_inputs=missing, workflow_parameters={"flag": "3"}) == "3"
    outcome, log = shell("echo ran", missing_inputs=missing)
    assert outcome.failure == "error"
    assert log == f"{outcome.message}\n"
    assert "'flag' has no value" in log
    assert "its upstream was a dry run" in log
    assert attempt({"type": "merge"}, missing_inputs=missing)[0].failure is None


def test_built_ins_and_time_expressions():
    code = "echo ${bizdate} $SKYNET_CYCTIME $SKYNET_BIZDATE $SKYNET_GMTDATE ${run_kind} ${m} ${g}"
    assert result(code, {"parameters": {"m": "${yyyymm-1}"}}, given={"g": "${yyyy}"}) == (
        "20260303 20260304023000 20260303 20260304 backfill 202602 ${yyyy}"
    )


@settings(max_examples=50)
@given(AWKWARD_TEXT)
def test_any_text_stays_data_in_bash(text):
    code = 'printf "%s|" "${x}" "$1" "${run-date}" "${rows[0][1]}"; cat <<END\n${日付}\nEND'
    inputs = {"x": text, "run-date": text, "日付": text, "rows": [["", text]]}
    _, log = shell(code, {"parameters": {"x": ""}}, inputs=inputs)
    assert log == f"{text}|" * 4 + f"{text}\n"


def test_the_scripts_own_syntax_is_left_alone():
    code = r"""
        arr=(p q)  # it's not ${x[9]}
        echo ${arr[1]} ${none:-y} ${none-z} ${#x} '${x[0]}' \${x[0]} "'${x[1]}'" "$(echo ${x[0]})"
    """
    assert result(code, inputs={"x": "a,b"}) == "q y z 3 ${x[0]} ${x[0]} 'b' a"


@pytest.mark.parametrize(
    "code", ["echo $(( ${x} + 1 ))", "y=$x; (( y ))", '[[ "${x}" -gt 1 ]]', "let y=x", "a[$x]=1"]
)
def test_data_cannot_run_through_arithmetic(code, tmp_path):
    outcome, _ = shell(code, inputs={"x": f"a[$(touch {tmp_path}/ran)]"})
    assert "arithmetic" in outcome.message
    assert not (tmp_path / "ran").exists()
    assert shell(code, inputs={"x": "2"})[0].failure is None


def test_values_too_large_for_the_environment_still_reach_the_code():
    large = {"x": "é" * 500_000 + ",end\n"}
    assert result('set -e; printf %s "${x}" | wc -c | tr -d " "', inputs=large) == "1000005"
    assert result("print(len('${x}'))", {"language": "python"}, inputs=large) == "500005"
    outcome, _ = shell("true", {"parameters": {"x": ""}}, inputs=large)
    assert "'x' is too large to be an argument" in outcome.message


def test_the_environment_holds_none_of_the_servers_settings(monkeypatch):
    monkeypatch.setenv("DATABASE_URL", "hidden")
    monkeypatch.setenv("TIDEWHEEL_SECRET_KEY", "hidden")
    _, log = shell("env", given={"GIT_SSH_COMMAND": "hidden"})
    assert "SKYNET_BIZDATE=20260303" in log
    assert "hidden" not in log


def test_a_reserved_name_is_refused():
    assert "'BASH_ENV' cannot name a value" in shell("true", given={"BASH_ENV": "/x"})[0].message


def test_code_starts_in_an_empty_folder_that_is_removed():
    folder = result('test -z "$(ls -A)" && mkdir -p a/b && chmod 500 a && pwd')
    assert not list(Path(folder).parent.glob(f"{Path(folder).name}*"))


def test_a_script_too_long_for_an_argument_runs_the_same():
    assert result(f"# {'x' * 200_000}\necho $1 $LINENO", {"parameters": {"a": "b"}}) == "b 2"


def test_standard_input_is_closed():
    assert result("cat; echo done") == "done"


def test_bytes_that_are_not_text_are_replaced():
    outcome, log = shell(r"printf 'a\0\377\303'; sleep 0.05; printf '\251\303'")
    assert log == outcome.outputs["outputs"] == "a\ufffd\ufffdé\ufffd"


def test_python_gets_values_as_text_environment_and_arguments():
    code = "import json, os, sys\nprint(json.dumps(['${x}', os.environ['x'], sys.argv[1:]]))"
    text = 'it\'s "é"\n\\'
    node = {"language": "python", "parameters": {"day": "$bizdate", "x": ""}}
    assert json.loads(result(code, node, given={"x": text})) == [text, text, ["20260303", text]]


@pytest.mark.parametrize(
    ("node", "message"),
    [
        ({"type": "shell", "code": "printf half; exit 3"}, "The code exited with status 3."),
        ({"type": "shell", "code": "kill -9 $$"}, "ended by signal 9"),
        ({"type": "shell", "code": 'echo "${secret.A}"'}, "no secret 'A'"),
        ({"type": "shell", "code": "echo a", "outputs": {"b": "${result[1]}"}}, "output 'b'"),
        ({"type": "shell", "parameters": {"a": "${x}"}}, "Parameter 'a'"),
        ({"type": "python", "code": "raise KeyError('boom')"}, "status 1: KeyError: 'boom'"),
        ({"type": "python", "code": "print('${nobody}')"}, "Nothing assigns ${nobody}"),
        ({"type": "assignment"}, "needs a language"),
        ({"type": "sql", "connection": "dw"}, "'dw' does not exist"),
        ({"type": "branch", "branches": {"a": {"when": "1 / 0"}}}, "'a' has no result"),
        ({}, "no type"),
    ],
)
def test_a_mistake_is_a_failed_outcome_and_ends_the_log(node, message):
    outcome, log = attempt(node)
    assert (outcome.failure, outcome.outputs, outcome.branches) == ("error", {}, None)
    assert message in outcome.message
    assert log.splitlines()[-1] == outcome.message


def test_a_branch_logs_each_condition_with_its_values_and_result():
    branches = {
        "one": {"when": "${n} == 1"},
        "eu": {"when": "${r} == 'eu'"},
        "rest": {"otherwise": True},
    }
    outcome, log = attempt({"type": "branch", "branches": branches}, inputs={"n": "1", "r": "us"})
    assert outcome.branches == ["one"]
    assert log.splitlines() == [
        "one: ${n} == 1 → 1 == 1 → True",
        "eu: ${r} == 'eu' → 'us' == 'eu' → False",
        "rest: otherwise → False",
        "Chosen: one.",
    ]


def test_no_file_descriptor_leaks():
    before = len(os.listdir("/dev/fd"))
    for code in ("echo a", "exit 1", "sleep 100 &"):
        shell(code)
    assert len(os.listdir("/dev/fd")) <= before
