from typing import Any

import django_filters
from django.db.models import Q, QuerySet
from django.utils import timezone
from django_filters.rest_framework import DjangoFilterBackend
from drf_spectacular.utils import extend_schema_field
from rest_framework import mixins, serializers

from orchestration.engine import catalog
from orchestration.models import Node
from orchestration.rules.readiness import mode_in_force
from orchestration.rules.schedule_words import summary
from orchestration.rules.schedules import local_iso, next_times
from studio.api.fields import IdFilter
from studio.api.serializers import MODES, NODE_TYPES
from workspaces.api.access import Pages, WorkspaceViewSet
from workspaces.models import Workspace

_NEXT_TIMES = 3


class NodeOutlineSerializer(serializers.Serializer):
    """What one needs to know to depend on a node."""

    id = serializers.IntegerField()
    name = serializers.CharField()
    workflow_id = serializers.IntegerField()
    workflow = serializers.CharField(source="workflow.name")
    reference = serializers.CharField(source="label")
    type = serializers.ChoiceField(NODE_TYPES)
    branches = serializers.SerializerMethodField()
    outputs = serializers.SerializerMethodField()
    schedule_summary = serializers.SerializerMethodField()
    owner = serializers.CharField()

    def get_branches(self, node: Node) -> list[str]:
        return list(catalog.definition(node.definition_id).spec.branches)

    def get_outputs(self, node: Node) -> list[str]:
        return catalog.definition(node.definition_id).spec.output_names

    def get_schedule_summary(self, node: Node) -> str:
        return summary(catalog.definition(node.definition_id).spec.schedule)


class NodeSerializer(NodeOutlineSerializer):
    manual = serializers.SerializerMethodField()
    timezone = serializers.SerializerMethodField()
    next_times = serializers.SerializerMethodField(help_text="Empty while scheduling is off.")
    version = serializers.IntegerField(source="workflow.version.number")
    mode = serializers.SerializerMethodField(help_text="The mode that is in force.")
    mode_override = serializers.ChoiceField(
        ["frozen", "dry_run"], allow_null=True, help_text="Set by an operator."
    )

    def get_manual(self, node: Node) -> bool:
        return catalog.definition(node.definition_id).spec.schedule.cycle == "manual"

    def get_timezone(self, node: Node) -> str:
        return catalog.definition(node.definition_id).timezone

    def get_next_times(self, node: Node) -> list[str]:
        found = catalog.definition(node.definition_id)
        count = _NEXT_TIMES if node.plan_at else 0
        times = next_times(found.spec.schedule, found.timezone, timezone.now(), count)
        return [local_iso(at, found.timezone) for at in times]

    @extend_schema_field(serializers.ChoiceField(MODES))
    def get_mode(self, node: Node) -> str:
        return mode_in_force(catalog.definition(node.definition_id).spec.mode, node.mode_override)


def published_nodes(workspace: Workspace) -> QuerySet[Node]:
    nodes = Node.objects.filter(workflow__workspace=workspace, retired=False)
    large = (f"workflow__version__{name}" for name in ("document", "bindings", "editors"))
    return nodes.select_related("workflow__version").defer(*large)


class NodeFilter(django_filters.FilterSet):  # type: ignore[misc]
    workflow = IdFilter("workflow_id")
    search = django_filters.CharFilter(method="_search", label="Part of `node` or `workflow/node`.")

    def _search(self, nodes: QuerySet[Node], _: str, text: str) -> QuerySet[Node]:
        workflow, slash, name = text.rpartition("/")
        if slash:
            return nodes.filter(
                workflow__name__icontains=workflow.rpartition("/")[2], name__icontains=name
            )
        return nodes.filter(Q(name__icontains=text) | Q(workflow__name__icontains=text))


class NodeViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    """The workspace's published nodes."""

    serializer_class = NodeSerializer
    pagination_class = Pages
    filter_backends = [DjangoFilterBackend]
    filterset_class = NodeFilter

    def get_queryset(self) -> QuerySet[Node]:
        return published_nodes(self.workspace).order_by("workflow__name", "name")

    def paginate_queryset(self, queryset: Any) -> Any:
        page = super().paginate_queryset(queryset)
        # One query for all that are not cached.
        catalog.definitions(node.definition_id for node in page or ())
        return page
