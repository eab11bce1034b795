from datetime import datetime
from functools import cached_property
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.alerts.store import alerts_about
from operations_center.models.alerts import Alert, Delivery, Notice, ReadMark, Sending
from operations_center.pushes import alerts_changed
from orchestration.models import Instance
from orchestration.spec.alerts import EVENTS
from studio.api.fields import IdField, MomentField
from workspaces import audit
from workspaces.api.access import Pages, WorkspaceViewSet
from workspaces.roles import Permission


class AlertDeliverySerializer(serializers.Serializer):
    to = serializers.CharField(help_text="A channel's name, or `owner`.")
    owner = serializers.CharField()
    state = serializers.ChoiceField([each.value for each in Sending])
    problem = serializers.CharField()
    tries = serializers.IntegerField()
    next_at = serializers.DateTimeField(allow_null=True)
    sent_at = serializers.DateTimeField(allow_null=True)


class AlertPartSerializer(serializers.Serializer):
    event = serializers.ChoiceField(EVENTS)
    title = serializers.CharField()
    text = serializers.CharField()
    instance_id = serializers.IntegerField()


class AlertSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    event = serializers.ChoiceField(EVENTS)
    title = serializers.CharField()
    text = serializers.CharField()
    instance_id = serializers.IntegerField()
    parts = AlertPartSerializer(many=True, help_text="The cause, and then what came of it.")
    blocks = serializers.CharField(help_text="What waited for it when it was raised.")
    log_tail = serializers.CharField()
    repeats = serializers.IntegerField(help_text="How many more like it there have been.")
    created_at = serializers.DateTimeField()
    told_at = serializers.DateTimeField(help_text="When its last part was added.")
    last_at = serializers.DateTimeField(help_text="When it last repeated.")
    ongoing = serializers.BooleanField()
    resolved_at = serializers.DateTimeField(allow_null=True)
    unread = serializers.SerializerMethodField()
    deliveries = AlertDeliverySerializer(many=True)

    def get_unread(self, alert: Alert) -> bool:
        return bool(alert.told_at > self.context["view"].read_until)


class AlertFilterSerializer(serializers.Serializer):
    instance = IdField(required=False, help_text="Those that it is the subject or the cause of.")
    event = serializers.ChoiceField(EVENTS, required=False)
    only = serializers.ChoiceField(
        ["unread", "ongoing", "mine", "undelivered"],
        required=False,
        help_text="`mine` are addressed to the caller as an owner.",
    )


class AlertsReadSerializer(serializers.Serializer):
    until = MomentField(required=False, help_text="The newest `told_at` seen. Default: now.")


class AlertViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    """What needed a person in the last 90 days, the newest first."""

    serializer_class = AlertSerializer
    pagination_class = Pages
    write_permission = Permission.VIEW

    @cached_property
    def read_until(self) -> datetime:
        mark = ReadMark.objects.filter(user=self.user, workspace=self.workspace).first()
        return mark.until if mark else self.user.date_joined

    def get_queryset(self) -> QuerySet[Alert]:
        return (
            Alert.objects.filter(workspace=self.workspace)
            .order_by("-told_at", "-id")
            .prefetch_related("deliveries")
        )

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        wanted = self.validated(AlertFilterSerializer, self.request.query_params.dict())
        if "instance" in wanted:
            instance = Instance(pk=wanted["instance"], workspace=self.workspace)
            queryset = queryset.filter(pk__in=alerts_about(instance).values("pk"))
        if "event" in wanted:
            notices = Notice.objects.filter(alert=OuterRef("pk"), event=wanted["event"])
            queryset = queryset.filter(Exists(notices))
        deliveries = Delivery.objects.filter(alert=OuterRef("pk"))
        mine = Q(owner__iexact=self.user.username)
        if self.user.email:
            mine |= Q(owner__iexact=self.user.email)
        stuck = deliveries.filter(state__in=[Sending.PENDING, Sending.GIVEN_UP]).exclude(problem="")
        only = {
            "unread": Q(told_at__gt=self.read_until),
            "ongoing": Q(ongoing=True),
            "mine": Q(Exists(deliveries.filter(mine))),
            "undelivered": Q(Exists(stuck)),
        }
        return queryset.filter(only.get(wanted.get("only", ""), Q()))

    @extend_schema(parameters=[AlertFilterSerializer])
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().list(request, *args, **kwargs)

    @extend_schema(request=AlertsReadSerializer, responses={204: None})
    @action(detail=False, methods=["post"])
    def read(self, request: Request, **_: int) -> Response:
        """Mark the alerts so far as read, for the caller alone."""
        now = timezone.now()
        until = min(self.validated(AlertsReadSerializer).get("until", now), now)
        read = Alert.objects.filter(
            workspace=self.workspace, told_at__gt=self.read_until, told_at__lte=until
        )
        if count := read.count():
            with transaction.atomic():
                ReadMark.objects.update_or_create(
                    user=self.user, workspace=self.workspace, defaults={"until": until}
                )
                audit.record("alerts.read", "Alerts", self.workspace, after={"count": count})
            alerts_changed(self.workspace.pk)
        return Response(status=204)
