from typing import Any

from django.contrib.auth.models import Group
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces import audit
from workspaces.api.access import SiteAdminOnly, ViewSet
from workspaces.api.guarded import GuardedRows
from workspaces.api.people_fields import person_named
from workspaces.api.seen import SeenSerializer
from workspaces.models import User, Workspace
from workspaces.roles import Permission


class _UsersField(serializers.ListField):
    child = serializers.CharField(max_length=150)

    def to_representation(self, data: Any) -> list[str]:
        return sorted(user.username for user in data.all())


class GroupSerializer(SeenSerializer, serializers.ModelSerializer):
    name = serializers.CharField(max_length=150)
    users = _UsersField(source="user_set", max_length=5000, required=False)

    class Meta:
        model = Group
        fields = ["id", "name", "users", "seen"]

    def validate_name(self, name: str) -> str:
        other = Group.objects.filter(name__iexact=name).first()
        if other and other != self.instance:
            raise serializers.ValidationError(f"There is already a group '{other.name}'.")
        return name

    def validate_users(self, usernames: list[str]) -> list[User]:
        exact = User.objects.filter(service_of=None).in_bulk(usernames, field_name="username")
        return [exact.get(name) or person_named(name) for name in set(usernames)]


class GroupViewSet(GuardedRows):
    """Named sets of users, which a workspace can make a member. `users` replaces the whole set."""

    permission_classes = [SiteAdminOnly]
    queryset = Group.objects.prefetch_related("user_set").order_by("name")
    serializer_class = GroupSerializer
    audit_noun = "group"

    def perform_update(self, serializer: Any) -> None:
        group = serializer.instance
        before = {"users": _UsersField().to_representation(group.user_set)}
        super().perform_update(serializer)
        after = {
            "users": sorted(User.objects.filter(groups=group).values_list("username", flat=True))
        }
        self._tell_workspaces(group, "member.changed", before=before, after=after)

    def perform_destroy(self, instance: Any) -> None:
        self._tell_workspaces(
            instance, "member.removed", after={"reason": "The group was removed."}
        )
        super().perform_destroy(instance)

    def _tell_workspaces(self, group: Group, action: str, **values: Any) -> None:
        """Who may enter them changes too, so it goes into their own audits."""
        for member in group.memberships.select_related("workspace"):
            audit.record(action, f"{group} (group)", member.workspace, **values)

    def audit_values(self, row: Group) -> dict[str, Any]:
        # Deleting a group takes these away with it.
        roles = dict(row.memberships.values_list("workspace__name", "roles"))
        return super().audit_values(row) | ({"roles": roles} if roles else {})


class GroupNameViewSet(ViewSet):
    @extend_schema(responses={200: {"type": "string"}})
    def list(self, request: Request) -> Response:
        """The groups that an admin of any workspace can choose from."""
        held = Workspace.objects.with_permissions(self.user).values()
        if not any(Permission.MANAGE in permissions for permissions in held):
            raise PermissionDenied("Only the admin of a workspace may list groups.")
        return Response(sorted(Group.objects.values_list("name", flat=True)))
