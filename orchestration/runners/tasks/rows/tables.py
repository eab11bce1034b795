"""A table as a target. All that is done to it is one transaction."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sqlalchemy

from orchestration.runners.sql_databases import Database
from orchestration.runners.tasks.names import quoted, table_parts
from orchestration.runners.tasks.program import Keys, Refusal, cause_of, counted, say
from orchestration.runners.tasks.rows.model import Array, Batch, Column, Kind, as_rows, plain_name

# The first that matches the name of a column's type.
_KINDS: dict[str, Kind] = {
    r".*\]|interval.*": "text",
    r"bool(ean)?": "boolean",
    r"u?(tiny|small|medium|big|huge)?int(eger|\d)?\b.*": "integer",
    r"(numeric|decimal|number)\b.*": "decimal",
    r"(real|float\d?|double)\b.*": "float",
    r"date": "date",
    r"timestamptz|timestamp.* with time zone": "timestamptz",
    r"(timestamp|datetime).*": "timestamp",
    r"bytea|\w*blob|(var)?binary.*": "binary",
}
# A column's name, its type's name, and whether the table fills it by itself.
Described = tuple[str, str, bool]


class Table:
    """In any database that SQLAlchemy knows. Subclasses have a bulk path."""

    TYPES: dict[Kind, str] = {
        "text": "TEXT",
        "integer": "BIGINT",
        "decimal": "DECIMAL(38, {scale})",
        "float": "DOUBLE PRECISION",
        "boolean": "BOOLEAN",
        "date": "DATE",
        "timestamp": "TIMESTAMP",
        "timestamptz": "TIMESTAMP WITH TIME ZONE",
        "binary": "BLOB",
    }

    def __init__(self, database: Database, keys: Keys) -> None:
        self.database, self.keys = database, keys
        self.parts = table_parts(keys["table"], self.unquoted)
        self.name = ".".join(map(self.quoted, self.parts))
        self.columns: list[Column] = []
        database.begin(autocommit=False, only_reads=False)
        found = [
            Column(n, _kind(type_), has_default=bool(d), takes_any=not type_)
            for n, type_, d in self.describe()
        ]
        self.existing = found or None

    def unquoted(self, part: str) -> str:
        return part

    def quoted(self, name: str) -> str:
        return quoted(self.database, name)

    def run(self, sql: str) -> Any:
        return self.database.connection.exec_driver_sql(sql)

    def describe(self) -> list[Described]:
        """Nothing, if the table does not exist."""
        inspector = sqlalchemy.inspect(self.database.connection)
        name, schema = self.parts[-1], ".".join(self.parts[:-1]) or None
        found = inspector.get_columns(name, schema) if inspector.has_table(name, schema) else []
        return [(c["name"], str(c["type"]), bool(c["default"] or c.get("identity"))) for c in found]

    def new_column(self, wanted: Column) -> Column:
        kind = wanted.kind if wanted.kind in self.TYPES else "timestamp"
        return replace(wanted, name=plain_name(wanted.name), kind=kind)

    @property
    def column_list(self) -> str:
        return ", ".join(self.quoted(column.name) for column in self.columns)

    def begin(self, columns: list[Column]) -> None:
        self.columns = columns
        if self.existing is None:
            self.create()
        elif self.keys["write"] != "append":
            # Not TRUNCATE, which would keep readers waiting, and which MySQL cannot take back.
            where = f" WHERE (\n{self.keys['where']}\n)" * (self.keys["write"] == "delete_insert")
            cursor = self.database.connection.exec_driver_sql(f"DELETE FROM {self.name}{where}")
            deleted = cursor.scalars().all()[0] if cursor.returns_rows else cursor.rowcount
            say(f"Deleted {counted(deleted, 'row')}." if deleted >= 0 else "Deleted.")

    def create(self) -> None:
        typed = ", ".join(
            f"{self.quoted(c.name)} {self.TYPES[c.kind].format(scale=min(c.digits, 30))}"
            for c in self.columns
        )
        say(f"Creating {self.name} ({typed}).")
        self.run(f"CREATE TABLE {self.name} ({typed})")

    def write(self, arrays: list[Array], batch: Batch) -> None:
        try:
            self.insert(arrays)
        except Exception as error:
            index, last = self.refused_row(error, arrays), len(arrays[0]) - 1
            place = batch.place(min(index or 0, last))
            later = f", or one of the {last:,} after it," * (index is None and last > 0)
            raise Refusal(f"{place}{later} was refused: {self.cause(error)}") from None

    def insert(self, arrays: list[Array]) -> None:
        names = [column.name for column in self.columns]
        schema = ".".join(self.parts[:-1]) or None
        table = sqlalchemy.table(self.parts[-1], *map(sqlalchemy.column, names), schema=schema)
        rows = [dict(zip(names, row, strict=True)) for row in self.rows(arrays)]
        self.database.connection.execute(table.insert(), rows)

    def rows(self, arrays: list[Array]) -> list[tuple[Any, ...]]:
        rows = list(as_rows(arrays))
        if binary := {n for n, column in enumerate(self.columns) if column.kind == "binary"}:
            rows = [
                tuple(bytes.fromhex(c[2:]) if n in binary and c else c for n, c in enumerate(row))
                for row in rows
            ]
        return rows

    def refused_row(self, error: Exception, arrays: list[Array]) -> int | None:
        return None

    def cause(self, error: Exception) -> str:
        return cause_of(error)

    def commit(self) -> None:
        self.database.connection.commit()

    def close(self) -> None:
        with suppress(Exception):
            self.database.connection.close()


def _kind(type_name: str) -> Kind:
    kinds = (kind for form, kind in _KINDS.items() if re.fullmatch(form, type_name.lower()))
    return next(kinds, "text")
