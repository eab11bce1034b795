"""Each database's way to describe a table, and to take many rows at once."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from orchestration.runners.tasks.program import Keys, Refusal, Task, cause_of
from orchestration.runners.tasks.rows.model import NUMERIC, Array, Column, as_rows
from orchestration.runners.tasks.rows.tables import Described, Table


def _as_table(arrays: list[Array]) -> Any:
    return pa.table(arrays, names=[f"c{n}" for n in range(len(arrays))])


def _as_csv(arrays: list[Array]) -> Any:
    """Text is always in quotes, and so differs from NULL."""
    sink = pa.BufferOutputStream()
    written = pyarrow.csv.WriteOptions(include_header=False, batch_size=8192)
    pyarrow.csv.write_csv(_as_table(arrays), sink, written)
    return sink.getvalue()


class PostgreSQL(Table):
    TYPES = Table.TYPES | {"decimal": "NUMERIC", "binary": "BYTEA"}
    _DESCRIBE = """
        SELECT attname, format_type(coalesce(nullif(typbasetype, 0), atttypid), NULL),
            atthasdef OR attidentity <> ''
        FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
        WHERE attrelid = to_regclass(%s) AND attnum > 0 AND NOT attisdropped ORDER BY attnum"""

    def unquoted(self, part: str) -> str:
        return part.lower()

    def describe(self) -> list[Described]:
        self.run("SET LOCAL client_encoding = 'UTF8'")
        ask = self.database.driver.execute
        found: list[Described] = ask(self._DESCRIBE, [self.name]).fetchall()
        if not found:
            # Another copy may be making it.
            ask("SELECT pg_advisory_xact_lock(hashtext(%s))", [self.name])
            # Reading a table makes the session forget what it had cached of the catalog.
            ask("SELECT 1 FROM pg_namespace LIMIT 1")
            found = ask(self._DESCRIBE, [self.name], prepare=False).fetchall()
        return found

    def begin(self, columns: list[Column]) -> None:
        if self.keys["write"] == "replace" and self.existing:
            # Two at once would each delete only what was there before both.
            self.run(f"LOCK TABLE {self.name} IN SHARE ROW EXCLUSIVE MODE")
        super().begin(columns)

    def insert(self, arrays: list[Array]) -> None:
        sql = f"COPY {self.name} ({self.column_list}) FROM STDIN (FORMAT csv)"
        with self.database.driver.cursor().copy(sql) as copy:
            copy.write(memoryview(_as_csv(arrays)))

    def refused_row(self, error: Exception, arrays: list[Array]) -> int | None:
        found = re.search(r"^COPY .*?, \D+ (\d+)", _context(error), re.MULTILINE)
        line = int(found[1]) if found else 0
        for index, row in enumerate(as_rows(arrays) if found else ()):
            # It counts the line breaks inside cells too, once it has seen one end a row.
            line -= 1 + sum(cell.count("\n") for cell in row if cell and index)
            if line <= 0:
                return index
        return None

    def cause(self, error: Exception) -> str:
        report = getattr(error, "diag", None)
        if not report or not report.message_primary:
            return cause_of(error)
        column = re.search(r", column (.+?):", _context(error))
        parts = [report.message_primary + (f" (column '{column[1]}')" if column else "")]
        return ". ".join(filter(None, [*parts, report.message_detail]))


def _context(error: Exception) -> str:
    return getattr(getattr(error, "diag", None), "context", None) or ""


class MySQL(Table):
    TYPES = Table.TYPES | {
        "text": "LONGTEXT",
        "decimal": "DECIMAL(65, {scale})",
        "timestamp": "DATETIME(6)",
        "binary": "LONGBLOB",
    }
    del TYPES["timestamptz"]
    _is_new = False

    def describe(self) -> list[Described]:
        self.run("SET SESSION sql_mode = CONCAT(@@sql_mode, ',STRICT_ALL_TABLES')")
        self._loads = bool(self.run("SELECT @@local_infile").scalar())
        place = [self.parts[-2] if self.parts[1:] else None, self.parts[-1]]
        where = "WHERE table_schema = coalesce(%s, database()) AND table_name = %s"
        with self.database.driver.cursor() as cursor:
            # Copies to one table take turns: they could deadlock, or drop what the other filled.
            lock = "SELECT get_lock(md5(concat(coalesce(%s, database()), '.', %s)), 31536000)"
            cursor.execute(lock, place)
            tables = "information_schema.tables JOIN information_schema.engines USING (engine)"
            if cursor.execute(
                f"SELECT engine FROM {tables} {where} AND transactions = 'NO'", place
            ):
                raise Refusal(
                    f"The table {self.name} is {cursor.fetchone()[0]}, which has no transactions, "
                    "so a failure would leave it half loaded. Change it to InnoDB."
                )
            cursor.execute(
                f"""SELECT column_name, data_type,
                    coalesce(column_default, 'NULL') <> 'NULL' OR extra <> ''
                FROM information_schema.columns {where} ORDER BY ordinal_position""",
                place,
            )
            return list(cursor.fetchall())

    def create(self) -> None:
        super().create()
        self._is_new = True

    def insert(self, arrays: list[Array]) -> None:
        with self.database.driver.cursor() as cursor:
            if self._loads:
                self._load(cursor, arrays)
            else:
                into = f"{self.name} ({self.column_list})".replace("%", "%%")
                places = ", ".join(["%s"] * len(arrays))
                cursor.executemany(f"INSERT INTO {into} VALUES ({places})", self.rows(arrays))

    def _load(self, cursor: Any, arrays: list[Array]) -> None:
        # NULL is an empty field, so each text has a letter before it, and is never one.
        marked = [pc.binary_join_element_wise("t", array, "") for array in arrays]
        Path("batch.csv").write_bytes(_as_csv(marked))
        values = ", ".join(
            f"{self.quoted(column.name)} = "
            + (
                f"unhex(substr(nullif(@c{n}, ''), 4))"
                if column.kind == "binary"
                else f"substr(nullif(@c{n}, ''), 2)"
            )
            for n, column in enumerate(self.columns)
        )
        cursor.execute(
            f"""LOAD DATA LOCAL INFILE 'batch.csv' INTO TABLE {self.name} CHARACTER SET utf8mb4
            FIELDS TERMINATED BY ',' ENCLOSED BY '"' ESCAPED BY ''
            ({", ".join(f"@c{n}" for n in range(len(arrays)))}) SET {values}"""
        )
        # With LOCAL, what would be an error is only a warning.
        cursor.execute("SHOW WARNINGS")
        for level, _, message in cursor.fetchall():
            if level != "Note":
                raise ValueError(message)

    def refused_row(self, error: Exception, arrays: list[Array]) -> int | None:
        found = self._loads and re.search(r"at row (\d+)$", cause_of(error))
        return int(found[1]) - 1 if found else None

    def cause(self, error: Exception) -> str:
        return re.sub(r" at row \d+$", "", cause_of(error))

    def commit(self) -> None:
        self.database.driver.commit()
        self._is_new = False

    def close(self) -> None:
        if self._is_new:
            # MySQL cannot take a CREATE back.
            with suppress(Exception):
                self.database.driver.rollback()
                self.run(f"DROP TABLE {self.name}")
        super().close()


class SQLite(Table):
    TYPES = Table.TYPES | {"decimal": "NUMERIC", "integer": "INTEGER", "float": "REAL"}
    _at = 0

    def describe(self) -> list[Described]:
        sql = """SELECT name, type,
            dflt_value IS NOT NULL OR hidden > 0 OR (pk = 1 AND upper(type) = 'INTEGER')
            FROM pragma_table_xinfo(?)"""
        return list(self.database.driver.execute(sql, self.parts[-1:]))

    def insert(self, arrays: list[Array]) -> None:
        def noted() -> Iterator[tuple[Any, ...]]:
            for self._at, row in enumerate(self.rows(arrays)):  # noqa: B020
                yield row

        places = ", ".join(
            f"CAST(? AS {self.TYPES[each.kind]})"
            if each.takes_any and each.kind in NUMERIC
            else "?"
            for each in self.columns
        )
        sql = f"INSERT INTO {self.name} ({self.column_list}) VALUES ({places})"
        self.database.driver.executemany(sql, noted())

    def refused_row(self, error: Exception, arrays: list[Array]) -> int | None:
        return self._at


class DuckDB(Table):
    def run(self, sql: str) -> Any:
        """It does nothing else while a result is unread."""
        return self.database.connection.exec_driver_sql(sql).freeze()()

    def describe(self) -> list[Described]:
        # This begins the transaction.
        self.run("SELECT 1")
        sql = """SELECT column_name, data_type, column_default IS NOT NULL FROM duckdb_columns()
            WHERE lower(table_name) = lower(?)
                AND lower(schema_name) = lower(coalesce(?, current_schema()))
                AND database_name = current_database() ORDER BY column_index"""
        place = [self.parts[-1], self.parts[-2] if self.parts[1:] else None]
        return list(self.database.driver.sql(sql, params=place).fetchall())

    def insert(self, arrays: list[Array]) -> None:
        self.database.driver.register("tidewheel_batch", _as_table(arrays))
        values = ", ".join(
            f"unhex(c{n}[3:])" if column.kind == "binary" else f"c{n}"
            for n, column in enumerate(self.columns)
        )
        into = f"{self.name} ({self.column_list})"
        self.run(f"INSERT INTO {into} SELECT {values} FROM tidewheel_batch")


_BY_DRIVER = {"psycopg": PostgreSQL, "pymysql": MySQL, "pysqlite": SQLite, "duckdb_engine": DuckDB}


def open_table(task: Task, keys: Keys) -> Table:
    is_mysql = task.url(keys["connection"]).scheme in (
        "mysql",
        "mariadb",
        "mysql+pymysql",
        "mariadb+pymysql",
    )
    database = task.database(keys["connection"], **({"local_infile": True} if is_mysql else {}))
    return _BY_DRIVER.get(database.engine.driver, Table)(database, keys)
