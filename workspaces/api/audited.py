from contextlib import AbstractContextManager
from typing import Any

from django.db import transaction
from rest_framework.serializers import BaseSerializer

from workspaces import audit
from workspaces.api.access import ViewSet
from workspaces.models import Workspace


class Audited(ViewSet):
    """Records what DRF's create, update and destroy do. List it before their mixins."""

    # The first word of its actions, such as `connection`.
    audit_noun: str

    def changing(self) -> AbstractContextManager[Any]:
        """The transaction that holds both the change and its record."""
        return transaction.atomic()

    def audit_target(self, row: Any) -> str:
        return str(row.name)

    def audit_workspace(self, row: Any) -> Workspace | None:
        return getattr(self, "workspace", None)

    def audit_values(self, row: Any) -> dict[str, Any]:
        """As the API shows it, which leaves out what is write-only."""
        return {key: value for key, value in self.get_serializer(row).data.items() if key != "id"}

    def perform_create(self, serializer: BaseSerializer) -> None:
        with self.changing():
            row = serializer.save()
            self._record("created", row, after=self.audit_values(row))

    def perform_update(self, serializer: Any) -> None:
        with self.changing():
            if seen := serializer.validated_data.pop("seen", None):
                serializer.require_as_seen(serializer.instance, seen)
            before = self.audit_values(serializer.instance)
            unseen = [
                name
                for name, field in serializer.fields.items()
                if field.write_only and field.source in serializer.validated_data
            ]
            row = serializer.save()
            after = self.audit_values(row) | dict.fromkeys(unseen, "(replaced)")
            self._record("changed", row, before=before, after=after)

    def perform_destroy(self, instance: Any) -> None:
        with self.changing():
            self._record("removed", instance, before=self.audit_values(instance))
            instance.delete()

    def _record(self, verb: str, row: Any, **values: Any) -> None:
        target, workspace = self.audit_target(row), self.audit_workspace(row)
        audit.record(f"{self.audit_noun}.{verb}", target, workspace, **values)
