"""Inserting many rows. The ORM takes several times longer over each than the store does."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, datetime
from typing import Any

from django.db import connection, models


def insert(model: type[models.Model], rows: Sequence[Mapping[str, Any]]) -> None:
    """A row gives every column but the id. One that breaks a unique key is left out."""
    if not rows:
        return
    fields = [each for each in model._meta.concrete_fields if not each.primary_key]
    table, names = model._meta.db_table, [each.attname for each in fields]
    columns = ", ".join(map(connection.ops.quote_name, names))
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # A key that is left out is null.
            objects = [{name: row[name] for name in names if row[name] is not None} for row in rows]
            cursor.execute(
                f"""INSERT INTO {table} ({columns})
                SELECT {columns} FROM json_populate_recordset(NULL::{table}, %s::json)
                ON CONFLICT DO NOTHING""",
                [json.dumps(objects, default=_iso)],
            )
        else:
            places = ", ".join(["%s"] * len(names))
            cursor.executemany(
                f"INSERT INTO {table} ({columns}) VALUES ({places}) ON CONFLICT DO NOTHING",
                [[_for_sqlite(row[name]) for name in names] for row in rows],
            )


def _iso(moment: date) -> str:
    return moment.isoformat()


def _for_sqlite(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return json.dumps(value) if isinstance(value, list | dict) else value
