"""Following an invitation or a reset link. A token travels in the body, which no log holds."""

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces.api.access import ViewSet
from workspaces.api.authentication import OwnPage
from workspaces.api.people_fields import NewUsernameField, new_password_field
from workspaces.api.session import SessionSerializer, session_response
from workspaces.models import Invitation, PasswordReset, digest_of
from workspaces.people import accounts, guesses, invitations, passwords, sessions
from workspaces.people.admins import one_at_a_time
from workspaces.refusals import Conflict
from workspaces.roles import Role


class LinkTokenSerializer(serializers.Serializer):
    token = serializers.CharField(max_length=200)


class NewcomerSerializer(LinkTokenSerializer):
    username = NewUsernameField()
    password = new_password_field()


class OfferSerializer(serializers.Serializer):
    workspace = serializers.CharField(source="workspace.name", allow_null=True)
    roles = serializers.ListField(child=serializers.ChoiceField(Role.values))
    invited_by = serializers.CharField(source="created_by.username")


class JoinedSerializer(serializers.Serializer):
    workspace_id = serializers.IntegerField(allow_null=True)


class InvitationLinkViewSet(ViewSet):
    permission_classes = [OwnPage]

    @extend_schema(request=LinkTokenSerializer, responses=OfferSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request) -> Response:
        """What an invitation offers."""
        invitation = self._find(self.validated(LinkTokenSerializer)["token"])
        return Response(OfferSerializer(invitation).data)

    @extend_schema(request=NewcomerSerializer, responses=JoinedSerializer)
    @action(detail=False, methods=["post"], url_path="sign-up")
    def sign_up(self, request: Request) -> Response:
        """Accept an invitation with a new account, and sign in."""
        form = self.validated(NewcomerSerializer)
        invitation = self._find(form["token"])
        password_hash = make_password(form["password"])
        with one_at_a_time():
            user = accounts.create_user(form["username"], password_hash, by_themselves=True)
            invitations.accept(invitation.digest, user, timezone.now())
            sessions.sign_in(request, user, "invitation")
        return Response({"workspace_id": invitation.workspace_id})

    @extend_schema(request=LinkTokenSerializer, responses=JoinedSerializer)
    @action(detail=False, methods=["post"])
    def accept(self, request: Request) -> Response:
        """Accept an invitation as the signed-in user."""
        if not request.user.is_authenticated:
            self.permission_denied(request)
        invitation = self._find(self.validated(LinkTokenSerializer)["token"])
        if invitation.workspace_id is None:
            raise Conflict("has_account", "This invitation gives an account, and you have one.")
        invitations.accept(invitation.digest, self.user, timezone.now())
        return Response({"workspace_id": invitation.workspace_id})

    def _find(self, token: str) -> Invitation:
        now = timezone.now()
        with guesses.limited(self.request, now):
            return invitations.find(digest_of(token), now)


class ResetSerializer(LinkTokenSerializer):
    password = new_password_field()


class ResetOfferSerializer(serializers.Serializer):
    username = serializers.CharField(source="user.username")


class ResetLinkViewSet(ViewSet):
    permission_classes = [OwnPage]

    @extend_schema(request=ResetSerializer, responses={200: SessionSerializer})
    def create(self, request: Request) -> Response:
        """Set a new password and sign in, which ends the user's other sessions."""
        form = self.validated(ResetSerializer)
        self._find(form["token"])
        passwords.reset(request, form["token"], form["password"], timezone.now())
        return session_response(request)

    @extend_schema(request=LinkTokenSerializer, responses=ResetOfferSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request) -> Response:
        """Whose password a reset link sets."""
        reset = self._find(self.validated(LinkTokenSerializer)["token"])
        return Response(ResetOfferSerializer(reset).data)

    def _find(self, token: str) -> PasswordReset:
        now = timezone.now()
        with guesses.limited(self.request, now):
            return passwords.find_reset(token, now)
