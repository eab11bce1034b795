import time
import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from orchestration.runners.connections import dialect_name, parse_url
from tests.support.jobs import Recorder, attempt, eventually

PROGRAMS = {
    "sqlite": "CREATE TRIGGER g AFTER INSERT ON ${t} BEGIN UPDATE ${t} SET n = n + 1; END;",
    "duckdb": "",
    "postgresql": "DO $$ BEGIN RAISE NOTICE 'noted; ${x}'; END $$;",
    "mysql": "CREATE TRIGGER ${t} BEFORE INSERT ON ${t} FOR EACH ROW BEGIN SET @a = 1; END;",
}
MANY_ROWS = (
    "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 300) "
    "SELECT 'abcdefghijklmnopqrstuvwxyz', a.n FROM c a, c b"
)


@pytest.fixture
def table():
    return f"t_{uuid.uuid4().hex}"


def sql(url, code, table="", control=None, inputs=None, **node):
    node = {
        "type": "assignment",
        "language": "sql",
        "code": code,
        "parameters": {"t": table},
        **node,
    }
    return attempt(node, control, connection_url=url, inputs=inputs or {})


def query(url, text):
    with create_engine(parse_url(url), poolclass=NullPool).begin() as connection:
        cursor = connection.exec_driver_sql(text, execution_options={"no_parameters": True})
        return [tuple(row) for row in cursor] if cursor.returns_rows else None


def test_several_statements_and_the_rows_of_the_last_select(url, table):
    code = f"""
        BEGIN;
        CREATE TABLE ${{t}} (n INT, word VARCHAR(50));  -- it's; new
        {PROGRAMS[dialect_name(url)]}
        SELECT 'not this';
        INSERT INTO ${{t}} VALUES (NULL, '${{x}}');
        SELECT n, word, '100% :a', 1 < 2, 2.5 FROM ${{t}};
        INSERT INTO ${{t}} VALUES (1, 'later');
        COMMIT;
    """
    outcome, log = sql(url, code, table, inputs={"x": "it's; \\ é"})
    assert outcome.outputs == {"outputs": [[None, "it's; \\ é", "100% :a", "1", "2.5"]]}, log
    assert "NULL | it's; \\ é | 100% :a" in log
    assert ("NOTICE: noted; it's" in log) == url.startswith("postgres")
    assert query(url, f"SELECT count(*) FROM {table}") == [(2,)]


@pytest.mark.parametrize(("autocommit", "kept"), [(False, 0), (True, 1)])
def test_a_failure_names_its_statement_and_undoes_the_rest(url, table, autocommit, kept):
    query(url, f"CREATE TABLE {table} (n INT)")
    code = "INSERT INTO ${t} VALUES (1);\n\nSELECT * FROM no_such_table"
    outcome, _ = sql(url, code, table, autocommit=autocommit)
    assert outcome.message.startswith("Statement 2 (line 3) failed: ")
    assert "no_such_table" in outcome.message
    assert query(url, f"SELECT count(*) FROM {table}") == [(kept,)]


@pytest.mark.parametrize("url", ["sqlite", "duckdb", "postgres"], indirect=True)
def test_ddl_is_part_of_the_transaction(url, table):
    assert sql(url, "CREATE TABLE ${t} (n INT); SELECT nonsense", table)[0].failure == "error"
    assert sql(url, "CREATE TABLE ${t} (n INT)", table)[0].failure is None


def test_autocommit_leaves_transactions_to_the_code(url, table):
    code = (
        "CREATE TABLE ${t} (n INT); BEGIN; INSERT INTO ${t} VALUES (1); ROLLBACK;"
        "BEGIN; INSERT INTO ${t} VALUES (2); COMMIT; SELECT n FROM ${t}"
    )
    assert "set autocommit: true" in sql(url, code, table)[0].message
    assert sql(url, code, table, autocommit=True)[0].outputs == {"outputs": [["2"]]}


def test_a_large_result_fails_only_where_it_is_needed(url):
    assert "over 2 MB" in sql(url, MANY_ROWS)[0].message
    outcome, log = sql(url, MANY_ROWS, type="sql")
    assert outcome.failure is None
    assert "90,000 rows" in log
    assert len(log) < 5000


@pytest.mark.parametrize(
    ("url", "sleep", "activity"),
    [
        ("postgres", "pg_sleep(600)", "pg_stat_activity WHERE state = 'active' AND query"),
        ("mariadb", "BENCHMARK(1e11, MD5('a'))", "information_schema.processlist WHERE info"),
    ],
    indirect=["url"],
)
def test_stop_cancels_the_statement_on_its_server(url, table, sleep, activity):
    def is_running(log=""):
        return query(url, f"SELECT count(*) FROM {activity} LIKE 'INSERT INTO {table}%'") != [(0,)]

    query(url, f"CREATE TABLE {table} (n INT)")
    code = f"INSERT INTO ${{t}} SELECT 1 FROM (SELECT {sleep} AS a) AS s WHERE a IS NOT NULL"
    assert sql(url, code, table, Recorder(stop_when=is_running))[0].failure == "stopped"
    assert eventually(lambda: not is_running())
    assert query(url, f"SELECT count(*) FROM {table}") == [(0,)]


@pytest.mark.parametrize("url", ["sqlite", "duckdb"], indirect=True)
def test_a_timeout_ends_a_query_on_a_file(url):
    code = "WITH RECURSIVE c(n) AS (SELECT 1 UNION ALL SELECT n FROM c) SELECT count(*) FROM c"
    assert sql(url, code, timeout="1500ms")[0].failure == "timeout"


@pytest.mark.parametrize("url", ["sqlite", "duckdb"], indirect=True)
def test_nodes_on_one_file_wait_for_each_other(url):
    query(url, "CREATE TABLE t AS SELECT 0 AS n")
    code = "SELECT n FROM t; UPDATE t SET n = n + 1"
    with ThreadPoolExecutor() as pool:
        with create_engine(parse_url(url), poolclass=NullPool).begin() as holder:
            holder.exec_driver_sql("UPDATE t SET n = 10")
            attempts = [pool.submit(sql, url, code) for _ in range(3)]
            time.sleep(2)
        assert [attempt.result()[0].message for attempt in attempts] == [""] * 3
    assert query(url, "SELECT n FROM t") == [(13,)]


def test_dates_that_python_cannot_hold(postgres_url):
    outcome, _ = sql(postgres_url, "SELECT 'infinity'::date, '2026-03-04'::date")
    assert outcome.outputs == {"outputs": [["infinity", "2026-03-04"]]}


def test_a_relative_path_starts_at_the_servers_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sql("sqlite:///kept.db", "CREATE TABLE t AS SELECT 1")
    assert query(f"sqlite:///{tmp_path}/kept.db", "SELECT * FROM t") == [(1,)]


def test_the_password_reaches_neither_the_log_nor_the_message(mariadb_url):
    outcome, log = sql(mariadb_url, "SELECT 1 FROM `throw-away`")
    assert "***" in outcome.message
    assert "throw-away" not in log
    wrong = make_url(mariadb_url).set(password="hunter2").render_as_string(hide_password=False)
    outcome, log = sql(wrong, "SELECT 1")
    assert outcome.message.startswith("Connecting failed: Access denied")
    assert "hunter2" not in log


def test_a_server_without_backslash_escapes_gets_the_same_text(mariadb_url):
    url = f"{mariadb_url}?sql_mode=ANSI_QUOTES,NO_BACKSLASH_ESCAPES,STRICT_ALL_TABLES"
    outcome, log = sql(url, "SELECT '${x}'", inputs={"x": "a\\'b"})
    assert outcome.outputs == {"outputs": [["a\\'b"]]}, log
