from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_rows import InstanceSerializer, listed
from orchestration.engine import modes
from orchestration.models import Node
from orchestration.rules.states import State
from studio.api.nodes import NodeSerializer, published_nodes
from studio.api.serializers import MODES
from workspaces.api.access import WorkspaceViewSet
from workspaces.roles import Permission

_MAX_SHOWN = 200


class NodeModeSerializer(serializers.Serializer):
    mode = serializers.ChoiceField(
        ["frozen", "dry_run"], allow_null=True, help_text="Null goes back to the published mode."
    )
    past = serializers.ChoiceField(
        ["run", "expire"], required=False, help_text="Needed if past instances are unfrozen."
    )


class NodeModePreviewSerializer(serializers.Serializer):
    mode = serializers.ChoiceField(MODES, help_text="The mode that would be in force.")
    instances = InstanceSerializer(many=True, help_text="The first 200 that are decided again.")
    instance_count = serializers.IntegerField()
    past_count = serializers.IntegerField()
    held_count = serializers.IntegerField(help_text="Frozen one by one. These stay frozen.")
    running_count = serializers.IntegerField(help_text="These go on to their end.")


class NodeModeViewSet(WorkspaceViewSet):
    write_permission = Permission.OPERATE
    serializer_class = NodeModeSerializer

    def get_queryset(self) -> QuerySet[Node]:
        return published_nodes(self.workspace)

    @extend_schema(responses=NodeSerializer)
    @action(detail=True, methods=["post"])
    def mode(self, request: Request, **_: int) -> Response:
        """Freeze a published node or make it a dry run, until this is taken back."""
        node, given = self.get_object(), self.validated(NodeModeSerializer)
        modes.set_mode(node.pk, given["mode"], given.get("past"), self.user, timezone.now())
        return Response(NodeSerializer(self.get_object()).data)

    @extend_schema(responses=NodeModePreviewSerializer)
    @action(detail=True, methods=["post"], url_path="mode/preview")
    def mode_preview(self, request: Request, **_: int) -> Response:
        """What a change of mode would touch."""
        node = self.get_object()
        change = modes.foresee(node, self.validated(NodeModeSerializer)["mode"], timezone.now())
        preview = {
            "mode": change.mode,
            "instances": listed(change.instances).order_by("scheduled_at", "id")[:_MAX_SHOWN],
            "instance_count": change.instances.count(),
            "past_count": change.past.count(),
            "held_count": node.instances.filter(state=State.FROZEN, held=True).count(),
            "running_count": node.instances.filter(state=State.RUNNING).count(),
        }
        return Response(NodeModePreviewSerializer(preview).data)
