"""SQLite stores as files: the installation's own, and copies of it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.sqlite3.base import DatabaseWrapper

from tidewheel.backups import BackupError
from workspaces.encryption import opens

_ENTERED_BY_PEOPLE = {
    "workspaces_connection": "encrypted_url",
    "workspaces_secret": "encrypted_value",
    "workspaces_channel": "encrypted_url",
}


class Damaged(BackupError):
    pass


def opened(store: Path) -> AbstractContextManager[sqlite3.Connection]:
    return closing(sqlite3.connect(store, timeout=60))


def tables(database: sqlite3.Connection) -> set[str]:
    rows = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in rows}


def copy(source: Path, target: Path) -> None:
    """One transaction on each side: it reads one moment, holds up no writer, and is all or none."""
    with opened(source) as reading, opened(target) as writing:
        reading.backup(writing)


def snapshot(store: Path, target: Path) -> None:
    """A copy that is known to be sound."""
    try:
        copy(store, target)
        with opened(target) as database:
            [verdict] = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise
        verdict = str(error)
    if verdict != "ok":
        raise Damaged(f"The store {store} is damaged: {verdict}.")


def is_opened_by(store: Path, keys: Sequence[str]) -> bool:
    """Whether these keys fit. Any do if nothing is encrypted."""
    with opened(store) as database:
        tokens = [
            token
            for table in tables(database) & _ENTERED_BY_PEOPLE.keys()
            for (token,) in database.execute(f"SELECT {_ENTERED_BY_PEOPLE[table]} FROM {table}")
        ]
    return not tokens or any(opens(token, keys) for token in tokens)


@contextmanager
def working_on(store: Path) -> Iterator[None]:
    """Makes this file the database of models, migrations and the engine, in this thread."""
    usual = connections[DEFAULT_DB_ALIAS]
    wanted = {DEFAULT_DB_ALIAS: {**settings.SQLITE, "NAME": store}}
    other = DatabaseWrapper(connections.configure_settings(wanted)[DEFAULT_DB_ALIAS])
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        other.close()
        connections[DEFAULT_DB_ALIAS] = usual
