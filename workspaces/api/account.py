"""How the signed-in user's own account is entered."""

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces.api.access import ViewSet
from workspaces.api.authentication import NoPostByToken
from workspaces.api.people_fields import new_password_field, password_field
from workspaces.api.session import RedirectSerializer
from workspaces.people import identities, oidc, passwords


class ConfirmationSerializer(serializers.Serializer):
    current_password = password_field()


class PasswordChangeSerializer(ConfirmationSerializer):
    password = new_password_field()


class AccountViewSet(ViewSet):
    permission_classes = [IsAuthenticated, NoPostByToken]

    @extend_schema(request=PasswordChangeSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def password(self, request: Request) -> Response:
        """Change your password, which ends your other sessions."""
        form = self.validated(PasswordChangeSerializer)
        passwords.confirm(request, self.user, form["current_password"], timezone.now())
        passwords.change(request, self.user, form["password"])
        return Response(status=204)

    @extend_schema(request=ConfirmationSerializer, responses=RedirectSerializer)
    @action(detail=False, methods=["post"])
    def identity(self, request: Request) -> Response:
        """Begin to connect your account to an identity at the OpenID provider."""
        form = self.validated(ConfirmationSerializer)
        passwords.confirm(request, self.user, form["current_password"], timezone.now())
        return Response({"url": oidc.begin(request._request, "/account", connect=self.user.pk)})

    @extend_schema(responses={204: None})
    @identity.mapping.delete
    def disconnect(self, request: Request) -> Response:
        """Stop signing in through the OpenID provider."""
        if request.auth is not None:
            raise PermissionDenied(NoPostByToken.message)
        identities.disconnect(self.user)
        return Response(status=204)
