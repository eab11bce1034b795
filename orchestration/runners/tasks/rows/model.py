"""What sources and targets have in common."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import pyarrow as pa
import pyarrow.compute as pc

from orchestration.rules.placeholders import shorten

Array = Any
Kind = Literal[
    "text", "integer", "decimal", "float", "boolean", "date", "timestamp", "timestamptz", "binary"
]
NUMERIC = ("integer", "decimal", "float")
BATCH_ROWS = 10_000
NULL = pa.scalar(None, pa.string())
_CELL_SHOWN = 500


@dataclass(frozen=True)
class Column:
    name: str
    kind: Kind = "text"
    # A decimal's digits after the point, where that is known.
    scale: int | None = None
    # Of a source: every cell is of this kind. Otherwise only the first ones were.
    is_certain: bool = False
    # Of a table: it fills the column by itself.
    has_default: bool = False
    # Of a SQLite table: it has no type, and keeps whatever it is given.
    takes_any: bool = False

    @property
    def digits(self) -> int:
        """After the point, for a target that must be told."""
        return 18 if self.scale is None else self.scale


@dataclass(frozen=True)
class Cells:
    """Each cell is in one array or the other."""

    # As someone wrote them.
    loose: Array | None = None
    exact: Array | None = None

    @property
    def text(self) -> Array:
        present = [each for each in (self.loose, self.exact) if each is not None]
        return pc.coalesce(*present) if present[1:] else present[0]


@dataclass(frozen=True)
class Batch:
    columns: list[Cells]
    # Where the row at an index came from, such as "Line 7 of 'a.csv'".
    place: Callable[[int], str]


class Source(Protocol):
    columns: list[Column]
    # How it is being read, for the log and the form.
    description: str
    # The decimal mark that its form implies, where its numbers do not show one.
    usual_decimal: str | None

    def batches(self) -> Iterator[Batch]: ...

    def close(self) -> None: ...


class Target(Protocol):
    # None if it is still to be made.
    existing: list[Column] | None

    def new_column(self, wanted: Column) -> Column:
        """The nearest that it can have."""

    def begin(self, columns: list[Column]) -> None: ...

    def write(self, arrays: list[Array], batch: Batch) -> None: ...

    def commit(self) -> None: ...

    def close(self) -> None:
        """Undo all that was not committed."""


def plain_name(name: str) -> str:
    """`Order ID` and `order_id` are one column."""
    folded = unicodedata.normalize("NFKC", name).lower()
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return re.sub(" +", "_", "".join(kept).strip()) or name


def texts(cells: Sequence[str | None]) -> Array:
    return pa.array(cells, pa.string())


def as_rows(arrays: Sequence[Array]) -> Iterator[tuple[Any, ...]]:
    return zip(*(array.to_pylist() for array in arrays), strict=True)


@dataclass
class Glimpse:
    """The first rows of many, and how many there were."""

    columns: list[str]
    most: int
    rows: list[list[str | None]] = field(default_factory=list)
    count: int = 0

    def add(self, arrays: Sequence[Array]) -> None:
        self.count += len(arrays[0])
        if room := self.most - len(self.rows):
            self.rows += [[*map(_brief, row)] for row in as_rows([a[:room] for a in arrays])]

    def sample(self) -> dict[str, Any]:
        return {"columns": self.columns, "rows": self.rows, "row_count": self.count}


def _brief(cell: str | None) -> str | None:
    return cell and shorten(cell, _CELL_SHOWN)
