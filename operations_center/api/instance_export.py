"""Instances as CSV."""

from typing import Any

from django.db.models import Q, QuerySet
from django.http import StreamingHttpResponse

from orchestration.models import Instance
from orchestration.rules.schedules import local_iso
from workspaces.api.csv_files import csv_response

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


def _cells(row: dict[str, Any]) -> list[Any]:
    began, ended = row["started_at"], row["finished_at"]
    seconds = round((ended - began).total_seconds(), 3) if began and ended else None
    local = {name: row[name] and local_iso(row[name], row["timezone"]) for name in _MOMENTS}
    return [*(local.get(field, row[field]) for field in _COLUMNS.values()), seconds]


def as_csv(instances: QuerySet[Instance]) -> StreamingHttpResponse:
    rows = instances.order_by("scheduled_at", "id").values(*_COLUMNS.values(), "timezone")

    def rows_after(last: Any) -> Any:
        if last is None:
            return rows
        at = last["scheduled_at"]
        return rows.filter(Q(scheduled_at__gt=at) | Q(id__gt=last["id"]), scheduled_at__gte=at)

    return csv_response("instances.csv", [*_COLUMNS, "seconds"], rows_after, _cells)
