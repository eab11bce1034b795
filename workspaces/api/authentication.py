from typing import Any

from django.utils import timezone
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from workspaces.models import ApiToken, User
from workspaces.people import tokens


class SessionAuthentication(authentication.SessionAuthentication):
    def authenticate_header(self, request: Request) -> str:
        # With a scheme to name, DRF answers 401 when signed out, and keeps 403 for a wrong role.
        return "Session"


class TokenAuthentication(authentication.BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, ApiToken] | None:
        presented = tokens.bearer_of(request.headers.get("Authorization", ""))
        if presented is None:
            return None
        token = tokens.use(presented, timezone.now())
        if token is None:
            raise AuthenticationFailed("The API token is wrong, expired or revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class NoPostByToken(BasePermission):
    """For routes that make a way in, which would outlive a token that leaked."""

    message = "An API token cannot do this. Sign in instead."

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.auth is None or request.method != "POST"


class OwnPage(NoPostByToken):
    """For routes that are open to the signed-out, for whom DRF does not check CSRF."""

    def has_permission(self, request: Request, view: Any) -> bool:
        if request.auth is None:
            SessionAuthentication().enforce_csrf(request)
        return super().has_permission(request, view)
