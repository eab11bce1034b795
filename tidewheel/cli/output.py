"""How commands print."""

import json
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, NoReturn

import typer
from rich.cells import cell_len

DID_NOT_SUCCEED = 1
BAD_INPUT = 2
CONFLICT = 3
NO_ACCESS = 4
TIMED_OUT = 5


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def plain(text: str) -> str:
    """Users' text must not be able to steer the terminal."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", lambda found: ascii(found[0])[1:-1], text)


def note(message: object) -> None:
    print(plain(str(message)), file=sys.stderr)


def refuse(message: object) -> NoReturn:
    note(message)
    raise typer.Exit(BAD_INPUT)


def print_json(items: Iterable[Any]) -> None:
    """A list with an item on each line, written as the items come."""
    print("[", end="")
    for index, item in enumerate(items):
        print("," * bool(index), "\n", json.dumps(item), sep="", end="")
    print("\n]")


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Aligned and never cut, so that it reads the same in a terminal and through a pipe."""
    lines = [headings, *([plain(cell).replace("\n", " ") for cell in row] for row in rows)]
    widths = [min(max(map(cell_len, column)), 60) for column in zip(*lines, strict=True)]
    for line in lines:
        padded = (
            cell + " " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)
        )
        print("  ".join(padded).rstrip())
