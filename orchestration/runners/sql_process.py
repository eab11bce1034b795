"""The program that runs a SQL node's statements.

It is a process of its own so that it can always be ended, and so that the server holds neither
drivers nor result sets. What it prints is the log; its answer goes to a file.
"""

import json
import logging
import os
import re
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import Path
from typing import Any

from orchestration.runners.connections import parse_url, password_spellings
from orchestration.runners.sql_databases import DATABASES, Database, describe_error, on_termination

_PREVIEW_ROWS = 20
_PREVIEW_WIDTH = 200
_SAMPLE_ROWS = 200
_BATCH_ROWS = 500
_MESSAGE_LENGTH = 1000

Rows = list[list[str | None]]


class _Refusal(Exception):
    """An error whose message is complete."""


def main(request_path: str, reply_path: str) -> None:
    # SQLAlchemy logs a traceback when it cannot tidy a broken connection, and nothing masks that.
    logging.disable()
    session = _Session(json.loads(Path(request_path).read_bytes()))
    on_termination(session.cancel)
    reply: dict[str, Any]
    try:
        reply = {"rows": session.run(os.environ.pop("CONNECTION_URL")), "sample": session.sample}
    # Drivers raise what they like, and a traceback could show the password.
    except Exception as error:
        reply = {"error": session.explain(error)}
    with session.going_on:
        Path(reply_path).write_text(json.dumps(reply))
    session.close()


class _Session:
    def __init__(self, request: dict[str, Any]) -> None:
        self.statements: list[dict[str, Any]] = request["statements"]
        self.autocommit: bool = request["autocommit"]
        self.result_limit: int | None = request["result_limit"]
        self.folder: str = request["folder"]
        self.sampled: bool = request["sampled"]
        self.sample: dict[str, Any] | None = None
        self.database: Database | None = None
        self.passwords: list[str] = []
        self.step = "Connecting"
        # Taken for good by a cancellation, so that nothing further starts or commits.
        self.going_on = threading.Lock()

    def run(self, text: str) -> Rows:
        url = parse_url(text, self.folder)
        self.passwords = password_spellings(url)
        database = self.database = DATABASES.get(url.get_backend_name(), Database)(url, self.say)
        only_reads = all(statement["only_reads"] for statement in self.statements)
        database.begin(autocommit=self.autocommit, only_reads=only_reads)
        queries = [statement for statement in self.statements if statement["is_query"]]
        result: Rows = []
        for statement in self.statements:
            self._next_step(f"Statement {statement['number']} (line {statement['line']})")
            if queries and statement is queries[-1]:
                result = self._execute(database, statement, self.result_limit)
            else:
                self._execute(database, statement, None)
        self._next_step("The commit")
        database.connection.commit()
        return result

    def _next_step(self, step: str) -> None:
        with self.going_on:
            self.step = step

    def _execute(self, database: Database, statement: dict[str, Any], limit: int | None) -> Rows:
        self.say(f"{self.step}: {self._brief(statement['text'])}")
        started = time.monotonic()
        streams = statement["only_reads"] and database.can_stream(autocommit=self.autocommit)
        cursor = database.connection.exec_driver_sql(
            statement["text"], execution_options={"stream_results": streams}
        )
        rows: Rows = []
        count = database.changed_rows(cursor, is_query=statement["is_query"])
        if count is None:
            rows, count = self._read(list(cursor.keys()), cursor.partitions(_BATCH_ROWS), limit)
        counted = f"{count:,} {'row' if count == 1 else 'rows'}" if count >= 0 else "Done"
        self.say(f"  {counted} in {time.monotonic() - started:.2f} s")
        return rows

    def _read(
        self, columns: list[str], batches: Iterable[Sequence[Sequence[Any]]], limit: int | None
    ) -> tuple[Rows, int]:
        """Show the first rows, count them all, and keep them if there is a limit to keep to."""
        kept: Rows = []
        first: Sequence[Sequence[Any]] = ()
        count, size = 0, -1
        for batch in batches:
            if not count:
                first = batch[:_SAMPLE_ROWS]
                for line in (columns, *batch[:_PREVIEW_ROWS]):
                    cells = ("NULL" if cell is None else cell_text(cell) for cell in line)
                    self.say(f"  {self._brief(' | '.join(cells))}")
            count += len(batch)
            if limit is None:
                continue
            for row in batch:
                kept.append([None if cell is None else cell_text(cell) for cell in row])
                size += sum(len((cell or "").encode()) + 1 for cell in kept[-1])
                if size > limit:
                    raise _Refusal(f"{self.step} gives a result of over 2 MB. Select less.")
        if self.sampled:
            rows = [
                [None if c is None else self._brief(cell_text(c)) for c in row] for row in first
            ]
            self.sample = {"columns": [*map(cell_text, columns)], "rows": rows, "row_count": count}
        return kept, count

    def say(self, line: str) -> None:
        print(self._masked(line), flush=True)

    def _brief(self, text: str) -> str:
        # Masked before it is cut, or half of a password could stay.
        text = self._masked(text)
        line = re.sub(r"\s+", " ", text[: _PREVIEW_WIDTH * 10])
        is_whole = len(line) <= _PREVIEW_WIDTH and len(text) <= _PREVIEW_WIDTH * 10
        return line if is_whole else f"{line[:_PREVIEW_WIDTH]}…"

    def _masked(self, text: str) -> str:
        for password in self.passwords:
            text = text.replace(password, "***")
        return cell_text(text)

    def explain(self, error: Exception) -> str:
        if isinstance(error, _Refusal):
            return str(error)
        first, _, details = self._masked(describe_error(error)).partition("\n")
        if details.strip():
            self.say(details.strip("\n"))
        cut = "…" if len(first) > _MESSAGE_LENGTH else ""
        return f"{self.step} failed: {first[:_MESSAGE_LENGTH]}{cut}"

    def cancel(self) -> None:
        self.going_on.acquire()
        if self.database:
            self.database.cancel()

    def close(self) -> None:
        if self.database:
            # The answer stands, whatever a broken connection says now.
            with suppress(Exception):
                self.database.connection.close()
        # Tearing down SQLAlchemy's modules would take longer than a short query does.
        os._exit(0)


def cell_text(cell: object) -> str:
    match cell:
        case bool():
            # As SQLite and MySQL give it, so that `${flag} == 1` holds on every database.
            text = str(int(cell))
        case Decimal():
            text = f"{cell:f}"
        case bytes() | memoryview():
            text = bytes(cell).decode(errors="backslashreplace")
        case dict() | list():
            text = json.dumps(cell, default=str, ensure_ascii=False)
        case _:
            text = str(cell)
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)
