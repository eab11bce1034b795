"""Measuring a check's rules. What cannot be measured is that rule's error, and the rest go on."""

import os
import threading
import time
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from typing import Any

from orchestration.runners.connections import FILE_DIALECTS, parse_url
from orchestration.runners.sql_databases import Database, on_termination
from orchestration.runners.sql_process import cell_text
from orchestration.runners.tasks.names import quoted, table_parts
from orchestration.runners.tasks.program import Keys, Refusal, Task, counted, say, step

_AGGREGATES = {
    "sum": "coalesce(sum({}), 0)",
    "average": "avg({})",
    "distinct": "count(DISTINCT {})",
}
# The other databases refuse to compare such text with a number. These take it for a huge one or 0.
_NO_NUMBER = {
    "sqlite": "{0} > CAST(9e999 AS NUMERIC)",
    **dict.fromkeys(
        ("mysql", "mariadb"),
        "(charset({0}) <> 'binary' AND "
        "{0} NOT REGEXP '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$')",
    ),
}


def run(task: Task) -> Keys:
    rules: dict[str, Keys] = task.request["rules"]
    reader = _Reader()
    try:
        reader.connect(task)
    except Refusal as refusal:
        return {"measured": dict.fromkeys(rules, _unmeasured(refusal))}
    measured: dict[str, Keys] = {}
    if on_table := {name: rule for name, rule in rules.items() if "query" not in rule}:
        try:
            measured |= _Partition(reader, task.request).measure(on_table)
        except Refusal as refusal:
            measured |= dict.fromkeys(on_table, _unmeasured(refusal))
    for name, rule in rules.items():
        if name not in measured:
            try:
                measured[name] = _own_query(reader, name, rule["query"])
            except Refusal as refusal:
                measured[name] = _unmeasured(refusal)
    return {"measured": measured, "statements": reader.statements}


def _unmeasured(refusal: Refusal) -> Keys:
    return {"error": f"{str(refusal).rstrip('.')}."}


def _text(cell: object) -> str | None:
    return None if cell is None else cell_text(cell)


class _Reader:
    """Each statement has a read-only transaction of its own, so an error spoils no other."""

    database: Database

    def __init__(self) -> None:
        self.statements: list[str] = []
        # Taken for good by a cancellation, so that nothing further starts.
        self._going_on = threading.Lock()
        on_termination(self._cancel)

    def connect(self, task: Task) -> None:
        name = task.request["connection"]
        with step(f"Connecting to '{name}'"):
            url = parse_url(task.urls[name], task.request["folder"])
        self.dialect, path = url.get_backend_name(), url.database or ""
        is_a_file = self.dialect in FILE_DIALECTS and os.path.isabs(path)
        # Connecting would make it.
        if is_a_file and not os.path.exists(path):
            raise Refusal(f"The database file of '{name}' does not exist.")
        options = {"read_only": True} if is_a_file and self.dialect == "duckdb" else {}
        self.database = task.database(name, **options)

    def _cancel(self) -> None:
        self._going_on.acquire()
        if hasattr(self, "database"):
            self.database.cancel()

    def read(
        self, sql: str, doing: str, *, streams: bool = False
    ) -> tuple[list[str], Sequence[Sequence[Any]]]:
        """Its columns, and up to two of its rows."""
        database = self.database
        with self._going_on:
            options = {"stream_results": streams and database.can_stream(autocommit=False)}
        try:
            with step(doing):
                database.begin_reading()
                with database.connection.exec_driver_sql(sql, execution_options=options) as result:
                    return list(result.keys()), result.fetchmany(2)
        finally:
            with suppress(Exception):
                database.connection.rollback()

    def measure(
        self, sql: str, doing: str, what: str, *, streams: bool = False
    ) -> Sequence[Sequence[Any]]:
        say(f"Measuring {what}.")
        self.statements.append(sql)
        started = time.monotonic()
        _, rows = self.read(sql, doing, streams=streams)
        say(f"  Done in {time.monotonic() - started:.2f} s")
        return rows


def _own_query(reader: _Reader, name: str, query: str) -> Keys:
    # It may give many rows. Scans do without a cursor, which PostgreSQL runs on one core.
    rows = reader.measure(query, "The query", name, streams=True)
    if len(rows) == 1 and len(rows[0]) == 1:
        return {"value": _text(rows[0][0])}
    gave = "several rows" if rows[1:] else counted(len(rows[0]), "column") if rows else "no row"
    raise Refusal(f"The query gave {gave}; expected one number, such as a count(*).")


class _Partition:
    def __init__(self, reader: _Reader, request: Keys) -> None:
        self.reader, self.written = reader, request["table"].strip()
        parts = table_parts(self.written, str.lower if reader.dialect == "postgresql" else str)
        table = ".".join(quoted(reader.database, part) for part in parts)
        self.doing = f"Reading the table '{self.written}'"
        self.columns, _ = reader.read(f"SELECT * FROM {table} WHERE 1 = 0", self.doing)
        self.source = f"FROM {table}"
        if where := request["where"]:
            self.source += f"\nWHERE ({where})"
            reader.read(f"SELECT 1 {self.source} AND 1 = 0", "The condition in 'where'")

    def measure(self, rules: dict[str, Keys]) -> dict[str, Keys]:
        measured, wanted = {}, {}
        for name, rule in rules.items():
            try:
                wanted[name] = self._expressions(rule)
            except Refusal as refusal:
                measured[name] = _unmeasured(refusal)
        if len(wanted) > 1:
            try:
                return measured | self._scan(wanted)
            except Refusal:
                say("  That failed, so each rule is measured alone.")
        for name, expressions in wanted.items():
            try:
                measured |= self._scan({name: expressions})
            except Refusal as refusal:
                measured[name] = _unmeasured(refusal)
        return measured

    def _scan(self, wanted: dict[str, list[str]]) -> dict[str, Keys]:
        selected = [*dict.fromkeys(["count(*)", *(e for each in wanted.values() for e in each)])]
        sql = "SELECT " + ",\n  ".join(selected) + f"\n{self.source}"
        what = f"{len(wanted)} rules together" if len(wanted) > 1 else next(iter(wanted))
        row = self.reader.measure(sql, self.doing, f"{what} on {self.written}")[0]
        cells = dict(zip(selected, map(_text, row), strict=True))
        return {
            name: {
                "value": cells[value],
                "rows": int(row[0]),
                "extremes": [cells[each] for each in extremes if cells[each] is not None],
            }
            for name, (value, *extremes) in wanted.items()
        }

    def _expressions(self, rule: Keys) -> list[str]:
        """The rule's value, and for a range the lowest and the highest."""
        measure, columns = rule["measure"], [*map(self._column, rule["columns"])]
        if measure == "row_count":
            return ["count(*)"]
        if measure == "not_null":
            return [_count_of(" OR ".join(f"{column} IS NULL" for column in columns))]
        first = columns[0]
        if measure == "range":
            outside = [f"{first} {sign} {self._bound(*bound)}" for sign, *bound in rule["limits"]]
            if rule["limits"][0][-1] and (no_number := _NO_NUMBER.get(self.reader.dialect)):
                outside.append(no_number.format(first))
            return [_count_of(" OR ".join(outside)), f"min({first})", f"max({first})"]
        if measure != "unique":
            return [_AGGREGATES[measure].format(first)]
        # As in a UNIQUE constraint, a key with a NULL in it equals no other.
        if len(columns) == 1:
            return [f"count({first}) - count(DISTINCT {first})"]
        whole = " AND ".join(f"{column} IS NOT NULL" for column in columns)
        # The databases share no way to count different combinations in the same scan.
        keys = f"(SELECT DISTINCT {', '.join(columns)} {self.source}) AS different"
        return [f"{_count_of(whole)} - (SELECT count(*) FROM {keys} WHERE {whole})"]

    def _bound(self, text: str, is_number: bool) -> str:
        if not is_number:
            return f"'{text}'"
        # Without the cast, SQLite compares a column of text by the alphabet, where 9 is over 10.
        return f"CAST({text} AS NUMERIC)" if self.reader.dialect == "sqlite" else text

    def _column(self, written: str) -> str:
        """SQLite would take an unknown name in quotes for a string, which is never NULL."""
        name = written[1:-1] if written[0] in '"`' and written[0] == written[-1] else written
        by_case = {_folded(column): column for column in self.columns}
        if found := name if name in self.columns else by_case.get(_folded(name)):
            return quoted(self.reader.database, found)
        near = get_close_matches(_folded(name), by_case, n=1)
        hint = f", but it has '{by_case[near[0]]}'" if near else ""
        raise Refusal(f"The table '{self.written}' has no column '{name}'{hint}.")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).lower()


def _count_of(condition: str) -> str:
    return f"count(CASE WHEN {condition} THEN 1 END)"
