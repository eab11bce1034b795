from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from studio.api.serializers import NODE_TYPES, names
from studio.workspace_tables import nodes_of, workflows_of
from workspaces.api.access import WorkspaceViewSet


class LineageQuerySerializer(serializers.Serializer):
    published = serializers.BooleanField(default=False, help_text="In place of the drafts.")


class NodeLineageSerializer(serializers.Serializer):
    workflow_id = serializers.IntegerField()
    workflow = serializers.CharField()
    name = serializers.CharField()
    type = serializers.ChoiceField(NODE_TYPES, source="spec.type", allow_null=True)
    connection = serializers.CharField(allow_null=True)
    reads = names()
    writes = names()


class LineageViewSet(WorkspaceViewSet):
    serializer_class = NodeLineageSerializer

    @extend_schema(parameters=[LineageQuerySerializer])
    def list(self, request: Request, **_: int) -> Response:
        """The nodes that read or write tables. Names are in lower case, with no default schema."""
        query = self.validated(LineageQuerySerializer, request.query_params)
        nodes = nodes_of(self.workspace, workflows_of(self.workspace, query["published"]))
        with_tables = [node for node in nodes if node.reads or node.writes]
        return Response(self.get_serializer(with_tables, many=True).data)
