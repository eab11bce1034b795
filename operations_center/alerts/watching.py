"""The loop that looks for what needs a person. Any number may run at once."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import datetime, timedelta

from django.db import connection
from django.utils import timezone

from operations_center.alerts import attempts, recovery, store, waits
from operations_center.alerts.delivery import Couriers
from operations_center.alerts.findings import Finding
from operations_center.alerts.raising import raise_alerts
from operations_center.deadlines import watching as deadlines
from operations_center.models.alerts import Watch
from orchestration.engine.store import STORE_IS_AWAY

logger = logging.getLogger(__name__)

_SECONDS_A_ROUND = 1
_SECONDS_TO_FINISH = 3
_WAITS_EVERY = timedelta(seconds=5)
_FORGET_EVERY = timedelta(hours=1)
_COMPLAIN_EVERY = timedelta(minutes=1)

# Each round asks this first. Through the ORM, it would be most of an idle server's work.
_WHAT_MOVED = """
    SELECT w.live_attempts <> '[]' OR w.last_attempt < (SELECT max(id) FROM orchestration_attempt),
        w.last_dependency < (SELECT max(id) FROM orchestration_dependency),
        EXISTS (SELECT 1 FROM orchestration_attempt WHERE finished_at IS NULL),
        EXISTS (SELECT 1 FROM operations_center_alert WHERE ongoing),
        EXISTS (SELECT 1 FROM operations_center_delivery WHERE next_at <= %s)
    FROM operations_center_watch w"""


class Watcher:
    def __init__(self, now: datetime) -> None:
        store.begin_watching(now)
        self._slowness, self._workers = attempts.Slowness(), waits.MissingWorkers()
        self._waits_at, self._forget_at = now - _WAITS_EVERY, now + _FORGET_EVERY
        self._complained_at: dict[str, datetime] = {}

    def look(self, now: datetime, send: Callable[[datetime], None]) -> None:
        """One round. `send` is called if a delivery is due."""
        # First, so that a failure which it has seen is among the attempts that are read next.
        findings = self._guarded("deadlines", lambda: deadlines.look(now), now)
        with connection.cursor() as cursor:
            cursor.execute(_WHAT_MOVED, [connection.ops.adapt_datetimefield_value(now)])
            attempted, linked, is_busy, is_ongoing, is_due = cursor.fetchone()
        if is_due:
            send(now)
        if thorough := abs(now - self._waits_at) >= _WAITS_EVERY:
            self._waits_at = now

        seen = []
        if attempted or (linked and thorough):
            before = Watch.objects.get()
            watch = copy(before)
            seen = attempts.read_on(watch) if attempted else []
            sources: dict[str, Callable[[], Iterable[Finding]]] = {
                "failures": lambda: attempts.failures(seen, now),
                "checks": lambda: attempts.broken_rules(seen),
                "slowness": lambda: self._slowness.among(seen, now),
            }
            if linked and thorough:
                sources["missing upstreams"] = lambda: waits.missing_upstreams(watch, now)
            findings += [f for name, s in sources.items() for f in self._guarded(name, s, now)]
        if thorough and is_busy:
            findings += self._guarded("workers", lambda: self._workers.look(now), now)
        elif not is_busy:
            self._workers = waits.MissingWorkers()
        raise_alerts(findings, now)
        if (is_ongoing or findings) and seen:
            recovery.note_successes(seen)
        if attempted or (linked and thorough):
            _move_on(before, watch)
        if is_ongoing and (thorough or any(each.finished_at for each in seen)):
            raise_alerts(self._guarded("recoveries", lambda: recovery.recoveries(now), now), now)
        if now >= self._forget_at and not store.forget_old(now):
            self._forget_at = now + _FORGET_EVERY

    def _guarded(
        self, name: str, source: Callable[[], Iterable[Finding]], now: datetime
    ) -> list[Finding]:
        """A fault in one source leaves the others working. Without the store, none can."""
        found: list[Finding] = []
        try:
            found.extend(source())
        except Exception as error:
            if isinstance(error, STORE_IS_AWAY) and name != "deadlines":
                raise
            if now >= self._complained_at.get(name, now):
                self._complained_at[name] = now + _COMPLAIN_EVERY
                logger.exception("Looking at %s for alerts failed.", name)
        return found


def _move_on(before: Watch, after: Watch) -> None:
    """Only once the findings are stored, and only if no other scheduler has moved on already."""
    names = ("last_attempt", "live_attempts", "last_dependency")
    old, new = ({name: getattr(each, name) for name in names} for each in (before, after))
    if new != old:
        with store.alone():
            if Watch.objects.values(*names).get() == old:
                Watch.objects.update(**new)


def _run(watcher: Watcher, stop: threading.Event) -> None:
    couriers = Couriers()
    while not stop.wait(_SECONDS_A_ROUND):
        try:
            watcher.look(timezone.now(), couriers.dispatch)
        except Exception:
            logger.exception("A round of alerts failed, and will be tried again.")
            connection.close()
    couriers.finish(_SECONDS_TO_FINISH)
    connection.close()


@contextmanager
def watching() -> Iterator[None]:
    """Enter it before the engine starts, so that a new site's first failure is not history."""
    stop = threading.Event()
    thread = threading.Thread(target=_run, args=[Watcher(timezone.now()), stop], name="alerts")
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
