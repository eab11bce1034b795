"""Which of the source's columns goes to which of the target's, and as what kind."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from orchestration.rules.placeholders import shorten
from orchestration.runners.tasks.program import Keys, Refusal
from orchestration.runners.tasks.rows.dates import observe_dates, read_dates
from orchestration.runners.tasks.rows.model import (
    NULL,
    NUMERIC,
    Array,
    Batch,
    Cells,
    Column,
    Source,
    Target,
    plain_name,
    texts,
)
from orchestration.runners.tasks.rows.spellings import (
    Style,
    Unreadable,
    each_distinct,
    observe_numbers,
    read_numbers,
    read_truths,
)

_TIMES = ("date", "timestamp", "timestamptz")


def _find(name: str, columns: Sequence[Column], holder: str) -> int:
    names = [column.name for column in columns]
    found = [n for n, each in enumerate(names) if each == name] or [
        n for n, each in enumerate(names) if plain_name(each) == plain_name(name)
    ]
    if found[1:]:
        raise Refusal(f"{holder} has more than one column '{name}'.")
    if not found:
        near = get_close_matches(name, names, n=1)
        hint = f"Did you mean '{near[0]}'?" if near else f"It has {', '.join(names)[:500]}."
        raise Refusal(f"{holder} has no column '{name}'. {hint}")
    return found[0]


@dataclass
class _Way:
    source: Column
    # The source's index, or one value for all rows.
    origin: int | str
    target: Column
    style: Style


class Mapping:
    def __init__(self, source: Source, keys: Keys, target: Target, request: Keys) -> None:
        self._source, self._options = source, request["source"]
        self._zone = ZoneInfo(request["timezone"])
        self._marks: set[str] = set()
        self._orders: set[str] = set()
        wanted: list[tuple[Column, str, int | str]] = []
        named = keys["columns"].items() or [(each.name, each.name) for each in source.columns]
        for name, origin in named:
            index = _find(origin or name, source.columns, "The source")
            wanted.append((source.columns[index], name, index))
        wanted += [(Column(name), name, value) for name, value in keys["values"].items()]
        renamed = [replace(column, name=name) for column, name, _ in wanted]
        self.columns = _as_the_target_has_them(renamed, keys, target)
        self._ways = [
            _Way(column, origin, to, self._style(to, origin))
            for (column, _, origin), to in zip(wanted, self.columns, strict=True)
        ]

    def _style(self, column: Column, origin: int | str) -> Style:
        if isinstance(origin, str):
            return Style("." if column.kind in NUMERIC else None, set())
        if column.kind in NUMERIC:
            return Style(self._options["decimal"], self._marks, self._source.usual_decimal)
        return Style(self._options["date_order"], self._orders)

    def batches(self) -> Iterator[tuple[Batch, list[Array]]]:
        for batch in self._source.batches():
            cells = [self._cells(way, batch) for way in self._ways]
            for way, each in zip(self._ways, cells, strict=True):
                if each.loose is not None and way.target.kind in NUMERIC:
                    observe_numbers(each.loose, way.style)
                elif each.loose is not None and way.target.kind in _TIMES:
                    observe_dates(each.loose, way.style)
            pairs = zip(self._ways, cells, strict=True)
            yield batch, [self._exact(way, each, batch) for way, each in pairs]

    def _cells(self, way: _Way, batch: Batch) -> Cells:
        if isinstance(way.origin, str):
            some = batch.columns[0].text
            return Cells(loose=pa.repeat(pa.scalar(way.origin or None, pa.string()), len(some)))
        cells = batch.columns[way.origin]
        if cells.loose is None or not self._options["nulls"]:
            return cells
        is_null = pc.is_in(cells.loose, texts(self._options["nulls"]))
        return replace(cells, loose=pc.if_else(is_null, NULL, cells.loose))

    def _exact(self, way: _Way, cells: Cells, batch: Batch) -> Array:
        kind = way.target.kind
        if kind == "text" or (way.source.is_certain and way.source.kind == kind):
            return cells.text
        try:
            loose, exact = cells.loose, cells.exact
            if loose is not None:
                loose = self._read(loose, way.target, way.style)
            if exact is not None and kind != "binary":
                exact = self._read(
                    exact, way.target, Style("." if kind in NUMERIC else None, set())
                )
            return Cells(loose, exact).text
        except Unreadable as error:
            text = cells.text[error.index].as_py()
            shown = repr(shorten(text))
            place = "In 'values'" if isinstance(way.origin, str) else batch.place(error.index)
            raise Refusal(f"{place}, column '{way.source.name}': {shown} {error.why}") from None

    def _read(self, array: Array, column: Column, style: Style) -> Array:
        if column.kind in NUMERIC:
            return read_numbers(array, column.kind, style)
        if column.kind in _TIMES:
            return read_dates(array, column.kind, style, self._zone)
        if column.kind == "boolean":
            return read_truths(array)
        return each_distinct(array, _as_bytes)


def _as_bytes(text: str) -> str:
    return text if re.fullmatch(r"\\x(?:[0-9a-fA-F]{2})*", text) else f"\\x{text.encode().hex()}"


def _as_the_target_has_them(wanted: list[Column], keys: Keys, target: Target) -> list[Column]:
    if target.existing is None:
        for name, kind in keys["types"].items():
            index = _find(name, wanted, "The copy")
            wanted[index] = replace(wanted[index], kind=kind)
        columns = [*map(target.new_column, wanted)]
    else:
        holder = f"The table '{keys['table']}'"
        try:
            columns = [target.existing[_find(c.name, target.existing, holder)] for c in wanted]
        except Refusal as refusal:
            raise Refusal(
                f"{refusal} To choose or rename columns, list them in 'columns'."
            ) from None
        left = [c.name for c in target.existing if c not in columns and not c.has_default]
        if left and not keys["columns"]:
            raise Refusal(
                f"The source has no column '{left[0]}', which the table '{keys['table']}' has. "
                "To leave it empty, list the others in 'columns'."
            )
        pairs = zip(columns, wanted, strict=True)
        columns = [replace(c, kind=source.kind) if c.takes_any else c for c, source in pairs]
    for name, count in Counter(column.name for column in columns).items():
        if count > 1:
            raise Refusal(f"More than one column would go to '{name}'. List them in 'columns'.")
    return columns
