"""Telling open pages what changed: after commit, in batches, and off the engine's threads."""

import asyncio
import logging
import secrets
import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings
from django.db import connection

from orchestration.engine import events
from orchestration.engine.store import batches
from orchestration.models import Instance
from orchestration.rules.states import RunKind
from studio.events import workflow_changed
from workspaces.people.events import access_changed

logger = logging.getLogger(__name__)

_SECONDS_BETWEEN_BATCHES = 0.05
_CONFIRM_SECONDS, _CONFIRMATIONS = 5, 2
# Past this, a page is better served by one fresh snapshot.
_MAX_ROWS = 300


def workspace_group(workspace_id: int) -> str:
    return f"workspace.{workspace_id}"


def user_group(user_id: int) -> str:
    return f"user.{user_id}"


@dataclass
class _Batch:
    instances: set[int] = field(default_factory=set)
    refresh: set[int] = field(default_factory=set)
    logs: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    workflows: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    alerts: set[int] = field(default_factory=set)
    users: set[int] = field(default_factory=set)


class _Pusher:
    def __init__(self) -> None:
        # The in-process layer is slow to wake its readers unless it is used from their own loop.
        self.server_loop: asyncio.AbstractEventLoop | None = None
        self._batch = _Batch()
        self._lock = threading.Lock()
        self._pending = threading.Event()
        self._thread: threading.Thread | None = None
        # Messages are numbered for each sender, so that a reader can tell when one went missing.
        self._sender = secrets.token_hex(8)
        self._sent: Counter[str] = Counter()
        self._unconfirmed: dict[str, int] = {}

    def add(self, change: Callable[[_Batch], None]) -> None:
        if not settings.REDIS_URL and self.server_loop is None:
            return
        with self._lock:
            change(self._batch)
            if self._thread is None:
                self._thread = threading.Thread(target=self._run, name="pusher", daemon=True)
                self._thread.start()
        self._pending.set()

    def _run(self) -> None:
        own_loop = asyncio.new_event_loop()
        while True:
            has_news = self._pending.wait(_CONFIRM_SECONDS if self._unconfirmed else None)
            with self._lock:
                batch, self._batch = self._batch, _Batch()
                self._pending.clear()
            try:
                sending = self._send(_messages(batch) + self._confirmations(has_news))
                if settings.REDIS_URL or self.server_loop is None:
                    own_loop.run_until_complete(sending)
                else:
                    asyncio.run_coroutine_threadsafe(sending, self.server_loop).result()
            except Exception as error:
                logger.warning("A push failed, so pages will fetch afresh: %s", error)
                self._sent.update(self._sent.keys())
                self._unconfirmed = dict.fromkeys(self._sent, _CONFIRMATIONS)
                connection.close()
            time.sleep(_SECONDS_BETWEEN_BATCHES)

    def _confirmations(self, has_news: bool) -> list[tuple[str, dict[str, Any]]]:
        """A gap shows only at the next message, so after the last news some empty ones follow."""
        if has_news:
            return []
        groups = list(self._unconfirmed)
        self._unconfirmed = {group: n - 1 for group, n in self._unconfirmed.items() if n > 1}
        return [(group, {"type": "push", "content": None}) for group in groups]

    async def _send(self, messages: list[tuple[str, dict[str, Any]]]) -> None:
        numbered = []
        for group, message in messages:
            if message["type"] == "push":
                self._sent[group] += 1
                if message["content"]:
                    self._unconfirmed[group] = _CONFIRMATIONS
            numbered.append({**message, "sender": self._sender, "number": self._sent[group]})
        for (group, _), message in zip(messages, numbered, strict=True):
            await get_channel_layer().group_send(group, message)


def _messages(batch: _Batch) -> list[tuple[str, dict[str, Any]]]:
    from operations_center.api.instance_rows import STAND_INS, rows_of

    contents: list[tuple[int, dict[str, Any]]] = []
    if len(batch.instances) > _MAX_ROWS:
        for ids in batches(batch.instances):
            instances = Instance.objects.filter(pk__in=ids)
            batch.refresh.update(instances.values_list("workspace_id", flat=True).distinct())
    elif batch.instances:
        by_workspace = defaultdict(list)
        for row in rows_of(Instance.objects.filter(pk__in=batch.instances).exclude(STAND_INS)):
            kind = "test_instances" if row["kind"] == RunKind.TEST else "instances"
            by_workspace[row["workspace_id"], kind].append(row)
        for (workspace_id, kind), rows in by_workspace.items():
            contents.append((workspace_id, {"type": kind, "instances": rows}))
    for pk, changed in batch.workflows.items():
        contents.append((pk, {"type": "workflows", "workflows": list(changed)}))
    contents += [(pk, {"type": "refresh"}) for pk in batch.refresh]
    contents += [(pk, {"type": "alerts"}) for pk in batch.alerts]
    contents += [(pk, {"type": "logs", "attempts": list(ids)}) for pk, ids in batch.logs.items()]
    return [
        *((user_group(pk), {"type": "access.changed"}) for pk in batch.users),
        *((workspace_group(pk), {"type": "push", "content": content}) for pk, content in contents),
    ]


pusher = _Pusher()


def _instances_changed(ids: Collection[int], **_: Any) -> None:
    pusher.add(lambda batch: batch.instances.update(ids))


def _instances_replanned(workspace_ids: Collection[int], **_: Any) -> None:
    pusher.add(lambda batch: batch.refresh.update(workspace_ids))


def _log_grew(workspace_id: int, attempt_id: int, **_: Any) -> None:
    pusher.add(lambda batch: batch.logs[workspace_id].add(attempt_id))


def _workflow_changed(workspace_id: int, workflow_id: int, **_: Any) -> None:
    pusher.add(lambda batch: batch.workflows[workspace_id].add(workflow_id))


def _access_changed(user_ids: Collection[int], **_: Any) -> None:
    pusher.add(lambda batch: batch.users.update(user_ids))


def alerts_changed(workspace_id: int) -> None:
    pusher.add(lambda batch: batch.alerts.add(workspace_id))


def listen() -> None:
    events.instances_changed.connect(_instances_changed)
    events.instances_replanned.connect(_instances_replanned)
    events.log_grew.connect(_log_grew)
    workflow_changed.connect(_workflow_changed)
    access_changed.connect(_access_changed)
