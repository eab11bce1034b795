"""The scheduler loop. It is never between two nodes, and any number may run at once."""

import logging
import threading
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from orchestration.engine import planning, retention, upkeep
from orchestration.engine.backfills import plan_backfills
from orchestration.engine.store import STORE_IS_AWAY
from orchestration.heartbeats import Pulse

logger = logging.getLogger(__name__)

# It wakes exactly for the next known time. This bounds how late it learns of a new one.
_LONGEST_SLEEP = timedelta(seconds=1)
_STRAYS_EVERY = timedelta(minutes=1)
_PURGE_EVERY = timedelta(hours=1)
_BETWEEN_BATCHES = timedelta(milliseconds=100)
# Leaves the engine's lock to running work between two steps of planning.
_BREATH = timedelta(milliseconds=5)
# While the store was away, workers could not report either. They get this long to do so.
_TO_CATCH_UP = timedelta(seconds=5)
# A round this long has waited for the store.
_STALLED = timedelta(seconds=10)

# Each round asks this first. Through the ORM, it would be most of an idle server's work.
_ANYTHING_DUE = """
    SELECT EXISTS (SELECT 1 FROM orchestration_instance WHERE wake_at <= %s)
        OR EXISTS (SELECT 1 FROM orchestration_attempt WHERE finished_at IS NULL)
        OR EXISTS (SELECT 1 FROM orchestration_node WHERE plan_at IS NOT NULL AND plan_at <= %s)
        OR EXISTS (SELECT 1 FROM orchestration_instance WHERE linked_under_id IS NULL)
        OR EXISTS (SELECT 1 FROM orchestration_backfill WHERE next_data_date IS NOT NULL)"""


def _is_quiet(now: datetime) -> bool:
    moments = [connection.ops.adapt_datetimefield_value(at) for at in (now + _LONGEST_SLEEP, now)]
    with connection.cursor() as cursor:
        cursor.execute(_ANYTHING_DUE, moments)
        return not cursor.fetchone()[0]


def tick(now: datetime, *, recovering: bool = True) -> datetime:
    """Do one round of what is due. Returns when the next is needed."""
    planning.keep_time(now)
    if _is_quiet(now):
        return now + _LONGEST_SLEEP
    wake_at = upkeep.next_wake()
    due = wake_at is not None and wake_at <= now
    if due:
        upkeep.release_due(now)
    if recovering:
        upkeep.recover_attempts(now)
    planned = planning.plan(now)
    if plan_backfills(now) or planned or due:
        return now
    return min(wake_at or now + _LONGEST_SLEEP, now + _LONGEST_SLEEP)


def run_scheduler(stop: threading.Event) -> None:
    pulse = Pulse("scheduler")
    strays_at = purge_at = timezone.now() + _STRAYS_EVERY
    recovering_from = timezone.now() + _TO_CATCH_UP
    while not stop.is_set():
        now = timezone.now()
        try:
            again_at = tick(now, recovering=now >= recovering_from)
            pulse.beat(now)
            if now >= strays_at:
                strays_at = now + _STRAYS_EVERY
                upkeep.settle_strays(now)
            # One batch a round, so that it never holds up what is due.
            if now >= purge_at:
                more = retention.purge(now)
                purge_at = timezone.now() + (_BETWEEN_BATCHES if more else _PURGE_EVERY)
            again_at, was_away = min(again_at, purge_at), timezone.now() - now > _STALLED
        except Exception as error:
            logger.exception("A round of scheduling failed, and will be tried again.")
            connection.close()
            # Any other error may come back every round, and must not stop the repairs.
            again_at, was_away = now + _LONGEST_SLEEP, isinstance(error, STORE_IS_AWAY)
        if was_away:
            recovering_from = timezone.now() + _TO_CATCH_UP
        stop.wait(min(max(again_at - timezone.now(), _BREATH), _LONGEST_SLEEP).total_seconds())
    pulse.end()
    connection.close()
