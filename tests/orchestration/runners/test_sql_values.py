"""Any text, in any kind of quotes, reaches a real database as that text."""

from hypothesis import HealthCheck, given, settings
from sqlalchemy import create_engine

from orchestration.rules.substitution.sql import substitute
from orchestration.runners.connections import dialect_name, parse_url
from tests.support.jobs import scope
from tests.support.texts import AWKWARD_TEXT

# Each expression, and its value with @ for the inserted text.
EVERYWHERE = {"'%s :a ''${x}${x}' /* it's ${no} */": "%s :a '@@", "-- it's ${no}\n'${x}'": "@"}
STANDARD = {r"'\${x}\'": "\\@\\"}
POSTGRES_LIKE = {
    r"E'\'${x}\\\${x}'": "'@\\\\@",
    "$$'${x}$$": "'@",
    "$q$${x}$q$": "@",
    "/* /* */ ${no} */ '${x}'": "@",
}
LITERALS = {
    "sqlite": EVERYWHERE | STANDARD,
    "duckdb": EVERYWHERE | STANDARD | POSTGRES_LIKE,
    "postgresql": EVERYWHERE
    | STANDARD
    | POSTGRES_LIKE
    | {r"U&'\0041${x}'": "A@", "e'\\1${x}'\n'${x}'": "\1@@", "pg_temp.f()": "@@"},
    "mysql": EVERYWHERE | {r"'\'${x}\${x}'": "'@\\@", '"\'""${x}"': "'\"@", "# '\n'${x}'": "@"},
}
FUNCTION = (
    "CREATE OR REPLACE FUNCTION pg_temp.f() RETURNS text AS $$"
    " BEGIN RETURN '${x}' || $q$${x}$q$; END $$ LANGUAGE plpgsql;"
)


def test_text_survives(url):
    dialect = dialect_name(url)
    literals = LITERALS[dialect]
    quote = "`" if dialect == "mysql" else '"'
    code = f"SELECT {', '.join(literals)} FROM (SELECT 1 AS {quote}a${{name}}z{quote}) AS t"
    engine = create_engine(parse_url(url))

    @settings(max_examples=200, suppress_health_check=list(HealthCheck))
    @given(AWKWARD_TEXT)
    def check(text):
        values = scope(x=text, name=text[:12].encode("ascii", "ignore").decode())
        for statement in substitute(FUNCTION * (dialect == "postgresql") + code, values, dialect):
            rows = connection.exec_driver_sql(statement.text)
        assert list(rows.one()) == [value.replace("@", text) for value in literals.values()]

    with engine.connect().execution_options(no_parameters=True) as connection:
        check()
    engine.dispose()
