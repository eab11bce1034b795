"""Running attempts. A thread pool or Celery only has to call `Worker.execute` with an id."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from django.db import InterfaceError, OperationalError, connection
from django.utils import timezone

from orchestration import runners
from orchestration.engine import attempts, events
from orchestration.engine.jobs import CannotStart, job_for
from orchestration.engine.logs import LogBuffer, store_chunks
from orchestration.engine.store import write_turn
from orchestration.heartbeats import Pulse
from orchestration.runners import task_user
from orchestration.runners.guardian import Guardian
from orchestration.runners.interface import Outcome
from orchestration.spec.node import FailureReason

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Code is ended this long after the last renewal: before the lease runs out, with a margin for
# clocks that differ between machines.
_HELD_SECONDS = attempts.LEASE.total_seconds() - 5
_RENEW_SECONDS = 3
_ROUND_SECONDS = 0.2


class _Running:
    """A claimed attempt. This is the runner's `Control`."""

    def __init__(self, claim: attempts.Claim, guardian: Guardian, claimed_at: float) -> None:
        self.claim = claim
        self.buffer = LogBuffer()
        self.log = self.buffer.write
        # Held while chunks are on their way, so that none arrives after the attempt has finished.
        self.storing = threading.Lock()
        self.renewed_at = claimed_at
        self.end_as: FailureReason | None = None
        self._guardian = guardian
        self._groups: set[int] = set()
        self._groups_lock = threading.Lock()

    def seconds_left(self) -> float:
        return self.renewed_at + _HELD_SECONDS - time.monotonic()

    def interruption(self) -> FailureReason | None:
        return "lost" if self.seconds_left() <= 0 else self.end_as

    def process_started(self, group: int) -> None:
        with self._groups_lock:
            self._groups.add(group)
            self._guardian.watch(group, self.seconds_left())

    def process_ended(self, group: int) -> None:
        with self._groups_lock:
            self._groups.discard(group)
            self._guardian.forget(group)

    def renewed(self, at: float) -> None:
        with self._groups_lock:
            # Once the time is up the guardian may have struck, so a late renewal revives nothing.
            if self.seconds_left() > 0:
                self.renewed_at = at
                for group in self._groups:
                    self._guardian.watch(group, self.seconds_left())


class Worker:
    def __init__(self, groups: Sequence[str] = (), concurrency: int | None = None) -> None:
        self._pulse = Pulse("worker", groups, concurrency, task_user.default_name())
        self._guardian = Guardian()
        self._running: dict[int, _Running] = {}
        self._abandoned = False
        self._closed = threading.Event()
        self._keeper = threading.Thread(target=self._keep, name="keeper", daemon=True)
        self._keeper.start()

    def execute(self, attempt_id: int) -> None:
        began = time.monotonic()
        claim = _patiently(lambda: attempts.claim(attempt_id, self._pulse.name, timezone.now()))
        if claim is None:
            return
        running = self._running[attempt_id] = _Running(claim, self._guardian, began)
        try:
            if time.monotonic() - began > _RENEW_SECONDS:
                self._renew_after_slow_claim(running)
            outcome = self._run(running)
            with running.storing:
                log = running.buffer.unstored()
                _patiently(lambda: attempts.finish(attempt_id, outcome, timezone.now(), log))
                running.buffer.mark_stored(log[-1].stop if log else 0)
        finally:
            del self._running[attempt_id]

    def abandon(self) -> None:
        """End all running code. Its attempts count as lost, and run again where that is allowed."""
        self._abandoned = True
        for running in list(self._running.values()):
            running.end_as = "lost"

    def close(self) -> None:
        self._closed.set()
        self._keeper.join()
        self._guardian.close()
        self._pulse.end()

    def _renew_after_slow_claim(self, running: _Running) -> None:
        """Waiting for the lock used up the lease. No code has started, so it can begin afresh."""
        at, ids = time.monotonic(), [running.claim.attempt_id]
        attempts.renew(ids, timezone.now())
        if attempts.still_running(ids):
            running.renewed_at = at

    def _run(self, running: _Running) -> Outcome:
        if self._abandoned or running.interruption() == "lost":
            return Outcome("lost", "Its worker could not start it in time.")
        try:
            outcome = runners.run(_patiently(lambda: job_for(running.claim)), running)
        except CannotStart as error:
            running.log(f"{error}\n")
            return Outcome("error", str(error))
        except Exception as error:
            logger.exception("Attempt %s could not be run.", running.claim.attempt_id)
            message = f"The worker could not run it ({type(error).__name__}); see its own log."
            running.log(f"{message}\n")
            return Outcome("error", message)
        if outcome.failure == "error" and running.interruption() == "lost":
            return replace(outcome, failure="lost", message="Its worker lost touch with the store.")
        return outcome

    def _keep(self) -> None:
        """One thread looks after all attempts: their leases, their logs, and requests to stop."""
        while not self._closed.wait(_ROUND_SECONDS):
            try:
                if running := self._running.copy():
                    self._keep_leases(running)
                    for each in running.values():
                        _store_log(each)
                self._pulse.beat(timezone.now())
            except Exception as error:
                logger.warning("The store cannot be reached: %s", error)
                connection.close()
                self._closed.wait(1)
        connection.close()

    def _keep_leases(self, running: dict[int, _Running]) -> None:
        at = time.monotonic()
        renew = any(at - each.renewed_at > _RENEW_SECONDS for each in running.values())
        if renew:
            attempts.renew(list(running), timezone.now())
        stop_requested = attempts.still_running(list(running))
        for attempt_id, each in running.items():
            if attempt_id not in stop_requested:
                each.end_as = "lost"
                continue
            if stop_requested[attempt_id]:
                each.end_as = "stopped"
            if renew:
                each.renewed(at)


def _store_log(running: _Running) -> None:
    if not running.storing.acquire(blocking=False):
        return
    try:
        if chunks := running.buffer.unstored():
            claim = running.claim
            with write_turn():
                store_chunks(claim.attempt_id, chunks)
            running.buffer.mark_stored(chunks[-1].stop)
            events.log_grew.send_robust(
                None, workspace_id=claim.workspace_id, attempt_id=claim.attempt_id
            )
    finally:
        running.storing.release()


def _patiently(action: Callable[[], T]) -> T:
    """Outlast a short loss of the store. After a longer one, the scheduler's repairs take over."""
    give_up_at = time.monotonic() + attempts.LEASE.total_seconds()
    pause = 0.0
    while True:
        try:
            return action()
        except (InterfaceError, OperationalError):
            connection.close()
            if time.monotonic() > give_up_at:
                raise
            time.sleep(pause)
            pause = 0.5
