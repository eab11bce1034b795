"""One filter for the list, its export, and actions on all that it matches."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from rest_framework import serializers

from operations_center.api.instance_rows import KINDS, REASONS, STATES, WAITS
from orchestration.models import Instance
from orchestration.rules.states import RunKind
from studio.api.fields import DateField, IdField, MomentField
from workspaces.models import Workspace

_LOOKUPS = {
    "workflow": "node__workflow_id",
    "node": "node_id",
    "search": "node__name__icontains",
    "owner": "node__owner__iexact",
    "backfill": "backfill_id",
    "kind": "kind",
    "touched_by": "actions",
    "data_date": "data_date",
    "data_date_from": "data_date__gte",
    "data_date_to": "data_date__lte",
    "scheduled_from": "scheduled_at__gte",
    "scheduled_to": "scheduled_at__lte",
    "state": "state__in",
    "reason": "reason__in",
    "wait": "wait__in",
}


def _any_of(choices: list[str]) -> serializers.ListField:
    return serializers.ListField(child=serializers.ChoiceField(choices), required=False)


class InstanceFilterSerializer(serializers.Serializer):
    workflow = IdField(required=False)
    node = IdField(required=False)
    search = serializers.CharField(required=False, help_text="Part of the node's name.")
    owner = serializers.CharField(required=False)
    backfill = IdField(required=False)
    touched_by = IdField(required=False, help_text="The `id` that `actions/` answered with.")
    kind = serializers.ChoiceField(KINDS, required=False)
    data_date = DateField(required=False)
    data_date_from = DateField(required=False)
    data_date_to = DateField(required=False)
    scheduled_from = MomentField(
        required=False, help_text="In the workspace's zone, unless it has an offset."
    )
    scheduled_to = MomentField(required=False)
    state = _any_of(STATES)
    reason = _any_of(REASONS)
    wait = _any_of(WAITS)
    due = serializers.BooleanField(
        required=False,
        allow_null=True,
        help_text="Whether its time has come. A backfill's always has.",
    )

    def to_internal_value(self, data: Any) -> Any:
        with timezone.override(self.context["view"].workspace.timezone):
            return super().to_internal_value(data)

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        for name in ("data_date", "scheduled"):
            first, last = given.get(f"{name}_from"), given.get(f"{name}_to")
            if first and last and last < first:
                raise serializers.ValidationError(
                    {f"{name}_to": "The range ends before it starts."}
                )
        return given


def matching(workspace: Workspace, given: Mapping[str, Any]) -> QuerySet[Instance]:
    lookups = {lookup: given[name] for name, lookup in _LOOKUPS.items() if given.get(name)}
    instances = Instance.objects.filter(workspace=workspace, **lookups).exclude(kind=RunKind.TEST)
    if given.get("due") is None:
        return instances
    come = Q(scheduled_at__lte=timezone.now()) | Q(backfill__isnull=False) | Q(clock_released=True)
    return instances.filter(come if given["due"] else ~come)
