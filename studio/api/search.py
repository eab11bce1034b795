from typing import get_args

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from studio.api.serializers import NODE_TYPES
from studio.search import Kind, search
from workspaces.api.access import WorkspaceViewSet


class SearchQuerySerializer(serializers.Serializer):
    q = serializers.CharField(default="", allow_blank=True, max_length=200)


class SearchHitSerializer(serializers.Serializer):
    found = serializers.ChoiceField(get_args(Kind), source="kind")
    title = serializers.CharField()
    detail = serializers.CharField()
    workflow_id = serializers.IntegerField(allow_null=True)
    node = serializers.CharField(allow_null=True)
    type = serializers.ChoiceField(NODE_TYPES, allow_null=True)
    line = serializers.IntegerField(allow_null=True)


class SearchViewSet(WorkspaceViewSet):
    serializer_class = SearchHitSerializer

    @extend_schema(parameters=[SearchQuerySerializer])
    def list(self, request: Request, **_: int) -> Response:
        """Workflows, nodes, tables and code in the drafts: the best 20 of each."""
        text = self.validated(SearchQuerySerializer, request.query_params)["q"]
        return Response(self.get_serializer(search(self.workspace, text), many=True).data)
