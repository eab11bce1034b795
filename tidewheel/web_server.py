"""Daphne with limits. It stores a whole body before Django sees any, so they must be here."""

import asyncio
import json
import threading
from io import BytesIO
from typing import Any

from daphne.http_protocol import WebRequest
from daphne.server import Server
from django.conf import settings

from tidewheel.errors import too_large

# Room for the form around a file of the largest size.
_MAX_BODY_BYTES = settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 64 * 1024
# Most clients read no answer until they have sent everything, so this much is read and dropped.
_MAX_DROPPED_BYTES = 10 * _MAX_BODY_BYTES
# Clients have nothing to say on a socket.
_MAX_MESSAGE_BYTES = 4096


class _LimitedRequest(WebRequest):  # type: ignore[misc]
    _declared = 0
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        self._declared = length or 0
        self.content = BytesIO()
        if self._declared > _MAX_DROPPED_BYTES:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if max(self._declared, self._received) <= _MAX_BODY_BYTES:
            self.content.write(data)
        elif self._received > _MAX_DROPPED_BYTES:
            self._refuse()

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:
        if self._received > _MAX_BODY_BYTES:
            self._refuse()
            return
        if self._received:
            # Django takes a chunked body, which declares no length, for an empty one.
            self.requestHeaders.setRawHeaders(b"Content-Length", [b"%d" % self._received])
        super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        if self._refused:
            return
        self._refused = True
        body = json.dumps(too_large()).encode()
        self.channel.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            b"Content-Type: application/json\r\nContent-Length: %d\r\n\r\n%b" % (len(body), body)
        )
        self.channel.loseConnection()


class LimitedServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, **options: Any) -> None:
        super().__init__(
            application,
            websocket_max_message_size=_MAX_MESSAGE_BYTES,
            websocket_max_frame_size=_MAX_MESSAGE_BYTES,
            **options,
        )

    def run(self) -> None:
        super().run()
        # A request's thread needs the loop to finish, and the process waits for those threads.
        threading.Thread(target=asyncio.get_event_loop().run_forever, daemon=True).start()

    def listen_success(self, port: Any) -> None:
        # Daphne has no option for the class of its requests. Nothing has been accepted yet.
        build = self.http_factory.buildProtocol

        def build_limited(address: Any) -> Any:
            protocol = build(address)
            protocol.requestFactory = _LimitedRequest
            return protocol

        self.http_factory.buildProtocol = build_limited
        super().listen_success(port)
