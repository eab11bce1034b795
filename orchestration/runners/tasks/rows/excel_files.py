"""Reading one sheet of an Excel workbook."""

import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from decimal import Decimal
from itertools import chain, islice
from typing import Any
from zipfile import BadZipFile

import openpyxl

from orchestration.runners.tasks.program import Keys, Refusal
from orchestration.runners.tasks.rows.headers import HEAD_ROWS, Record, find_header
from orchestration.runners.tasks.rows.model import Batch, Cells, texts
from orchestration.runners.tasks.rows.typed import column_like, exact_text

_BATCH_ROWS = 5000
_ZEROS_IN_FRONT = re.compile("00+")

_Row = tuple[int, list[Any]]


class ExcelFile:
    usual_decimal: str | None = None

    def __init__(self, local: str, keys: Keys) -> None:
        self._name, self._trims = repr(keys["path"]), keys["trim"]
        # They are about styles and drawings, which are not read.
        warnings.simplefilter("ignore")
        self._file = open(local, "rb")  # noqa: SIM115
        try:
            book = openpyxl.load_workbook(self._file, read_only=True, data_only=True)
        except (BadZipFile, KeyError):
            raise Refusal(
                f"{self._name} is not an .xlsx workbook, or is half written, or has a password."
            ) from None
        sheet = self._sheet(book, keys["sheet"])
        # Some programs write a size that is too small.
        sheet.reset_dimensions()
        rows = enumerate(([*map(self._value, row)] for row in sheet.iter_rows()), start=1)
        head = list(islice(rows, HEAD_ROWS + (keys["header_row"] or 0)))
        width = max((len(row) for _, row in head), default=0)
        records = [
            Record(n, n, [exact_text(cell) or "" for cell in row] + [""] * (width - len(row)))
            for n, row in head
        ]
        self._header = find_header(records, keys["header_row"], "row", self._name)
        below = chain(head[self._header.last_line :], rows)
        self._rows = (self._named(*each) for each in below if any(c is not None for c in each[1]))
        self._first = list(islice(self._rows, _BATCH_ROWS))
        self.columns = [
            column_like(name, (row[n] for _, row in self._first))
            for n, name in enumerate(self._header.names.values())
        ]
        among = f" of {len(book.worksheets)}" if book.worksheets[1:] else ""
        self.description = (
            f"{keys['path']}: sheet '{sheet.title}'{among}, {self._header.description}."
        )

    def _sheet(self, book: Any, name: str) -> Any:
        for sheet in book.worksheets:
            if sheet.title.lower() == name.lower() or (not name and sheet.sheet_state == "visible"):
                return sheet
        raise Refusal(f"{self._name} has no sheet '{name}'. It has {', '.join(book.sheetnames)}.")

    def _value(self, cell: Any) -> Any:
        value = cell.value
        if isinstance(value, str):
            return (value.strip() if self._trims else value) or None
        if isinstance(value, datetime):
            return value.date() if value.time() == time() else value
        if isinstance(value, float):
            # Excel shows 15 digits, and what lies beyond them is noise.
            value = float(f"{value:.15g}")
            value = int(Decimal(repr(value))) if value.is_integer() else value
        if type(value) is int and _ZEROS_IN_FRONT.fullmatch(cell.number_format or ""):
            return f"{value:0{len(cell.number_format)}}"
        return value

    def _named(self, number: int, row: list[Any]) -> _Row:
        for n, cell in enumerate(row):
            if cell is not None and n not in self._header.names:
                raise Refusal(
                    f"Row {number:,} of {self._name} has a value in column {n + 1}, "
                    "which has no name in the header."
                )
        return number, [row[n] if n < len(row) else None for n in self._header.names]

    def batches(self) -> Iterator[Batch]:
        rows = self._first
        while rows:
            yield self._batch(rows)
            rows = list(islice(self._rows, _BATCH_ROWS))

    def _batch(self, rows: list[_Row]) -> Batch:
        columns = [
            Cells(
                loose=texts([cell if isinstance(cell, str) else None for cell in cells]),
                exact=texts([None if isinstance(c, str) else exact_text(c) for c in cells]),
            )
            for cells in zip(*(row for _, row in rows), strict=True)
        ]
        return Batch(columns, lambda index: f"Row {rows[index][0]:,} of {self._name}")

    def close(self) -> None:
        self._file.close()
