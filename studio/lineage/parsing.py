"""Reading a SQL script with sqlglot, in whichever dialect understands it."""

import logging
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from sqlglot import Dialect, ParseError

from orchestration.rules.placeholders import shorten
from orchestration.rules.substitution.sql_statements import split
from studio.lineage.effects import Effect, effects, is_understood
from studio.lineage.names import unmask

# It logs each statement that it gives up on, which here is a warning in the editor instead.
logging.getLogger("sqlglot").setLevel(logging.CRITICAL)

_DIALECTS = ("postgres", "mysql", "duckdb", "sqlite", "spark", "tsql", "oracle", "snowflake")
_FROM_SQLALCHEMY = {"postgresql": "postgres", "mssql": "tsql", "awsathena": "athena"}
_MOST_UNREAD = 10
_FLAGS = re.IGNORECASE | re.DOTALL

# Statements that move no rows, or only inside a program, which is not looked into.
_NO_LINEAGE = re.compile(
    r"""(?: ANALY[SZ]E | ATTACH | BEGIN | CALL | CHECKPOINT | CLOSE | CLUSTER | COMMENT | COMMIT
      | DEALLOCATE | DECLARE | DESC(?:RIBE)? | DETACH | DISCARD | DO | END | EXEC(?:UTE)? | EXPLAIN
      | EXPORT | FETCH | FLUSH | GRANT | IMPORT | INSTALL | LOAD(?!\s+DATA) | (?:UN)?LOCK | MSCK
      | NOTIFY | OPTIMIZE | PRAGMA | PREPARE | REINDEX | RELEASE | RESET | REVOKE | ROLLBACK
      | SAVEPOINT | SET | SHOW | START | SUMMARIZE | UNCACHE | USE | VACUUM | ADD\s+(?:JAR|FILE)
      | (?:CREATE|ALTER|DROP) (?:\s+(?!TABLE\b|VIEW\b)\S+){0,4}? \s+
        (?: DATABASE | DOMAIN | EVENT | EXTENSION | FUNCTION | INDEX | MACRO | POLICY | PROCEDURE
          | ROLE | RULE | SCHEMA | SECRET | SEQUENCE | SERVER | SESSION | TRIGGER | TYPE | USER )
    )\b""",
    _FLAGS | re.VERBOSE,
)
# Statements that sqlglot does not parse, and ones that it does with the same effect on tables.
_STAND_INS = [
    (re.compile(pattern, _FLAGS), replacement)
    for pattern, replacement in [
        (r"^REPLACE\s+(?:(?:LOW_PRIORITY|DELAYED)\s+)?(?:INTO\s)?", "INSERT INTO "),
        (r"^REFRESH\s+MATERIALIZED\s+VIEW\s+(?:CONCURRENTLY\s+)?(\S+).*", r"TRUNCATE TABLE \1"),
        (r"^LOAD\s+DATA\b.*?\bINTO\s+TABLE\s+([^\s(]+).*", r"DELETE FROM \1"),
        (r"^ALTER\s+TABLE\s+((?:IF\s+EXISTS\s+)?\S+)\s+(?:OWNER|ATTACH|DETACH)\s.*", r"COMMIT"),
        (r"^CREATE\s+VIRTUAL\s+TABLE\s+(.{1,500}?)\sUSING\s.*", r"CREATE TABLE \1 (a INT)"),
        (r"\bLIFECYCLE\s+\d+\b", ""),
        (r"\bON\s+COMMIT\s+DROP\b", ""),
        (r"\bINTO\s+(?:OUT|DUMP)FILE\s.*?(?=\bFROM\b|\Z)", ""),
    ]
]
_RENAME = re.compile(r"RENAME\s+TABLE\s", _FLAGS)


class Unread(NamedTuple):
    line: int
    reason: str


class _Unreadable(Exception):
    pass


def read_script(code: str, dialect: str | None) -> tuple[list[Effect], list[Unread]]:
    """`dialect` is SQLAlchemy's name. It goes first, but a statement is unread only if all fail."""
    own = _FROM_SQLALCHEMY.get(dialect or "", dialect)
    dialects = tuple(dict.fromkeys([own, *_DIALECTS])) if own and Dialect.get(own) else _DIALECTS
    try:
        return _parse(code, dialects[0]), []
    except _Unreadable:
        pass
    # Where statements end depends on the dialect too.
    readings = []
    for splitter in ("postgresql", "mysql", "sqlite"):
        readings.append(_read_each(code, splitter, dialects))
        if not readings[-1][1]:
            break
    return min(readings, key=lambda reading: len(reading[1]))


def _read_each(
    code: str, splitter: str, dialects: tuple[str, ...]
) -> tuple[list[Effect], list[Unread]]:
    found: list[Effect] = []
    unread = []
    for statement in split(code, splitter):
        result = _read_statement(statement.text, dialects)
        if isinstance(result, Unread):
            unread.append(Unread(statement.line + result.line - 1, result.reason))
            if len(unread) == _MOST_UNREAD:
                break
        else:
            found += result
    return found, unread


@lru_cache(maxsize=256)
def _read_statement(text: str, dialects: tuple[str, ...]) -> list[Effect] | Unread:
    if _NO_LINEAGE.match(text):
        return []
    text = "; ".join(_stand_ins(text))
    failures = {}
    for dialect in dialects:
        try:
            return _parse(text, dialect)
        except _Unreadable as error:
            failures[dialect] = Unread(*error.args)
    # Of the same dialects whatever the connection, the one that got furthest.
    return max((failures[dialect] for dialect in _DIALECTS), key=lambda failure: failure.line)


def _stand_ins(text: str) -> Iterator[str]:
    if rename := _RENAME.match(text):
        for pair in text[rename.end() :].split(","):
            yield "ALTER TABLE " + re.sub(r"(?i)\sTO\s", " RENAME TO ", pair)
        return
    for pattern, replacement in _STAND_INS:
        text = pattern.sub(replacement, text)
    yield text


@cache
def _dialect(name: str) -> Dialect:
    return Dialect.get_or_raise(name)


def _parse(text: str, name: str) -> list[Effect]:
    dialect = _dialect(name)
    try:
        tokens = dialect.tokenize(text)
        # It backtracks, which on some nestings would take for ever without a budget.
        parsed = dialect.parser(max_nodes=1000 + 10 * len(tokens)).parse(tokens, text)
        statements = [statement for statement in parsed if statement is not None]
        if all(map(is_understood, statements)):
            return [effect for statement in statements for effect in effects(statement)]
    except ParseError as error:
        place = error.errors[0] if error.errors else {}
        near = shorten(unmask(place.get("highlight") or ""), 40)
        raise _Unreadable(place.get("line") or 1, f" near {near!r}" if near else "") from None
    except Exception:
        # Unclosed quotes, deep nesting, and the odd slip of sqlglot's own on half-typed SQL.
        pass
    raise _Unreadable(1, "")
