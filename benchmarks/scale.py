"""A large site on PostgreSQL. `size` is its number of nodes."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psycopg

from benchmarks import history
from benchmarks.shapes import CHAIN
from benchmarks.timing import one_round, seconds, wait_until
from tests.support.remote import Workspace
from tests.support.servers import Server

Rows = Iterator[list[str]]
_DAYS_STORED = 10
_REQUESTS = 40


def _one(store: psycopg.Connection[Any], query: str) -> Any:
    return next(store.execute(query))[0]


def measure_scale(server: Server, size: int, rounds: int) -> Rows:
    url = server.environment["DATABASE_URL"]
    with closing(server.api()) as client, psycopg.connect(url, autocommit=True) as store:
        workspace = Workspace(client)
        chain = workspace.publish(CHAIN.document())

        def hop() -> str:
            took = median(one_round(workspace, chain, CHAIN) for _ in range(rounds + 1))
            return f"{1000 * took / CHAIN.tasks:.1f} ms"

        yield ["A hop, with an empty store", hop()]
        today = datetime.now(UTC).date()
        day = today + timedelta(2)
        for number in range(size // history.NODES_A_WORKFLOW):
            workflow = workspace.publish(history.workflow(number, day))
        yield from _planning(server, store, workspace, day)

        for days_back in range(_DAYS_STORED, 1, -1):
            history.copy_day(store, days_back)
        store.execute("VACUUM ANALYZE")
        store.execute("CHECKPOINT")
        count = _one(store, "SELECT count(*) FROM orchestration_instance")
        stored = _one(store, "SELECT pg_database_size(current_database())")
        yield ["Stored instances", f"{count:,}, {stored / count:,.0f} bytes each"]
        yield ["A hop, with those stored", hop()]
        yield from _lists(workspace, workflow, today - timedelta(1))
        yield from _purging(server, store, workspace, hop)


def _planning(
    server: Server, store: psycopg.Connection[Any], workspace: Workspace, day: date
) -> Rows:
    """The day is made due in the store, which stands in for waiting until the evening."""
    left = """SELECT EXISTS (SELECT FROM orchestration_node WHERE plan_at <= now())
        OR EXISTS (SELECT FROM orchestration_instance WHERE linked_under_id IS NULL)"""
    nodes = {"a": {"type": "shell", "code": "echo done", "previous_cycle": {"self": True}}}
    schedule = {"cycle": "hour", "every": 1, "valid_to": "2020-01-01"}
    steady = {"format": 1, "workflow": "steady", "schedule": schedule, "nodes": nodes}
    running = workspace.backfill(workspace.publish(steady), "2020-01-01", "2022-12-31")
    time.sleep(1)
    began = datetime.now(UTC)
    store.execute(
        "UPDATE orchestration_node SET next_day = %s, plan_at = now() WHERE name ~ '^(hour|dai)ly'",
        [day],
    )
    took = seconds(lambda: wait_until(lambda: not _one(store, left), every=0.2))
    starts = store.execute(
        "SELECT started_at FROM orchestration_instance WHERE started_at > %s ORDER BY 1", [began]
    )
    times = [began, *(at for (at,) in starts), datetime.now(UTC)]
    workspace.call("POST", f"backfills/{running}/cancel/")
    wait_until(lambda: not workspace.counts(backfill=running).get("running"))

    made = _one(store, "SELECT count(*) FROM orchestration_instance WHERE backfill_id IS NULL")
    status = Path(f"/proc/{server.parts['scheduler'][0].process.pid}/status").read_text()
    peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
    longest = max(b - a for a, b in pairwise(times)).total_seconds()
    yield ["A day is planned", f"{made:,} instances, {took:.1f} s, {peak:.0f} MB"]
    yield ["A chain meanwhile", f"{len(times) / took:.0f} hops a second, longest {longest:.2f} s"]


def _lists(workspace: Workspace, workflow: int, day: date) -> Rows:
    (failed,) = workspace.call("GET", "instances/", state="failed", limit=1)["results"]
    week = f"data_date_from={day - timedelta(13)}&data_date_to={day}"
    counted = "due=true&count_up_to=10001"
    filters = {
        "all": "",
        "of one date": f"data_date={day}",
        "failed": "state=failed",
        "by part of a name": "search=ly4",
        "of one owner": "owner=team3",
        "of one workflow": f"workflow={workflow}",
    }
    paths = {
        "Overview": "overview/",
        **{f"Instances, {k}": f"instances/?limit=200&{counted}&{v}" for k, v in filters.items()},
        **{f"Counts by state, {k}": f"instances/counts/?{counted}&{v}" for k, v in filters.items()},
        "A workflow's graph": f"instance-graph/?workflow={workflow}&data_date={day}",
        "Grid": f"instance-grid/?{week}",
        "Published nodes": "nodes/",
        "Backfills": "backfills/?limit=50",
        "One instance, with its diagnosis": f"instances/{failed['id']}/",
    }
    for title, path in paths.items():
        url = f"workspaces/{workspace.id}/{path}"
        answers = (workspace.client.get(url).raise_for_status() for _ in range(_REQUESTS))
        took = [answer.elapsed.total_seconds() for answer in answers]
        yield [f"{title}, 95th percentile", f"{1000 * quantiles(took, n=20)[-1]:.0f} ms"]


def _purging(
    server: Server, store: psycopg.Connection[Any], workspace: Workspace, hop: Callable[[], str]
) -> Rows:
    def purged() -> int:
        query = "SELECT n_tup_del FROM pg_stat_user_tables WHERE relname = 'orchestration_instance'"
        return int(_one(store, query))

    workspace.call("PATCH", "", {"keep_instances_days": 3})
    before = purged()
    # A scheduler first purges soon after it has started.
    server.parts["scheduler"][0].restart(signal.SIGTERM)
    wait_until(lambda: purged() > before)
    before, began = purged(), time.perf_counter()
    meanwhile = hop()
    rate = (purged() - before) / (time.perf_counter() - began)
    yield ["Purging", f"{rate:,.0f} instances a second; a hop meanwhile {meanwhile}"]
