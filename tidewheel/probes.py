"""The routes that load balancers and monitoring ask: health, readiness and metrics."""

from collections.abc import Callable
from functools import cache
from secrets import compare_digest

from django.conf import settings
from django.db import DatabaseError, connection
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from orchestration.models import Heartbeat
from tidewheel import installation, pages
from workspaces.people import tokens

_OK = "ok"
_REDIS_SECONDS = 2


def redis_problem(url: str) -> str | None:
    import redis

    patience = {"socket_connect_timeout": _REDIS_SECONDS, "socket_timeout": _REDIS_SECONDS}
    try:
        with redis.Redis.from_url(url, retry=None, **patience) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        return str(error)
    return None


@cache
def _require_migrated() -> None:
    """Only a pass is remembered."""
    if installation.needs_migration():
        raise LookupError


def _store_checks() -> dict[str, str]:
    try:
        _require_migrated()
        schedulers = Heartbeat.objects.alive("scheduler", timezone.now()).exists()
    except LookupError:
        return {"database": "It needs 'tidewheel migrate'."}
    except DatabaseError:
        connection.close()
        return {"database": "It is unavailable."}
    # A cluster's web server must stay in service without one, to show that none is running.
    own = {} if settings.REDIS_URL else {"scheduler": _OK if schedulers else "It is not running."}
    return {"database": _OK, **own}


@require_safe
@never_cache
def readiness(request: HttpRequest) -> JsonResponse:
    checks = _store_checks()
    if settings.REDIS_URL:
        checks["redis"] = "It is unavailable." if redis_problem(settings.REDIS_URL) else _OK
    ready = set(checks.values()) == {_OK}
    body = {"status": _OK if ready else "not ready", "checks": checks}
    return JsonResponse(body, status=200 if ready else 503)


def _may_read_metrics(request: HttpRequest) -> bool:
    presented = tokens.bearer_of(request.headers.get("Authorization", ""))
    if not presented:
        return False
    if settings.METRICS_TOKEN and compare_digest(
        presented.encode(errors="replace"), settings.METRICS_TOKEN.encode(errors="replace")
    ):
        return True
    token = tokens.use(presented, timezone.now())
    return token is not None and token.user.is_superuser


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest

    from tidewheel.metrics import SiteMetrics

    try:
        if not _may_read_metrics(request):
            message = "Send TIDEWHEEL_METRICS_TOKEN, or a site admin's API token, as a bearer.\n"
            headers = {"WWW-Authenticate": "Bearer"}
            return HttpResponse(message, "text/plain", status=401, headers=headers)
        return HttpResponse(generate_latest(SiteMetrics(timezone.now())), CONTENT_TYPE_PLAIN_0_0_4)
    except DatabaseError:
        return HttpResponse("The database is unavailable.\n", "text/plain", status=503)


_ROUTES: dict[str, Callable[[HttpRequest], HttpResponseBase]] = {
    "/healthz": pages.health,
    "/readyz": readiness,
    "/metrics": metrics,
}


def answer_first(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware. Probes come to a bare address over HTTP, which later ones would turn away."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return _ROUTES.get(request.path, get_response)(request)

    return middleware
