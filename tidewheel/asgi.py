import os

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.core.asgi import get_asgi_application
from django.urls import path, re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tidewheel.settings")
http = get_asgi_application()

from operations_center.sockets import WorkspaceFeed  # noqa: E402 - it needs the models loaded


class _NoSuchSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.close()


sockets = [
    path("ws/v1/workspaces/<int:workspace_id>/", WorkspaceFeed.as_asgi()),
    re_path("", _NoSuchSocket.as_asgi()),
]
application = ProtocolTypeRouter({"http": http, "websocket": CookieMiddleware(URLRouter(sockets))})
