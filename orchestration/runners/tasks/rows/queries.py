"""Reading a query's rows without holding them all."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from orchestration.runners.sql_databases import Database
from orchestration.runners.tasks.program import Task
from orchestration.runners.tasks.rows.model import BATCH_ROWS, Array, Column, Kind, texts
from orchestration.runners.tasks.rows.typed import TypedSource, column_like, exact_text, from_arrow

_Read = tuple[list[Column], Iterator[list[Array]]]

_BATCH_BYTES = 4 << 20
_ROWS_TO_JUDGE_BY = 1000
# By the type's oid.
_POSTGRESQL_KINDS: dict[int, Kind] = {
    **dict.fromkeys([20, 21, 23], "integer"),
    **dict.fromkeys([700, 701], "float"),
    **{16: "boolean", 17: "binary", 1700: "decimal"},
    **{1082: "date", 1114: "timestamp", 1184: "timestamptz"},
}


def read_query(task: Task, connection: str, query: str) -> TypedSource:
    """Nothing is ever committed on its connection."""
    database = task.database(connection)
    database.begin(autocommit=False, only_reads=True)
    read = {"psycopg": _copy_out, "duckdb_engine": _as_arrow}.get(database.engine.driver, _fetch)
    columns, arrays = read(database, query)
    description = f"Reading a query on '{connection}'."
    return TypedSource(columns, arrays, "the query", description, database.connection.close)


def spooled(source: TypedSource) -> TypedSource:
    """The same rows from a file, with the source closed."""
    schema = pa.schema([(str(n), pa.string()) for n in range(len(source.columns))])
    with pa.ipc.new_stream("spool", schema) as writer:
        for arrays in source.arrays:
            writer.write(pa.record_batch(arrays, schema))
    source.close()
    source.arrays = (batch.columns for batch in pa.ipc.open_stream(pa.OSFile("spool")))
    return source


def _in_batches(rows: Iterable[Sequence[str | None]]) -> Iterator[list[Array]]:
    batch, size = [], 0
    for row in rows:
        batch.append(row)
        size += sum(map(len, filter(None, row)))
        if len(batch) >= BATCH_ROWS or size >= _BATCH_BYTES:
            yield [*map(texts, zip(*batch, strict=True))]
            batch, size = [], 0
    if batch:
        yield [*map(texts, zip(*batch, strict=True))]


def _copy_out(database: Database, query: str) -> _Read:
    cursor = database.driver.cursor()
    settings = "set_config('DateStyle', 'ISO', TRUE), set_config('bytea_output', 'hex', TRUE)"
    cursor.execute(f"SELECT {settings}")
    cursor.execute(f"SELECT * FROM (\n{query}\n) AS described LIMIT 0")
    columns = [
        Column(each.name, _POSTGRESQL_KINDS.get(each.type_code, "text"), each.scale, True)
        for each in cursor.description
    ]

    def arrays() -> Iterator[list[Array]]:
        with cursor.copy(f"COPY (\n{query}\n) TO STDOUT") as copy:
            for batch in _in_batches(copy.rows()):
                yield [
                    pc.if_else(pc.equal(array, "t"), "1", "0")
                    if column.kind == "boolean"
                    else array
                    for column, array in zip(columns, batch, strict=True)
                ]

    return columns, arrays()


def _as_arrow(database: Database, query: str) -> _Read:
    reader = database.driver.sql(query).to_arrow_reader(BATCH_ROWS)
    return from_arrow(reader.schema, reader)


def _fetch(database: Database, query: str) -> _Read:
    options = {"stream_results": database.can_stream(autocommit=False)}
    result = database.connection.exec_driver_sql(query, execution_options=options)
    first: Sequence[Any] = result.fetchmany(_ROWS_TO_JUDGE_BY)
    columns = [column_like(name, (row[n] for row in first)) for n, name in enumerate(result.keys())]
    return columns, _in_batches([*map(exact_text, row)] for row in chain(first, result))
