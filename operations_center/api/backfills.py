from collections import Counter, defaultdict
from collections.abc import Callable
from datetime import datetime
from typing import Any

from django.db.models import Count, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api import backfill_requests
from operations_center.api.backfill_requests import (
    BackfillPreviewSerializer,
    DateRangeSerializer,
    NewBackfillSerializer,
)
from operations_center.api.instance_rows import ProgressSerializer
from operations_center.models.webhooks import WebhookRun
from operations_center.reach import Reach
from orchestration.engine import backfill_controls
from orchestration.engine.backfill_forecasts import BackfillRequest
from orchestration.engine.backfills import start_backfill
from orchestration.engine.turns import halting_failures
from orchestration.models import Backfill, Instance, Wait
from orchestration.rules.states import DONE, State
from studio.api.fields import ParametersField
from workspaces.api.access import Pages, WorkspaceViewSet
from workspaces.models import User
from workspaces.roles import Permission

STATUSES = ["running", "paused", "halted", "blocked", "failed", "succeeded", "cancelled"]


class WorkflowNameSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()


class BackfillSerializer(ProgressSerializer):
    id = serializers.IntegerField()
    total = serializers.IntegerField(help_text="With those that are still to be planned.")
    status = serializers.ChoiceField(
        STATUSES,
        help_text="`halted`: it stopped at a failed date. `blocked`: what is left is frozen.",
    )
    workflows = WorkflowNameSerializer(many=True)
    data_date_from = serializers.DateField()
    data_date_to = serializers.DateField()
    ranges = DateRangeSerializer(many=True)
    hour_from = serializers.IntegerField()
    hour_to = serializers.IntegerField()
    newest_first = serializers.BooleanField()
    parallel_dates = serializers.IntegerField(allow_null=True)
    stop_on_failure = serializers.BooleanField()
    parameters = ParametersField()
    created_by = serializers.CharField(allow_null=True)
    webhook = serializers.CharField(allow_null=True, help_text="The one that started it.")
    created_at = serializers.DateTimeField()
    planning = serializers.BooleanField(help_text="Some dates have no instances yet.")


class BackfillDateSerializer(ProgressSerializer):
    data_date = serializers.DateField()


class BackfillDetailSerializer(BackfillSerializer):
    dates = BackfillDateSerializer(many=True, help_text="All of them, oldest first.")


def _status(backfill: Backfill, counts: Counter[str], waits: set[str], halted: bool) -> str:
    busy = counts[State.QUEUED] or counts[State.RUNNING] or bool({Wait.RETRY, Wait.LOOK} & {*waits})
    to_come = backfill.next_data_date or Wait.TURN in waits
    if backfill.cancelled:
        return "cancelled"
    if not to_come and counts.keys() <= set(DONE):
        return "succeeded"
    if backfill.paused:
        return "paused"
    if busy or to_come:
        return "halted" if halted and not busy else "running"
    return "failed" if counts[State.FAILED] else "blocked"


def with_progress(backfills: list[Backfill]) -> list[dict[str, Any]]:
    counts: dict[int, Counter[str]] = defaultdict(Counter)
    waits: dict[int, set[str]] = defaultdict(set)
    groups = Instance.objects.filter(backfill__in=backfills).values_list(
        "backfill", "state", "wait"
    )
    for pk, state, wait, count in groups.annotate(Count("id")):
        counts[pk][state] += count
        waits[pk].add(str(wait))
    failures = halting_failures().filter(backfill__in=backfills)
    halted = set(failures.values_list("backfill", flat=True).distinct())
    runs = WebhookRun.objects.filter(backfill__in=backfills)
    webhooks = dict(runs.values_list("backfill", "webhook__name"))
    return [
        {
            **vars(each),
            "webhook": webhooks.get(each.pk),
            "counts": counts[each.pk],
            "total": max(
                counts[each.pk].total(), each.instance_count if each.next_data_date else 0
            ),
            "status": _status(each, counts[each.pk], waits[each.pk], each.pk in halted),
            "ranges": [{"data_date_from": a, "data_date_to": b} for a, b in each.date_ranges],
            "workflows": each.workflows.all(),
            "created_by": each.created_by and each.created_by.username,
            "planning": each.next_data_date is not None,
        }
        for each in backfills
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
        return self.get_paginated_response(
            BackfillSerializer(with_progress([*page]), many=True).data
        )

    @extend_schema(responses=BackfillDetailSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """One backfill, with the progress of each date."""
        backfill = self.get_object()
        by_date: dict[Any, dict[str, int]] = {day: {} for day in sorted(backfill.turns)}
        groups = backfill.instances.values_list("data_date", "state").annotate(Count("id"))
        for day, state, count in groups:
            by_date[day][state] = count
        dates = [
            {"data_date": day, "counts": counts, "total": sum(counts.values())}
            for day, counts in by_date.items()
        ]
        return Response(
            BackfillDetailSerializer({**with_progress([backfill])[0], "dates": dates}).data
        )

    @extend_schema(request=NewBackfillSerializer)
    def create(self, request: Request, **_: int) -> Response:
        """Start a backfill of workflows or nodes."""
        wanted = BackfillRequest(**self.validated(NewBackfillSerializer))
        backfill = start_backfill(wanted, self.user, timezone.now())
        return Response(BackfillSerializer(with_progress([backfill])[0]).data, status=201)

    @extend_schema(request=NewBackfillSerializer, responses=BackfillPreviewSerializer)
    @action(detail=False, methods=["post"])
    def preview(self, request: Request, **_: int) -> Response:
        """What a backfill would make."""
        wanted = BackfillRequest(**self.validated(NewBackfillSerializer))
        found = backfill_requests.preview(wanted, self.workspace, Reach.of(self.user))
        return Response(BackfillPreviewSerializer(found).data)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def pause(self, request: Request, **_: int) -> Response:
        """Start nothing more. What is running goes on to its end."""
        return self._control(backfill_controls.pause)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def resume(self, request: Request, **_: int) -> Response:
        """End a pause; or else, go on past the failures that halted it."""
        return self._control(backfill_controls.resume)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def cancel(self, request: Request, **_: int) -> Response:
        """Stop what has started, and drop what has not."""
        return self._control(backfill_controls.cancel)

    def _control(self, control: Callable[[int, User, datetime], None]) -> Response:
        control(self.get_object().pk, self.user, timezone.now())
        return Response(BackfillSerializer(with_progress([self.get_object()])[0]).data)
