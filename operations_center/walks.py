"""Following stored dependencies as far as they go, in one query however deep that is."""

from collections.abc import Collection
from typing import Any, Literal

from django.db import connection

# Past this many dependencies, an answer is from those that were found first.
MAX_LINKS = 100_000


def walk(
    starts: Collection[int], way: Literal["up", "down"], onward: str, columns: str, links: str
) -> list[Any]:
    """`columns` of each dependency that is reached.

    `links` says which dependencies count, and `onward` which of those are followed further. All
    three are SQL over the dependency `d` and the instance `u` at its far end.
    """
    near, far = ("downstream_id", "upstream_id")[:: 1 if way == "up" else -1]
    if not starts:
        return []
    # CROSS JOIN keeps SQLite from reading every dependency first.
    sql = f"""
        WITH RECURSIVE reached (id) AS (
            SELECT id FROM orchestration_instance WHERE id IN ({", ".join(["%s"] * len(starts))})
            UNION SELECT u.id FROM reached r
            CROSS JOIN orchestration_dependency d JOIN orchestration_instance u ON u.id = d.{far}
            WHERE d.{near} = r.id AND {links} AND {onward})
        SELECT {columns} FROM (SELECT id FROM reached LIMIT {MAX_LINKS}) r
        CROSS JOIN orchestration_dependency d LEFT JOIN orchestration_instance u ON u.id = d.{far}
        WHERE d.{near} = r.id AND {links} LIMIT {MAX_LINKS}"""
    with connection.cursor() as cursor:
        cursor.execute(sql, list(starts))
        return list(cursor.fetchall())
