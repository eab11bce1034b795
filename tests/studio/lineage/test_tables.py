import pytest

from orchestration.spec.node import NodeSpec
from studio.lineage.tables import Reader

PARAMETERS = {"db": "DW", "day": "${yyyymmdd}", "more": "AND a = 'x'", "who": "O'Neil"}


def tables(code, dialect=None, **keys):
    node = NodeSpec(**{"type": "sql", "connection": "c", "code": code} | keys)
    return Reader({}, {"c": dialect} if dialect else {}).tables(node, PARAMETERS)


# Each line is: reads | writes | SQL
CASES = """
a b | t | INSERT INTO T (x) SELECT x FROM a WHERE x IN (SELECT x FROM b) ON CONFLICT DO NOTHING
a | | WITH a AS (SELECT * FROM a), b AS (SELECT * FROM a) SELECT * FROM b
a b | | WITH x AS (SELECT * FROM b), b AS (SELECT * FROM a) SELECT * FROM x, b
a | | WITH RECURSIVE r AS (SELECT 1 FROM a UNION ALL SELECT 1 FROM r) SELECT * FROM r
a | t | WITH t AS (SELECT * FROM a) INSERT INTO t SELECT * FROM t
 | a t | WITH gone AS (DELETE FROM a RETURNING *) INSERT INTO t SELECT * FROM gone
a | t | CREATE TEMP TABLE a AS SELECT * FROM a; INSERT INTO t SELECT * FROM a
a | t | CREATE TEMP TABLE s ON COMMIT DROP AS SELECT * FROM a; INSERT INTO t TABLE s
a | t | CREATE TABLE s AS SELECT * FROM a; INSERT INTO t SELECT * FROM s; DROP TABLE s
a | t | DROP TABLE IF EXISTS t; CREATE TABLE t AS SELECT * FROM a; CREATE INDEX i ON t (x)
a | v | CREATE OR REPLACE VIEW v AS SELECT * FROM a
a | d.t | INSERT OVERWRITE TABLE d.t PARTITION (ds='${bizdate}') SELECT * FROM a
a | t | INSERT OVERWRITE t PARTITION (ds=${bizdate}) SELECT * FROM a
a | t u | FROM a INSERT OVERWRITE TABLE t SELECT x INSERT INTO TABLE u SELECT y
a | t | CREATE TABLE IF NOT EXISTS t LIFECYCLE 7 AS SELECT * FROM a
a | t | REPLACE INTO `t` SELECT * FROM `a`
a | t | MERGE INTO t USING a ON t.i = a.i WHEN MATCHED THEN UPDATE SET x = a.x
a | t | UPDATE t SET x = a.x FROM a WHERE a.i = t.i
a | t | UPDATE a JOIN t y ON a.i = y.i SET y.x = a.x
a | t | DELETE FROM t USING a WHERE a.i = t.i
a | t | DELETE x FROM t x JOIN a ON a.i = x.i
 | t u | BEGIN; TRUNCATE t, u; ANALYZE t; COMMIT
a | t | SELECT * INTO t FROM a
a | t | COPY t (x) FROM '/in.csv' CSV; COPY a TO '/out.csv'
a | t | CREATE TABLE n AS TABLE a; RENAME TABLE t TO o, n TO t; DROP TABLE o
d.a | d.t | ALTER TABLE d.a RENAME TO t
 | v | REFRESH MATERIALIZED VIEW CONCURRENTLY v
 | | SELECT * FROM 'x.csv', read_parquet('y'), generate_series(1, 3), information_schema.tables
s.a | | SELECT 'FROM x; y' /* FROM z */ FROM "S"."A" -- JOIN w
dw.a_${day} | | SELECT '${who}' FROM ${db}.a_${day} WHERE i IN (${ids}) ${more} LIMIT ${n[0]}
"""


@pytest.mark.parametrize("dialect", [None, "postgresql", "mysql", "sqlite", "duckdb"])
@pytest.mark.parametrize("case", CASES.strip("\n").split("\n"))
def test_reads_and_writes(case, dialect):
    reads, writes, code = case.split("|")
    found = tables(code, dialect)
    assert (sorted(found.reads), sorted(found.writes)) == (reads.split(), writes.split())
    assert not found.problems


@pytest.mark.parametrize("broken", ["SELEC x", "SELECT * FROM", "CREATE TABLE u AS SELEC * FROM b"])
def test_a_broken_statement_costs_only_itself(broken):
    code = f"SELECT * FROM a;\n\n{broken};\nDELETE FROM t"
    found = tables(code)
    assert (found.reads, found.writes) == ({"a"}, {"t"})
    assert [(p.severity, p.text_line) for p in found.problems] == [("warning", 3)]
    assert tables(code, "mysql").problems == found.problems


def test_declared_tables_are_added():
    found = tables("SELECT * FROM a", type="assignment", language="sql", writes=['${db}."T"'])
    assert (found.reads, found.writes) == ({"a"}, {"dw.t"})
    assert tables("SELECT * FROM a", type="shell", reads=["b"]).reads == {"b"}


@pytest.mark.parametrize(
    "code",
    [
        "SELECT " + "(" * 3000 + "1" + ")" * 3000,
        "SELECT " + "NOT " * 3000 + "1",
        "SELECT * FROM a" + " JOIN a" * 60 + " WHERE (",
        "SELECT " + "ARRAY[DATE(" * 40,
        "SELECT 1;" * 30_000,
        "x y z;" * 3000,
    ],
    ids=lambda code: code[:16],
)
def test_outsize_sql_is_a_warning(code):
    assert {problem.code for problem in tables(code).problems} == {"unparsed_sql"}
