"""Running attempts. A thread pool or Celery only has to call `Worker.execute` with an id."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from django.db import connection
from django.utils import timezone

from orchestration import runners
from orchestration.engine import attempts, events
from orchestration.engine.jobs import CannotStart, job_for
from orchestration.engine.logs import LogBuffer, store_chunks
from orchestration.engine.measurements import with_baselines
from orchestration.engine.store import STORE_IS_AWAY, write_turn
from orchestration.gathering import Gathering
from orchestration.heartbeats import Pulse, group_problems
from orchestration.runners import task_user
from orchestration.runners.guardian import Guardian
from orchestration.runners.interface import Outcome
from orchestration.spec.node import FailureReason

logger = logging.getLogger(__name__)
T = TypeVar("T")

# Code is ended this long after the last renewal: before the lease runs out, with a margin for
# clocks that differ between machines.
HELD_SECONDS = attempts.LEASE.total_seconds() - 5
_RENEW_SECONDS = 3
_ROUND_SECONDS = 0.2
# A result is worth keeping through a long outage: if it is given up, its code runs again.
_RESULT_KEPT_SECONDS = 600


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
        self.progress = self.stored_progress = ""
        self._guardian = guardian
        # The folder of the code that is running, and its process group once it has one.
        self._watched: tuple[str, int | None] | None = None
        self._watching = threading.Lock()

    def seconds_left(self) -> float:
        return self.renewed_at + HELD_SECONDS - time.monotonic()

    def note_progress(self, progress: str) -> None:
        self.progress = progress

    def interruption(self) -> FailureReason | None:
        return "lost" if self.seconds_left() <= 0 else self.end_as

    def process_starting(self, folder: str) -> None:
        with self._watching:
            self._watched = (folder, None)
            self._guardian.watch(*self._watched, self.seconds_left())

    def process_started(self, group: int) -> None:
        with self._watching:
            assert self._watched
            self._watched = (self._watched[0], group)
            self._guardian.watch(*self._watched, self.seconds_left())

    def process_ended(self) -> None:
        with self._watching:
            assert self._watched
            self._guardian.forget(self._watched[0])
            self._watched = None

    def renewed(self, at: float) -> None:
        with self._watching:
            # Once the time is up the guardian may have struck, so a late renewal revives nothing.
            if self.seconds_left() > 0:
                self.renewed_at = at
                if self._watched:
                    self._guardian.watch(*self._watched, self.seconds_left())


def _note_end(claim: attempts.Claim, outcome: Outcome) -> None:
    facts = {
        "attempt": claim.attempt_id,
        "instance": claim.instance_id,
        "workspace": claim.workspace_id,
        "outcome": outcome.failure or "succeeded",
    }
    logger.info("Attempt %(attempt)s of instance %(instance)s: %(outcome)s.", facts, extra=facts)


class Worker:
    def __init__(self, groups: Sequence[str] = (), concurrency: int | None = None) -> None:
        self._pulse = Pulse("worker", groups, concurrency, task_user.default_name())
        self._guardian = Guardian()
        self._running: dict[int, _Running] = {}
        self._taker = attempts.Taker(self._pulse.name, groups)
        # Only one thread waits for the engine's lock. If this process were paused with several
        # waiting, each in turn would get the lock, and keep it until the store cut it off.
        self._stepping = threading.Lock()
        # Attempts that end together share a commit.
        self._results = Gathering(self._finish)
        self._leaving = self._abandoned = False
        self._closed = threading.Event()
        self._keeper = threading.Thread(target=self._keep, name="keeper", daemon=True)
        self._keeper.start()

    def execute(self, attempt_id: int) -> None:
        """Run this attempt, and then each that the one before hands on."""
        running = self._patiently(lambda: self._claim(attempt_id))
        while running:
            running = self._see_through(running)

    def take_nothing_new(self) -> None:
        self._leaving = True

    def abandon(self) -> None:
        """End all running code. Its attempts count as lost, and run again where that is allowed."""
        self._leaving = self._abandoned = True
        for running in list(self._running.values()):
            running.end_as = "lost"

    def close(self) -> None:
        self._closed.set()
        self._keeper.join()
        self._guardian.close()
        self._pulse.end()

    def _see_through(self, running: _Running) -> _Running | None:
        attempt_id = running.claim.attempt_id
        try:
            if time.monotonic() - running.renewed_at > _RENEW_SECONDS:
                self._patiently(lambda: self._renew_after_slow_claim(running))
            outcome = self._run(running)
            _note_end(running.claim, outcome)
            with running.storing:
                log = running.buffer.unstored()
                result = attempts.Result(attempt_id, outcome, log)
                following = self._patiently(
                    lambda: self._results.submit(result), _RESULT_KEPT_SECONDS
                )
                running.buffer.mark_stored(log[-1].stop if log else 0)
            return following
        finally:
            del self._running[attempt_id]

    def _claim(self, attempt_id: int) -> _Running | None:
        with self._stepping:
            if self._leaving:
                return None
            began = time.monotonic()
            claim = attempts.claim(attempt_id, self._taker.name, timezone.now())
        return self._look_after(claim, began) if claim else None

    def _finish(self, results: list[attempts.Result]) -> list[_Running]:
        with self._stepping:
            began = time.monotonic()
            claims = attempts.finish(
                results, timezone.now(), None if self._leaving else self._taker
            )
        return [self._look_after(claim, began) for claim in claims]

    def _look_after(self, claim: attempts.Claim, claimed_at: float) -> _Running:
        running = self._running[claim.attempt_id] = _Running(claim, self._guardian, claimed_at)
        return running

    def _patiently(self, action: Callable[[], T], patience: float = 0) -> T:
        """Outlast a loss of the store for a lease, or longer. Then the scheduler takes over."""
        began, pause = time.monotonic(), 0.0
        while True:
            try:
                return action()
            except STORE_IS_AWAY:
                connection.close()
                limit = max(attempts.LEASE.total_seconds(), 0 if self._leaving else patience)
                if self._abandoned or time.monotonic() - began > limit:
                    raise
                time.sleep(pause)
                pause = 0.25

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
            job = self._patiently(lambda: job_for(running.claim, running.note_progress))
            ready = self._patiently(lambda: with_baselines(job, running.claim.instance_id))
            outcome = runners.run(ready, running)
        except CannotStart as error:
            running.log(f"{error}\n")
            return Outcome("error", str(error))
        except STORE_IS_AWAY:
            return Outcome("lost", "Its worker lost touch with the store.")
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
                        self._store_progress(each)
                self._pulse.beat(timezone.now(), group_problems)
            except Exception as error:
                logger.warning("The store cannot be reached: %s", error)
                connection.close()
                self._closed.wait(1)
        connection.close()

    def _store_progress(self, running: _Running) -> None:
        progress = running.progress
        if progress != running.stored_progress:
            attempts.note_progress(running.claim.attempt_id, progress)
            running.stored_progress = progress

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
