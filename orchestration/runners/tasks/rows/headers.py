"""Finding the header of a CSV file or a sheet, below whatever title it has."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from orchestration.runners.tasks.program import Refusal

# How many rows are looked at to tell how a file is laid out.
HEAD_ROWS = 200
_MOST_TITLE_ROWS = 15
_LIKE_DATA = re.compile(r"[-+]?\d[-\d.,/: T]*")


class Record(NamedTuple):
    first_line: int
    last_line: int
    cells: Sequence[str]

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)


@dataclass(frozen=True)
class Header:
    # The rows start below this line.
    last_line: int
    # By position. A column with no name and nothing in it is left out.
    names: dict[int, str]
    width: int
    description: str


def find_header(records: list[Record], asked: int | None, noun: str, file: str) -> Header:
    """`noun` is what the file has: lines, or rows."""
    filled = [record for record in records if record.filled]
    if not filled:
        raise Refusal(f"{file} is empty: it has not even a header.")
    if asked == 0:
        width = len(filled[0].cells)
        return Header(0, {n: f"column_{n + 1}" for n in range(width)}, width, "no header")
    if asked:
        header = next((record for record in filled if record.first_line == asked), None)
        if header is None:
            raise Refusal(f"{noun.title()} {asked} of {file}, its 'header_row', is empty.")
    else:
        header = _likely_header(filled)
        if (
            2 * sum(bool(_LIKE_DATA.fullmatch(cell.strip())) for cell in header.cells)
            >= header.filled
        ):
            raise Refusal(
                f"{noun.title()} {header.first_line} of {file} looks like data, not like a header. "
                f"Set 'header_row' to the header's {noun}, or to 0 if there is none."
            )
    below = [record for record in filled if record.first_line > header.first_line]
    used = {n for record in below for n, cell in enumerate(record.cells) if cell.strip()}
    names = {
        n: " ".join(cell.split()) or f"column_{n + 1}"
        for n, cell in enumerate(header.cells)
        if cell.strip() or n in used
    }
    description = f"header in {noun} {header.first_line}"
    return Header(header.last_line, names, len(header.cells), description)


def _likely_header(filled: list[Record]) -> Record:
    """The first row that is mostly full. A title fills little, or has an empty row below it."""
    # One row with delimiters in a cell must not make all above it look like a title.
    widths = Counter(len(record.cells) for record in filled if record.cells[1:])
    width = max(widths, key=lambda each: (widths[each], -each), default=1)
    top = [record for record in filled[:_MOST_TITLE_ROWS] if len(record.cells) <= width]
    usual = max((record.filled for record in top), default=0)
    for record, following in zip(filled, [*filled[1:], None], strict=True):
        stands_apart = following and following.first_line > record.last_line + 1
        if record.filled >= usual or not (2 * record.filled <= usual or stands_apart):
            return record
    return filled[0]
