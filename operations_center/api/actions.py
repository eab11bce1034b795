"""Acting on instances: on some by id, or on all that a filter matches."""

from typing import Any

from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_detail import VERBS
from operations_center.api.instance_filters import InstanceFilterSerializer, matching
from operations_center.api.instance_rows import KINDS, REASONS, STATES
from operations_center.reach import Reach
from orchestration.engine.action_plans import MAX_INSTANCES, Plan
from orchestration.engine.action_rules import Order, Verb
from orchestration.engine.actions import perform
from orchestration.engine.store import batches
from orchestration.models import Instance
from orchestration.rules.schedules import local_iso
from studio.api.fields import BranchesByNodeField, IdField, OutputsByNodeField, StrictSerializer
from studio.api.serializers import names
from workspaces.api.access import WorkspaceViewSet
from workspaces.refusals import Refusal
from workspaces.roles import Permission


def _ids(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=IdField(), required=False, max_length=MAX_INSTANCES, **options
    )


class ActionFilterSerializer(StrictSerializer, InstanceFilterSerializer):
    """As for the list of instances."""


class ActionSerializer(StrictSerializer):
    action = serializers.ChoiceField(VERBS)
    instances = _ids(allow_empty=False)
    filter = ActionFilterSerializer(required=False)
    seen = serializers.ListField(
        child=serializers.ListField(child=IdField(), min_length=2, max_length=2),
        required=False,
        max_length=MAX_INSTANCES,
        help_text="The `[id, revision]` of each that the preview would touch. Nothing else is.",
    )
    downstream = serializers.BooleanField(required=False, help_text="For `rerun`.")
    later_cycles = serializers.BooleanField(
        required=False, help_text="With `downstream`: also follow previous-cycle edges."
    )
    outputs = OutputsByNodeField(required=False, help_text="For `mark_succeeded`, by node id.")
    branches = BranchesByNodeField(required=False, help_text="For `mark_succeeded`, by node id.")
    past = serializers.ChoiceField(
        ["run", "expire"], required=False, help_text="For `unfreeze`. The default is `run`."
    )
    dependencies = _ids(help_text="For `release`. Without any, all that are unmet.")
    priority = serializers.IntegerField(
        required=False,
        allow_null=True,
        min_value=-1_000_000,
        max_value=1_000_000,
        help_text="For `set_priority`. Null goes back to the node's.",
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if ("instances" in given) == ("filter" in given):
            raise serializers.ValidationError("Give either 'instances' or 'filter'.")
        return given


class PlannedInstanceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    revision = serializers.IntegerField()
    node = serializers.CharField()
    kind = serializers.ChoiceField(KINDS)
    scheduled_at = serializers.DateTimeField()
    timezone = serializers.CharField()
    state = serializers.ChoiceField(STATES)
    reason = serializers.ChoiceField(REASONS, allow_null=True)
    why = serializers.CharField(allow_null=True, help_text="Why it is left.")


class MarkQuestionSerializer(serializers.Serializer):
    node_id = serializers.IntegerField(source="node.pk")
    node = serializers.CharField(source="node.label")
    outputs = names()
    required_outputs = names()
    branches = names()


class ActionPlanSerializer(serializers.Serializer):
    id = serializers.IntegerField(allow_null=True, help_text="Null in a preview.")
    touched = PlannedInstanceSerializer(many=True)
    following = PlannedInstanceSerializer(
        many=True, help_text="Below a rerun and not started: they wait for it."
    )
    left = PlannedInstanceSerializer(many=True)
    hidden_count = serializers.IntegerField(help_text="Left, in workspaces that you cannot see.")
    past_count = serializers.IntegerField(help_text="Those to which `past` applies.")
    questions = MarkQuestionSerializer(many=True)
    notes = names()


def _row(instance: Instance, why: str | None = None) -> dict[str, Any]:
    """Built by hand, since a serializer takes a second for the largest plan."""
    return {
        "id": instance.pk,
        "revision": instance.revision,
        "node": instance.node.label,
        "kind": instance.kind,
        "scheduled_at": local_iso(instance.scheduled_at, instance.timezone),
        "timezone": instance.timezone,
        "state": instance.state,
        "reason": instance.reason,
        "why": why,
    }


def _answer(plan: Plan, reach: Reach) -> Response:
    left = [_row(each, why) for each, why in plan.left if each.workspace_id in reach.visible]
    return Response(
        {
            "id": plan.action_id,
            "touched": [_row(each) for each in plan.touched],
            "following": [_row(each) for each in plan.following],
            "left": left,
            "hidden_count": len(plan.left) - len(left),
            "past_count": len(plan.past),
            "questions": MarkQuestionSerializer(plan.questions, many=True).data,
            "notes": list(plan.notes),
        }
    )


class ActionViewSet(WorkspaceViewSet):
    write_permission = Permission.OPERATE
    serializer_class = ActionSerializer

    @extend_schema(responses={200: ActionPlanSerializer})
    def create(self, request: Request, **_: int) -> Response:
        """Act, and say what was touched and left, as it was before."""
        reach = Reach.of(self.user)
        return _answer(perform(self._order(), timezone.now(), self.user, reach.operable), reach)

    @extend_schema(responses=ActionPlanSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request, **_: int) -> Response:
        """What an action would touch, and what it would leave."""
        reach = Reach.of(self.user)
        return _answer(Plan(self._order(), reach.operable, timezone.now()), reach)

    def _order(self) -> Order:
        given = self.validated(ActionSerializer)
        if "filter" in given:
            found = matching(self.workspace, given.pop("filter")).values_list("pk", flat=True)
            given["instances"] = list(found[: MAX_INSTANCES + 1])
        else:
            own = matching(self.workspace, {}).values_list("pk", flat=True)
            known = {pk for batch in batches(given["instances"]) for pk in own.filter(pk__in=batch)}
            if unknown := set(given["instances"]) - known:
                message = f"This workspace has no instance {min(unknown)}."
                raise Refusal("unknown_instance", message, "instances")
        if "seen" in given:
            given["seen"] = dict(given["seen"])
        return Order(Verb(given.pop("action")), **given)
