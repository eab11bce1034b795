from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_rows import InstanceSerializer, listed
from orchestration.engine.backfills import BackfillRequest, forecast, start_backfill
from orchestration.engine.catalog import Catalog
from orchestration.models import Backfill, Instance, Workflow
from orchestration.rules.states import State
from studio.api.fields import DateField, GivenValuesField, IdField, ParametersField
from studio.api.serializers import MODES
from workspaces.api.access import Pages, WorkspaceViewSet
from workspaces.roles import Permission

_MAX_FAILED_SHOWN = 20


class NewBackfillSerializer(serializers.Serializer):
    workflows = serializers.ListField(child=IdField(), allow_empty=False, max_length=1000)
    nodes = serializers.ListField(
        child=IdField(), required=False, help_text="Nodes of those that run only when named."
    )
    data_date_from = DateField()
    data_date_to = DateField()
    parameters = GivenValuesField(required=False)

    def validate_workflows(self, ids: list[int]) -> list[Workflow]:
        found = self.context["view"].workspace.workflows.filter(deleted_at=None).in_bulk(ids)
        if missing := set(ids) - found.keys():
            raise serializers.ValidationError(f"This workspace has no workflow {min(missing)}.")
        return list(found.values())


class NodeForecastSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="node.id")
    node = serializers.CharField(source="node.label")
    instance_count = serializers.IntegerField()
    mode = serializers.ChoiceField(MODES, source="node.spec.mode")
    off_day_count = serializers.IntegerField()
    next_real_data_date = serializers.DateField(allow_null=True)


class LeftOutSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    node = serializers.CharField()
    cause = serializers.ChoiceField(["rerun_never", "manual"])


class BackfillPreviewSerializer(serializers.Serializer):
    date_count = serializers.IntegerField()
    instance_count = serializers.IntegerField()
    scheduled_date_from = serializers.DateField()
    scheduled_date_to = serializers.DateField()
    nodes = NodeForecastSerializer(many=True)
    left_out = LeftOutSerializer(many=True)
    failed = InstanceSerializer(
        many=True, help_text="The first failed scheduled instances, which a backfill does not mend."
    )
    failed_count = serializers.IntegerField()


class WorkflowNameSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class ProgressSerializer(serializers.Serializer):
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="By state.")
    total = serializers.IntegerField()


class BackfillSerializer(ProgressSerializer):
    id = serializers.IntegerField()
    workflows = WorkflowNameSerializer(many=True)
    data_date_from = serializers.DateField()
    data_date_to = serializers.DateField()
    parameters = ParametersField()
    created_by = serializers.CharField(allow_null=True)
    created_at = serializers.DateTimeField()
    planning = serializers.BooleanField(help_text="Later dates have no instances yet.")


class BackfillDateSerializer(ProgressSerializer):
    data_date = serializers.DateField()


class BackfillDetailSerializer(BackfillSerializer):
    dates = BackfillDateSerializer(many=True)


def _progress(backfills: Iterable[Backfill], by: str) -> dict[Any, dict[str, Any]]:
    found: dict[Any, dict[str, Any]] = defaultdict(lambda: {"counts": {}, "total": 0})
    instances = Instance.objects.filter(backfill__in=backfills)
    for key, state, count in instances.values_list(by, "state").annotate(Count("id")).order_by(by):
        found[key]["counts"][state] = count
        found[key]["total"] += count
    return found


def _rows(backfills: list[Backfill]) -> list[dict[str, Any]]:
    progress = _progress(backfills, by="backfill_id")
    return [
        {
            **vars(backfill),
            **progress[backfill.pk],
            "workflows": backfill.workflows.all(),
            "created_by": backfill.created_by and backfill.created_by.username,
            "planning": backfill.next_data_date is not None,
        }
        for backfill in backfills
    ]


class BackfillViewSet(WorkspaceViewSet):
    write_permission = Permission.OPERATE
    serializer_class = BackfillSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Backfill]:
        backfills = self.workspace.backfills.filter(is_test=False).defer(
            "running_nodes", "left_out_nodes"
        )
        return backfills.select_related("created_by").prefetch_related("workflows").order_by("-id")

    def list(self, request: Request, **_: int) -> Response:
        """Backfills with their progress, newest first."""
        page = self.paginate_queryset(self.get_queryset()) or []
        return self.get_paginated_response(BackfillSerializer(_rows([*page]), many=True).data)

    @extend_schema(responses=BackfillDetailSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """One backfill, with the progress of each date."""
        backfill = self.get_object()
        by_date = _progress([backfill], by="data_date")
        dates = [{"data_date": day, **progress} for day, progress in by_date.items()]
        return Response(BackfillDetailSerializer({**_rows([backfill])[0], "dates": dates}).data)

    @extend_schema(request=NewBackfillSerializer)
    def create(self, request: Request, **_: int) -> Response:
        """Start a backfill of whole workflows."""
        wanted = BackfillRequest(**self.validated(NewBackfillSerializer))
        backfill = start_backfill(wanted, self.user, timezone.now())
        return Response(BackfillSerializer(_rows([backfill])[0]).data, status=201)

    @extend_schema(request=NewBackfillSerializer, responses=BackfillPreviewSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request, **_: int) -> Response:
        """What a backfill would make."""
        wanted = BackfillRequest(**self.validated(NewBackfillSerializer))
        found = forecast(wanted, Catalog())
        failed = Instance.objects.filter(
            node__workflow__in=wanted.workflows,
            node__retired=False,
            data_date__range=(wanted.data_date_from, wanted.data_date_to),
            backfill=None,
            state=State.FAILED,
        )
        preview = {
            "date_count": len(found.days),
            "instance_count": found.instance_count,
            "scheduled_date_from": found.days[0],
            "scheduled_date_to": found.days[-1],
            "nodes": found.nodes,
            "failed": listed(failed).order_by("scheduled_at", "id")[:_MAX_FAILED_SHOWN],
            "failed_count": failed.count(),
            "left_out": [
                {"id": node.id, "node": node.label, "cause": cause}
                for node, cause in found.held_back.items()
            ],
        }
        return Response(BackfillPreviewSerializer(preview).data)
