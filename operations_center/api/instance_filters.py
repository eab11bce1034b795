"""One filter for the list, its export, and actions on all that it matches."""

from collections.abc import Mapping
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from rest_framework import serializers

from operations_center.api.instance_rows import KINDS, REASONS, STATES, WAITS
from orchestration.models import Instance
from orchestration.models.instances import OFF_THE_CLOCK
from orchestration.rules.schedules import DAY
from orchestration.rules.states import RunKind, State
from studio.api.fields import DateField, IdField, MomentField
from workspaces.models import Workspace

_LARGEST_OFFSET = timedelta(hours=16)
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
    own = Instance.objects.filter(workspace=workspace)
    instances = own.filter(**lookups, **_implied(given)).exclude(kind=RunKind.TEST)
    if given.get("due") is None:
        return instances
    now = timezone.now()
    come = Q(scheduled_at__lte=now) | OFF_THE_CLOCK
    if not given["due"]:
        return instances.filter(~come)
    ahead = own.filter(OFF_THE_CLOCK, scheduled_at__gt=now).order_by("scheduled_at")
    latest = ahead.values_list("scheduled_at", flat=True).last() or now
    return instances.filter(come, scheduled_at__lte=latest)


def _implied(given: Mapping[str, Any]) -> dict[str, Any]:
    """Conditions that follow from the given ones, and that an index can answer."""
    implied: dict[str, Any] = {}
    if first := given.get("data_date") or given.get("data_date_from"):
        implied["scheduled_at__gt"] = _utc_midnight_after(first) - _LARGEST_OFFSET
    if last := given.get("data_date") or given.get("data_date_to"):
        implied["scheduled_at__lt"] = _utc_midnight_after(last) + DAY + _LARGEST_OFFSET
    if given.get("kind") not in (None, RunKind.SCHEDULED):
        implied["backfill__isnull"] = False
    if given.get("wait") and not given.get("state"):
        implied["state__in"] = [State.WAITING, State.QUEUED]
    return implied


def _utc_midnight_after(data_date: date) -> datetime:
    return datetime.combine(data_date + DAY, time(), UTC)


def count_by_state(instances: QuerySet[Instance], up_to: int | None) -> dict[str, int]:
    """No state is counted past `up_to`."""
    if up_to is None or instances[:up_to].count() < up_to:
        return dict(instances.values_list("state").annotate(Count("id")))
    counts = {state: instances.filter(state=state)[:up_to].count() for state in STATES}
    return {state: count for state, count in counts.items() if count}
