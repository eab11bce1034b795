from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center import overview
from operations_center.api.instance_rows import InstanceSerializer
from orchestration.models import Heartbeat, Node
from orchestration.rules.schedules import DAY, local_date
from workspaces.api.access import WorkspaceViewSet


class DayProgressSerializer(serializers.Serializer):
    total = serializers.IntegerField()
    done_by_now = serializers.IntegerField(help_text="At this time of its day.")
    done_by_hour = serializers.ListField(
        child=serializers.IntegerField(), help_text="At each full hour so far, from midnight."
    )


class SlotsSerializer(serializers.Serializer):
    name = serializers.CharField()
    slots = serializers.IntegerField()
    used = serializers.IntegerField()
    queued = serializers.IntegerField()
    workers = serializers.IntegerField()


class SlowNodeSerializer(serializers.Serializer):
    node_id = serializers.IntegerField()
    node = serializers.CharField(source="name")
    workflow = serializers.CharField()
    seconds = serializers.FloatField()
    seconds_yesterday = serializers.FloatField(allow_null=True)


class FailureSerializer(serializers.Serializer):
    instance = InstanceSerializer()
    blocked_count = serializers.IntegerField()
    message = serializers.CharField()
    remedy = serializers.ChoiceField(["rerun", "mark_succeeded"])


class OverviewSerializer(serializers.Serializer):
    scheduled_date = serializers.DateField()
    day_start = serializers.DateTimeField()
    day_end = serializers.DateTimeField()
    now = serializers.DateTimeField()
    scheduler_alive = serializers.BooleanField()
    counts = serializers.DictField(child=serializers.IntegerField(), help_text="By state.")
    today = DayProgressSerializer()
    yesterday = DayProgressSerializer()
    resource_groups = SlotsSerializer(many=True)
    slowest = SlowNodeSerializer(many=True)
    failures = FailureSerializer(many=True, help_text="The 50 that block the most.")
    failure_count = serializers.IntegerField()


class OwnersSerializer(serializers.Serializer):
    results = serializers.ListField(child=serializers.CharField())


class OverviewView(WorkspaceViewSet):
    @extend_schema(responses=OverviewSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """Today's scheduled work."""
        now = timezone.now()
        date = local_date(now, self.workspace.timezone)
        today, yesterday = (overview.Day(self.workspace, each) for each in (date, date - DAY))
        failures, failure_count = overview.failures(today)
        progress = today.progress(now, now - today.start)
        found = {
            "scheduled_date": date,
            "day_start": today.start,
            "day_end": today.end,
            "now": now,
            "scheduler_alive": Heartbeat.objects.alive("scheduler", now).exists(),
            "counts": progress["counts"],
            "today": progress,
            "yesterday": yesterday.past_progress(now, now - today.start),
            "resource_groups": overview.slots(self.workspace, now),
            "slowest": overview.slowest(today, yesterday, now),
            "failures": failures,
            "failure_count": failure_count,
        }
        return Response(OverviewSerializer(found).data)


class OwnersView(WorkspaceViewSet):
    @extend_schema(responses=OwnersSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """The owners that published nodes name."""
        nodes = Node.objects.filter(workflow__workspace=self.workspace, retired=False)
        owners = nodes.exclude(owner="").order_by("owner").values_list("owner", flat=True)
        return Response({"results": list(owners.distinct())})
