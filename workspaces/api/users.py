from typing import Any

from django.contrib.auth.password_validation import validate_password
from rest_framework import mixins, serializers

from workspaces.api.access import SiteAdminOnly, ViewSet
from workspaces.models import User


class UserSerializer(serializers.ModelSerializer):
    is_site_admin = serializers.BooleanField(source="is_superuser", default=False)
    password = serializers.CharField(
        write_only=True, max_length=1000, trim_whitespace=False, validators=[validate_password]
    )

    class Meta:
        model = User
        fields = ["id", "username", "password", "is_site_admin"]

    def validate_username(self, username: str) -> str:
        if other := User.objects.filter(username__iexact=username).first():
            raise serializers.ValidationError(f"There is already a user '{other.username}'.")
        return username

    def create(self, validated_data: dict[str, Any]) -> User:
        return User.objects.create_user(**validated_data)


class UserViewSet(mixins.ListModelMixin, mixins.CreateModelMixin, ViewSet):
    """The site's users."""

    permission_classes = [SiteAdminOnly]
    queryset = User.objects.order_by("username")
    serializer_class = UserSerializer
