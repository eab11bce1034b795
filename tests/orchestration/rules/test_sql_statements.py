import pytest

from orchestration.rules.placeholders import UnusableValue
from orchestration.rules.substitution.sql import substitute
from orchestration.rules.substitution.sql_statements import split
from tests.support.jobs import scope


@pytest.mark.parametrize(
    ("dialect", "statement"),
    [
        ("sqlite", "SELECT ';', \";\", [;], `;`, 'a\\' /* ; */ -- ;\n, 1"),
        ("sqlite", "CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT CASE WHEN 1 THEN 2 END; END"),
        ("sqlite", "CREATE TABLE event (begin INT, trigger INT)"),
        ("sqlite", "BEGIN"),
        ("postgresql", "SELECT E'\\';'\n'\\';', 'a\\', $$;$$, $a$ $$; $a$ /* /* ; */ ; */, a$b$"),
        ("postgresql", "CREATE FUNCTION f() RETURNS int BEGIN ATOMIC SELECT 1; SELECT 2; END"),
        ("postgresql", "CREATE RULE r AS ON INSERT TO t DO (SELECT 1; SELECT 2)"),
        ("mysql", "SELECT '\\';', \"\\\";\", `;` # ;\n, 1--1"),
        ("mysql", "CREATE PROCEDURE p() BEGIN IF 1 THEN BEGIN DO 1; END; END IF; DO 2; END"),
        ("mysql", "CREATE PROCEDURE p() a: BEGIN WHILE 0 DO SET @x = NEW.begin; END WHILE; END a"),
        ("mysql", "CREATE TRIGGER g BEFORE INSERT ON t FOR EACH ROW IF 1 THEN DO 1; END IF"),
        ("mysql", "BEGIN NOT ATOMIC SELECT 1; END"),
        ("mysql", "DROP PROCEDURE IF EXISTS p"),
        ("mysql", "/*!40101 SET NAMES utf8mb4 */"),
    ],
)
def test_one_statement(dialect, statement):
    found = split(f"-- it's first;\n{statement};;\nSELECT 2; -- the end", dialect)
    assert [(s.text, s.line) for s in found] == [
        (statement, 2),
        ("SELECT 2", 3 + statement.count("\n")),
    ]


def test_the_delimiter_command_of_mysql():
    code = "DELIMITER $$\nBEGIN DO '$$'; END$$\n-- back\ndelimiter ;\nDO 1; DO 2"
    assert [s.text for s in split(code, "mysql")] == ["BEGIN DO '$$'; END", "DO 1", "DO 2"]


@pytest.mark.parametrize(
    ("text", "is_query", "only_reads"),
    [
        ("(select 1) union (select 2)", True, True),
        ("WITH a AS (SELECT 1) SELECT * FROM a", True, True),
        ("WITH a AS (DELETE FROM t RETURNING *) SELECT * FROM a", True, False),
        ("WITH a AS (SELECT 1) INSERT INTO t SELECT * FROM a", False, False),
        ("INSERT INTO t SELECT 1 RETURNING *", False, False),
    ],
)
def test_what_counts_as_a_select(text, is_query, only_reads):
    (statement,) = split(text, "postgresql")
    assert (statement.is_query, statement.only_reads) == (is_query, only_reads)


def test_outside_a_string_a_parameter_is_code_and_data_is_numbers():
    values = scope({"table": "a; SELECT 2"}, n="-1", ids=[["1"], ["02"]])
    statements = substitute("SELECT 5-${n} IN (${ids}) FROM ${table} -- ${no}", values, "sqlite")
    assert [s.text for s in statements] == ["SELECT 5-(-1) IN (1,02) FROM a", "SELECT 2"]


@pytest.mark.parametrize(
    ("dialect", "code", "value", "cause"),
    [
        ("sqlite", "SELECT ${x}", "1 OR 1", "outside a string"),
        ("sqlite", "SELECT [${x}]", "a]", "holds ']'"),
        ("mysql", "SELECT /*! ${x} */", "a", "outside a string"),
        ("postgresql", "DO $$ BEGIN PERFORM ${x}; END $$", "f()", "outside a string"),
        ("postgresql", "DO 'BEGIN PERFORM ''${x}''; END'", "'", "between"),
        ("postgresql", "SELECT $$${x}", "$$", "never closed"),
        ("snowflake", "SELECT '${x}'", "\\", "backslash"),
    ],
)
def test_data_that_cannot_be_made_safe_is_refused(dialect, code, value, cause):
    with pytest.raises(UnusableValue, match=cause):
        substitute(code, scope(x=value), dialect)
