"""How each database connects, makes one transaction and cancels. Only child processes import it."""

import os
import signal
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from sqlalchemy import URL, Connection, CursorResult, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

# In effect for ever: the node's own timeout is what ends a wait for a file.
_SQLITE_WAIT_SECONDS = 2_000_000
_DUCKDB_RETRY_SECONDS = 0.05


def describe_error(error: Exception) -> str:
    """The driver's own words, without SQLAlchemy's. They may hold a password."""
    cause = error.orig if isinstance(error, DBAPIError) and error.orig else error
    match cause.args:
        case (int() as number, str() as words):
            return f"{words} (error {number})"
        case _:
            return str(cause).strip() or type(cause).__name__


def on_termination(cancel: Callable[[], None]) -> None:
    """Have SIGTERM call this, and then end the process. Call it before any thread has started."""

    def wait() -> None:
        signal.sigwait({signal.SIGTERM})
        try:
            cancel()
        finally:
            os._exit(1)

    # A handler would not run while a driver holds the main thread, so a thread waits instead.
    signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGTERM})
    threading.Thread(target=wait, daemon=True).start()


class Database:
    """Any SQLAlchemy dialect. Ending the process is all that cancels its statement."""

    connect_arguments: dict[str, Any] = {}
    # Makes the database itself refuse writes, in the transaction that it starts.
    read_only = ""

    def __init__(self, url: URL, say: Callable[[str], None], **arguments: Any) -> None:
        self.say = say
        defaults = {
            key: value for key, value in self.connect_arguments.items() if key not in url.query
        }
        self.engine = create_engine(url, poolclass=NullPool, connect_args=defaults | arguments)
        self.connection = self.connect().execution_options(no_parameters=True)
        self.driver: Any = self.connection.connection.driver_connection
        self.prepare()

    def connect(self) -> Connection:
        return self.engine.connect()

    def prepare(self) -> None:
        """Make the session read strings in the way that values were escaped for."""

    def begin(self, *, autocommit: bool, only_reads: bool) -> None:
        if autocommit:
            self.connection.execution_options(isolation_level="AUTOCOMMIT")

    def begin_reading(self) -> None:
        if self.read_only:
            self.connection.exec_driver_sql(self.read_only)

    def can_stream(self, *, autocommit: bool) -> bool:
        return False

    def changed_rows(self, cursor: CursorResult[Any], *, is_query: bool) -> int | None:
        """None if the statement has rows to read, and -1 if the database does not say."""
        return None if cursor.returns_rows else cursor.rowcount

    def cancel(self) -> None:
        """Called from another thread, just before the process ends."""


class PostgreSQL(Database):
    connect_arguments = {"connect_timeout": 30, "application_name": "tidewheel"}
    read_only = "SET TRANSACTION READ ONLY"

    def prepare(self) -> None:
        # The second makes the server give up a statement whose worker was killed. It needs
        # PostgreSQL 14, and other servers that speak this protocol may know neither.
        for setting in ("standard_conforming_strings=on", "client_connection_check_interval=1000"):
            with suppress(DBAPIError), self.connection.begin():
                self.connection.exec_driver_sql(f"SET {setting}")
        if self.engine.driver == "psycopg":
            from psycopg.types.string import TextLoader

            # They end up as text anyway, and Python's own types cannot hold `infinity`.
            for name in ("date", "timestamp", "timestamptz", "interval"):
                self.driver.adapters.register_loader(name, TextLoader)
            self.driver.add_notice_handler(
                lambda notice: self.say(f"{notice.severity}: {notice.message_primary}")
            )

    def can_stream(self, *, autocommit: bool) -> bool:
        # A cursor on the server lives in a transaction.
        return not autocommit

    def cancel(self) -> None:
        if self.engine.driver == "psycopg":
            self.driver.cancel_safe()


class MySQL(Database):
    read_only = "START TRANSACTION READ ONLY"

    def prepare(self) -> None:
        with self.connection.begin():
            self.connection.exec_driver_sql(
                "SET SESSION sql_mode = REPLACE(@@sql_mode, 'NO_BACKSLASH_ESCAPES', '')"
            )
            self.session = self.connection.exec_driver_sql("SELECT CONNECTION_ID()").scalar_one()

    def can_stream(self, *, autocommit: bool) -> bool:
        return True

    def cancel(self) -> None:
        with self.engine.connect() as other:
            other.exec_driver_sql(f"KILL {self.session}")


class SQLite(Database):
    connect_arguments = {"timeout": _SQLITE_WAIT_SECONDS}
    read_only = "PRAGMA query_only = ON"

    def begin(self, *, autocommit: bool, only_reads: bool) -> None:
        # Left to itself, the driver begins a transaction before an INSERT but not before DDL.
        super().begin(autocommit=True, only_reads=only_reads)
        if not autocommit:
            # A reader that later wants to write cannot wait for another writer: it fails.
            self.connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")


class DuckDB(Database):
    def connect(self) -> Connection:
        """One process at a time may open a file, and DuckDB has no way to wait for it."""
        is_announced = False
        while True:
            try:
                return super().connect()
            except DBAPIError as error:
                if "Conflicting lock" not in str(error.orig):
                    raise
            if not is_announced:
                self.say("Waiting for another process to close the database file.")
                is_announced = True
            time.sleep(_DUCKDB_RETRY_SECONDS)

    def begin(self, *, autocommit: bool, only_reads: bool) -> None:
        if autocommit:
            # The dialect has no such level, and always begins a transaction. This ends that one.
            self.connection.exec_driver_sql("COMMIT")

    def changed_rows(self, cursor: CursorResult[Any], *, is_query: bool) -> int | None:
        # DuckDB answers every statement with a table, of one such column if it has no rows.
        if is_query or list(cursor.keys()) not in (["Count"], ["Success"], []):
            return None
        count = cursor.scalar() if cursor.returns_rows else None
        return -1 if count is None else int(count)


DATABASES = {"postgresql": PostgreSQL, "mysql": MySQL, "sqlite": SQLite, "duckdb": DuckDB}
