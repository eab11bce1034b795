from django.db.models import QuerySet
from django.utils import timezone
from django_filters.rest_framework import DjangoFilterBackend
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.engine import catalog
from orchestration.engine.store import engine_step
from orchestration.models import Node
from studio.api.fields import NameField
from studio.api.nodes import NodeFilter, NodeOutlineSerializer, published_nodes
from studio.sharing import share
from workspaces.api.access import Pages, WorkspaceViewSet
from workspaces.api.seen import SeenSerializer
from workspaces.models import Workspace


class ShareSerializer(SeenSerializer):
    id = serializers.IntegerField(read_only=True, help_text="The node's.")
    node = serializers.CharField(source="label", read_only=True)
    workspaces = serializers.ListField(
        child=NameField(), max_length=1000, source="shared_with_names", help_text="By name."
    )

    def validate_workspaces(self, names: list[str]) -> list[Workspace]:
        found = Workspace.objects.exclude(pk=self.context["view"].workspace.pk).filter(
            name__in=names
        )
        if unknown := set(names) - {each.name for each in found}:
            raise serializers.ValidationError(f"There is no other workspace '{min(unknown)}'.")
        return list(found)


class ShareViewSet(WorkspaceViewSet):
    serializer_class = ShareSerializer

    def get_queryset(self) -> QuerySet[Node]:
        return published_nodes(self.workspace).prefetch_related("shared_with")

    def list(self, request: Request, **_: int) -> Response:
        """The nodes that this workspace shares, and with whom."""
        shared = self.get_queryset().exclude(shared_with=None).order_by("workflow__name", "name")
        return Response(ShareSerializer(shared, many=True).data)

    def update(self, request: Request, **_: int) -> Response:
        """Say which workspaces may depend on a node and see its state."""
        node, form = self.get_object(), self.validated(ShareSerializer)
        with engine_step(timezone.now()) as step:
            ShareSerializer().require_as_seen(node, form.get("seen", {}))
            share(node, form["shared_with_names"], step.now)
        return Response(ShareSerializer(self.get_object()).data)


class SharedNodeSerializer(NodeOutlineSerializer):
    reference = serializers.SerializerMethodField()  # type: ignore[assignment]

    def get_reference(self, node: Node) -> str:
        return f"{node.workflow.workspace.name}/{node.label}"


class SharedNodeViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    """The nodes that other workspaces share with this one."""

    serializer_class = SharedNodeSerializer
    pagination_class = Pages
    filter_backends = [DjangoFilterBackend]
    filterset_class = NodeFilter

    def get_queryset(self) -> QuerySet[Node]:
        nodes = catalog.shared_with([self.workspace.pk]).select_related("workflow__workspace")
        return nodes.order_by("workflow__workspace__name", "workflow__name", "name")
