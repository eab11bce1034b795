"""Exact text from what has types of its own: Python's values, and Arrow's."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from orchestration.runners.tasks.program import Refusal, cause_of
from orchestration.runners.tasks.rows.model import (
    BATCH_ROWS,
    Array,
    Batch,
    Cells,
    Column,
    Kind,
    texts,
)

# A subclass comes before its class.
_PYTHON_KINDS: dict[Any, Kind] = {
    bool: "boolean",
    int: "integer",
    float: "float",
    Decimal: "decimal",
    datetime: "timestamp",
    date: "date",
    bytes | memoryview: "binary",
}
_ARROW_KINDS: dict[Callable[[Any], bool], Kind] = {
    pa.types.is_boolean: "boolean",
    pa.types.is_integer: "integer",
    pa.types.is_floating: "float",
    pa.types.is_decimal: "decimal",
    pa.types.is_date: "date",
    pa.types.is_timestamp: "timestamp",
    pa.types.is_binary: "binary",
    pa.types.is_large_binary: "binary",
    pa.types.is_fixed_size_binary: "binary",
}


def exact_text(value: object) -> str | None:
    match value:
        case None | str():
            return value
        case bool():
            return str(int(value))
        case Decimal():
            return f"{value:f}"
        case bytes() | memoryview():
            return f"\\x{value.hex()}"
        case dict() | list():
            return json.dumps(value, default=str, ensure_ascii=False)
        case pa.MonthDayNano():
            return f"{value.months} months {value.days} days {value.nanoseconds / 1e9:f} seconds"
        case timedelta():
            minutes, seconds = divmod(abs(value), timedelta(minutes=1))
            sign = "-" * (value < timedelta())
            return f"{sign}{minutes // 60:02}:{minutes % 60:02}:{str(seconds)[5:]}"
    return str(value)


def column_like(name: str, values: Iterable[object]) -> Column:
    """Of the kind that these values have in common."""
    present = [value for value in values if value is not None]
    kinds: set[Kind] = {
        next((kind for type_, kind in _PYTHON_KINDS.items() if isinstance(value, type_)), "text")
        for value in {type(value): value for value in present}.values()
    }
    if kinds == {"integer", "float"}:
        return Column(name, "float")
    if kinds == {"date", "timestamp"}:
        return Column(name, "timestamp")
    if kinds == {"decimal"}:
        digits = (len(str(exact_text(value)).partition(".")[2]) for value in present)
        return Column(name, "decimal", scale=max(digits))
    return Column(name, kinds.pop() if len(kinds) == 1 else "text")


def column_of(field: Any) -> Column:
    kind: Kind = next((kind for test, kind in _ARROW_KINDS.items() if test(field.type)), "text")
    if kind == "timestamp" and field.type.tz:
        kind = "timestamptz"
    return Column(field.name, kind, getattr(field.type, "scale", None), is_certain=True)


def exact_array(array: Array) -> Array:
    kind = array.type
    if pa.types.is_boolean(kind):
        return array.cast(pa.int8()).cast(pa.string())
    if pa.types.is_timestamp(kind):
        micro = array.cast(pa.timestamp("us", kind.tz and "UTC"), safe=False)
        text = pc.replace_substring(micro.cast(pa.string()), ".000000", "")
        return pc.replace_substring(text, "Z", "+00:00")
    castable = (pa.types.is_integer, pa.types.is_floating, pa.types.is_date, pa.types.is_string)
    if any(test(kind) for test in castable):
        return array.cast(pa.string())
    return texts([*map(exact_text, array.to_pylist())])


@dataclass
class TypedSource:
    columns: list[Column]
    arrays: Iterable[list[Array]]
    # As in "Row 7 of the query".
    name: str
    description: str
    close: Callable[[], None]
    usual_decimal: str | None = "."

    def batches(self) -> Iterator[Batch]:
        count = 0
        for arrays in self.arrays:
            cells = [
                Cells(loose=array) if column.kind == "text" else Cells(exact=array)
                for column, array in zip(self.columns, arrays, strict=True)
            ]
            if len(arrays[0]):
                yield Batch(cells, self._place(count))
            count += len(arrays[0])

    def _place(self, before: int) -> Callable[[int], str]:
        return lambda index: f"Row {before + index + 1:,} of {self.name}"


def from_arrow(schema: Any, batches: Iterable[Any]) -> tuple[list[Column], Iterator[list[Array]]]:
    return [*map(column_of, schema)], ([*map(exact_array, batch.columns)] for batch in batches)


def read_parquet(local: str, path: str) -> TypedSource:
    import pyarrow.parquet

    try:
        file = pyarrow.parquet.ParquetFile(local, buffer_size=1 << 20, pre_buffer=False)
    except pa.ArrowInvalid as error:
        message = f"{path!r} is not a Parquet file, or is half written: {cause_of(error)}"
        raise Refusal(message) from None
    read = from_arrow(file.schema_arrow, file.iter_batches(BATCH_ROWS, use_threads=False))
    return TypedSource(*read, repr(path), f"{path}: Parquet.", file.close)
