"""What a check measured, with each rule's values in the cycles before."""

from collections import defaultdict
from typing import Any

from django.db.models import Exists, F, OuterRef, QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.engine.measurements import of_last_cycles
from orchestration.models import Attempt, Instance, Measurement, Node
from orchestration.rules.schedules import local_iso
from studio.api.nodes import published_nodes
from workspaces.api.access import WorkspaceViewSet

_CYCLES = 60
_OF_THE_INSTANCE = {
    "instance_id": F("attempt__instance_id"),
    **{name: F(f"attempt__instance__{name}") for name in ("data_date", "scheduled_at", "timezone")},
}


class MeasurementSerializer(serializers.Serializer):
    instance_id = serializers.IntegerField()
    data_date = serializers.DateField()
    scheduled_at = serializers.CharField()
    timezone = serializers.CharField()
    value = serializers.FloatField(allow_null=True, help_text="Null if it could not be measured.")
    low = serializers.FloatField(allow_null=True, help_text="The least that would have passed.")
    high = serializers.FloatField(allow_null=True, help_text="The most that would have passed.")
    passed = serializers.BooleanField()
    blocking = serializers.BooleanField()
    message = serializers.CharField()


class MeasuredRuleSerializer(MeasurementSerializer):
    rule = serializers.CharField()
    history = MeasurementSerializer(
        many=True, help_text=f"Up to {_CYCLES} cycles, oldest first. The last is this one."
    )


class MeasuredSerializer(serializers.Serializer):
    attempt = serializers.IntegerField(
        allow_null=True, help_text="The number of the latest attempt that measured anything."
    )
    rules = MeasuredRuleSerializer(many=True)


def _rows(measurements: QuerySet[Measurement]) -> list[dict[str, Any]]:
    rows: list[Any] = list(measurements.annotate(**_OF_THE_INSTANCE).values())
    return [row | {"scheduled_at": local_iso(row["scheduled_at"], row["timezone"])} for row in rows]


def _answer(attempts: QuerySet[Attempt], *order: str) -> Response:
    measuring = attempts.filter(Exists(Measurement.objects.filter(attempt=OuterRef("pk")))).only(
        "number"
    )
    attempt = measuring.order_by(*order, "-id").first()
    if attempt is None:
        return Response({"attempt": None, "rules": []})
    rules = _rows(attempt.measurements.order_by("id"))
    before = Measurement.objects.filter(series=rules[0]["series"], cycle__lt=rules[0]["cycle"])
    earlier: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for row in _rows(of_last_cycles(before, _CYCLES - 1)):
        earlier[row["rule"], row["subject"]].setdefault(row["cycle"], row)
    shown = [
        row | {"history": [*reversed(earlier[row["rule"], row["subject"]].values()), row]}
        for row in rules
    ]
    return Response(MeasuredSerializer({"attempt": attempt.number, "rules": shown}).data)


class InstanceMeasurementsViewSet(WorkspaceViewSet):
    def get_queryset(self) -> QuerySet[Instance]:
        return Instance.with_rounds.filter(workspace=self.workspace)

    @extend_schema(responses=MeasuredSerializer)
    @action(detail=True)
    def measurements(self, request: Request, **_: int) -> Response:
        """What a check's instance measured."""
        return _answer(self.get_object().attempts.all())


class NodeMeasurementsViewSet(WorkspaceViewSet):
    def get_queryset(self) -> QuerySet[Node]:
        return published_nodes(self.workspace)

    @extend_schema(responses=MeasuredSerializer)
    @action(detail=True)
    def measurements(self, request: Request, **_: int) -> Response:
        """What a check measured in its latest cycle."""
        attempts = Attempt.objects.filter(instance__node=self.get_object())
        return _answer(attempts, "-instance__data_date", "-cycle")
