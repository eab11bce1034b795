from typing import Any

from django.db.models import QuerySet
from rest_framework import mixins, serializers

from orchestration.engine.catalog import Catalog
from orchestration.runners.connections import check_url
from studio.api.fields import NameField, checked
from workspaces.api.access import WorkspaceViewSet
from workspaces.models import Connection
from workspaces.refusals import Conflict

_MAX_NAMED = 10


def _refuse_if_used(connection: Connection) -> None:
    users = [
        node.label
        for node in Catalog().by_key.values()
        if node.workspace_id == connection.workspace_id
        and node.spec.code_language == "sql"
        and node.spec.connection == connection.name
    ]
    if users:
        more = f" and {len(users) - _MAX_NAMED:,} more" if len(users) > _MAX_NAMED else ""
        named = ", ".join(users[:_MAX_NAMED]) + more
        raise Conflict("in_use", f"Published nodes use this connection: {named}.")


class ConnectionSerializer(serializers.ModelSerializer):
    name = NameField()
    url = serializers.CharField(write_only=True, max_length=10_000, help_text="A SQLAlchemy URL.")

    class Meta:
        model = Connection
        fields = ["id", "name", "url", "dialect"]
        read_only_fields = ["dialect"]

    def validate_name(self, name: str) -> str:
        if isinstance(self.instance, Connection):
            if name == self.instance.name:
                return name
            _refuse_if_used(self.instance)
        if self.context["view"].get_queryset().filter(name=name).exists():
            raise serializers.ValidationError(f"There is already a connection '{name}'.")
        return name

    def validate_url(self, url: str) -> str:
        checked(check_url, url)
        return url

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        dialect = {"dialect": check_url(attrs["url"])} if "url" in attrs else {}
        return {**attrs, **dialect, "workspace": self.context["view"].workspace}


class ConnectionViewSet(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    WorkspaceViewSet,
):
    """The databases that SQL nodes run on. A URL is stored encrypted, and never returned."""

    serializer_class = ConnectionSerializer
    http_method_names = ["get", "post", "patch", "delete"]

    def get_queryset(self) -> QuerySet[Connection]:
        return self.workspace.connections.all()

    def perform_destroy(self, instance: Connection) -> None:
        _refuse_if_used(instance)
        instance.delete()
