"""A workspace's live feed. `docs/api.md` describes its messages."""

import asyncio
from typing import Any

from channels.auth import get_user
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http.request import split_domain_port, validate_host

from operations_center.pushes import pusher, user_group, workspace_group
from workspaces.models import Workspace
from workspaces.roles import Permission

NO_ACCESS = 4403
_PING_SECONDS = 15


class WorkspaceFeed(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        self._workspace_id = self.scope["url_route"]["kwargs"]["workspace_id"]
        self._numbers: dict[str, int] = {}
        self._open = False
        self._pinging: asyncio.Task[None] | None = None
        # Accepted even when it is refused: only then can the page read the close code.
        await self.accept()
        if not self._is_own_page() or not await self._may_view():
            await self.close(NO_ACCESS)
            return
        pusher.server_loop = asyncio.get_running_loop()
        self.groups = [workspace_group(self._workspace_id), user_group(self._user_id)]
        await self._join()
        self._open = True
        self._pinging = asyncio.create_task(self._ping())
        await self.send_json({"type": "ready"})

    async def disconnect(self, code: int) -> None:
        if self._pinging:
            self._pinging.cancel()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """The page acts through the REST API alone."""

    async def push(self, message: dict[str, Any]) -> None:
        if not self._open:
            return
        previous = self._numbers.get(message["sender"], message["number"] - 1)
        self._numbers[message["sender"]] = message["number"]
        missed = message["number"] != previous + 1
        if missed:
            await self.send_json({"type": "refresh"})
        await self.send_json(message["content"])

    async def access_changed(self, _: object = None) -> None:
        if self._open and not await self._may_view():
            self._open = False
            await self.close(NO_ACCESS)

    async def _join(self) -> None:
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)

    async def _ping(self) -> None:
        while self._open:
            await asyncio.sleep(_PING_SECONDS)
            await self.access_changed()
            if self._open:
                # The in-process layer forgets a member of a group after a day.
                await self._join()
                await self.send_json({"type": "ping"})

    def _is_own_page(self) -> bool:
        """Browsers send cookies with another site's sockets too, but they do name that site."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin, host = headers.get(b"origin"), headers.get(b"host", "")
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            return False
        return origin in (None, f"http://{host}", f"https://{host}", *settings.CSRF_TRUSTED_ORIGINS)

    async def _may_view(self) -> bool:
        session = SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        user = await get_user({"session": session})
        if not user.is_authenticated or not user.is_active:
            return False
        self._user_id = user.pk

        def permitted() -> bool:
            workspace = Workspace.objects.filter(pk=self._workspace_id).first()
            return workspace is not None and workspace.permits(user, Permission.VIEW)

        return bool(await database_sync_to_async(permitted)())
