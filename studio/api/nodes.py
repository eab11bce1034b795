import django_filters
from django.db.models import Q, QuerySet
from django_filters.rest_framework import DjangoFilterBackend
from rest_framework import mixins, serializers

from orchestration.engine import catalog
from orchestration.models import Node
from orchestration.rules.schedule_words import summary
from studio.api.fields import IdFilter
from studio.api.serializers import NODE_TYPES
from workspaces.api.access import Pages, WorkspaceViewSet


class NodeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    workflow_id = serializers.IntegerField()
    workflow = serializers.CharField(source="workflow.name")
    reference = serializers.CharField(source="label")
    type = serializers.ChoiceField(NODE_TYPES)
    branches = serializers.SerializerMethodField()
    outputs = serializers.SerializerMethodField()
    schedule_summary = serializers.SerializerMethodField()

    def get_branches(self, node: Node) -> list[str]:
        return list(catalog.definition(node.definition_id).spec.branches)

    def get_outputs(self, node: Node) -> list[str]:
        return catalog.definition(node.definition_id).spec.output_names

    def get_schedule_summary(self, node: Node) -> str:
        return summary(catalog.definition(node.definition_id).spec.schedule)


class NodeFilter(django_filters.FilterSet):  # type: ignore[misc]
    workflow = IdFilter("workflow_id")
    search = django_filters.CharFilter(method="_search", label="Part of `node` or `workflow/node`.")

    def _search(self, nodes: QuerySet[Node], _: str, text: str) -> QuerySet[Node]:
        workflow, slash, name = text.rpartition("/")
        if slash:
            return nodes.filter(workflow__name__icontains=workflow, name__icontains=name)
        return nodes.filter(Q(name__icontains=text) | Q(workflow__name__icontains=text))


class NodeViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    """The workspace's published nodes."""

    serializer_class = NodeSerializer
    pagination_class = Pages
    filter_backends = [DjangoFilterBackend]
    filterset_class = NodeFilter

    def get_queryset(self) -> QuerySet[Node]:
        nodes = Node.objects.filter(workflow__workspace=self.workspace, retired=False)
        return nodes.select_related("workflow").order_by("workflow__name", "name")
