"""Migrating the embedded store, with a way back."""

import sqlite3
from pathlib import Path

from django.db import connection

from tidewheel import data_folder, installation
from tidewheel.backups import BackupError, archive, stores

KEPT = 3
_PREFIX = "before-upgrade"


def upgrade() -> Path | None:
    """Call it while holding the folder. Returns the backup, if there was anything to upgrade."""
    if not installation.needs_migration() or not connection.introspection.table_names():
        return None
    try:
        kept = data_folder.backups() / archive.dated(_PREFIX)
        with archive.writing(kept) as before:
            _migrate(before.store, kept)
    except (OSError, sqlite3.Error) as error:
        raise BackupError(
            f"The store was not upgraded, because it could not be backed up first: {error}."
        ) from None
    for old in sorted(kept.parent.glob(f"{_PREFIX}-*.zip"))[:-KEPT]:
        if old != kept:
            old.unlink()
    return kept


def _migrate(before: Path, kept: Path) -> None:
    try:
        installation.migrate()
    except Exception as error:
        failure = f"The store could not be upgraded: {type(error).__name__}: {error}"
        connection.close()
        try:
            # Each migration is all or nothing, but those before the failed one have committed.
            stores.copy(before, data_folder.store())
        except sqlite3.Error:
            raise BackupError(
                f"{failure}\nTo go back, install the version that you had and restore {kept}"
            ) from None
        # A server that is started again and again must not fill the disk with these.
        kept.replace(kept := kept.with_name("before-failed-upgrade.zip"))
        raise BackupError(
            f"{failure}\nIt was put back as it was, so the version that you had still runs on it. "
            f"There is also a backup: {kept}"
        ) from None
