from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.runners.connections import check_url, names_server_file
from orchestration.runners.probe import probe
from orchestration.spec.node import NodeSpec
from studio.api.credentials import CredentialSerializer, CredentialViewSet
from studio.api.fields import checked
from workspaces import audit
from workspaces.encryption import WrongKey
from workspaces.models import Connection
from workspaces.refusals import Refusal

_LONGEST_URL = 10_000


class ConnectionSerializer(CredentialSerializer):
    url = serializers.CharField(
        write_only=True, max_length=_LONGEST_URL, help_text="A SQLAlchemy URL."
    )
    development_url = serializers.CharField(
        write_only=True,
        required=False,
        allow_null=True,
        max_length=_LONGEST_URL,
        help_text="For test runs. Null takes it away.",
    )
    has_development_value = serializers.SerializerMethodField()

    class Meta:
        model = Connection
        fields = ["id", "name", "url", "development_url", "dialect", "has_development_value"]
        read_only_fields = ["dialect"]

    def get_has_development_value(self, connection: Connection) -> bool:
        return bool(connection.encrypted_development_url)

    def validate_url(self, url: str | None) -> str | None:
        if url is not None:
            checked(check_url, url)
            if not self.context["request"].user.is_superuser and names_server_file(url):
                message = (
                    "Only a site admin may point a connection at a file or socket on the server."
                )
                raise serializers.ValidationError(message)
        return url

    validate_development_url = validate_url

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        dialect = {"dialect": check_url(attrs["url"])} if "url" in attrs else {}
        return super().validate(attrs | dialect)


class ConnectionTestSerializer(serializers.Serializer):
    development = serializers.BooleanField(required=False, write_only=True)
    error = serializers.CharField(read_only=True, allow_null=True, help_text="Null if it works.")


class ConnectionViewSet(CredentialViewSet):
    """The databases that SQL nodes run on. A URL is stored encrypted, and never returned."""

    audit_noun = "connection"
    serializer_class = ConnectionSerializer

    def get_queryset(self) -> QuerySet[Connection]:
        return self.workspace.connections.all()

    @staticmethod
    def uses(node: NodeSpec, name: str) -> bool:
        return node.code_language == "sql" and node.connection == name

    @extend_schema(request=ConnectionTestSerializer, responses=ConnectionTestSerializer)
    @action(detail=True, methods=["post"])
    def test(self, request: Request, **_: int) -> Response:
        """Connect from the web server, and run a trivial query."""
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
