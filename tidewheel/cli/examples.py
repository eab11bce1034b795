"""`tidewheel examples`."""

import shlex
import shutil
from pathlib import Path
from typing import Annotated

import typer

from tidewheel.cli.output import refuse
from tidewheel.example_files import EXAMPLES


def examples(
    folder: Annotated[Path, typer.Argument(help="A new or empty folder.")] = Path("examples"),
) -> None:
    """Copy the example workflows into a folder."""
    try:
        if folder.exists() and any(folder.iterdir()):
            refuse(f"{folder} is not empty. Name a new folder.")
        # pip compiles the examples' scripts as if they were ours.
        compiled = shutil.ignore_patterns("__pycache__")
        shutil.copytree(EXAMPLES, folder, ignore=compiled, dirs_exist_ok=True)
    except OSError as error:
        refuse(f"The examples cannot be copied to {folder}: {error.strerror or error}.")
    first = shlex.quote(str(folder / "branch_tree.yaml"))
    print(f"The examples are in {folder}. Try: tidewheel run {first} --data-date 2026-03-01")
