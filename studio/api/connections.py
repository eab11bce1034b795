from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.rules.graph import Definition
from orchestration.rules.uses import KIND_WORDS, connections_named, kind_of
from orchestration.runners.connections import check_url, names_server_file
from orchestration.runners.probe import probe
from studio.api.credentials import CredentialSerializer, CredentialViewSet
from studio.api.fields import checked
from workspaces import audit
from workspaces.encryption import WrongKey
from workspaces.models import Connection
from workspaces.refusals import Refusal

_LONGEST_URL = 10_000


class ConnectionSerializer(CredentialSerializer):
    url = serializers.CharField(
        write_only=True,
        max_length=_LONGEST_URL,
        help_text="A database's SQLAlchemy URL, or a file, sftp, s3, smtp, http or git+https one.",
    )
    development_url = serializers.CharField(
        write_only=True,
        required=False,
        allow_null=True,
        max_length=_LONGEST_URL,
        help_text="For test runs. Null takes it away.",
    )
    has_development_value = serializers.SerializerMethodField()
    kind = serializers.SerializerMethodField()

    class Meta:
        model = Connection
        fields = [
            "id",
            "name",
            "url",
            "development_url",
            "dialect",
            "kind",
            "has_development_value",
        ]
        read_only_fields = ["dialect"]

    def get_has_development_value(self, connection: Connection) -> bool:
        return bool(connection.encrypted_development_url)

    @extend_schema_field(serializers.ChoiceField(list(KIND_WORDS)))
    def get_kind(self, connection: Connection) -> str:
        return kind_of(connection.dialect)

    def validate_url(self, url: str | None) -> str | None:
        if url is not None:
            checked(check_url, url)
            if not self.context["request"].user.is_superuser and names_server_file(url):
                message = (
                    "Only a site admin may point a connection at a file or socket on the server, "
                    "or have it sign in with the server's own keys."
                )
                raise serializers.ValidationError(message)
        return url

    validate_development_url = validate_url

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        dialect = {"dialect": check_url(attrs["url"])} if "url" in attrs else {}
        kind = kind_of(dialect.get("dialect") or getattr(self.instance, "dialect", ""))
        if attrs.get("development_url") and kind_of(check_url(attrs["development_url"])) != kind:
            message = f"Production's is {KIND_WORDS[kind]}, so this must be one too."
            raise serializers.ValidationError({"development_url": message})
        return super().validate(attrs | dialect)


class ConnectionTestSerializer(serializers.Serializer):
    development = serializers.BooleanField(required=False, write_only=True)
    error = serializers.CharField(read_only=True, allow_null=True, help_text="Null if it works.")


class ConnectionViewSet(CredentialViewSet):
    """The databases, files and services that nodes use. A URL is encrypted, and never returned."""

    audit_noun = "connection"
    serializer_class = ConnectionSerializer

    def get_queryset(self) -> QuerySet[Connection]:
        return self.workspace.connections.all()

    @staticmethod
    def uses(node: Definition, name: str) -> bool:
        is_repository = node.checkout is not None and node.checkout.connection == name
        return is_repository or name in connections_named(node.spec)

    @extend_schema(request=ConnectionTestSerializer, responses=ConnectionTestSerializer)
    @action(detail=True, methods=["post"])
    def test(self, request: Request, **_: int) -> Response:
        """Connect from the web server, and ask something trivial."""
        connection = self.get_object()
        development = self.validated(ConnectionTestSerializer).get("development")
        try:
            url = connection.development_url if development else connection.url
        except WrongKey:
            return Response({"error": "It was saved under another secret key. Enter it again."})
        if not url:
            raise Refusal("no_development_value", "It has no development URL.", "development")
        tested = {"value": "development" if development else "production"}
        audit.record("connection.tested", connection.name, self.workspace, after=tested)
        return Response({"error": probe(url)})
