"""Moving rows from a source to a target, a batch at a time."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import TypeVar

from orchestration.runners.tasks.places import Place
from orchestration.runners.tasks.program import Keys, Refusal, Task, counted, say, step
from orchestration.runners.tasks.rows.mapping import Mapping
from orchestration.runners.tasks.rows.model import Glimpse, Source, Target

T = TypeVar("T")

_PROGRESS_SECONDS = 2
_ROWS_SAMPLED = 20


def run(task: Task) -> Keys:
    source_keys, target_keys = task.request["source"], task.request["target"]
    if target_keys is None:
        return _peek(task, source_keys)
    began = said_at = time.monotonic()
    reading = f"Reading {source_keys['path']!r}" if source_keys["path"] else "The source's query"
    writing = f"Writing to {target_keys['table'] or target_keys['path']!r}"
    with step(reading):
        source, place, stamp = _open_source(task, source_keys, target_keys)
    say(source.description)
    with step(writing), closing(_open_target(task, target_keys)) as target:
        mapping = Mapping(source, target_keys, target, task.request)
        first = Glimpse([column.name for column in mapping.columns], _ROWS_SAMPLED)
        target.begin(mapping.columns)
        for batch, arrays in _read_ahead(mapping.batches(), reading):
            target.write(arrays, batch)
            first.add(arrays)
            if time.monotonic() - said_at > _PROGRESS_SECONDS:
                say(f"So far: {counted(first.count, 'row')}")
                said_at = time.monotonic()
        if place and place.stamp(source_keys["path"]) != stamp:
            raise Refusal(
                f"{source_keys['path']!r} changed while it was read, so none of it was kept."
            )
        source.close()
        target.commit()
    words = counted(first.count, "row")
    say(f"Copied {words} in {time.monotonic() - began:.1f} s.")
    return {"result": str(first.count), "words": words, "sample": first.sample()}


def _read_ahead(batches: Iterator[T], reading: str) -> Iterator[T]:
    """The next batch is read while the target takes this one."""
    pool = ThreadPoolExecutor(1)
    coming = pool.submit(next, batches, None)
    while True:
        with step(reading):
            batch = coming.result()
        if batch is None:
            return
        coming = pool.submit(next, batches, None)
        yield batch


def _open_source(task: Task, keys: Keys, target: Keys) -> tuple[Source, Place | None, str]:
    if keys["query"]:
        from orchestration.runners.tasks.rows.queries import read_query, spooled

        source = read_query(task, keys["connection"], keys["query"])
        dialects = {task.url(end["connection"]).dialect for end in (keys, target)}
        # A reader of a SQLite file keeps a large write to it waiting.
        return spooled(source) if dialects == {"sqlite"} else source, None, ""
    place = Place(task.url(keys["connection"]))
    stamp = place.stamp(keys["path"])
    return _open_file(place, keys), place, stamp


def _open_file(place: Place, keys: Keys) -> Source:
    local = place.local_copy(keys["path"])
    if keys["format"] == "excel":
        from orchestration.runners.tasks.rows.excel_files import ExcelFile

        return ExcelFile(local, keys)
    if keys["format"] == "parquet":
        from orchestration.runners.tasks.rows.typed import read_parquet

        return read_parquet(local, keys["path"])
    from orchestration.runners.tasks.rows.csv_files import CsvFile

    return CsvFile(local, keys)


def _open_target(task: Task, keys: Keys) -> Target:
    if keys["table"]:
        from orchestration.runners.tasks.rows.databases import open_table

        return open_table(task, keys)
    from orchestration.runners.tasks.rows.file_writers import FileTarget

    return FileTarget(Place(task.url(keys["connection"])), keys, task.request["timezone"])


def _peek(task: Task, keys: Keys) -> Keys:
    """The first rows of the file, or of the first file that matches."""
    from orchestration.spec.copying import format_of

    with step(f"Reading {keys['path']!r}"):
        place = Place(task.url(keys["connection"]))
        if "*" in keys["path"]:
            found = (
                (path, keys["format"] or format_of(path)) for path in place.matching(keys["path"])
            )
            if (first_match := next((each for each in found if each[1]), None)) is None:
                raise Refusal(f"No CSV, Excel or Parquet file matches {keys['path']!r}.")
            keys["path"], keys["format"] = first_match
        place.stamp(keys["path"])
        source = _open_file(place, keys)
        first = Glimpse([column.name for column in source.columns], _ROWS_SAMPLED)
        for batch in islice(source.batches(), 1):
            first.add([cells.text for cells in batch.columns])
    return {"words": source.description, "sample": first.sample()}
