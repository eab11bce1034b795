"""Backing an installation up, and restoring it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from tidewheel import data_folder
from tidewheel.backups import BackupError
from tidewheel.cli.keys import DataDir
from tidewheel.cli.output import note, plain, refuse
from tidewheel.cli.startup import start_django, using_data_folder
from tidewheel.environment import CLUSTER_SCHEMES


@contextmanager
def explaining() -> Iterator[None]:
    try:
        yield
    except BackupError as error:
        refuse(error)


def backup(
    file: Annotated[
        str, typer.Argument(help="A new file, or a folder in which to make a dated one.")
    ] = ".",
    data_dir: DataDir = None,
) -> None:
    """Save the embedded store and its key in one file. The server may be running.

    Prints the file's name. For example: tidewheel backup /mnt/backups
    """
    from tidewheel.backups import archive, stores

    if os.environ.get("DATABASE_URL"):
        refuse(
            "DATABASE_URL is set. Back a cluster up with pg_dump, and keep its secret key. "
            "To back up an embedded installation, unset it."
        )
    with using_data_folder(data_dir), explaining():
        if not data_folder.store().exists():
            refuse(f"There is no embedded installation in {data_folder.location()}.")
        try:
            target = Path(file)
            # A Path forgets the last slash, which says that a folder was meant.
            if file.endswith(os.sep) or target.is_dir():
                target /= archive.dated("tidewheel")
            if target.exists():
                refuse(f"{target} exists already. Name a new file, or a folder.")
            if not target.parent.is_dir():
                refuse(f"There is no folder {target.parent}.")
            with data_folder.between_restores(), archive.writing(target) as written:
                has_key = written.keys and stores.is_opened_by(written.store, written.keys)
        except (OSError, sqlite3.Error) as error:
            refuse(f"No backup was written to {file}: {getattr(error, 'strerror', '') or error}.")
    if not has_key:
        note(
            "The key to its secrets is not in this backup, because it is not in the data folder. "
            "Keep the server's TIDEWHEEL_SECRET_KEY: a restore needs it."
        )
    print(target)


def restore(
    file: Annotated[Path, typer.Argument(help="What 'tidewheel backup' wrote.")],
    data_dir: DataDir = None,
    run_again: Annotated[
        bool, typer.Option("--run-again", help="Let what has run since the backup run again.")
    ] = False,
    ignore_key: Annotated[
        bool, typer.Option("--ignore-key", help="Go on even if no key opens its secrets.")
    ] = False,
) -> None:
    """Put a backup in the data folder, or with DATABASE_URL set, into an empty PostgreSQL.

    What it replaces is kept. A running server stops for it, and starts again by itself.
    """
    if not file.is_file():
        refuse(f"There is no file {file}.")
    url = os.environ.get("DATABASE_URL")
    if url and not url.startswith(CLUSTER_SCHEMES["DATABASE_URL"]):
        refuse("DATABASE_URL must start with postgresql://. Unset it to restore to a data folder.")
    with using_data_folder(data_dir), explaining():
        _require_owner()
        _start_django()
        from tidewheel.backups import restoring

        try:
            with restoring.prepared(file, any_key=ignore_key) as backup:
                if url:
                    restoring.into_postgresql(backup, _tell)
                else:
                    restoring.into_folder(backup, _tell, run_again=run_again)
        except (OSError, sqlite3.Error) as error:
            refuse(f"{file} was not restored: {error}.")
    _tell(f"Restored the backup of {backup.manifest.taken_at:%Y-%m-%d %H:%M:%S} UTC.")


def _require_owner() -> None:
    key = data_folder.location() / "secret_key"
    if key.exists() and key.stat().st_uid != os.geteuid():
        refuse(f"Restore as the user who owns {key}, or the server could not read its new files.")


def _start_django() -> None:
    try:
        start_django()
    except ValueError:
        refuse("DATABASE_URL is not a valid URL. Write special characters in a password as %XX.")


def _tell(message: str) -> None:
    print(plain(message), flush=True)
