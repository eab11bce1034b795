"""Starting Django for a command, with a plain message for each setting that is wrong."""

import gc
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tidewheel import data_folder
from tidewheel.cli.output import note, refuse
from tidewheel.environment import CLUSTER_SCHEMES


def start_django() -> None:
    import django

    os.environ["DJANGO_SETTINGS_MODULE"] = "tidewheel.settings"
    django.setup()
    logging.captureWarnings(True)
    # Planning, or a request about a large workflow, makes objects by the hundred thousand. With
    # Python's usual threshold, a fifth of its time would go to searching for garbage in vain.
    gc.set_threshold(50_000)


@contextmanager
def using_data_folder(folder: Path | None = None) -> Iterator[None]:
    if folder:
        os.environ["TIDEWHEEL_DATA_DIR"] = str(folder)
    try:
        yield
    except OSError as error:
        refuse(f"The data folder {data_folder.location()} cannot be used: {error.strerror}.")


def require_embedded() -> None:
    for name in CLUSTER_SCHEMES:
        if os.environ.get(name):
            refuse(
                f"{name} is set, which chooses a cluster. Unset it to serve from one process, or "
                "start 'tidewheel web', 'scheduler' and 'worker'."
            )


def require_containment() -> None:
    """Refuse a task user that would contain nothing. Call it once the data folder exists."""
    from orchestration.runners import containment
    from orchestration.runners.execution import Failure

    containment.keep_private(str(data_folder.location()))
    try:
        user = containment.choose_user()
    except Failure as failure:
        refuse(f"TIDEWHEEL_TASK_USER cannot be used. {failure}")
    try:
        if user:
            containment.require_own_python(user)
    except Failure as failure:
        # Shell nodes, and groups with an interpreter of their own, still work.
        note(f"SQL and Python nodes will fail. {failure}")


def refuse_newer_store() -> None:
    from tidewheel import installation

    if unknown := installation.unknown_migrations():
        refuse(
            f"A newer version of Tidewheel has upgraded this store ({unknown[0]}), so this one "
            "cannot use it. Install that version, or restore a backup from before the upgrade."
        )


def join_cluster(*, migrating: bool = False) -> None:
    for name, schemes in CLUSTER_SCHEMES.items():
        if not os.environ.get(name, "").startswith(schemes):
            refuse(
                f"A cluster needs {name}, starting with {schemes[0]}. "
                "To run in one process instead: tidewheel serve"
            )
    with using_data_folder():
        if migrating and not data_folder.secret_key():
            data_folder.prepare()
        if not data_folder.secret_key():
            refuse(
                f"There is no secret key in {data_folder.location()}. Run 'tidewheel migrate' "
                "first, and give every process its data folder, or the same TIDEWHEEL_SECRET_KEY."
            )
    try:
        start_django()
    except ValueError:
        refuse("DATABASE_URL is not a valid URL. Write special characters in a password as %XX.")

    from django.db import OperationalError

    from tidewheel import installation

    try:
        behind = installation.needs_migration()
    except OperationalError as error:
        refuse(f"The database in DATABASE_URL cannot be reached: {error}")
    refuse_newer_store()
    if behind and not migrating:
        refuse("The database is not up to date. Run 'tidewheel migrate' first.")
