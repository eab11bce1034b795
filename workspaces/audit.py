"""The record of who did what."""

import json
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from typing import Any

from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from workspaces.models import AuditEntry, Workspace

_request: ContextVar[HttpRequest | None] = ContextVar("request", default=None)

Values = Mapping[str, Any]


def remember_request(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Middleware, so that whatever makes a change can record it without being told by whom."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        token = _request.set(request)
        try:
            return get_response(request)
        finally:
            _request.reset(token)

    return middleware


def record(
    action: str,
    target: str,
    workspace: Workspace | None = None,
    *,
    before: Values | None = None,
    after: Values | None = None,
    username: str | None = None,
) -> None:
    """Call it in the transaction that makes the change, and give it no secret.

    `action` is a noun and a past verb, as in `connection.changed`. With both `before` and `after`,
    only the keys that differ are kept, and if none does, nothing is recorded.
    """
    before, after = (
        json.loads(json.dumps(each, cls=DjangoJSONEncoder)) for each in (before, after)
    )
    if before is not None and after is not None:
        changed = [key for key in {**before, **after} if before.get(key) != after.get(key)]
        if not changed:
            return
        before, after = ({key: each.get(key) for key in changed} for each in (before, after))
    request = _request.get()
    if username is None:
        username = request.user.get_username() if request else ""
    AuditEntry.objects.create(
        at=timezone.now(),
        username=username[:150],
        token=getattr(getattr(request, "auth", None), "name", ""),
        address=request.META.get("REMOTE_ADDR", "")[:64] if request else "",
        workspace=workspace,
        action=action,
        target=target,
        before=before,
        after=after,
    )
