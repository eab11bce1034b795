"""A workflow as it is published, with its instances of one data date."""

from typing import Any

from django.db.models import Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_rows import InstanceSerializer, rows_of
from operations_center.reach import Reach
from orchestration.engine import catalog
from orchestration.models import Instance, Node
from orchestration.rules.readiness import mode_in_force
from orchestration.rules.schedule_words import summary
from orchestration.rules.windows import label
from studio.api.fields import DateField, IdField
from studio.api.serializers import MODES, NODE_TYPES, names
from workspaces.api.access import WorkspaceViewSet


class GraphQuerySerializer(serializers.Serializer):
    workflow = IdField()
    data_date = DateField(required=False, help_text="Without it, no instances.")
    backfill = IdField(required=False, help_text="Without it, the scheduled instances.")


class GraphNodeSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    type = serializers.ChoiceField(NODE_TYPES)
    position = serializers.ListField(child=serializers.FloatField(), allow_null=True)
    branches = names()
    schedule_summary = serializers.CharField()
    workflow_id = serializers.IntegerField()
    workflow = serializers.CharField()
    workspace_id = serializers.IntegerField(allow_null=True, help_text="Null if you cannot see it.")
    workspace = serializers.CharField()
    owner = serializers.CharField()
    continue_when = serializers.CharField(allow_null=True, help_text="Of a merge.")
    mode = serializers.ChoiceField(MODES)
    external = serializers.BooleanField(help_text="An upstream in another workflow.")


class GraphEdgeSerializer(serializers.Serializer):
    upstream = serializers.IntegerField()
    downstream = serializers.IntegerField()
    branch = serializers.CharField(allow_null=True)
    previous_cycle = serializers.BooleanField()
    window = serializers.CharField(allow_null=True, help_text="In a few words.")


class InstanceGraphSerializer(serializers.Serializer):
    nodes = GraphNodeSerializer(many=True)
    edges = GraphEdgeSerializer(many=True)
    instances = InstanceSerializer(many=True)


class InstanceGraphView(WorkspaceViewSet):
    @extend_schema(parameters=[GraphQuerySerializer], responses=InstanceGraphSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """A published workflow's nodes and edges, with their instances of one data date."""
        query = self.validated(GraphQuerySerializer, request.query_params)
        workflow = get_object_or_404(self.workspace.workflows, pk=query["workflow"])
        reach = Reach.of(self.user)

        published = catalog.for_planning()
        edges = [
            {
                "upstream": upstream.id,
                "downstream": node.id,
                "branch": branch,
                "previous_cycle": edge.previous_cycle,
                "window": edge.window and label(edge.window),
            }
            for node in published.of_workflow(workflow.pk)
            for edge in published.graph.edges_into(node.key)
            for upstream in [published.by_key[edge.upstream.key]]
            if reach.may_name(upstream.workspace_id, upstream.id)
            for branch in edge.branches or [None]
        ]
        own = Q(workflow=workflow, test_run=0)
        nodes = Node.objects.filter(own | Q(pk__in={edge["upstream"] for edge in edges}))
        found = Instance.objects.filter(
            node__in=nodes, data_date=query.get("data_date"), backfill=query.get("backfill")
        )
        instances = rows_of(found.order_by("scheduled_at", "id"))
        in_use = {instance["node_id"] for instance in instances}
        shown = [
            _card(node, reach, external=node.workflow_id != workflow.pk)
            for node in nodes.select_related("workflow__workspace").order_by("id")
            if not node.retired or node.pk in in_use
        ]
        graph = {"nodes": shown, "edges": edges, "instances": instances}
        return Response(graph)


def _card(node: Node, reach: Reach, external: bool) -> dict[str, Any]:
    home = node.workflow.workspace_id
    spec = catalog.definition(node.definition_id).spec
    return {
        "id": node.pk,
        "name": node.name,
        "type": node.type,
        "position": None if external or node.retired else node.position,
        "branches": list(spec.branches),
        "schedule_summary": "Removed" if node.retired else summary(spec.schedule),
        "continue_when": spec.continue_when,
        "workflow_id": node.workflow_id,
        "workflow": node.workflow.name,
        "workspace_id": home if home in reach.visible else None,
        "workspace": node.workflow.workspace.name,
        "owner": node.owner,
        "mode": mode_in_force(spec.mode, node.mode_override),
        "external": external,
    }
