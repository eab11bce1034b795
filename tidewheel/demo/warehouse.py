"""The shop's SQLite warehouse."""

import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

# Enough for the last month-end close to cover a whole month.
_HISTORY = timedelta(days=66)


def create_warehouse(path: Path, schema: str, today: date) -> None:
    """As if the loads had run until last midnight. An existing warehouse is left as it is."""
    if path.exists():
        return
    unfinished = path.with_suffix(".new")
    unfinished.unlink(missing_ok=True)
    days = [(today - _HISTORY).isoformat(), today.isoformat()]
    with closing(sqlite3.connect(unfinished)) as database, database:
        database.executescript(schema)
        database.execute(
            "INSERT INTO orders SELECT id, day, hour, customer_id, product_id, quantity,"
            " total_cents FROM source_orders WHERE day >= ? AND day < ?",
            days,
        )
        database.execute(
            "INSERT INTO refunds SELECT id, day, total_cents FROM source_orders"
            " WHERE refunded AND day >= ? AND day < ?",
            days,
        )
    # Contained code is another user, which writes to it through the folder's group.
    unfinished.chmod(0o660)
    unfinished.rename(path)
