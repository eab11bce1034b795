"""One shape for every error that the server answers with."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import Http404, HttpRequest, JsonResponse
from rest_framework.exceptions import APIException, ValidationError
from rest_framework.response import Response
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from orchestration.spec.problems import InvalidDocument, Path, Problem, errors
from workspaces.people.guesses import TooManyGuesses
from workspaces.refusals import Conflict, Refusal

logger = logging.getLogger(__name__)


def _body(code: str, message: str, problems: Sequence[Problem] = ()) -> dict[str, Any]:
    listed = [{"path": list(p.path), "code": p.code, "message": p.message} for p in problems]
    return {"code": code, "message": message, "errors": listed}


def too_large() -> dict[str, Any]:
    message = f"A request has at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
    return _body("too_large", message)


def _invalid(problems: Sequence[Problem]) -> Response:
    first = problems[0]
    others = f" And {len(problems) - 1} more." if len(problems) > 1 else ""
    message = f"{first.place}: {first.message}" if first.place else first.message
    return Response(_body("invalid", message + others, problems), status=400)


def _problems(detail: Any, path: Path = ()) -> Iterator[Problem]:
    if isinstance(detail, dict):
        for key, inner in detail.items():
            yield from _problems(
                inner, path if key == api_settings.NON_FIELD_ERRORS_KEY else (*path, key)
            )
    elif isinstance(detail, list):
        for inner in detail:
            yield from _problems(inner, path)
    else:
        yield Problem(getattr(detail, "code", None) or "invalid", str(detail), path)


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case InvalidDocument():
            return _invalid(errors(error.problems))
        case ValidationError():
            return _invalid(list(_problems(error.detail)))
        case TooManyGuesses():
            headers = {"Retry-After": str(error.seconds)}
            return Response(_body(error.code, error.message), 429, headers=headers)
        case Refusal():
            at_field = [Problem(error.code, error.message, (error.field,))] if error.field else []
            status = 409 if isinstance(error, Conflict) else 400
            return Response(_body(error.code, error.message, at_field), status=status)
        case Http404():
            return Response(_body("not_found", "There is no such thing that you may see."), 404)
        case RequestDataTooBig():
            return Response(too_large(), 413)
        case IntegrityError():
            logger.warning("The store refused a change: %s", error)
            return Response(_body("conflict", "Someone else has just made that. Try again."), 409)
        case OperationalError() | InterfaceError():
            logger.error("The store failed: %s", error)
            return Response(_body("unavailable", "The database is unavailable. Try again."), 503)
        case APIException():
            response = exception_handler(error, context)
            assert response is not None
            response.data = _body(error.default_code, str(error.detail))
            return response
    return None


def bad_request(request: HttpRequest, exception: Exception) -> JsonResponse:
    message = "The request is malformed."
    if isinstance(exception, DisallowedHost):
        message = "This server is not known by that name. Add it to TIDEWHEEL_ALLOWED_HOSTS."
    return JsonResponse(_body("bad_request", message), status=400)


def csrf_failure(request: HttpRequest, reason: str = "") -> JsonResponse:
    return JsonResponse(_body("permission_denied", f"CSRF Failed: {reason}"), status=403)


def not_found(request: HttpRequest, exception: Exception) -> JsonResponse:
    return JsonResponse(_body("not_found", "There is no such route."), status=404)


def server_error(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_body("server_error", "The server failed. Its log says why."), status=500)
