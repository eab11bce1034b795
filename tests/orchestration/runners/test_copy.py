import uuid
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from decimal import Decimal

import openpyxl
import pyarrow.parquet
import pytest
import sqlalchemy

from orchestration.runners.connections import parse_url
from orchestration.runners.probe import probe
from tests.support import outside
from tests.support.jobs import Recorder, attempt

ORDERS = 'Order ID;Zip;Amount;Day\n1;00123;1.234,50;01.03.2026\n2;"a ""b""\nc\\";;02.03.2026\n'
LOADED = [(1, "00123", 1234.5, "2026-03-01"), (2, 'a "b"\nc\\', None, "2026-03-02")]


class Database:
    def __init__(self, url, folder):
        self.url, self.folder, self.table = url, folder, f"t{uuid.uuid4().hex[:8]}"
        self.engine = sqlalchemy.create_engine(parse_url(url), poolclass=sqlalchemy.NullPool)

    def run(self, sql):
        with self.engine.begin() as connection:
            result = connection.exec_driver_sql(sql.replace("TABLE_", self.table))
            return result.all() if result.returns_rows else None

    def make_orders(self):
        self.run(
            "CREATE TABLE TABLE_ (order_id INT PRIMARY KEY, zip VARCHAR(20), "
            "amount DECIMAL(12, 2), day DATE NOT NULL)"
        )

    def orders(self):
        rows = self.run("SELECT order_id, zip, amount, day FROM TABLE_ ORDER BY 1")
        return [(n, text, amount and float(amount), str(day)) for n, text, amount, day in rows]

    def copy(self, source, target, control=None, **job):
        connections = {"db": self.url, "files": f"file://{self.folder}", **job.pop("more", {})}
        node = {"type": "copy", "source": source, "target": target}
        return attempt(node, control, connections=connections, **job)[0]

    def load(self, text, write="append", job=None, **target):
        (self.folder / "in.csv").write_text(text)
        table = {"connection": "db", "table": self.table, "write": write, **target}
        return self.copy({"connection": "files", "path": "in.csv"}, table, **job or {})


@pytest.fixture
def database(url, tmp_path):
    return Database(url, tmp_path)


@pytest.fixture
def postgres(postgres_url, tmp_path):
    return Database(postgres_url, tmp_path)


@pytest.fixture
def sqlite(tmp_path):
    return Database(f"sqlite:///{tmp_path}/other.db", tmp_path)


def test_each_way_to_write_is_one_transaction(database):
    database.make_orders()
    outcome = database.load(ORDERS)
    assert (outcome.message, outcome.outputs, outcome.progress) == ("", {"outputs": "2"}, "2 rows")
    assert database.orders() == LOADED

    refused = database.load(ORDERS + "\n3;x;1;03.03.2026\n3;y;1;03.03.2026\n", "replace")
    assert refused.failure == "error"
    # These two do not say which row of a batch it was.
    exact = database.engine.name in ("postgresql", "sqlite")
    assert refused.message.startswith(
        "Line 7 of 'in.csv' was" if exact else "Line 2 of 'in.csv', or"
    )
    assert database.orders() == LOADED

    second = "order_id,zip,amount\n7,new,1\n"
    keys = {"where": "day = '${day}'", "values": {"day": "${day}"}}
    for _ in range(2):
        database.load(second, "delete_insert", {"inputs": {"day": "2026-03-02"}}, **keys)
        assert database.orders() == [LOADED[0], (7, "new", 1, "2026-03-02")]


def test_a_missing_table_is_made_only_if_all_of_it_loads(database):
    types = {"order id": "integer", "amount": "decimal", "day": "date"}
    assert "'x' is not a number" in database.load(ORDERS + "x;;;\n", types=types).message
    with pytest.raises(sqlalchemy.exc.DBAPIError):
        database.orders()
    assert database.load(ORDERS, types=types).message == ""
    assert database.orders() == LOADED


def test_copies_that_start_together_make_a_missing_table_once(database):
    def copy(number):
        (database.folder / f"{number}.csv").write_text(f"word,other\nw{number},x\n")
        table = {"connection": "db", "table": database.table, "write": "append"}
        return database.copy({"connection": "files", "path": f"{number}.csv"}, table).message

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(copy, range(3))) == [""] * 3
    assert database.run("SELECT word FROM TABLE_ ORDER BY 1") == [("w0",), ("w1",), ("w2",)]


def test_every_kind_of_value_survives_the_way_to_a_database_and_on_to_parquet(
    database, postgres_url
):
    query = """SELECT 9007199254740993::bigint AS n, 0.1::float8 AS f,
        12345.678::numeric(9, 3) AS d,
        DATE '2026-03-01' AS day, TIMESTAMP '2026-03-01 10:00:00.5' AS at, TRUE AS yes,
        '\\x00ff'::bytea AS raw, '' AS blank, NULL::text AS absent, 'NULL' AS word,
        '潮🌊' AS wide"""
    table = {"connection": "db", "table": database.table, "write": "replace"}
    first = database.copy({"connection": "pg", "query": query}, table, more={"pg": postgres_url})
    assert first.message == ""
    back = {"connection": "db", "query": f"SELECT * FROM {database.table}"}
    types = {"d": "decimal", "day": "date", "at": "timestamp", "yes": "boolean"}
    file = {"connection": "files", "path": "out/all.parquet", "types": types}
    assert database.copy(back, file).message == ""
    [row] = pyarrow.parquet.read_table(database.folder / "out/all.parquet").to_pylist()
    assert [*row.values()] == [
        *(9007199254740993, 0.1, Decimal("12345.678"), date(2026, 3, 1)),
        *(datetime(2026, 3, 1, 10, 0, 0, 500000), True, b"\0\xff", "", None, "NULL", "潮🌊"),
    ]


def test_duckdbs_lists_and_intervals_become_text_that_postgresql_reads(postgres):
    postgres.run("CREATE TABLE TABLE_ (tags jsonb, took interval)")
    source = {"connection": "duck", "query": "SELECT ['a'] AS tags, INTERVAL 90 MINUTE AS took"}
    table = {"connection": "db", "table": postgres.table, "write": "append"}
    assert postgres.copy(source, table, more={"duck": "duckdb://"}).message == ""
    assert postgres.run("SELECT tags, took::text FROM TABLE_") == [(["a"], "01:30:00")]


def test_mysql_names_the_line_and_also_loads_where_it_takes_no_local_files(mariadb_url, tmp_path):
    database = Database(mariadb_url, tmp_path)
    database.make_orders()
    message = database.load(ORDERS + f"3;{'x' * 30};1;03.03.2026\n").message
    assert message.startswith("Line 5 of 'in.csv' was refused: Data ")
    database.run("SET GLOBAL local_infile = 0")
    try:
        assert database.load(ORDERS).message == ""
    finally:
        database.run("SET GLOBAL local_infile = 1")
    assert database.orders() == LOADED
    database.run("ALTER TABLE TABLE_ ENGINE = MyISAM")
    assert "MyISAM, which has no transactions" in database.load(ORDERS).message


def test_a_missing_or_further_column_is_named(sqlite):
    sqlite.make_orders()
    assert "The source has no column 'zip'" in sqlite.load("order_id,amount,day\n").message
    further = "nr,zip,amount,day,note\n1,a,2,2026-03-01,x\n"
    assert "has no column 'nr'" in sqlite.load(further).message
    assert sqlite.load(further, columns={"order_id": "nr", "day": ""}).message == ""
    assert sqlite.orders() == [(1, None, None, "2026-03-01")]


def test_a_large_copy_within_one_sqlite_file_shows_no_deadlock(sqlite):
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 60000)"
    sqlite.run(f"CREATE TABLE big AS {numbers} SELECT i, hex(randomblob(50)) AS t FROM n")
    table = {"connection": "db", "table": "big", "write": "replace"}
    outcome = sqlite.copy({"connection": "db", "query": "SELECT -i AS i, t FROM big"}, table)
    assert outcome.outputs == {"outputs": "60000"}
    assert sqlite.run("SELECT count(*), max(i) FROM big") == [(60000, -1)]


def test_a_file_that_grows_meanwhile_or_a_stop_leaves_the_table_as_it_was(postgres):
    postgres.make_orders()
    postgres.load(ORDERS)
    file = postgres.folder / "in.csv"
    slow = {"connection": "db", "table": postgres.table, "write": "delete_insert"}
    slow["where"] = "(SELECT pg_sleep(1)) IS NOT NULL"

    def grow(log):
        if "CSV with" in log:
            file.write_text(ORDERS + "3;x;1;03.03.2026\n")

    source = {"connection": "files", "path": "in.csv"}
    assert "changed while it was read" in postgres.copy(source, slow, Recorder(grow)).message
    stopped = postgres.copy(source, slow, Recorder(lambda log: "CSV with" in log))
    assert stopped.failure == "stopped"
    assert postgres.orders() == LOADED


def test_a_long_copy_tells_its_progress(postgres):
    query = """SELECT n, repeat('x', 100) AS t, pg_sleep(CASE n WHEN 15000 THEN 2.2 ELSE 0 END) AS s
        FROM generate_series(1, 30000) n"""
    told = []
    file = {"connection": "files", "path": "out.csv.gz"}
    outcome = postgres.copy({"connection": "db", "query": query}, file, on_progress=told.append)
    assert (told[0], outcome.progress) in [(f"{n},000 rows", "30,000 rows") for n in (10, 20)]


def test_in_a_workbook_text_stays_text(sqlite):
    query = "SELECT '=1+1' AS \"=name\", '007' AS zip, 1.5 AS n, 12345678901234567 AS long"
    file = {"connection": "files", "path": "out.xlsx", "sheet": "a/b"}
    assert sqlite.copy({"connection": "db", "query": query}, file).message == ""
    header, row = openpyxl.load_workbook(sqlite.folder / "out.xlsx")["a_b"].rows
    assert [(cell.value, cell.data_type) for cell in (header[0], *row)] == [
        *(("=name", "s"), ("=1+1", "s"), ("007", "s"), (1.5, "n"), ("12345678901234567", "s"))
    ]


def test_bad_files_and_paths(sqlite):
    (sqlite.folder / "half.parquet").write_bytes(b"PAR1 and no more")
    (sqlite.folder / "kept.csv").write_text("as it was")
    target = {"connection": "files", "path": "kept.csv"}
    for path, words in {
        "half.parquet": "is not a Parquet file, or is half written",
        "absent.csv": "There is no file 'absent.csv'.",
        "${up}": "leads out of the connection's folder",
    }.items():
        source = {"connection": "files", "path": path}
        assert words in sqlite.copy(source, target, inputs={"up": "a/../../x.csv"}).message
    assert (sqlite.folder / "kept.csv").read_text() == "as it was"


@pytest.fixture(params=["sftp", "s3"])
def remote(request, tmp_path):
    with outside.sftp_server(tmp_path) if request.param == "sftp" else outside.s3_server() as url:
        yield url


def test_files_are_written_found_and_read_on_a_server(sqlite, remote):
    assert probe(remote) is None
    more, file = {"far": remote}, {"connection": "far", "path": "2026/a b.csv"}
    for text in ("old", "new"):
        query = {"connection": "db", "query": f"SELECT '{text}' AS word, 'x' AS other"}
        assert sqlite.copy(query, file, more=more).message == ""
    sensor = {"type": "sensor", "wait_for": {"connection": "far", "files": "*/*.csv"}}
    assert attempt(sensor, connections=more)[0].outputs == {"outputs": [["2026/a b.csv"]]}
    table = {"connection": "db", "table": "words", "write": "append"}
    assert sqlite.copy(file, table, more=more).message == ""
    assert sqlite.run("SELECT word FROM words") == [("new",)]


def test_an_sftp_server_must_have_the_key_that_is_expected(tmp_path):
    with outside.sftp_server(tmp_path) as url:
        bare, _, key = url.partition("?host_key=")
        assert f"add host_key={key} to" in probe(bare)
        assert "not the connection's host_key" in probe(f"{bare}?host_key=SHA256:other")
