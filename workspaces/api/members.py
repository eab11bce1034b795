from typing import Any

from django.db.models import QuerySet
from rest_framework import mixins, serializers

from workspaces.api.access import WorkspaceViewSet
from workspaces.models import Membership, User
from workspaces.roles import Role


class MemberSerializer(serializers.ModelSerializer):
    username = serializers.CharField(source="user.username", max_length=150)
    roles = serializers.ListField(child=serializers.ChoiceField(Role.values), allow_empty=False)

    class Meta:
        model = Membership
        fields = ["id", "username", "roles"]

    def validate_username(self, username: str) -> str:
        if self.instance is not None:
            raise serializers.ValidationError("A member's user cannot be changed.")
        user = User.objects.filter(username__iexact=username).first()
        if user is None:
            raise serializers.ValidationError(
                f"There is no user '{username}'. A site admin can add one."
            )
        if self.context["view"].get_queryset().filter(user=user).exists():
            raise serializers.ValidationError(f"'{username}' is already a member.")
        return user.username

    def validate_roles(self, roles: list[str]) -> list[str]:
        return [role for role in Role.values if role in roles]

    def create(self, validated_data: dict[str, Any]) -> Membership:
        return Membership.objects.create(
            workspace=self.context["view"].workspace,
            user=User.objects.get(**validated_data["user"]),
            roles=validated_data["roles"],
        )


class MemberViewSet(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    WorkspaceViewSet,
):
    """The workspace's members and their roles."""

    serializer_class = MemberSerializer
    http_method_names = ["get", "post", "patch", "delete"]

    def get_queryset(self) -> QuerySet[Membership]:
        return self.workspace.memberships.select_related("user").order_by("user__username")
