from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.rules.pairing import Rule
from studio.api.fields import DateField, DecisionsField, MomentField
from studio.api.serializers import NODE_TYPES, DocumentSerializer, names
from studio.api.workflows import DraftViewSet
from studio.previews import Preview
from workspaces.roles import Permission


class PreviewQuerySerializer(DocumentSerializer):
    data_date = DateField()
    choices = DecisionsField(
        default=dict, help_text="What if these branch nodes chose these branches."
    )


class InstancePreviewQuerySerializer(PreviewQuerySerializer):
    node = serializers.CharField()
    scheduled_at = MomentField()


class ForeseenSerializer(serializers.Serializer):
    scheduled_at = serializers.CharField()
    dry_run = serializers.ChoiceField(
        ["branch", "off_day", "configured", "no_failure"], allow_null=True
    )
    earliest_start = serializers.CharField(
        allow_null=True, help_text="If every run took no time. Null if it would wait for ever."
    )
    chosen = serializers.ListField(
        child=serializers.CharField(),
        allow_null=True,
        help_text="The branches that it chooses. Null if only running it can tell.",
    )
    only_if = serializers.ListField(
        child=serializers.CharField(), help_text="Undecided branches that it lies below."
    )


class PreviewRowSerializer(serializers.Serializer):
    name = serializers.CharField()
    type = serializers.ChoiceField(NODE_TYPES, allow_null=True)
    external = serializers.BooleanField()
    frozen = serializers.BooleanField()
    summary = serializers.CharField()
    branches = names()
    instances = ForeseenSerializer(many=True)


class PreviewSerializer(serializers.Serializer):
    timezone = serializers.CharField()
    scheduled_date = serializers.DateField()
    starts_at = serializers.CharField()
    ends_at = serializers.CharField()
    nodes = PreviewRowSerializer(many=True)


class ForeseenWaitSerializer(serializers.Serializer):
    node = serializers.CharField()
    previous_cycle = serializers.BooleanField()
    branches = names()
    rule = serializers.ChoiceField([rule.value for rule in Rule])
    explanation = serializers.CharField()
    times = names()
    left_out = serializers.ListField(
        child=serializers.CharField(),
        help_text="Times in a window at which the upstream did not exist.",
    )


class ForeseenValueSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.CharField(help_text="For an input, the output that it reads.")
    source = serializers.ChoiceField(  # type: ignore[assignment]
        ["input", "node", "workflow", "workspace", "built_in", "error"]
    )


class InstancePreviewSerializer(ForeseenSerializer):
    waits_for = ForeseenWaitSerializer(many=True)
    values = ForeseenValueSerializer(many=True)
    does = serializers.ListField(child=serializers.CharField(), help_text="In sentences.")


class PreviewViewSet(DraftViewSet):
    write_permission = Permission.VIEW

    @extend_schema(request=PreviewQuerySerializer, responses=PreviewSerializer)
    @action(detail=True, methods=["post"])
    def preview(self, request: Request, **_: int) -> Response:
        """A document's instances of one data date, as if it had always been published."""
        draft, form = self.get_object(), self.validated(PreviewQuerySerializer)
        return Response(PreviewSerializer(Preview(draft, self.user, timezone.now(), **form)).data)

    @extend_schema(request=InstancePreviewQuerySerializer, responses=InstancePreviewSerializer)
    @action(detail=True, methods=["post"], url_path="preview/instance")
    def instance(self, request: Request, **_: int) -> Response:
        """One of those: what it waits for and by which rule, and its values."""
        draft, form = self.get_object(), self.validated(InstancePreviewQuerySerializer)
        node, at = form.pop("node"), form.pop("scheduled_at")
        found = Preview(draft, self.user, timezone.now(), **form).detail(node, at)
        return Response(InstancePreviewSerializer(found).data)
