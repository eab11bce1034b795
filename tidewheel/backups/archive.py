"""A backup's file: a zip of a manifest, the store and the secret key."""

import fcntl
import os
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import file_digest
from importlib.metadata import version
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import Literal
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from pydantic import AwareDatetime, BaseModel, ValidationError

from tidewheel import data_folder
from tidewheel.backups import BackupError, stores

FORMAT = 1
MANIFEST, STORE, KEY = "manifest.json", "tidewheel.sqlite3", "secret_key"
_MAX_SMALL_BYTES = 64 * 1024


class _Heading(BaseModel):
    """What every later format must keep, so that this version can say why it refuses one."""

    kind: Literal["tidewheel-backup"]
    format: int
    version: str


class Manifest(_Heading):
    taken_at: AwareDatetime
    store_sha256: str


@dataclass(frozen=True)
class Unpacked:
    manifest: Manifest
    store: Path
    keys: list[str]


def dated(prefix: str, suffix: str = ".zip") -> str:
    """Names sort by their time."""
    return f"{prefix}-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}"[:-3] + suffix


@contextmanager
def scratch() -> Iterator[Path]:
    """A private folder on the store's disk, since /tmp may be small or in memory."""
    parent = data_folder.location()
    parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor = os.open(parent, os.O_RDONLY)
    try:
        # If nobody else is at work, any such folder was left by a process that was killed.
        with suppress(BlockingIOError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            for left in parent.glob(".unfinished-*/"):
                shutil.rmtree(left, ignore_errors=True)
        fcntl.flock(descriptor, fcntl.LOCK_SH)
        with TemporaryDirectory(prefix=".unfinished-", dir=parent) as folder:
            yield Path(folder)
    finally:
        os.close(descriptor)


@contextmanager
def writing(target: Path) -> Iterator[Unpacked]:
    """Backs the installation up, and then yields what went into the file."""
    keys = [] if data_folder.key_is_given() else data_folder.stored_keys()
    with scratch() as folder:
        store, taken_at = folder / STORE, datetime.now(UTC)
        stores.snapshot(data_folder.store(), store)
        manifest = Manifest(
            kind="tidewheel-backup",
            format=FORMAT,
            version=version("tidewheel"),
            taken_at=taken_at,
            store_sha256=_digest(store),
        )
        contents = Unpacked(manifest, store, keys)
        _pack(contents, target)
        yield contents


def _pack(contents: Unpacked, target: Path) -> None:
    # Only its owner can read a temporary file, and it gets its name once it is whole.
    with NamedTemporaryFile(prefix=".unfinished-", dir=target.parent, delete=False) as file:
        try:
            with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as packed:
                packed.writestr(MANIFEST, contents.manifest.model_dump_json(indent=2))
                if contents.keys:
                    packed.writestr(KEY, "".join(f"{key}\n" for key in contents.keys))
                packed.write(contents.store, STORE)
            file.flush()
            os.fsync(file.fileno())
            os.replace(file.name, target)
        finally:
            Path(file.name).unlink(missing_ok=True)
    data_folder.flush(target.parent)


def unpack(file: Path, folder: Path) -> Unpacked:
    store = folder / STORE
    try:
        with ZipFile(file) as packed:
            manifest = _manifest(file, packed)
            keys = _small(packed, KEY).decode().split() if KEY in packed.namelist() else []
            if (size := packed.getinfo(STORE).file_size) > shutil.disk_usage(folder).free:
                raise BackupError(f"{folder.parent} has no room for a store of {size:,} bytes.")
            packed.extract(STORE, folder)
    except (BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError):
        raise BackupError(f"{file} is damaged, or is not a backup of Tidewheel.") from None
    if _digest(store) != manifest.store_sha256:
        raise BackupError(f"{file} is damaged: its store is not the one that was backed up.")
    return Unpacked(manifest, store, keys)


def from_newer_version(file: Path, its_version: str) -> BackupError:
    return BackupError(
        f"{file} is from a newer Tidewheel ({its_version}) than this one. Upgrade, then restore."
    )


def _manifest(file: Path, packed: ZipFile) -> Manifest:
    try:
        text = _small(packed, MANIFEST)
        heading = _Heading.model_validate_json(text)
    except (KeyError, ValidationError):
        raise BackupError(f"{file} is not a backup of Tidewheel.") from None
    if heading.format > FORMAT:
        raise from_newer_version(file, heading.version)
    return Manifest.model_validate_json(text)


def _small(packed: ZipFile, name: str) -> bytes:
    with packed.open(name) as member:
        return member.read(_MAX_SMALL_BYTES)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()
