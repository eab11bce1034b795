"""The folder that holds an installation's key and, when embedded, its store."""

import fcntl
import os
import secrets
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import IO

DEFAULT = ".tidewheel"


def location() -> Path:
    return Path(os.environ.get("TIDEWHEEL_DATA_DIR") or DEFAULT).expanduser().resolve()


def store() -> Path:
    return location() / "tidewheel.sqlite3"


def backups() -> Path:
    """Where the backups go that nobody asked for."""
    folder = location() / "backups"
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def stored_keys() -> list[str]:
    """The file has the key, and while that is being rotated, the old ones on further lines."""
    file = location() / "secret_key"
    return file.read_text().split() if file.exists() else []


def key_is_given() -> bool:
    return bool(os.environ.get("TIDEWHEEL_SECRET_KEY"))


def secret_key() -> str:
    """Empty until the first start has made one."""
    return os.environ.get("TIDEWHEEL_SECRET_KEY") or next(iter(stored_keys()), "")


def old_secret_keys() -> list[str]:
    given = os.environ.get("TIDEWHEEL_OLD_SECRET_KEY")
    return [*([given] if given else []), *([] if key_is_given() else stored_keys()[1:])]


def new_key() -> str:
    return secrets.token_urlsafe(48)


def store_keys(*keys: str) -> None:
    # Written whole and then renamed, so that a crash cannot leave half a key.
    with NamedTemporaryFile("w", dir=location(), delete=False) as file:
        file.write("".join(f"{key}\n" for key in keys))
        file.flush()
        os.fsync(file.fileno())
    os.replace(file.name, location() / "secret_key")
    flush(location())


def flush(path: Path) -> None:
    """Wait until a file, or the names in a folder, are on the disk."""
    descriptor = os.open(path, os.O_RDONLY)
    os.fsync(descriptor)
    os.close(descriptor)


def prepare() -> None:
    location().mkdir(mode=0o700, parents=True, exist_ok=True)
    if not secret_key():
        store_keys(new_key())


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


@contextmanager
def _restore_lock(kind: int) -> Iterator[None]:
    location().mkdir(mode=0o700, parents=True, exist_ok=True)
    # For reading, so that a backup that root once made does not shut the server's user out.
    descriptor = os.open(location() / "restore.lock", os.O_RDONLY | os.O_CREAT, 0o644)
    try:
        fcntl.flock(descriptor, kind)
        yield
    finally:
        os.close(descriptor)


def restoring() -> AbstractContextManager[None]:
    """Holding this is what asks a server to step aside, so a restore that dies asks no longer."""
    return _restore_lock(fcntl.LOCK_EX)


def between_restores() -> AbstractContextManager[None]:
    return _restore_lock(fcntl.LOCK_SH)


def restore_is_waiting() -> bool:
    try:
        with _restore_lock(fcntl.LOCK_SH | fcntl.LOCK_NB):
            return False
    except OSError as error:
        return isinstance(error, BlockingIOError)
