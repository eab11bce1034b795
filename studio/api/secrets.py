from typing import Any

from django.db.models import QuerySet
from rest_framework import serializers

from orchestration.rules.graph import Definition
from orchestration.rules.masking import MIN_SECRET_LENGTH
from orchestration.rules.values import secrets_named
from studio.api.credentials import CredentialSerializer, CredentialViewSet
from workspaces.models import Secret


def _value(**options: Any) -> serializers.CharField:
    return serializers.CharField(
        write_only=True,
        trim_whitespace=False,
        min_length=MIN_SECRET_LENGTH,
        max_length=30_000,
        error_messages={
            "min_length": "Give at least {min_length} characters, or it cannot be masked."
        },
        **options,
    )


class SecretSerializer(CredentialSerializer):
    value = _value()
    development_value = _value(
        required=False, allow_null=True, help_text="For test runs. Null takes it away."
    )
    has_development_value = serializers.SerializerMethodField()

    class Meta:
        model = Secret
        fields = ["id", "name", "value", "development_value", "has_development_value"]

    def get_has_development_value(self, secret: Secret) -> bool:
        return bool(secret.encrypted_development_value)


class SecretViewSet(CredentialViewSet):
    """What nodes read as `${secret.NAME}`. A value is stored encrypted, and never returned."""

    audit_noun = "secret"
    serializer_class = SecretSerializer

    def get_queryset(self) -> QuerySet[Secret]:
        return self.workspace.secrets.all()

    @staticmethod
    def uses(node: Definition, name: str) -> bool:
        return name in secrets_named(node.spec)
