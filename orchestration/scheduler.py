"""The scheduler loop. It is never between two nodes, and any number may run at once."""

import logging
import threading
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from orchestration.engine import planning, retention, upkeep
from orchestration.engine.backfills import plan_backfills
from orchestration.heartbeats import Pulse

logger = logging.getLogger(__name__)

# It wakes exactly for the next known time. This bounds how late it learns of a new one.
_LONGEST_SLEEP = timedelta(seconds=1)
_STRAYS_EVERY = timedelta(minutes=1)
_PURGE_EVERY = timedelta(hours=1)
_BETWEEN_BATCHES = timedelta(milliseconds=100)
# Leaves the engine's lock to running work between two steps of planning.
_BREATH = timedelta(milliseconds=5)


def tick(now: datetime) -> datetime:
    """Do one round of what is due. Returns when the next is needed."""
    planning.keep_time(now)
    wake_at = upkeep.next_wake()
    due = wake_at is not None and wake_at <= now
    if due:
        upkeep.release_due(now)
    upkeep.recover_attempts(now)
    planned = planning.plan(now)
    if plan_backfills(now) or planned or due:
        return now
    return min(wake_at or now + _LONGEST_SLEEP, now + _LONGEST_SLEEP)


def run_scheduler(stop: threading.Event) -> None:
    pulse = Pulse("scheduler")
    strays_at = purge_at = timezone.now() + _STRAYS_EVERY
    while not stop.is_set():
        now = timezone.now()
        try:
            again_at = tick(now)
            pulse.beat(now)
            if now >= strays_at:
                strays_at = now + _STRAYS_EVERY
                upkeep.settle_strays(now)
            # One batch a round, so that it never holds up what is due.
            if now >= purge_at:
                more = retention.purge(now)
                purge_at = timezone.now() + (_BETWEEN_BATCHES if more else _PURGE_EVERY)
            again_at = min(again_at, purge_at)
        except Exception:
            logger.exception("A round of scheduling failed, and will be tried again.")
            connection.close()
            again_at = now + _LONGEST_SLEEP
        stop.wait(min(max(again_at - timezone.now(), _BREATH), _LONGEST_SLEEP).total_seconds())
    pulse.end()
    connection.close()
