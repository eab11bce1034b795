"""A large site: its workflows, and a history copied from one day that was really planned."""

from datetime import date
from typing import Any

from psycopg import Connection

NODES_A_WORKFLOW = 100
INSTANCES_A_WORKFLOW = 1000


def workflow(number: int, first_day: date) -> dict[str, Any]:
    """Half of its nodes run 19 times a day, and feed the daily half. Most have two upstreams."""
    half = NODES_A_WORKFLOW // 2
    valid = {"valid_from": str(first_day)}
    nodes: dict[str, Any] = {}
    for n in range(half):
        hourly = [f"hourly{each}" for each in (n - 5, n - 10) if each >= 0]
        nodes[f"hourly{n}"] = {
            "schedule": {"cycle": "hour", "every": 1, "hours": "0-18", **valid},
            "after": hourly or ([f"w{number // 2}/hourly{half - 1 - n}"] if number else []),
        }
        nodes[f"daily{n}"] = {
            "schedule": {"cycle": "day", "at": "20:00", **valid},
            "after": [f"hourly{n}", *([f"daily{n - 1}"] if n % 10 else [])],
        }
    shell = {"type": "shell", "code": "echo done", "owner": f"team{number % 10}"}
    nodes = {name: shell | keys for name, keys in nodes.items()}
    return {"format": 1, "workflow": f"w{number}", "nodes": nodes}


def _copy(store: Connection[Any], table: str, where: str, **changed: str) -> None:
    query = "SELECT column_name FROM information_schema.columns WHERE table_name = %s"
    names = [name for (name,) in store.execute(query, [table])]
    columns = ", ".join(f'"{name}"' for name in names)
    values = ", ".join(changed.get(name, f'"{name}"') for name in names)
    store.execute(f"INSERT INTO {table} ({columns}) SELECT {values} FROM {table} WHERE {where}")


def copy_day(store: Connection[Any], days_back: int) -> None:
    """The planned day, as if it had run that many days earlier and up to now.

    One instance in 2,000 has failed. Each that has ended has an attempt and a log.
    """
    shift, new = f"interval '{days_back} days'", days_back * 10_000_000
    planned = "SELECT id FROM orchestration_instance WHERE backfill_id IS NULL AND id < 10000000"
    ran = f"scheduled_at - {shift} < now() - interval '10 minutes'"

    def if_ran(value: str, otherwise: str = "NULL") -> str:
        return f"CASE WHEN {ran} THEN {value} ELSE {otherwise} END"

    _copy(
        store,
        "orchestration_instance",
        f"id IN ({planned})",
        id=f"id + {new}",
        cycle=f"{days_back} || cycle",
        data_date=f"data_date - {days_back}",
        scheduled_at=f"scheduled_at - {shift}",
        state=if_ran("CASE WHEN id % 2000 = 0 THEN 'failed' ELSE 'succeeded' END", "'waiting'"),
        reason=if_ran("CASE WHEN id % 2000 = 0 THEN 'error' END"),
        wait=if_ran("NULL", "'time'"),
        wake_at="NULL",
        attempt_count=if_ran("1", "0"),
        started_at=if_ran(f"scheduled_at - {shift}"),
        finished_at=if_ran(f"scheduled_at - {shift} + id % 600 * interval '1 second'"),
    )
    _copy(
        store,
        "orchestration_dependency",
        f"downstream_id IN ({planned})",
        id=f"id + {new}",
        downstream_id=f"downstream_id + {new}",
        upstream_id=f"upstream_id + {new}",
        met="TRUE",
    )
    store.execute(
        f"""WITH made AS (
            INSERT INTO orchestration_attempt (instance_id, number, node_id, cycle, resource_group,
                state, reason, queued_at, started_at, finished_at)
            SELECT id, 1, node_id, cycle, 'default', state, reason, started_at, started_at,
                finished_at
            FROM orchestration_instance WHERE id / 10000000 = {days_back} AND attempt_count = 1
            RETURNING id)
        INSERT INTO orchestration_logchunk (attempt_id, start, stop, text)
        SELECT id, 0, 4, 'done' FROM made"""
    )
