"""Where alerts go: a workspace's channels and rules, and each user's own mail address."""

from typing import Any

from django.db import transaction
from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.alerts import delivery, messages, services
from operations_center.alerts.recipients import owners_channel
from operations_center.alerts.store import alone
from operations_center.models.alerts import ChannelState, Delivery, Sending, WorkspaceRule
from operations_center.pushes import alerts_changed
from orchestration.rules.graph import Definition
from orchestration.spec.alerts import EVENTS, MAX_RECIPIENTS, MAX_RULES, OWNER
from orchestration.spec.fields import suggest, without_repeats
from studio.api.credentials import CredentialSerializer, CredentialViewSet
from studio.api.fields import NameField, StrictSerializer, checked
from workspaces import audit
from workspaces.api.access import ViewSet, WorkspaceViewSet
from workspaces.api.audited import Audited
from workspaces.models import Channel
from workspaces.refusals import Conflict


class ChannelSerializer(CredentialSerializer):
    url = serializers.CharField(
        write_only=True,
        max_length=10_000,
        help_text="A bot's or webhook's https URL as its service shows it, or an Apprise URL.",
    )
    service = serializers.ChoiceField(services.SERVICES, read_only=True)
    mails_owners = serializers.SerializerMethodField()
    sent_at = serializers.DateTimeField(source="state.sent_at", read_only=True, allow_null=True)
    failing_since = serializers.DateTimeField(
        source="state.failing_since", read_only=True, allow_null=True
    )
    problem = serializers.CharField(source="state.problem", read_only=True, allow_null=True)
    pending_count = serializers.IntegerField(read_only=True, default=0)

    class Meta:
        model = Channel
        fields = [
            *("id", "name", "url", "service", "mails_owners"),
            *("sent_at", "failing_since", "problem", "pending_count"),
        ]

    def get_mails_owners(self, channel: Channel) -> bool:
        return channel.service == "email" and channel == owners_channel(channel.workspace)

    def validate_name(self, name: str) -> str:
        if name.lower() == OWNER:
            raise serializers.ValidationError(f"In a rule, '{OWNER}' means the node's owner.")
        return super().validate_name(name)

    def validate_url(self, url: str) -> str:
        checked(services.service_of, url)
        return url

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        service = {"service": services.service_of(attrs["url"])} if "url" in attrs else {}
        return super().validate(attrs | service)

    def save(self, **kwargs: Any) -> Channel:
        channel: Channel = super().save(**kwargs)
        if "url" in self.validated_data:
            site_url = self.context["request"].build_absolute_uri("/").rstrip("/")
            ChannelState(channel=channel, site_url=site_url).save()
            delivery.try_again_now(channel, timezone.now())
        return channel


class ChannelTestSerializer(serializers.Serializer):
    error = serializers.CharField(read_only=True, allow_null=True, help_text="Null if it works.")


class ChannelViewSet(CredentialViewSet):
    """Where alerts are sent. A URL is encrypted, and never returned."""

    audit_noun = "channel"
    serializer_class = ChannelSerializer

    def get_queryset(self) -> QuerySet[Channel]:
        pending = Count("deliveries", filter=Q(deliveries__next_at__isnull=False))
        channels = self.workspace.channels.select_related("state").order_by("name")
        return channels.annotate(pending_count=pending)

    @staticmethod
    def uses(node: Definition, name: str) -> bool:
        return any(name in rule.to for rule in node.spec.alerts)

    def audit_values(self, row: Channel) -> dict[str, Any]:
        return {"name": row.name, "service": row.service}

    def _refuse_if_used(self, name: str) -> None:
        if any(name in rule.to for rule in WorkspaceRule.objects.filter(workspace=self.workspace)):
            raise Conflict("in_use", "A rule of this workspace uses this channel. Change it first.")
        super()._refuse_if_used(name)

    def perform_destroy(self, instance: Channel) -> None:
        with self.changing():
            Delivery.objects.filter(channel=instance, next_at__isnull=False).update(
                state=Sending.GIVEN_UP, next_at=None, problem="The channel was removed."
            )
            super().perform_destroy(instance)

    @extend_schema(request=None, responses=ChannelTestSerializer)
    @action(detail=True, methods=["post"])
    def test(self, request: Request, **_: int) -> Response:
        """Send a message from the web server, and wait for the answer."""
        channel = self.get_object()
        audit.record("channel.tested", channel.name, self.workspace)
        result = delivery.send_through(channel, messages.as_a_test(channel, self.user.username))
        with alone():
            delivery.note_result(channel, result, timezone.now())
            if result.sent:
                delivery.try_again_now(channel, timezone.now())
        alerts_changed(self.workspace.pk)
        return Response({"error": result.problem or None})


class WorkspaceRuleSerializer(StrictSerializer, serializers.ModelSerializer):
    when = serializers.ListField(
        child=serializers.ChoiceField(EVENTS), required=False, help_text="Empty for every event."
    )
    to = serializers.ListField(
        child=NameField(),
        allow_empty=False,
        max_length=MAX_RECIPIENTS,
        error_messages={"empty": f"Say who is told: a channel, or '{OWNER}'."},
        help_text="Channels' names, and `owner`.",
    )

    class Meta:
        model = WorkspaceRule
        fields = ["id", "when", "to"]

    def validate_when(self, events: list[str]) -> list[str]:
        return without_repeats(events)

    def validate_to(self, names: list[str]) -> list[str]:
        known = [OWNER, *self.context["view"].workspace.channels.values_list("name", flat=True)]
        for name in names:
            if name not in known:
                message = f"There is no channel '{name}'.{suggest(name, known)}"
                raise serializers.ValidationError(message)
        return without_repeats(names)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        workspace = self.context["view"].workspace
        if self.instance is None and workspace.alert_rules.count() >= MAX_RULES:
            raise serializers.ValidationError(f"A workspace has at most {MAX_RULES} rules.")
        return {**attrs, "workspace": workspace}


class RuleViewSet(
    Audited,
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
    WorkspaceViewSet,
):
    """Rules for every node of the workspace, beside those in the workflows' files."""

    http_method_names = ["get", "post", "patch", "delete"]
    audit_noun = "alert_rule"
    serializer_class = WorkspaceRuleSerializer

    def get_queryset(self) -> QuerySet[WorkspaceRule]:
        return WorkspaceRule.objects.filter(workspace=self.workspace)

    def audit_target(self, row: WorkspaceRule) -> str:
        return f"To {', '.join(row.to)}"


class AlertAddressSerializer(StrictSerializer):
    email = serializers.EmailField(allow_blank=True, max_length=254)


class AddressView(ViewSet):
    """Where the caller is mailed about the nodes that they own."""

    serializer_class = AlertAddressSerializer

    def retrieve(self, request: Request) -> Response:
        return Response({"email": self.user.email})

    def update(self, request: Request) -> Response:
        before, after = {"email": self.user.email}, self.validated(AlertAddressSerializer)
        with transaction.atomic():
            self.user.email = after["email"]
            self.user.save(update_fields=["email"])
            audit.record("user.changed", self.user.username, before=before, after=after)
        return Response(after)
