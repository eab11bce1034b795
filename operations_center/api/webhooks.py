"""A workspace's webhooks, for its admins."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center import webhooks
from operations_center.models.webhooks import Webhook
from orchestration.engine.catalog import Catalog
from studio.api.fields import IdField, NameField, StrictSerializer
from studio.api.serializers import names
from workspaces.api.ways_in import WaysInViewSet
from workspaces.refusals import Refusal


class WebhookSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    workflow_id = serializers.IntegerField()
    workflow = serializers.CharField()
    parameters = names()
    problem = serializers.CharField(allow_null=True, help_text="Why it cannot start a run now.")
    created_by = serializers.CharField()
    created_at = serializers.DateTimeField()
    last_run_at = serializers.DateTimeField(allow_null=True)


class IssuedWebhookSerializer(WebhookSerializer):
    token = serializers.CharField(help_text="Given only once.")


class NewWebhookSerializer(StrictSerializer):
    name = NameField(max_length=64)
    workflow = IdField(help_text="A published workflow whose nodes are all manual.")


def _row(webhook: Webhook, catalog: Catalog) -> dict[str, Any]:
    nodes = catalog.of_workflow(webhook.workflow_id)
    obstacle = webhooks.obstacle(webhook.workflow, nodes)
    return {
        **vars(webhook),
        "workflow": webhook.workflow.name,
        "parameters": webhooks.parameters_of(nodes),
        "problem": obstacle and obstacle.message,
        "created_by": webhook.created_by.username,
    }


class WebhookViewSet(mixins.DestroyModelMixin, WaysInViewSet):
    """Each has a token that starts one manual workflow, through `/webhook-runs/`."""

    serializer_class = WebhookSerializer

    def get_queryset(self) -> QuerySet[Webhook]:
        return webhooks.live().filter(workspace=self.workspace).select_related("created_by")

    def list(self, request: Request, **_: int) -> Response:
        catalog = Catalog()
        rows = [_row(each, catalog) for each in self.get_queryset()]
        return Response(WebhookSerializer(rows, many=True).data)

    @extend_schema(request=NewWebhookSerializer, responses={201: IssuedWebhookSerializer})
    def create(self, request: Request, **_: int) -> Response:
        """Make a webhook and its token."""
        form = self.validated(NewWebhookSerializer)
        workflow = self.workspace.workflows.filter(pk=form["workflow"]).first()
        if workflow is None:
            raise Refusal("not_found", "This workspace has no such workflow.", "workflow")
        webhook = webhooks.create(workflow, form["name"], self.user, timezone.now())
        return Response(IssuedWebhookSerializer(_row(webhook, Catalog())).data, 201)

    def perform_destroy(self, instance: Webhook) -> None:
        webhooks.revoke(instance, timezone.now())
