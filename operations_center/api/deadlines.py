from collections import Counter
from datetime import UTC, datetime
from typing import Any

from django.db.models import Case, Count, Q, QuerySet, When
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_rows import STATES, InstanceSerializer
from operations_center.deadlines.verdicts import (
    CAUSE_KINDS,
    Forecast,
    Status,
    has_finished,
    is_blocked,
)
from operations_center.deadlines.words import Words, nameable
from operations_center.models.deadlines import Promise
from operations_center.overview import Day
from operations_center.reach import Reach
from orchestration.models import Heartbeat, Node
from orchestration.rules.schedules import local_date
from studio.api.fields import DateField, IdField
from workspaces.api.access import Pages, WorkspaceViewSet

STATUSES = [status.value for status in Status]
_URGENCY = Case(*(When(status=status, then=rank) for rank, status in enumerate(STATUSES)))


class DeadlineQuerySerializer(serializers.Serializer):
    when = serializers.ChoiceField(
        ["current", "past", "all"],
        default="all",
        help_text="`current`: still open or due today, the worst first. `past`: the latest first.",
    )
    status = serializers.ChoiceField(STATUSES, required=False)
    workflow = IdField(required=False)
    instance = IdField(required=False)
    data_date = DateField(required=False)
    limit = serializers.IntegerField(min_value=1, max_value=Pages.max_limit, default=100)
    offset = serializers.IntegerField(min_value=0, max_value=10**9, default=0)


class DeadlineCauseSerializer(serializers.Serializer):
    kind = serializers.ChoiceField(CAUSE_KINDS)
    name = serializers.CharField(allow_null=True, help_text="Null if you cannot see the node.")
    instance_id = serializers.IntegerField(allow_null=True)
    workspace_id = serializers.IntegerField(allow_null=True)


class PathStepSerializer(serializers.Serializer):
    name = serializers.CharField(allow_null=True, help_text="Null for nodes that you cannot see.")
    node_id = serializers.IntegerField(allow_null=True)
    instance_id = serializers.IntegerField(allow_null=True)
    workspace_id = serializers.IntegerField(allow_null=True)
    state = serializers.ChoiceField(STATES)
    start = serializers.DateTimeField()
    finish = serializers.DateTimeField()
    usual_seconds = serializers.FloatField(allow_null=True)


class InstanceDeadlineSerializer(serializers.Serializer):
    instance = InstanceSerializer()
    status = serializers.ChoiceField(STATUSES)
    due_at = serializers.DateTimeField()
    margin_seconds = serializers.FloatField()
    finished = serializers.BooleanField()
    finish = serializers.DateTimeField(
        allow_null=True, help_text="Real or predicted. Null without history, or while blocked."
    )
    slack_seconds = serializers.FloatField(allow_null=True, help_text="Negative if it is late.")
    warned_at = serializers.DateTimeField(allow_null=True, help_text="When it was first at risk.")
    explanation = serializers.CharField()
    cause = DeadlineCauseSerializer(allow_null=True)
    critical_path = PathStepSerializer(many=True)
    omitted_steps = serializers.IntegerField(help_text="From the middle of a long path.")


class DeadlinesSerializer(serializers.Serializer):
    count = serializers.IntegerField()
    counts = serializers.DictField(
        child=serializers.IntegerField(), help_text="By status, whichever `status` is asked for."
    )
    scheduler_alive = serializers.BooleanField(help_text="Without one, predictions stand still.")
    results = InstanceDeadlineSerializer(many=True)


class DeadlinesView(WorkspaceViewSet):
    @extend_schema(parameters=[DeadlineQuerySerializer], responses=DeadlinesSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """Scheduled instances' deadlines, each with its latest prediction and critical path."""
        query, now = self.validated(DeadlineQuerySerializer, request.query_params), timezone.now()
        found = self._matching(query, now)
        counts = Counter(dict(found.order_by().values_list("status").annotate(Count("pk"))))
        if status := query.get("status"):
            found = found.filter(status=status)
        found = found.select_related("instance__node__workflow").defer("instance__outputs")
        page = list(found[query["offset"] : query["offset"] + query["limit"]])
        nodes = nameable((promise.forecast for promise in page), Reach.of(self.user))
        answer = {
            "count": counts[status] if status else counts.total(),
            "counts": counts,
            "scheduler_alive": Heartbeat.objects.alive("scheduler", now).exists(),
            "results": [_shown(promise, nodes, now) for promise in page],
        }
        return Response(DeadlinesSerializer(answer).data)

    def _matching(self, query: dict[str, Any], now: datetime) -> QuerySet[Promise]:
        found = Promise.objects.filter(workspace=self.workspace).exclude(status="")
        for key, lookup in [
            ("workflow", "instance__node__workflow"),
            ("data_date", "instance__data_date"),
            ("instance", "instance"),
        ]:
            if key in query:
                found = found.filter(**{lookup: query[key]})
        if query["when"] == "past":
            return found.filter(status__in=[Status.MET, Status.MISSED]).order_by("-due_at", "pk")
        if query["when"] == "current":
            today = Day(self.workspace, local_date(now, self.workspace.timezone))
            found = found.filter(Q(is_open=True) | Q(due_at__gte=today.start))
        return found.order_by(_URGENCY, "due_at", "pk")


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _shown(promise: Promise, nodes: dict[int, Node], now: datetime) -> dict[str, Any]:
    forecast: Forecast = promise.forecast
    is_known = not forecast["unmeasured"] and not is_blocked(forecast)
    cause = forecast["cause"]
    # Of a missing upstream, the instance is the one that waits, which may be anywhere.
    instance = cause["instance"] if cause and cause["kind"] != "missing" else None
    return {
        "instance": promise.instance,
        "status": promise.status,
        "due_at": promise.due_at,
        "margin_seconds": promise.margin.total_seconds(),
        "finished": has_finished(forecast),
        "finish": _moment(forecast["finish"]) if is_known else None,
        "slack_seconds": promise.due_at.timestamp() - forecast["finish"] if is_known else None,
        "warned_at": promise.warned_at,
        "explanation": Words(promise, nodes, now).explanation(),
        "cause": cause and {"kind": cause["kind"], **_named(nodes.get(cause["node"]), instance)},
        "critical_path": _path(forecast, nodes),
        "omitted_steps": forecast["omitted"],
    }


def _named(node: Node | None, instance: int | None) -> dict[str, Any]:
    return {
        "name": node and node.label,
        "node_id": node and node.pk,
        "instance_id": node and instance,
        "workspace_id": node and node.workflow.workspace_id,
    }


def _path(forecast: Forecast, nodes: dict[int, Node]) -> list[dict[str, Any]]:
    """Hidden nodes that follow each other are one step."""
    steps: list[dict[str, Any]] = []
    for step in forecast["path"]:
        node = nodes.get(step["node"])
        joined = steps.pop() if not node and steps and not steps[-1]["name"] else None
        steps.append(
            _named(node, step["instance"])
            | {
                "state": step["state"],
                "start": joined["start"] if joined else _moment(step["start"]),
                "finish": _moment(step["finish"]),
                "usual_seconds": step["usual"] if node else None,
            }
        )
    return steps
