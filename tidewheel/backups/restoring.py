"""Restoring. All that can go wrong with a backup is tried on a copy, before anything changes."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from django.db import DatabaseError
from django.utils import timezone

from tidewheel import data_folder, installation
from tidewheel.backups import BackupError, archive, later_runs, postgresql, stores
from tidewheel.backups.archive import Unpacked
from tidewheel.backups.handover import folder_to_ourselves
from workspaces import audit

Tell = Callable[[str], None]


@contextmanager
def prepared(file: Path, *, any_key: bool = False) -> Iterator[Unpacked]:
    """The backup's store, checked and of this version, and the keys that the folder is to hold."""
    with archive.scratch() as folder:
        try:
            backup = archive.unpack(file, folder)
            _bring_up_to_date(file, backup)
            keys = _keys(file, backup, any_key)
        except BackupError as error:
            raise BackupError(f"{error} Nothing was changed.") from None
        yield replace(backup, keys=keys)


def _bring_up_to_date(file: Path, backup: Unpacked) -> None:
    with stores.working_on(backup.store):
        try:
            if installation.unknown_migrations():
                raise archive.from_newer_version(file, backup.manifest.version)
            installation.migrate()
        except DatabaseError as error:
            raise BackupError(f"The store in {file} cannot be used: {error}.") from None
        audit.record("backup.restored", file.name, after={"taken_at": backup.manifest.taken_at})


def _keys(file: Path, backup: Unpacked, any_key: bool) -> list[str]:
    if data_folder.key_is_given():
        given = [data_folder.secret_key(), *data_folder.old_secret_keys()]
        if any_key or stores.is_opened_by(backup.store, given):
            return []
        advice = "Unset it, to use the key in the backup." if backup.keys else "Set the right one."
        raise BackupError(f"TIDEWHEEL_SECRET_KEY does not open the secrets in {file}. {advice}")
    for keys in filter(None, (backup.keys, data_folder.stored_keys())):
        if stores.is_opened_by(backup.store, keys):
            return keys
    if any_key or stores.is_opened_by(backup.store, []):
        return backup.keys or data_folder.stored_keys() or [data_folder.new_key()]
    raise BackupError(
        f"{file} does not hold the key to its secrets. Set TIDEWHEEL_SECRET_KEY as the server had "
        "it. If that key is lost, add --ignore-key and enter the secrets again."
    )


def into_folder(backup: Unpacked, tell: Tell, *, run_again: bool = False) -> None:
    store = data_folder.store()
    with folder_to_ourselves(tell) as was_running:
        if store.exists():
            _keep_replaced(backup, tell, run_again)
        else:
            _keep_other_key(backup, tell)
        if backup.keys:
            # Both are on disk until the store has changed, so a crash loses nothing.
            data_folder.store_keys(*dict.fromkeys([*backup.keys, *data_folder.stored_keys()]))
        if store.exists():
            stores.copy(backup.store, store)
        else:
            for journal in _files_of(store):
                journal.unlink()
            data_folder.flush(backup.store)
            os.replace(backup.store, store)
            data_folder.flush(store.parent)
        if backup.keys:
            data_folder.store_keys(*backup.keys)
    if was_running:
        tell("The server is starting again.")


def _files_of(store: Path) -> list[Path]:
    return [path for end in ("", "-wal", "-shm") if (path := Path(f"{store}{end}")).exists()]


def _keep_replaced(backup: Unpacked, tell: Tell, run_again: bool) -> None:
    kept = data_folder.backups() / archive.dated("before-restore")
    try:
        with archive.writing(kept) as replaced:
            if not run_again:
                _carry_over(replaced.store, backup, tell)
    except stores.Damaged:
        kept = kept.with_suffix("")
        kept.mkdir(mode=0o700)
        if data_folder.stored_keys():
            shutil.copy(data_folder.location() / archive.KEY, kept)
        for path in _files_of(data_folder.store()):
            path.rename(kept / path.name)
        tell("The old store is damaged, so scheduled work since the backup will run again.")
    tell(f"What was here is kept in {kept}")


def _carry_over(replaced: Path, backup: Unpacked, tell: Tell) -> None:
    try:
        with stores.working_on(backup.store):
            count = later_runs.carry_over(replaced, backup.manifest.taken_at, timezone.now())
    except sqlite3.Error as error:
        raise BackupError(
            f"What has run since the backup cannot be read: {error}. Nothing was changed. "
            "To restore all the same, add --run-again."
        ) from None
    if count:
        tell(f"Instances that have run since the backup, and will not run again: {count:,}.")


def _keep_other_key(backup: Unpacked, tell: Tell) -> None:
    if backup.keys and set(data_folder.stored_keys()) - set(backup.keys):
        kept = data_folder.backups() / archive.dated(archive.KEY, "")
        shutil.copy(data_folder.location() / archive.KEY, kept)
        tell(f"The key that was here is kept in {kept}")


def into_postgresql(backup: Unpacked, tell: Tell) -> None:
    has_store = data_folder.store().exists()
    if has_store and backup.keys and not stores.is_opened_by(data_folder.store(), backup.keys):
        raise BackupError(
            f"{data_folder.location()} holds an installation with another key. "
            "Give the cluster a data folder of its own. Nothing was changed."
        )

    def store_keys() -> None:
        _keep_other_key(backup, tell)
        if backup.keys:
            data_folder.store_keys(*backup.keys)

    try:
        rows = postgresql.load(backup.store, store_keys, tell)
    except (BackupError, DatabaseError) as error:
        raise BackupError(f"{str(error).strip()} Nothing was loaded.") from None
    tell(f"{rows:,} rows are in PostgreSQL, and every table's count matches the backup's.")
    tell("Stop the embedded server before you start the cluster, or both will run the same work.")
