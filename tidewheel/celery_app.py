"""Celery only delivers attempts' ids. A lost, late or repeated message changes nothing."""

import time
from collections.abc import Sequence
from typing import Any

from celery import Celery, signals
from django.conf import settings

from orchestration.engine import events
from orchestration.worker import Worker

_TASK = "tidewheel.execute"

# Without Django's fixup, which would close each thread's database connection after every task.
app = Celery("tidewheel", broker=settings.REDIS_URL, fixups=[])
app.conf.update(
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 5, "max_retries": 0},
    # So that a worker with no free thread reserves nothing that another could run.
    task_acks_late=True,
    task_ignore_result=True,
    # The scheduler delivers again, so a sender need not wait for a broker that is down.
    task_publish_retry=False,
    task_default_queue="tidewheel.default",
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)


def _queue(resource_group: str) -> str:
    return f"tidewheel.{resource_group}"


class _Sender:
    """After a failure it rests for as long as that took, so a hung broker costs a step one wait."""

    _resting_until = 0.0

    def send(self, attempt_id: int, resource_group: str, **_: Any) -> None:
        began = time.monotonic()
        if began < self._resting_until:
            return
        try:
            app.send_task(_TASK, [attempt_id], queue=_queue(resource_group), ignore_result=True)
        except Exception:
            self._resting_until = 2 * time.monotonic() - began
            raise


_sender = _Sender()


def deliver_through_celery() -> None:
    events.attempt_queued.connect(_sender.send)


def run_worker(groups: Sequence[str], concurrency: int) -> None:
    worker = Worker(groups, concurrency)

    def execute(attempt_id: int) -> None:
        worker.execute(attempt_id)

    def leave(**_: Any) -> None:
        worker.take_nothing_new()

    signals.worker_shutting_down.connect(leave)
    app.task(name=_TASK)(execute)
    try:
        app.Worker(
            queues=[_queue(group) for group in groups],
            pool="threads",
            concurrency=concurrency,
            quiet=True,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()
    finally:
        worker.close()
