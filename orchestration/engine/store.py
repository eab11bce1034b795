"""The engine's transactions.

There is one lock, and every change of state takes it first: SQLite's single writer, or an advisory
lock on PostgreSQL. So two parents that finish together cannot both leave their child to the other,
slots are counted exactly, and both stores behave alike. The price is that steps must be short.
"""

import threading
from collections.abc import Collection, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from typing import Any, TypeVar, cast

from django.db import (
    DEFAULT_DB_ALIAS,
    InterfaceError,
    InternalError,
    OperationalError,
    connections,
    transaction,
)
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper

from orchestration.engine import events

T = TypeVar("T")
# PostgreSQL counts cutting off a paused session as an internal error.
STORE_IS_AWAY = (InterfaceError, InternalError, OperationalError)

_ADVISORY_LOCK = int.from_bytes(b"tidewhl")
# Statements keep their plans, so none may read a whole table because it was once small.
_LOCK = f"""SELECT set_config('enable_seqscan', 'off', TRUE),
    set_config('plan_cache_mode', 'force_generic_plan', TRUE),
    pg_advisory_xact_lock({_ADVISORY_LOCK})"""
# Far below the number of variables that a SQLite statement may have.
_IDS_A_STATEMENT = 2000

# SQLite makes a second writer sleep and try again. Threads queue here, and are woken at once.
_sqlite_writer = threading.RLock()


def write_turn() -> AbstractContextManager[Any]:
    """For a frequent write that changes no state, and so needs no step."""
    return _sqlite_writer if connections[DEFAULT_DB_ALIAS].vendor == "sqlite" else nullcontext()


def batches(items: Iterable[T], size: int = _IDS_A_STATEMENT) -> Iterator[list[T]]:
    listed = list(items)
    return (listed[start : start + size] for start in range(0, len(listed), size))


def _preparing_cursor(connection: BaseDatabaseWrapper) -> CursorWrapper:
    """Django's own fills values in on the client, so PostgreSQL would plan every statement anew."""
    from psycopg import Cursor

    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    with connection.wrap_database_errors:
        return wrap(cast(Any, Cursor(connection.connection)))


class Step:
    """One transaction under the lock, and what is to be announced once it has committed.

    The statements between two nodes are written by hand, in SQL that both stores take: building
    them through the ORM costs several times what running them does.
    """

    def __init__(self, now: datetime) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        self.now = now
        self.changed: set[int] = set()
        self.replanned: set[int] = set()
        # Those in which something moved, so that a date's turn may have ended.
        self.backfills: set[int] = set()
        # The same for loops' rounds.
        self.rounds: set[int] = set()
        # Instances at or below which a failure may have begun, or ceased, to block.
        self.doubted: set[int] = set()
        self.deliveries: list[tuple[int, str]] = []
        self._adapt = connection.ops.adapt_datetimefield_value
        self._on_postgresql = connection.vendor == "postgresql"
        self._cursor = _preparing_cursor(connection) if self._on_postgresql else connection.cursor()
        if self._on_postgresql:
            self._cursor.execute(_LOCK)

    def run(self, sql: str, *values: Any) -> list[Any]:
        cursor = self._cursor
        cursor.execute(sql, [self._adapt(v) if isinstance(v, datetime) else v for v in values])
        return list(cursor.fetchall()) if cursor.description else []

    def run_for(self, ids: Collection[int], sql: str, *values: Any) -> list[Any]:
        """Run a statement in which `IN ({ids})` follows all the other placeholders."""
        if self._on_postgresql and ids:
            # One statement for any number of ids, so that it is planned only once.
            listed = f"{{{','.join(map(str, ids))}}}"
            return self.run(sql.replace("IN ({ids})", "= ANY(%s::bigint[])"), *values, listed)
        rows = []
        for batch in batches(ids):
            rows += self.run(sql.replace("{ids}", ", ".join(["%s"] * len(batch))), *values, *batch)
        return rows

    def announce(self) -> None:
        # A failed send strands nothing: the scheduler delivers again, and pages take snapshots.
        for attempt_id, group in self.deliveries:
            events.attempt_queued.send_robust(None, attempt_id=attempt_id, resource_group=group)
        if self.changed:
            events.instances_changed.send_robust(None, ids=self.changed)
        if self.replanned:
            events.instances_replanned.send_robust(None, workspace_ids=self.replanned)


@contextmanager
def engine_step(now: datetime) -> Iterator[Step]:
    """Enter this before any other transaction, or its lock is taken second."""
    with write_turn(), transaction.atomic():
        step = Step(now)
        yield step
        transaction.on_commit(step.announce)


def utc(stored: datetime) -> datetime:
    """A time as `Step.run` returns it. SQLite's come without their zone."""
    return stored.replace(tzinfo=UTC)
