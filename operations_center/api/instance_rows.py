"""An instance as lists, graphs and pushes all show it."""

from typing import Any

from django.db.models import Q, QuerySet
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from orchestration.models import Instance, Wait
from orchestration.rules.schedules import local_iso
from orchestration.rules.states import Reason, RunKind, State
from studio.api.serializers import NODE_TYPES

STATES = [state.value for state in State]
REASONS = [reason.value for reason in Reason]
WAITS = [wait.value for wait in Wait]
KINDS = [kind.value for kind in RunKind]
# What a test run holds in place of the nodes that it does not run. They may be of any workspace.
STAND_INS = Q(kind=RunKind.TEST, left_out=True)


def listed(instances: QuerySet[Instance]) -> QuerySet[Instance]:
    return instances.select_related("node__workflow").defer("outputs", "node__position")


class InstanceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    revision = serializers.IntegerField(help_text="Rises with every change. Keep the highest.")
    node_id = serializers.IntegerField()
    node = serializers.CharField(source="node.name")
    node_type = serializers.ChoiceField(NODE_TYPES, source="node.type")
    owner = serializers.CharField(source="node.owner")
    workspace_id = serializers.IntegerField()
    workflow_id = serializers.IntegerField(source="node.workflow_id")
    workflow = serializers.CharField(source="node.workflow.name")
    kind = serializers.ChoiceField(KINDS)
    backfill_id = serializers.IntegerField(allow_null=True)
    scheduled_at = serializers.SerializerMethodField()
    timezone = serializers.CharField()
    data_date = serializers.DateField()
    state = serializers.ChoiceField(STATES)
    reason = serializers.ChoiceField(REASONS, allow_null=True)
    wait = serializers.ChoiceField(WAITS, allow_null=True)
    progress = serializers.CharField(allow_null=True, help_text='Such as "3 of 10 rounds".')
    branches = serializers.ListField(
        child=serializers.CharField(), allow_null=True, help_text="The branches that it chose."
    )
    attempt_count = serializers.IntegerField()
    queued_at = serializers.DateTimeField(allow_null=True)
    started_at = serializers.DateTimeField(allow_null=True)
    finished_at = serializers.DateTimeField(allow_null=True)

    @extend_schema_field(OpenApiTypes.DATETIME)
    def get_scheduled_at(self, instance: Instance) -> str:
        return local_iso(instance.scheduled_at, instance.timezone)


_COLUMNS = {
    name: "scheduled_at" if name == "scheduled_at" else str(field.source).replace(".", "__")
    for name, field in InstanceSerializer().fields.items()
}


def rows_of(instances: QuerySet[Instance]) -> list[dict[str, Any]]:
    """What `InstanceSerializer` gives, in a fraction of its time."""
    rows = [
        dict(zip(_COLUMNS, each, strict=True)) for each in instances.values_list(*_COLUMNS.values())
    ]
    for row in rows:
        row["scheduled_at"] = local_iso(row["scheduled_at"], row["timezone"])
        row["data_date"] = row["data_date"].isoformat()
        for name in ("queued_at", "started_at", "finished_at"):
            row[name] = row[name] and row[name].isoformat().replace("+00:00", "Z")
    return rows


class ProgressSerializer(serializers.Serializer):
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="By state.")
    total = serializers.IntegerField()
