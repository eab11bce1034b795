"""Nodes by data dates."""

from collections import defaultdict
from typing import Any

from django.db.models import Count, Exists, Min, OuterRef, Q
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_rows import REASONS
from orchestration.models import Instance, Node
from orchestration.rules.selection import check_range
from studio.api.fields import DateField, IdField, checked
from studio.api.serializers import NODE_TYPES
from workspaces.api.access import Pages, WorkspaceViewSet

_MAX_DATES = 62


class GridQuerySerializer(serializers.Serializer):
    data_date_from = DateField()
    data_date_to = DateField()
    workflow = IdField(required=False)
    search = serializers.CharField(required=False, help_text="Part of the node's name.")
    backfill = IdField(required=False, help_text="Without it, the scheduled instances.")

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        checked(check_range, given["data_date_from"], given["data_date_to"], _MAX_DATES)
        return given


class GridCellSerializer(serializers.Serializer):
    data_date = serializers.DateField()
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="By state.")
    instance_id = serializers.IntegerField(help_text="Of the cell's first instance.")
    reason = serializers.ChoiceField(REASONS, allow_null=True, help_text="If it has only one.")


class GridRowSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="node.pk")
    name = serializers.CharField(source="node.name")
    type = serializers.ChoiceField(NODE_TYPES, source="node.type")
    workflow = serializers.CharField(source="node.workflow.name")
    cells = GridCellSerializer(many=True)


class InstanceGridView(WorkspaceViewSet):
    serializer_class = GridRowSerializer
    pagination_class = Pages

    @extend_schema(parameters=[GridQuerySerializer])
    def list(self, request: Request, **_: int) -> Response:
        """A page of nodes, each with its instances' states on at most 62 data dates."""
        query = self.validated(GridQuerySerializer, request.query_params)
        run = Instance.objects.filter(backfill=query.get("backfill"))
        instances = run.filter(data_date__range=(query["data_date_from"], query["data_date_to"]))
        nodes = Node.objects.filter(workflow__workspace=self.workspace, test_run=0)
        if "backfill" in query:
            get_object_or_404(self.workspace.backfills, pk=query["backfill"])
            nodes = nodes.filter(Exists(run.filter(node=OuterRef("pk"))))
        else:
            nodes = nodes.filter(Q(retired=False) | Exists(instances.filter(node=OuterRef("pk"))))
        if "workflow" in query:
            nodes = nodes.filter(workflow_id=query["workflow"])
        nodes = nodes.filter(name__icontains=query.get("search", "")).select_related("workflow")
        page = self.paginate_queryset(nodes.order_by("workflow__name", "id")) or []

        cells: dict[int, dict[Any, dict[str, Any]]] = defaultdict(dict)
        groups = instances.filter(node__in=page).values_list("node", "data_date", "state")
        for node, day, state, count, first, reason in groups.annotate(
            Count("id"), first=Min("id"), only_reason=Min("reason")
        ).order_by("data_date", "first"):
            cell = cells[node].setdefault(
                day, {"data_date": day, "counts": {}, "instance_id": first}
            )
            cell["reason"] = reason if count == 1 and not cell["counts"] else None
            cell["counts"][state] = count
        rows = [{"node": node, "cells": cells[node.pk].values()} for node in page]
        return self.get_paginated_response(GridRowSerializer(rows, many=True).data)
