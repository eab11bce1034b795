"""`tidewheel rotate-key`."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer

from tidewheel import data_folder
from tidewheel.cli.output import refuse
from tidewheel.cli.startup import join_cluster, start_django, using_data_folder

DataDir = Annotated[
    Path | None, typer.Option(help=f"Default: TIDEWHEEL_DATA_DIR, or {data_folder.DEFAULT}")
]


def rotate_key(data_dir: DataDir = None) -> None:
    """Encrypt connections, secrets and channels under a new key. Everyone signs in again."""
    with using_data_folder(data_dir), ExitStack() as stack:
        if not data_folder.secret_key():
            refuse(f"There is no installation in {data_folder.location()}.")
        if os.environ.get("DATABASE_URL"):
            join_cluster()
        elif lock := data_folder.lock():
            stack.enter_context(lock)
            start_django()
        else:
            refuse("The server is running, and holds the old key. Stop it first.")
        print(f"{_rotate():,} values are now encrypted under the new key.")


def _rotate() -> int:
    from django.conf import settings
    from django.utils import timezone

    from orchestration.engine.rekeying import Unreadable, encrypt_again
    from orchestration.models import Heartbeat

    old_keys = [settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS]
    in_file = not data_folder.key_is_given()
    if in_file:
        live = (Heartbeat.objects.alive(role, timezone.now()) for role in ("scheduler", "worker"))
        if settings.REDIS_URL and any(each.exists() for each in live):
            refuse("The cluster is running, and holds the old key. Stop it first.")
        settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = data_folder.new_key(), old_keys
        # Both are on disk until the store has committed, so a crash loses nothing.
        data_folder.store_keys(settings.SECRET_KEY, *old_keys)
    elif not settings.SECRET_KEY_FALLBACKS:
        refuse("Put the new key in TIDEWHEEL_SECRET_KEY and the old in TIDEWHEEL_OLD_SECRET_KEY.")
    try:
        count = encrypt_again(timezone.now())
    except Unreadable as error:
        if in_file:
            data_folder.store_keys(*old_keys)
        refuse(f"Nothing was changed. {error}")
    if in_file:
        data_folder.store_keys(settings.SECRET_KEY)
    return count
