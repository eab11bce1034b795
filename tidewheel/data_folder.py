"""The folder that holds an installation's key and, when embedded, its store."""

import fcntl
import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

DEFAULT = ".tidewheel"


def location() -> Path:
    return Path(os.environ.get("TIDEWHEEL_DATA_DIR") or DEFAULT).expanduser().resolve()


def secret_key() -> str:
    """Empty until the first start has made one."""
    file = location() / "secret_key"
    return os.environ.get("TIDEWHEEL_SECRET_KEY") or (
        file.read_text().strip() if file.exists() else ""
    )


def prepare() -> None:
    folder = location()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if secret_key():
        return
    # Written whole and then renamed, so that a crash cannot leave half a key.
    with NamedTemporaryFile("w", dir=folder, delete=False) as file:
        file.write(secrets.token_urlsafe(48) + "\n")
        file.flush()
        os.fsync(file.fileno())
    os.replace(file.name, folder / "secret_key")


def lock() -> IO[str] | None:
    """Hold the folder for as long as the file stays open; None if another server has it."""
    location().mkdir(mode=0o700, parents=True, exist_ok=True)
    file = (location() / "server.lock").open("w")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file
