from typing import Any

from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.db.models.functions import Coalesce, Lower
from rest_framework import serializers

from workspaces.api.access import WorkspaceViewSet
from workspaces.api.guarded import GuardedRows
from workspaces.api.people_fields import RolesField, person_named
from workspaces.models import Membership, User


class MemberSerializer(serializers.ModelSerializer):
    """Either `username` or `group` is set."""

    username = serializers.CharField(source="user", max_length=150, required=False, allow_null=True)
    group = serializers.CharField(max_length=150, required=False, allow_null=True)
    roles = RolesField()
    is_active = serializers.SerializerMethodField()
    users = serializers.SerializerMethodField(help_text="Of a group.")

    class Meta:
        model = Membership
        fields = ["id", "username", "group", "roles", "is_active", "users"]

    def get_is_active(self, member: Membership) -> bool:
        return member.user is None or member.user.is_active

    def get_users(self, member: Membership) -> list[str]:
        return sorted(user.username for user in member.group.user_set.all()) if member.group else []

    def validate_username(self, username: str | None) -> User | None:
        self._require_new()
        user = person_named(username) if username else None
        if user and self.context["view"].get_queryset().filter(user=user).exists():
            raise serializers.ValidationError(f"'{username}' is already a member.")
        return user

    def validate_group(self, name: str | None) -> Group | None:
        self._require_new()
        if name is None:
            return None
        group = Group.objects.filter(name__iexact=name).first()
        if group is None:
            raise serializers.ValidationError(f"There is no group '{name}'.")
        if self.context["view"].get_queryset().filter(group=group).exists():
            raise serializers.ValidationError(f"'{name}' is already a member.")
        return group

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if self.instance is None and bool(attrs.get("user")) == bool(attrs.get("group")):
            raise serializers.ValidationError({"username": "Name either a user or a group."})
        return attrs

    def create(self, validated_data: dict[str, Any]) -> Membership:
        return Membership.objects.create(workspace=self.context["view"].workspace, **validated_data)

    def _require_new(self) -> None:
        if self.instance is not None:
            raise serializers.ValidationError("Only a member's roles can be changed.")


class MemberViewSet(GuardedRows, WorkspaceViewSet):
    """The workspace's users and groups, and their roles."""

    serializer_class = MemberSerializer
    audit_noun = "member"

    def get_queryset(self) -> QuerySet[Membership]:
        members = self.workspace.memberships.filter(user__service_of=None)
        by_name = Lower(Coalesce("user__username", "group__name"))
        return (
            members.select_related("user", "group")
            .prefetch_related("group__user_set")
            .order_by(by_name)
        )

    def audit_target(self, row: Membership) -> str:
        return str(row.user or f"{row.group} (group)")

    def audit_values(self, row: Membership) -> dict[str, Any]:
        return {"roles": row.roles}
