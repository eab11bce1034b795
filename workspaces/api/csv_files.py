"""A long answer as a CSV file, a batch at a time."""

import codecs
import csv
import io
from collections.abc import AsyncIterator, Callable, Iterable
from typing import Any

from asgiref.sync import sync_to_async
from django.http import StreamingHttpResponse
from django.utils.http import content_disposition_header

ROWS_A_BATCH = 2000


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def csv_response(
    name: str,
    header: Iterable[str],
    rows_after: Callable[[Any], Any],
    cells: Callable[[Any], Iterable[Any]],
) -> StreamingHttpResponse:
    """`rows_after` gives the ordered queryset of all that follows a row, or of all for None."""

    def batch_after(last: Any) -> list[Any]:
        return list(rows_after(last)[:ROWS_A_BATCH])

    async def parts() -> AsyncIterator[bytes]:
        # Without the mark, Excel reads the file in the computer's old code page.
        yield codecs.BOM_UTF8 + _lines([header])
        last = None
        while batch := await sync_to_async(batch_after)(last):
            yield _lines(map(cells, batch))
            last = batch[-1]

    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return StreamingHttpResponse(parts(), "text/csv; charset=utf-8", headers=headers)
