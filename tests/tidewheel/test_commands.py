"""The local commands, run as a user runs them."""

import json
import os
import signal
import sqlite3
import subprocess
from pathlib import Path
from textwrap import dedent

import pytest

from tests.support.jobs import eventually, is_alive
from tests.support.servers import TIDEWHEEL

ROOT = Path(__file__).parents[2]
LAST_DAY = ROOT / "examples" / "last_day.yaml"
DAY = ("--data-date", "2026-03-01")


class Shell:
    def __init__(self, folder):
        self.folder, self.scratch = folder / "work", folder / "scratch"
        self.folder.mkdir()
        self.scratch.mkdir()
        # A local command must not touch the installation that the environment points at.
        elsewhere = {"DATABASE_URL": "postgresql:///nowhere", "TMPDIR": str(self.scratch)}
        self.options = {"cwd": self.folder, "env": os.environ | elsewhere, "text": True}

    def write(self, text, name="flow"):
        (self.folder / f"{name}.yaml").write_text(f"format: 1\nworkflow: {name}\n{dedent(text)}")
        return f"{name}.yaml"

    def __call__(self, *arguments, status=0):
        done = subprocess.run([TIDEWHEEL, *arguments], capture_output=True, **self.options)
        assert (done.returncode, "Traceback" in done.stderr) == (status, False), done.stderr
        return done

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).stdout)


@pytest.fixture
def tidewheel(tmp_path):
    return Shell(tmp_path)


def test_check_prints_errors_with_their_lines_and_warnings_leave_the_status_0(tidewheel):
    broken = tidewheel.write("nodes:\n  a:\n    type: python\n    code: |\n      1\n      ${x}")
    said = tidewheel("check", broken, status=2).stderr
    assert said.startswith("flow.yaml:8: nodes.a.code: ")
    assert tidewheel.json("check", broken, status=2)[0]["line"] == 8

    alone = tidewheel.write("nodes: {a: {type: sql, code: SELECT 1, connection: db, after: up/b}}")
    assert tidewheel("check", alone).stderr.count("flow.yaml:3: warning: ") == 2
    up = tidewheel.write("nodes: {c: {type: virtual}}", "up")
    assert "has no node 'b'" in tidewheel("check", alone, up, status=2).stderr


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["check", "nothing.yaml"], "nothing.yaml:1: Cannot read the file"),
        (["check", "."], "Is a directory"),
        (["eval", "$[yyyy]", "--at", "noon"], "--at: 'noon' is not a time"),
        (["eval", "$[yyyy]", "--at", "0001-01-01T00:00"], "outside the years"),
        (["eval", "$[yyyy]", "--at", "2026-01-01", "--timezone", "../x"], "not a time zone"),
        (["eval", "$[yyyy]", "$[dd-1/0]", "--at", "2026-01-01"], "$[dd-1/0]: "),
        (["simulate", LAST_DAY, "--data-date", "2026-02-30"], "--data-date: '2026-02-30' is not"),
        (["simulate", LAST_DAY, *DAY, "--to", "2026-01-01"], "is before the first"),
        (["run", LAST_DAY, *DAY, "--to", "2999-01-01"], "at most 3,660 dates"),
        (["run", LAST_DAY, *DAY, "--param", "x"], "--param: Write it as K=V"),
        (["run", LAST_DAY, *DAY, "--connection", "db=nonsense"], "--connection: "),
        (["run", LAST_DAY, *DAY, "--include", "rout"], "Did you mean 'route'?"),
    ],
)
def test_bad_input_exits_with_2_and_prints_no_result(tidewheel, arguments, words):
    done = tidewheel(*arguments, status=2)
    assert (words in done.stderr, done.stdout) == (True, "")


def test_eval(tidewheel):
    expressions = ("${yyyymmdd}", "$[hh24-1/24]", "$scheduled_at")
    done = tidewheel("eval", *expressions, "--at", "2026-03-29 3:30", "--timezone", "Europe/Berlin")
    assert done.stdout == "20260328\n01\n2026-03-29T03:30:00+02:00\n"


def test_simulate(tidewheel):
    up = tidewheel.write(
        "timezone: Asia/Shanghai\nnodes: {a: {type: virtual, mode: dry_run}}", "up"
    )
    flow = tidewheel.write(
        """
        timezone: Asia/Shanghai
        parameters: {region: eu}
        nodes:
          b:
            type: virtual
            schedule: {cycle: month, days: 1, at: 2:00}
            parameters: {month: "${yyyymm}"}
            after: up/a
            previous_cycle: {self: true}
          by_hand: {type: virtual, schedule: {cycle: manual}}
        """
    )
    a, b = tidewheel.json("simulate", flow, up, *DAY)
    assert (a["node"], a["dry_run"]) == ("up/a", "configured")
    assert b == {
        "node": "flow/b",
        "scheduled_at": "2026-03-02T02:00:00+08:00",
        "data_date": "2026-03-01",
        "dry_run": "off_day",
        "parameters": {"region": "eu", "month": "202603"},
        "waits_for": [
            {"node": "up/a", "scheduled_at": "2026-03-02T00:00:00+08:00", "previous_cycle": False},
            {"node": "flow/b", "scheduled_at": "2026-03-01T02:00:00+08:00", "previous_cycle": True},
        ],
    }
    table = tidewheel("simulate", flow, up, *DAY).stdout
    assert "up/a 00:00; flow/b (previous cycle) 2026-03-01 02:00" in table


def test_run_gives_the_documented_fields_and_leaves_nothing_behind(tidewheel):
    rows = tidewheel.json("run", LAST_DAY, "--data-date", "2018-12-30")
    identity = {"scheduled_at": "2018-12-31T00:30:00+00:00", "data_date": "2018-12-30"}
    assert rows[0]["outputs"] == {"outputs": "1"}
    assert rows[2:] == [
        {"node": "last_day/month_end", **identity, "state": "succeeded", "reason": None}
        | {"attempts": 1, "outputs": {}, "log": "closing 20181230\n"},
        {"node": "last_day/ordinary", **identity, "state": "dry_run", "reason": "branch"}
        | {"attempts": 0, "outputs": {}, "log": ""},
    ]
    assert [*tidewheel.folder.iterdir(), *tidewheel.scratch.iterdir()] == []


def test_run_retries_times_out_and_ends_when_nothing_more_can_run(tidewheel):
    flow = tidewheel.write(
        """
        defaults: {type: shell, retries: 1, retry_interval: 1s}
        nodes:
          flaky: {code: 'test -e "${mark}" || { touch "${mark}"; exit 1; }'}
          slow: {code: 'printf "\\033[2Jslept"; sleep 600', timeout: 1s, resource_group: big}
          below: {code: echo, after: slow}
        """
    )
    mark = f"mark={tidewheel.folder / 'a mark; $(false)'}"
    rows = tidewheel.json("run", flow, *DAY, "--param", mark, status=1)
    assert [(row["state"], row["reason"], row["attempts"]) for row in rows] == [
        *(("succeeded", None, 2), ("failed", "timeout", 1), ("waiting", None, 0))
    ]
    table = tidewheel("run", flow, *DAY, "--param", mark, status=1).stdout
    assert "failed (timeout)" in table
    assert "\\x1b[2Jslept" in table


def test_run_takes_a_connection_and_passes_its_rows_on(tidewheel):
    flow = tidewheel.write(
        """
        defaults: {connection: db}
        nodes:
          fill: {type: sql, code: "CREATE TABLE t (a); INSERT INTO t VALUES ('${who}')"}
          read: {type: assignment, language: sql, code: "SELECT a, 2 FROM t", after: fill}
          greet: {type: python, inputs: {rows: read.outputs}, code: "print('${rows[0][0]}')"}
          once: {type: virtual, rerun: never}
        """
    )
    options = ("--connection", "db=sqlite:///shop.db", "--param", "who=O'Neil", "--include", "once")
    rows = tidewheel.json("run", flow, *DAY, *options)
    assert (rows[2]["log"], rows[3]["state"]) == ("O'Neil\n", "succeeded")
    stored = sqlite3.connect(tidewheel.folder / "shop.db").execute("SELECT a FROM t").fetchall()
    assert stored == [("O'Neil",)]


def test_a_terminated_run_ends_its_code_and_removes_its_store(tidewheel):
    pid_file = tidewheel.folder / "pid"
    flow = tidewheel.write(
        f"nodes: {{a: {{type: shell, code: 'echo $$ > {pid_file}; sleep 600'}}}}"
    )
    with subprocess.Popen([TIDEWHEEL, "run", flow, *DAY], **tidewheel.options) as process:
        pid = int(eventually(lambda: pid_file.exists() and pid_file.read_text()))
        process.send_signal(signal.SIGTERM)
    assert (is_alive(pid), list(tidewheel.scratch.iterdir())) == (False, [])


def test_run_warns_of_a_value_that_nothing_reads(tidewheel):
    flow = tidewheel.write("nodes: {a: {type: shell, code: echo $region}}")
    said = tidewheel("run", flow, *DAY, "--param", "region=eu", "--param", "regoin=eu").stderr
    assert said == "warning: --param: No node reads 'regoin'.\n"


def test_lineage_needs_no_connection_and_warns_as_check_does(tidewheel):
    file = tidewheel.write("""\
        nodes:
          load:
            type: sql
            connection: db
            code: |
              INSERT OVERWRITE TABLE DW.T PARTITION (ds='${bizdate}') SELECT * FROM b, `A`;
              SELEC nothing
          export: {type: shell, code: "true", reads: DW.T}
        """)
    assert tidewheel.json("lineage", file) == {
        "flow/export": {"reads": ["dw.t"], "writes": []},
        "flow/load": {"reads": ["a", "b"], "writes": ["dw.t"]},
    }
    warning = tidewheel("lineage", file).stderr
    assert warning.startswith("flow.yaml:9: warning")
    assert warning in tidewheel("check", file).stderr
    tidewheel("lineage", "missing.yaml", status=2)
