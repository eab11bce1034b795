"""A workspace's live feed. `docs/api.md` describes its messages."""

import asyncio
import math
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.db import DatabaseError
from django.http.request import split_domain_port, validate_host
from django.utils import timezone

from operations_center.pushes import pusher, user_group
from operations_center.rooms import Room
from workspaces.models import Workspace
from workspaces.people import sessions, tokens
from workspaces.roles import Permission

NO_ACCESS = 4403
_TRY_AGAIN = 4503
_PING_SECONDS = 15
# A change of access is announced at once. This covers an announcement that was lost.
_PINGS_A_CHECK = 4


@dataclass(frozen=True)
class _Access:
    user_id: int
    expires_at: datetime | None
    # All that decides what a page offers. It is only compared.
    rights: object

    def seconds_left(self) -> float:
        return (self.expires_at - timezone.now()).total_seconds() if self.expires_at else math.inf


class WorkspaceFeed(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        self._workspace_id = scope["url_route"]["kwargs"]["workspace_id"]
        self._pinging: asyncio.Task[None] | None = None
        try:
            await super().__call__(scope, receive, send)
        finally:
            # Channels calls no `disconnect` after an error.
            Room.leave(self._workspace_id, self._push)
            if self._pinging:
                self._pinging.cancel()

    async def connect(self) -> None:
        self._headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        self._open = False
        # Accepted even when it is refused: only then can the page read the close code.
        await self.accept()
        access = await self._present_access() if self._is_own_page() else None
        if access is None:
            await self.close(NO_ACCESS)
            return
        self._access = access
        pusher.server_loop = asyncio.get_running_loop()
        self.groups = [user_group(access.user_id)]
        await self._join()
        await Room.enter(self._workspace_id, self._push)
        self._open = True
        self._pinging = asyncio.create_task(self._ping())
        await self.send_json({"type": "ready"})
        # A change between the first look and joining the groups was announced to nobody.
        await self.access_changed()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """The page acts through the REST API alone."""

    async def _push(self, text: str | None) -> None:
        if self._open and text is None:
            # The page then says that it is not live, and connects again.
            self._open = False
            await self.close(_TRY_AGAIN)
        elif self._open and self._access.seconds_left() > 0:
            await self.send(text)

    async def access_changed(self, _: object = None) -> None:
        if not self._open:
            return
        try:
            access = await self._present_access()
        except DatabaseError:
            # Nothing may be sent on a guess. The page connects again.
            self._open = False
            await self.close(_TRY_AGAIN)
            return
        if not self._open:
            return
        if access is None:
            self._open = False
            await self.close(NO_ACCESS)
        elif access != self._access:
            self._access = access
            await self.send_json({"type": "access"})

    async def _join(self) -> None:
        for group in self.groups:
            await self.channel_layer.group_add(group, self.channel_name)

    async def _ping(self) -> None:
        for number in count(1):
            if not self._open:
                return
            await asyncio.sleep(min(_PING_SECONDS, self._access.seconds_left()))
            if number % _PINGS_A_CHECK == 0 or self._access.seconds_left() < _PING_SECONDS:
                await self.access_changed()
            if self._open:
                # The in-process layer forgets a member of a group after a day.
                await self._join()
                await self.send_json({"type": "ping"})

    def _is_own_page(self) -> bool:
        """Browsers send cookies with another site's sockets too, but they do name that site."""
        origin, host = self._headers.get(b"origin"), self._headers.get(b"host", "")
        if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
            return False
        schemes = ["https"] if settings.SESSION_COOKIE_SECURE else ["http", "https"]
        own = [f"{scheme}://{host}" for scheme in schemes]
        return origin in (None, *own, *settings.CSRF_TRUSTED_ORIGINS)

    async def _present_access(self) -> _Access | None:
        access: _Access | None = await database_sync_to_async(self._look_up_access)()
        return access

    def _look_up_access(self) -> _Access | None:
        """None unless the caller may see the workspace at this moment."""
        now = timezone.now()
        presented = tokens.bearer_of(self._headers.get(b"authorization", ""))
        token = None
        if presented is None:
            user = sessions.user_of(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        else:
            token = tokens.use(presented, now)
            user = token.user if token else None
        if user is None:
            return None
        visible = Workspace.objects.with_permissions(user)
        workspace = next((each for each in visible if each.pk == self._workspace_id), None)
        if workspace is None or Permission.VIEW not in visible[workspace]:
            return None
        rights = (user.is_superuser, workspace.roles_of(user), visible)
        return _Access(user.pk, token.expires_at if token else None, rights)
