import sqlite3
from contextlib import closing
from uuid import uuid4

import duckdb
import pytest
from sqlalchemy import NullPool, create_engine

from orchestration.runners.connections import parse_url
from tests.support.jobs import Recorder, attempt, eventually
from tests.support.services import free_port

ROWS = """(1, 'a', 5, '2026-03-03', 'x'), (1, 'b', -2.5, '2026-03-03', 'x'),
    (1, 'b', 120, '2026-03-04', 'x'), (NULL, 'b', NULL, NULL, 'x'), (NULL, 'b', 7, NULL, 'x'),
    (9, 'z', 999, '2020-01-01', 'o''ther')"""


def execute(url, *statements):
    with create_engine(parse_url(url), poolclass=NullPool).begin() as connection:
        for statement in statements:
            result = connection.exec_driver_sql(
                statement, execution_options={"no_parameters": True}
            )
        return result.scalar() if result.returns_rows else None


def check(url, rules, control=None, inputs=(), masked=frozenset(), **keys):
    node = {"type": "check", "connection": "db", "rules": rules, **keys}
    return attempt(node, control, connections={"db": url}, inputs=dict(inputs), masked=masked)


def by_rule(outcome):
    return {each.rule: (each.word, each.value) for each in outcome.verdicts}


@pytest.fixture
def sqlite_url(tmp_path):
    url = f"sqlite:///{tmp_path}/a.db"
    execute(url, "CREATE TABLE t (n TEXT)", "INSERT INTO t VALUES ('9'), ('10'), ('hunter22')")
    return url


def test_every_rule_is_measured_in_the_partition_on_each_database(url):
    table, mark = f"order {uuid4().hex[:8]}", "`" if url.startswith(("mysql", "maria")) else '"'
    name, odd = f"{mark}{table}{mark}", f"{mark}Sum %s{mark}"
    columns = f"id INTEGER, shop VARCHAR(9), {odd} DECIMAL(9, 1), día DATE, part VARCHAR(9)"
    execute(url, f"CREATE TABLE {name} ({columns})", f"INSERT INTO {name} VALUES {ROWS}")
    rules = {
        "broken": {"type": "sql", "query": "SELECT nothing FROM nowhere", "max": 0},
        "misspelt": {"type": "not_null", "column": "shopp"},
        "rows": {"type": "row_count", "min": 5, "max": 5},
        "ids": {"type": "not_null", "column": "ID, shop", "blocking": False},
        "few_gaps": {"type": "not_null", "column": "id", "allow": "40%"},
        "id_once": {"type": "unique", "column": "id", "allow": 2},
        "key_once": {"type": "unique", "column": ["id", "shop"]},
        "amount": {"type": "range", "column": "Sum %s", "min": -2.5, "max": "${most}"},
        "days": {"type": "range", "column": "DI\u0301A", "max": "2026/3/3", "blocking": False},
        "total": {"type": "change", "of": "sum", "column": "Sum %s", "up": "1%"},
        "mean": {"type": "change", "of": "avg", "column": "Sum %s", "up": "1%"},
        "shops": {"type": "change", "of": "distinct", "column": "shop", "up": "1%"},
        "own": {
            "type": "sql",
            "sql": f"SELECT count(*) FROM {name} WHERE shop LIKE 'z%'",
            "min": 1,
        },
    }
    inputs = {"other": "o'ther", "most": "100"}
    outcome, log = check(url, rules, inputs=inputs, table=table, where="part <> '${other}' -- why")

    assert by_rule(outcome) == {
        "broken": ("failed", None),
        "misspelt": ("failed", None),
        "rows": ("passed", 5),
        "ids": ("warned", 2),
        "few_gaps": ("passed", 2),
        "id_once": ("passed", 2),
        "key_once": ("failed", 1),
        "amount": ("failed", 1),
        "days": ("warned", 1),
        "total": ("passed", 129.5),
        "mean": ("passed", 32.375),
        "shops": ("passed", 2),
        "own": ("passed", 1),
    }
    assert (outcome.failure, outcome.progress) == ("error", "4 of 13 rules failed")
    assert "has no column 'shopp', but it has 'shop'." in outcome.message
    assert "amount: 1 of 5 rows has Sum %s below -2.5 or above 100 (it runs from" in outcome.message
    assert "WARNED  ids: 2 of 5 rows have NULL in ID or shop; expected none.\n" in log
    assert "The sum of Sum %s is 129.5; there is no earlier cycle to compare with." in log
    assert log.count(f" on {table}.") == 1
    assert "part <> 'o''ther'" in outcome.code


def test_a_missing_table_is_said_once_and_own_queries_still_run(url):
    execute(url, "SELECT 1")
    rules = {"a": "row_count", "b": {"type": "unique", "column": "id"}}
    rules["c"] = {"type": "sql", "query": "SELECT 1 < 2", "min": 1}
    outcome, _ = check(url, rules, table="absent")
    assert outcome.message.startswith(
        "2 of 3 rules failed. a, b: Reading the table 'absent' failed"
    )
    assert by_rule(outcome)["c"] == ("passed", 1)


@pytest.mark.parametrize("server", ["postgres_url", "mariadb_url"])
def test_the_server_refuses_a_hidden_write_and_gives_up_a_stopped_query(server, request):
    url, name = request.getfixturevalue(server), f"s{uuid4().hex[:8]}"
    execute(url, f"CREATE SEQUENCE {name}")
    is_postgres = server == "postgres_url"
    write = f"SELECT nextval('{name}')" if is_postgres else f"SELECT nextval({name})"
    outcome, _ = check(url, {"a": {"type": "sql", "query": write, "min": 0}})
    assert "read only" in outcome.message.lower().replace("-", " ")

    sleep = f"SELECT {'pg_' * is_postgres}sleep(600) AS {name}"
    sessions = (
        "pg_stat_activity WHERE query"
        if is_postgres
        else "information_schema.processlist WHERE info"
    )
    # PostgreSQL shows the FETCH from a cursor, not the cursor's query.
    running = f"SELECT count(*) FROM {sessions} LIKE '%{name}' "
    if is_postgres:
        running = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    control = Recorder(lambda log: "Measuring" in log and execute(url, running))
    outcome, _ = check(url, {"a": {"type": "sql", "query": sleep, "min": 0}}, control)
    assert outcome.failure == "stopped"
    assert eventually(lambda: not execute(url, running))


def test_a_rule_that_the_database_refuses_spoils_no_other(postgres_url):
    table = f"t{uuid4().hex[:8]}"
    execute(postgres_url, f"CREATE TABLE {table} AS SELECT 'a'::text AS word")
    rules = {"sum": {"type": "range", "column": "word", "min": 0}, "rows": "row_count"}
    outcome, _ = check(postgres_url, rules, table=f"Public.{table.upper()}")
    assert by_rule(outcome) == {"sum": ("failed", None), "rows": ("passed", 1)}
    assert "operator does not exist: text < integer" in outcome.message


@pytest.mark.parametrize("bound", [{"min": 0}, {"max": 100}])
def test_text_that_is_no_number_is_in_no_range_of_numbers(url, bound):
    table = f"t{uuid4().hex[:8]}"
    rows = "('9'), ('10.5'), ('1e1'), (NULL), ('n/a'), (''), ('3 kg')"
    execute(url, f"CREATE TABLE {table} (n VARCHAR(9))", f"INSERT INTO {table} VALUES {rows}")
    outcome, _ = check(url, {"a": {"type": "range", "column": "n", **bound}}, table=table)
    is_refused = url.startswith(("postgres", "duckdb"))
    assert by_rule(outcome) == {"a": ("failed", None if is_refused else 3)}


def test_duckdb_has_ranges_of_times_and_shares_its_file_with_other_readers(tmp_path):
    url = f"duckdb:///{tmp_path}/a.db"
    execute(url, "CREATE TABLE t AS SELECT TIMESTAMPTZ '2026-03-03 08:00:00+00' AS seen")
    rules = {"a": {"type": "range", "column": "seen", "min": "2026-03-03T08:00:01Z"}}
    with duckdb.connect(tmp_path / "a.db", read_only=True):
        assert by_rule(check(url, rules, table="t", timeout="1m")[0]) == {"a": ("failed", 1)}


def test_what_is_not_one_number_is_explained_and_secrets_are_masked(sqlite_url):
    queries = {
        "SELECT 1 WHERE 0": "The query gave no row",
        "SELECT n FROM t": "The query gave several rows",
        "SELECT 1, 2": "The query gave 2 columns",
        "SELECT NULL": "The value is NULL",
        "SELECT 9e999": "The value is 'inf'",
        "SELECT max(n) FROM t": "The value is '***'",
        "SELECT 1; SELECT 2": "must be one statement",
        "DELETE FROM t RETURNING 1": "A check only reads",
        "SELECT ${word}": "must be a number",
    }
    rules = {f"r{n}": {"type": "sql", "query": q, "max": 0} for n, q in enumerate(queries)}
    rules["bound"] = {"type": "range", "column": "n", "max": "${word}"}
    rules["as_numbers"] = {"type": "range", "column": "n", "min": 9}
    masked, inputs = frozenset(["hunter22"]), {"word": "0 OR 1"}
    outcome, log = check(sqlite_url, rules, inputs=inputs, masked=masked, table="t")
    *failed, as_numbers = outcome.verdicts
    for verdict, words in zip(failed, [*queries.values(), "neither a number"], strict=True):
        assert words in verdict.message
        assert not verdict.passed
    assert as_numbers.value == 1
    assert outcome.message.endswith("The log has the others.")
    assert "hunter22" not in f"{outcome}{log}"
    assert execute(sqlite_url, "SELECT count(*) FROM t") == 3


def test_a_database_that_is_not_there_fails_only_blocking_rules(tmp_path):
    outcome, _ = check(f"sqlite:///{tmp_path}/new.db", {"a": "row_count"}, table="t")
    assert outcome.message == "1 rule failed. a: The database file of 'db' does not exist."
    assert not (tmp_path / "new.db").exists()

    down = f"postgresql://u:p@127.0.0.1:{free_port()}/d"
    outcome, _ = check(down, {"a": {"type": "row_count", "blocking": False}}, table="t")
    assert (outcome.failure, outcome.progress) == (None, "1 warning")
    assert outcome.verdicts[0].message.startswith("Connecting to 'db' failed")


def test_a_bad_partition_is_named_and_a_lock_ends_with_the_timeout(sqlite_url, tmp_path):
    outcome, _ = check(sqlite_url, {"a": "row_count"}, table="t", where="day = 1")
    assert "The condition in 'where' failed: no such column: day." in outcome.message
    with closing(sqlite3.connect(tmp_path / "a.db")) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert (
            check(sqlite_url, {"a": "row_count"}, table="t", timeout="1s")[0].failure == "timeout"
        )
