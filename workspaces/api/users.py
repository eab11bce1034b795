from typing import Any

from django.contrib.auth.hashers import make_password
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces.api.access import SiteAdminOnly, ViewSet
from workspaces.api.authentication import NoPostByToken
from workspaces.api.people_fields import NewUsernameField, new_password_field
from workspaces.models import User
from workspaces.people import accounts, passwords


class UserSerializer(serializers.ModelSerializer):
    username = NewUsernameField()
    password = new_password_field()
    is_site_admin = serializers.BooleanField(source="is_superuser", default=False)
    has_password = serializers.BooleanField(source="has_usable_password", read_only=True)

    class Meta:
        model = User
        fields = [
            "id",
            "username",
            "password",
            "is_site_admin",
            "is_active",
            "has_password",
            "last_login",
        ]
        read_only_fields = ["is_active", "last_login"]

    def create(self, validated_data: dict[str, Any]) -> User:
        return accounts.create_user(
            validated_data["username"],
            make_password(validated_data["password"]),
            site_admin=validated_data["is_superuser"],
        )


class StandingSerializer(serializers.Serializer):
    is_active = serializers.BooleanField(source="active", required=False)
    is_site_admin = serializers.BooleanField(source="site_admin", required=False)


class ResetLinkSerializer(serializers.Serializer):
    token = serializers.CharField(help_text="The link is `/reset-password#` and this.")
    expires_at = serializers.DateTimeField()


class UserViewSet(mixins.ListModelMixin, mixins.CreateModelMixin, ViewSet):
    """The site's users, without services."""

    permission_classes = [SiteAdminOnly, NoPostByToken]
    queryset = User.objects.filter(service_of=None).order_by("username")
    serializer_class = UserSerializer

    @extend_schema(request=StandingSerializer)
    def partial_update(self, request: Request, id: int) -> Response:
        """Deactivate or reactivate a user, and grant or take site admin."""
        user = accounts.change_standing(self.get_object().pk, **self.validated(StandingSerializer))
        return Response(UserSerializer(user).data)

    @extend_schema(request=None, responses={201: ResetLinkSerializer})
    @action(detail=True, methods=["post"], url_path="reset-link")
    def reset_link(self, request: Request, id: int) -> Response:
        """Make a link that sets the user's password once. It replaces any earlier one."""
        reset = passwords.create_reset(self.get_object(), self.user, timezone.now())
        return Response(ResetLinkSerializer(reset).data, 201)
