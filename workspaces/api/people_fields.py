"""The fields that the routes about people share."""

from typing import Any

from django.contrib.auth.password_validation import validate_password
from rest_framework import serializers

from workspaces.models import User
from workspaces.roles import Role


class RolesField(serializers.ListField):
    child = serializers.ChoiceField(Role.values)
    default_error_messages = {"empty": "Choose at least one role."}

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_empty=False, **options)

    def to_internal_value(self, data: Any) -> list[str]:
        chosen = super().to_internal_value(data)
        return [role for role in Role.values if role in chosen]


class NewUsernameField(serializers.CharField):
    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=150, validators=[User.username_validator], **options)

    def to_internal_value(self, data: Any) -> str:
        return User.normalize_username(super().to_internal_value(data))


def password_field(**options: Any) -> serializers.CharField:
    return serializers.CharField(write_only=True, max_length=1000, trim_whitespace=False, **options)


def new_password_field(**options: Any) -> serializers.CharField:
    return password_field(validators=[validate_password], **options)


def person_named(username: str) -> User:
    user = User.objects.filter(username__iexact=username).first()
    if user is None:
        raise serializers.ValidationError(f"There is no user '{username}'. Invite them instead.")
    if user.service_of_id:
        raise serializers.ValidationError(
            f"'{user.username}' is a service. Its roles are set in its own workspace's Services."
        )
    return user
