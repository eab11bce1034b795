"""Signing in and out."""

from django.conf import settings
from django.middleware.csrf import get_token
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces.api.access import ViewSet
from workspaces.api.authentication import OwnPage
from workspaces.api.people_fields import password_field
from workspaces.api.users import UserSerializer
from workspaces.models import digest_of
from workspaces.people import guesses, identities, invitations, oidc, sessions


class ProviderSerializer(serializers.Serializer):
    name = serializers.CharField()
    connected = serializers.BooleanField(help_text="Whether the user can sign in through it.")


class SessionSerializer(serializers.Serializer):
    user = UserSerializer(allow_null=True)
    provider = ProviderSerializer(allow_null=True, help_text="The OpenID provider, if any.")


class SignInSerializer(serializers.Serializer):
    username = serializers.CharField(max_length=150)
    password = password_field()


class ProviderSignInSerializer(serializers.Serializer):
    next = serializers.CharField(max_length=2000, default="/", help_text="The page to return to.")
    invitation = serializers.CharField(
        max_length=200, required=False, help_text="The token of an invitation to accept."
    )

    def validate_next(self, path: str) -> str:
        if not path.startswith("/") or not url_has_allowed_host_and_scheme(path, None):
            raise serializers.ValidationError("Give a path on this server, such as /account.")
        return path


class RedirectSerializer(serializers.Serializer):
    url = serializers.CharField(help_text="Where to send the browser.")


def session_response(request: Request) -> Response:
    user = request.user if request.user.is_authenticated else None
    provider = None
    if settings.OIDC_ISSUER:
        connected = user is not None and identities.is_connected(user)
        provider = {"name": settings.OIDC_NAME, "connected": connected}
    return Response(SessionSerializer({"user": user, "provider": provider}).data)


class SessionView(ViewSet):
    permission_classes = [OwnPage]
    serializer_class = SessionSerializer

    def retrieve(self, request: Request) -> Response:
        """Who is signed in. Also sets the CSRF cookie, which every write must echo."""
        get_token(request)
        return session_response(request)

    @extend_schema(request=SignInSerializer, responses={200: SessionSerializer})
    def create(self, request: Request) -> Response:
        """Sign in."""
        form = self.validated(SignInSerializer)
        sessions.sign_in_with_password(request, form["username"], form["password"], timezone.now())
        return session_response(request)

    def destroy(self, request: Request) -> Response:
        """Sign out. This does nothing to an API token."""
        if request.auth is None:
            sessions.sign_out(request)
        return Response(status=204)

    @extend_schema(request=ProviderSignInSerializer, responses=RedirectSerializer)
    def through_provider(self, request: Request) -> Response:
        """Begin to sign in with OpenID Connect."""
        form, now = self.validated(ProviderSignInSerializer), timezone.now()
        invitation = None
        if "invitation" in form:
            with guesses.limited(request, now):
                invitation = invitations.find(digest_of(form["invitation"]), now).digest
        return Response({"url": oidc.begin(request._request, form["next"], invitation=invitation)})
