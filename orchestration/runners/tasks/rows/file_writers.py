"""Writing CSV, Excel and Parquet files."""

import csv
import gzip
import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any, Protocol
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from orchestration.runners.tasks.places import Place
from orchestration.runners.tasks.program import Keys, Refusal
from orchestration.runners.tasks.rows.model import NUMERIC, Array, Batch, Column, as_rows, texts

_LIKE_A_FORMULA = r"^\s*[-=+@]"
_A_NUMBER = r"^[-+]?[0-9.]+([eE][-+]?[0-9]+)?$"
_EXCEL_ROWS, _EXCEL_CELL, _EXCEL_DIGITS = 1_048_576, 32_767, 15
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ROW_GROUP_BYTES = 32 << 20


class FileWriter(Protocol):
    def write(self, arrays: list[Array]) -> None: ...

    def finish(self) -> None: ...


class CsvWriter:
    """`for_people` is for a file that a spreadsheet will open: no text in it runs as a formula."""

    def __init__(
        self,
        path: str,
        columns: list[Column],
        *,
        for_people: bool = False,
        delimiter: str = ",",
        encoding: str = "utf-8",
        packed: bool = False,
    ) -> None:
        self._columns, self._for_people = columns, for_people
        # Without the mark, Excel reads the file in the computer's old code page.
        encoding = "utf-8-sig" if for_people else encoding
        self._file = (gzip.open if packed else open)(path, "wt", encoding=encoding, newline="")
        self._writer = csv.writer(self._file, delimiter=delimiter)
        self._writer.writerow(self._as_text(texts([c.name for c in columns]), False).to_pylist())

    def _as_text(self, array: Array, is_numeric: bool) -> Array:
        if not self._for_people:
            return array
        risky = pc.match_substring_regex(array, _LIKE_A_FORMULA)
        if is_numeric:
            risky = pc.and_not(risky, pc.match_substring_regex(array, _A_NUMBER))
        return pc.if_else(risky, pc.binary_join_element_wise("'", array, ""), array)

    def write(self, arrays: list[Array]) -> None:
        pairs = zip(arrays, self._columns, strict=True)
        self._writer.writerows(as_rows([self._as_text(a, c.kind in NUMERIC) for a, c in pairs]))

    def finish(self) -> None:
        self._file.close()


class ExcelWriter:
    def __init__(self, path: str, columns: list[Column], sheet: str, zone: str) -> None:
        import openpyxl
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Font
        from openpyxl.utils import get_column_letter

        self._path, self._columns, self._zone = path, columns, ZoneInfo(zone)
        self._book = openpyxl.Workbook(write_only=True)
        self._sheet = self._book.create_sheet(re.sub(r"[][*?:/\\]", "_", sheet)[:31] or "Sheet1")
        self._new_cell, self._count = WriteOnlyCell, 1
        self._sheet.freeze_panes = "A2"
        header = [self._text(column.name) for column in columns]
        for number, cell in enumerate(header, start=1):
            cell.font = Font(bold=True)
            width = min(max(len(cell.value) + 2, 20), 60)
            self._sheet.column_dimensions[get_column_letter(number)].width = width
        self._sheet.append(header)

    def _text(self, text: str) -> Any:
        if len(text) > _EXCEL_CELL:
            raise Refusal(f"Row {self._count:,} has a text that is too long for a cell of Excel.")
        cell = self._new_cell(self._sheet, _NOT_IN_XML.sub("\ufffd", text))
        # Or one that starts with = would be a formula.
        cell.data_type = "s"
        return cell

    def _cell(self, text: str | None, column: Column) -> Any:
        """What Excel cannot hold as a number or a date stays text."""
        if text is None:
            return None
        with suppress(ValueError, OverflowError):
            if column.kind in NUMERIC and abs(number := float(text)) < 10**_EXCEL_DIGITS:
                return number
            if column.kind == "boolean":
                return bool(int(text))
            if column.kind == "date" and (day := date.fromisoformat(text)).year >= 1900:
                return day
            if (
                column.kind.startswith("timestamp")
                and (at := datetime.fromisoformat(text)).year >= 1900
            ):
                return at.astimezone(self._zone).replace(tzinfo=None) if at.tzinfo else at
        return self._text(text)

    def write(self, arrays: list[Array]) -> None:
        for row in as_rows(arrays):
            self._count += 1
            if self._count > _EXCEL_ROWS:
                raise Refusal(f"A sheet of Excel holds at most {_EXCEL_ROWS:,} rows. Use CSV.")
            self._sheet.append([*map(self._cell, row, self._columns)])

    def finish(self) -> None:
        self._book.save(self._path)


class ParquetWriter:
    _TYPES = {
        **{"text": pa.string(), "integer": pa.int64(), "float": pa.float64()},
        **{"boolean": pa.bool_(), "date": pa.date32(), "binary": pa.binary()},
        **{"timestamp": pa.timestamp("us"), "timestamptz": pa.timestamp("us", "UTC")},
    }

    def __init__(self, path: str, columns: list[Column]) -> None:
        import pyarrow.parquet

        self._columns = columns
        self._schema = pa.schema(
            (c.name, self._TYPES.get(c.kind) or pa.decimal128(38, min(c.digits, 30)))
            for c in columns
        )
        self._writer = pyarrow.parquet.ParquetWriter(path, self._schema)
        self._held: list[Any] = []

    def write(self, arrays: list[Array]) -> None:
        typed = [*map(_typed, arrays, self._schema)]
        self._held.append(pa.record_batch(typed, self._schema))
        if sum(batch.nbytes for batch in self._held) > _ROW_GROUP_BYTES:
            self._flush()

    def _flush(self) -> None:
        self._writer.write_table(pa.Table.from_batches(self._held, self._schema))
        self._held = []

    def finish(self) -> None:
        self._flush()
        self._writer.close()


def _typed(array: Array, field: Any) -> Array:
    try:
        if pa.types.is_binary(field.type):
            return pa.array([c and bytes.fromhex(c[2:]) for c in array.to_pylist()], field.type)
        if pa.types.is_decimal(field.type):
            array = pc.round(array.cast(pa.decimal256(75, 37)), field.type.scale)
        return array.cast(field.type)
    except pa.ArrowInvalid as error:
        raise Refusal(f"The column '{field.name}' does not fit {field.type}: {error}") from None


class FileTarget:
    """It is written on the worker, and takes the old file's place only when it is whole."""

    existing: list[Column] | None = None
    _writer: FileWriter

    def __init__(self, place: Place, keys: Keys, zone: str) -> None:
        self._place, self._keys, self._zone = place, keys, zone

    def new_column(self, wanted: Column) -> Column:
        return wanted

    def begin(self, columns: list[Column]) -> None:
        keys, name = self._keys, self._keys["path"].lower()
        if keys["format"] == "excel":
            self._writer = ExcelWriter("target", columns, keys["sheet"], self._zone)
        elif keys["format"] == "parquet":
            self._writer = ParquetWriter("target", columns)
        else:
            self._writer = CsvWriter(
                "target",
                columns,
                delimiter=keys["delimiter"]
                or ("\t" if name.endswith((".tsv", ".tsv.gz")) else ","),
                encoding=keys["encoding"] or "utf-8",
                packed=name.endswith(".gz"),
            )

    def write(self, arrays: list[Array], batch: Batch) -> None:
        try:
            self._writer.write(arrays)
        except UnicodeEncodeError as error:
            letter = error.object[error.start]
            rows = enumerate(as_rows(arrays))
            index = next(n for n, row in rows if any(letter in cell for cell in row if cell))
            message = (
                f"{batch.place(index)} has {letter!r}, which {self._keys['encoding']} has not."
            )
            raise Refusal(message) from None

    def commit(self) -> None:
        self._writer.finish()
        self._place.replace(self._keys["path"], "target")

    def close(self) -> None:
        pass
