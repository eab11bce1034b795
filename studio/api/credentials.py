"""What connections and secrets share: a name that nodes use, and values that are never returned."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from typing import Any

from django.utils import timezone
from rest_framework import mixins, serializers

from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.engine.store import engine_step
from orchestration.rules.graph import Definition
from studio.api.fields import NameField, StrictSerializer
from workspaces.api.access import WorkspaceViewSet
from workspaces.api.audited import Audited
from workspaces.refusals import Conflict

_MAX_NAMED = 10


def refuse_if_used(noun: str, users: Iterable[PublishedNode]) -> None:
    if labels := [node.label for node in users]:
        more = f" and {len(labels) - _MAX_NAMED:,} more" if labels[_MAX_NAMED:] else ""
        named = ", ".join(labels[:_MAX_NAMED]) + more
        raise Conflict("in_use", f"Published nodes use this {noun}: {named}.")


class CredentialSerializer(StrictSerializer, serializers.ModelSerializer):
    name = NameField()

    def validate_name(self, name: str) -> str:
        view = self.context["view"]
        others = view.get_queryset().exclude(pk=getattr(self.instance, "pk", None))
        if others.filter(name=name).exists():
            raise serializers.ValidationError(f"There is already a {view.audit_noun} '{name}'.")
        return name

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        return {**attrs, "workspace": self.context["view"].workspace}


class CredentialViewSet(
    Audited,
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    WorkspaceViewSet,
):
    http_method_names = ["get", "post", "patch", "delete"]
    # Whether a node uses the one of this name.
    uses: Callable[[Definition, str], bool]

    def changing(self) -> AbstractContextManager[Any]:
        # Under the lock that publishing takes, so that nothing starts to use what is going.
        return engine_step(timezone.now())

    def _refuse_if_used(self, name: str) -> None:
        own = (n for n in Catalog().by_key.values() if n.workspace_id == self.workspace.pk)
        refuse_if_used(self.audit_noun, (node for node in own if self.uses(node.definition, name)))

    def perform_update(self, serializer: Any) -> None:
        with self.changing():
            name = serializer.instance.name
            if serializer.validated_data.get("name", name) != name:
                self._refuse_if_used(name)
            super().perform_update(serializer)

    def perform_destroy(self, instance: Any) -> None:
        with self.changing():
            self._refuse_if_used(instance.name)
            super().perform_destroy(instance)
