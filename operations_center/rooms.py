"""All the sockets that one web process has open on one workspace.

They share one subscription, and each message is encoded once. The more there are, the more is
gathered into one message and the less often pages fetch, so the cost in all stays about the same.
"""

import asyncio
import json
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import Any, ClassVar

from channels.db import database_sync_to_async
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import connection

from operations_center.pushes import workspace_group

logger = logging.getLogger(__name__)
# Told None when news may be going missing.
Viewer = Callable[[str | None], Awaitable[None]]

_REST_SECONDS_A_VIEWER = 0.001
_PAUSE_MS_A_VIEWER = 100
_PROBE_SECONDS = 4
# The in-process layer forgets a member of a group after a day.
_REJOIN_SECONDS = 3600
# For each type of message, the key of the list that it carries.
_LISTS = {
    "instances": "instances",
    "test_instances": "instances",
    "workflows": "workflows",
    "logs": "attempts",
}


def _reach_the_store() -> None:
    connection.ensure_connection()


class Room:
    _open: ClassVar[dict[int, "Room"]] = {}

    def __init__(self, workspace_id: int) -> None:
        self._group = workspace_group(workspace_id)
        self._viewers: set[Viewer] = set()
        self._numbers: dict[str, int] = {}
        # By type of message, the items by their id.
        self._unsent: dict[str, dict[int, Any]] = defaultdict(dict)
        self._has_news = asyncio.Event()
        self._joining = asyncio.create_task(self._join())
        self._task = asyncio.create_task(self._run())

    @classmethod
    async def enter(cls, workspace_id: int, viewer: Viewer) -> None:
        """Once this returns, the viewer misses nothing."""
        if workspace_id not in cls._open:
            cls._open[workspace_id] = cls(workspace_id)
        room = cls._open[workspace_id]
        room._viewers.add(viewer)
        try:
            await asyncio.shield(room._joining)
        except BaseException:
            cls.leave(workspace_id, viewer)
            raise

    @classmethod
    def leave(cls, workspace_id: int, viewer: Viewer) -> None:
        if room := cls._open.get(workspace_id):
            room._viewers.discard(viewer)
            if not room._viewers:
                cls._open.pop(workspace_id)._task.cancel()

    def take(self, message: dict[str, Any]) -> None:
        sender, number, content = message["sender"], message["number"], message["content"]
        # A message without content only repeats how many were sent, so it is never the first.
        expected = self._numbers[sender] + 1 if sender in self._numbers else content and number
        self._numbers[sender] = number
        if number != expected or (content and content["type"] == "refresh"):
            self._unsent["refresh"] = {}
        if content and content["type"] == "alerts":
            self._unsent["alerts"] = {}
        if content and content["type"] in _LISTS:
            items = self._unsent[content["type"]]
            for item in content[_LISTS[content["type"]]]:
                if isinstance(item, int):
                    items[item] = item
                elif item["revision"] >= items.get(item["id"], item)["revision"]:
                    items[item["id"]] = item
        self._has_news.set()

    async def _join(self) -> str:
        channel: str = await get_channel_layer().new_channel()
        await get_channel_layer().group_add(self._group, channel)
        return channel

    async def _run(self) -> None:
        channel = await self._joining
        try:
            await asyncio.gather(
                self._listen(channel), self._tell(), self._stay(channel), self._watch()
            )
        finally:
            await get_channel_layer().group_discard(self._group, channel)

    async def _listen(self, channel: str) -> None:
        while True:
            self.take(await get_channel_layer().receive(channel))

    async def _stay(self, channel: str) -> None:
        while True:
            await asyncio.sleep(_REJOIN_SECONDS)
            await get_channel_layer().group_add(self._group, channel)

    async def _watch(self) -> None:
        """In a cluster, no news may also mean that Redis or the store is away."""
        failures = 0
        while settings.REDIS_URL:
            await asyncio.sleep(_PROBE_SECONDS)
            try:
                async with asyncio.timeout(_PROBE_SECONDS):
                    await get_channel_layer().group_send("nobody", {})
                    await database_sync_to_async(_reach_the_store)()
                failures = 0
            except Exception:
                failures += 1
            # One failure may be only a connection from before a restart.
            if failures > 1:
                await self._tell_all(None)

    async def _tell_all(self, text: str | None) -> None:
        for viewer in list(self._viewers):
            try:
                await viewer(text)
            except Exception as error:
                logger.info("A socket closed while it was written to: %r", error)

    async def _tell(self) -> None:
        while await self._has_news.wait():
            self._has_news.clear()
            unsent, self._unsent = self._unsent, defaultdict(dict)
            for kind, items in unsent.items():
                content: dict[str, Any] = {"type": kind}
                if kind in _LISTS:
                    content[_LISTS[kind]] = list(items.values())
                if kind in ("instances", "refresh"):
                    content["pause_ms"] = len(self._viewers) * _PAUSE_MS_A_VIEWER
                await self._tell_all(json.dumps(content, separators=(",", ":")))
            await asyncio.sleep(len(self._viewers) * _REST_SECONDS_A_VIEWER)
