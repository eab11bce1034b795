"""The whole engine in one process: a scheduler thread, and a thread for each running attempt."""

import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from types import TracebackType
from typing import Any, Self

from django.utils import timezone

from orchestration.engine import events
from orchestration.engine.upkeep import recover_attempts
from orchestration.scheduler import run_scheduler
from orchestration.worker import Worker

logger = logging.getLogger(__name__)

# Slots bound how many are in use; the pool only makes a thread when none is idle.
_MAX_THREADS = 10_000


class EmbeddedEngine:
    """Runs while entered. On leaving, running code gets `grace` seconds to end by itself."""

    def __init__(self, grace: float = 0) -> None:
        self._grace = grace
        self._stop = threading.Event()
        self._pool = ThreadPoolExecutor(_MAX_THREADS, thread_name_prefix="attempt")
        self._scheduler = threading.Thread(
            target=run_scheduler, args=[self._stop], name="scheduler"
        )

    def __enter__(self) -> Self:
        self._worker = Worker()
        events.attempt_queued.connect(self._deliver)
        recover_attempts(timezone.now(), all_of_them=True)
        self._scheduler.start()
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> None:
        events.attempt_queued.disconnect(self._deliver)
        self._worker.take_nothing_new()
        self._stop.set()
        deadline = threading.Timer(self._grace, self._worker.abandon)
        deadline.start()
        self._scheduler.join()
        self._pool.shutdown(cancel_futures=True)
        deadline.cancel()
        self._worker.close()

    def _deliver(self, attempt_id: int, **_: Any) -> None:
        self._pool.submit(self._execute, attempt_id)

    def _execute(self, attempt_id: int) -> None:
        try:
            self._worker.execute(attempt_id)
        except Exception:
            logger.exception("Attempt %s was dropped. The scheduler will recover it.", attempt_id)
