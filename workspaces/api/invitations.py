from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces.api.access import SiteAdminOnly, ViewSet
from workspaces.api.authentication import NoPostByToken
from workspaces.api.people_fields import RolesField
from workspaces.api.ways_in import WaysInViewSet
from workspaces.models import Invitation, Workspace
from workspaces.people import invitations
from workspaces.roles import Role


class InvitationSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    note = serializers.CharField()
    workspace = serializers.CharField(source="workspace.name", allow_null=True)
    roles = serializers.ListField(child=serializers.ChoiceField(Role.values))
    created_by = serializers.CharField(source="created_by.username")
    expires_at = serializers.DateTimeField()
    usable = serializers.SerializerMethodField(
        help_text="False once it has expired, or its maker is no longer an admin."
    )

    def get_usable(self, invitation: Invitation) -> bool:
        return invitations.is_usable(invitation, timezone.now())


class IssuedInvitationSerializer(InvitationSerializer):
    token = serializers.CharField(help_text="The link is `/invitation#` and this. Given only once.")


class NewSiteInvitationSerializer(serializers.Serializer):
    note = serializers.CharField(
        max_length=100, allow_blank=True, default="", help_text="Who it is for."
    )
    days = serializers.IntegerField(min_value=1, max_value=30, default=7)


class NewInvitationSerializer(NewSiteInvitationSerializer):
    roles = RolesField()


class _Invitations(mixins.ListModelMixin, mixins.DestroyModelMixin, ViewSet):
    serializer_class = InvitationSerializer
    queryset = Invitation.objects.select_related("workspace", "created_by").order_by("-pk")

    def perform_destroy(self, instance: Invitation) -> None:
        invitations.revoke(instance)

    def invite(self, workspace: Workspace | None, form: dict[str, Any]) -> Response:
        invitation = invitations.create(
            workspace, form.get("roles", []), form["note"], form["days"], self.user, timezone.now()
        )
        return Response(IssuedInvitationSerializer(invitation).data, 201)


class SiteInvitationViewSet(_Invitations):
    """Every invitation that has not been accepted, also those into a workspace."""

    permission_classes = [SiteAdminOnly, NoPostByToken]

    @extend_schema(request=NewSiteInvitationSerializer, responses={201: IssuedInvitationSerializer})
    def create(self, request: Request) -> Response:
        """Invite someone to have an account, in no workspace."""
        return self.invite(None, self.validated(NewSiteInvitationSerializer))


class InvitationViewSet(_Invitations, WaysInViewSet):
    """The workspace's invitations that have not been accepted."""

    def get_queryset(self) -> QuerySet[Invitation]:
        return super().get_queryset().filter(workspace=self.workspace)

    @extend_schema(request=NewInvitationSerializer, responses={201: IssuedInvitationSerializer})
    def create(self, request: Request, workspace_id: int) -> Response:
        """Invite someone into the workspace."""
        return self.invite(self.workspace, self.validated(NewInvitationSerializer))
