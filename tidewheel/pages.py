"""What is served besides the API: the app, its files, the API's docs and a health check."""

from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Any

import drf_spectacular_sidecar
from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from whitenoise.middleware import WhiteNoiseMiddleware

_API_DOCS = Path(__file__).with_name("api_docs")
_SWAGGER_UI = Path(drf_spectacular_sidecar.__file__).parent.joinpath(
    "static", "drf_spectacular_sidecar", "swagger-ui-dist"
)


class FrontendFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        super().__init__(get_response)
        if settings.APP_DIR.is_dir():
            self.add_files(settings.APP_DIR, prefix=settings.STATIC_URL)
        self.add_files(_API_DOCS, prefix=f"{settings.STATIC_URL}api-docs/")
        self.add_files(_SWAGGER_UI, prefix=f"{settings.STATIC_URL}swagger-ui/")

    def immutable_file_test(self, path: str, url: str) -> bool:
        # The build puts a hash of each file's content in its name.
        return url.startswith(f"{settings.STATIC_URL}assets/")

    def serve(self, static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response = super().serve(static_file, request)
        # Under ASGI, Django warns about a synchronous stream.
        response.streaming_content = _at_once(b"".join(response.streaming_content))
        return response  # type: ignore[no-any-return]


async def _at_once(content: bytes) -> AsyncIterator[bytes]:
    yield content


@require_safe
@never_cache
def app(request: HttpRequest) -> HttpResponse:
    try:
        return HttpResponse((settings.APP_DIR / "index.html").read_bytes())
    except FileNotFoundError:
        message = "The browser app has not been built. Run: make setup"
        return HttpResponse(message, content_type="text/plain", status=503)


@require_safe
@never_cache
def api_docs(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("/")
    return HttpResponse((_API_DOCS / "index.html").read_bytes())


@require_safe
def health(request: HttpRequest) -> JsonResponse:
    try:
        connection.ensure_connection()
    except DatabaseError:
        return JsonResponse({"status": "The database is unavailable."}, status=503)
    return JsonResponse({"status": "ok"})
