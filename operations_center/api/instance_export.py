"""Instances as CSV, a batch at a time."""

import codecs
import csv
import io
from collections.abc import AsyncIterator, Iterable
from typing import Any

from asgiref.sync import sync_to_async
from django.db.models import Q, QuerySet

from orchestration.models import Instance
from orchestration.rules.schedules import local_iso

_ROWS_A_BATCH = 2000
_COLUMNS = {
    "id": "id",
    "workflow": "node__workflow__name",
    "node": "node__name",
    "owner": "node__owner",
    "kind": "kind",
    "backfill": "backfill_id",
    "data_date": "data_date",
    "scheduled_at": "scheduled_at",
    "state": "state",
    "reason": "reason",
    "wait": "wait",
    "attempts": "attempt_count",
    "started_at": "started_at",
    "finished_at": "finished_at",
}
_MOMENTS = ("scheduled_at", "started_at", "finished_at")


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell


def _lines(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def _cells(row: dict[str, Any]) -> list[Any]:
    began, ended = row["started_at"], row["finished_at"]
    seconds = round((ended - began).total_seconds(), 3) if began and ended else None
    local = {name: row[name] and local_iso(row[name], row["timezone"]) for name in _MOMENTS}
    return [*(local.get(field, row[field]) for field in _COLUMNS.values()), seconds]


async def as_csv(instances: QuerySet[Instance]) -> AsyncIterator[bytes]:
    rows = instances.order_by("scheduled_at", "id").values(*_COLUMNS.values(), "timezone")

    def batch_after(last: Any) -> list[Any]:
        if last is None:
            return list(rows[:_ROWS_A_BATCH])
        at = last["scheduled_at"]
        later = Q(scheduled_at__gte=at) & (Q(scheduled_at__gt=at) | Q(id__gt=last["id"]))
        return list(rows.filter(later)[:_ROWS_A_BATCH])

    # Without the mark, Excel reads the file in the computer's old code page.
    yield codecs.BOM_UTF8 + _lines([[*_COLUMNS, "seconds"]])
    last = None
    while batch := await sync_to_async(batch_after)(last):
        yield _lines(map(_cells, batch))
        last = batch[-1]
