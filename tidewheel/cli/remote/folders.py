"""Finding and writing the workflow files of a folder."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from orchestration.spec.files import WorkflowFile
from orchestration.spec.limits import MAX_FILE_BYTES
from tidewheel.cli.inputs import read
from tidewheel.cli.output import refuse

Paths = Annotated[
    list[Path] | None,
    typer.Argument(metavar="PATH", help="Workflow files, or folders of them. Default: here."),
]

_OUR_KEY = re.compile(
    rb"""
    (?:^|[\r\n]) (?: workflow\ *:\ *[^\s\#] | nodes\ *: | format:\ *1\b )
    | [{,]\s* ["']?workflow["']?\ *:\ *["'\w]
    """,
    re.VERBOSE,
)


def files_in(folder: Path) -> Iterator[Path]:
    """A repository has other YAML too, which is passed over."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(f for f in folders if not f.startswith(".") and f != "node_modules")
        for path in (Path(parent, name) for name in sorted(names) if not name.startswith(".")):
            if path.suffix.lower() in (".yaml", ".yml", ".json") and _may_be_ours(path):
                yield path


def _may_be_ours(path: Path) -> bool:
    try:
        with path.open("rb") as stream:
            # Without the NULs, UTF-16 has the same keys.
            return bool(_OUR_KEY.search(stream.read(MAX_FILE_BYTES).replace(b"\0", b"")))
    except OSError:
        return True


def read_all(paths: list[Path] | None) -> list[WorkflowFile]:
    paths = paths or [Path()]
    found = [file for path in paths for file in (files_in(path) if path.is_dir() else [path])]
    if not found:
        refuse(f"There is no workflow file in {', '.join(str(p.absolute()) for p in paths)}.")
    loaded = read(found)
    loaded.report()
    return loaded.files


def write_file(path: Path, content: bytes) -> None:
    """Wholly or not at all."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        target = path.resolve()
        partial = target.with_name(f".tidewheel-{os.getpid()}.partial")
        try:
            partial.write_bytes(content)
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        refuse(f"Cannot write {path}: {error.strerror}.")
