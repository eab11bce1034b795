"""Loading a SQLite store into an unused PostgreSQL database, row for row."""

import sqlite3
from collections.abc import Callable
from datetime import timedelta
from pathlib import Path
from typing import Any

import psycopg
from django.apps import apps
from django.core.management import call_command
from django.db import connection, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models import Model

from tidewheel.backups import BackupError, stores

# How many rows `tidewheel migrate` leaves in a new database. None is any number.
_OF_A_NEW_SITE = {
    "django_migrations": None,
    "django_content_type": None,
    "auth_permission": None,
    "workspaces_auditentry": 1,
    "workspaces_resourcegroup": 1,
    "workspaces_user": 1,
    "workspaces_workspace": 1,
}


def _models() -> dict[str, type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return {each._meta.db_table: each for each in models if not each._meta.proxy}


def require_unused() -> None:
    ours = {*_models(), "django_migrations"}
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names(cursor):
            allowed = _OF_A_NEW_SITE.get(table, 0)
            if table in ours and (allowed is None or not _has_more(cursor, table, allowed)):
                continue
            raise BackupError(
                f"The database in DATABASE_URL is in use: see its table {table}. "
                "Restore into a new, empty database."
            )


def _has_more(cursor: CursorWrapper, table: str, rows: int) -> bool:
    cursor.execute(f'SELECT 1 FROM "{table}" OFFSET {rows} LIMIT 1')
    return cursor.fetchone() is not None


def load(store: Path, before_commit: Callable[[], None], tell: Callable[[str], None]) -> int:
    """All of it or none. `store` must be of this version. Returns the number of rows."""
    require_unused()
    call_command("migrate", verbosity=0)
    models = _models()
    names = ", ".join(map(connection.ops.quote_name, models))
    with stores.opened(store) as source, transaction.atomic(), connection.cursor() as cursor:
        # Counting a large table in SQLite looks like idleness from there.
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        cursor.execute(f"LOCK TABLE {names}")
        require_unused()
        # Migrating made content types and permissions, under other ids than the store's.
        cursor.execute(f"TRUNCATE {names}")
        # Django defers foreign keys to the commit, so the order of tables does not matter.
        total = sum(_load_table(source, cursor, model, tell) for model in models.values())
        connection.check_constraints()
        cursor.execute(f"ANALYZE {names}")
        before_commit()
    return total


def _load_table(
    source: sqlite3.Connection,
    cursor: CursorWrapper,
    model: type[Model],
    tell: Callable[[str], None],
) -> int:
    table, fields = model._meta.db_table, model._meta.local_concrete_fields
    columns = ", ".join(f'"{field.column}"' for field in fields)
    # SQLite keeps these as microseconds. PostgreSQL reads every other type as SQLite wrote it.
    durations = [n for n, each in enumerate(fields) if each.get_internal_type() == "DurationField"]
    mended = 0
    try:
        with cursor.cursor.copy(f'COPY "{table}" ({columns}) FROM STDIN') as copy:
            for stored in source.execute(f'SELECT {columns} FROM "{table}"'):
                row: list[Any] = list(stored)
                for n in durations:
                    row[n] = None if row[n] is None else timedelta(microseconds=row[n])
                for n, value in enumerate(row):
                    if isinstance(value, str) and "\0" in value:
                        row[n], mended = value.replace("\0", "\ufffd"), mended + 1
                copy.write_row(row)
    except psycopg.Error as error:
        # Its context goes on to quote the row.
        place = (error.diag.context or table).partition(":")[0].removeprefix("COPY ")
        cause = error.diag.message_primary or error
        raise BackupError(f"PostgreSQL refused {place}: {cause}.") from None
    if mended:
        tell(f"PostgreSQL cannot hold NUL, so it became U+FFFD in {mended:,} values of {table}.")

    count = f'SELECT count(*) FROM "{table}"'
    [expected], [arrived] = source.execute(count).fetchone(), cursor.execute(count).fetchone()
    if arrived != expected:
        raise BackupError(f"{arrived:,} of the {expected:,} rows of {table} arrived.")
    # Not the highest id that is left: marks such as the last attempt seen outlive deleted rows.
    last = source.execute("SELECT seq FROM sqlite_sequence WHERE name = ?", [table]).fetchone()
    if model._meta.auto_field and last and last[0]:
        sequence = [f'"{table}"', model._meta.auto_field.column, last[0]]
        cursor.execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", sequence)
    return int(expected)
