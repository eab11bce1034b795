"""All that a webhook's token can do: start its workflow, and read the state of those runs."""

from typing import Any, cast

from django.contrib.auth.models import AnonymousUser
from django.db.models import F, QuerySet
from django.utils import timezone
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.permissions import BasePermission
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center import webhooks
from operations_center.api.backfills import STATUSES, with_progress
from operations_center.models.webhooks import Webhook, WebhookRun
from orchestration.models import Backfill
from orchestration.rules.states import State
from studio.api.fields import DateField, GivenValuesField, StrictSerializer
from workspaces.api.access import ViewSet
from workspaces.api.authentication import SessionAuthentication
from workspaces.models import digest_of
from workspaces.people import guesses, tokens
from workspaces.refusals import Refusal

_KEY = "Idempotency-Key"
_MAX_KEY_LENGTH = 255
_SEND_IT = "Send a webhook's token in the header 'Authorization: Bearer TOKEN'."


class _Caller(AnonymousUser):
    """Has no rights, and gives the audit a name that no account can have."""

    def __init__(self, webhook: Webhook) -> None:
        self.webhook = webhook

    def get_username(self) -> Any:
        return f"webhook {self.webhook.name}"


class WebhookAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[AnonymousUser, Webhook] | None:
        presented = tokens.bearer_of(request.headers.get("Authorization", ""))
        if presented is None:
            return None
        with guesses.limited(request, timezone.now()):
            webhook = webhooks.live().filter(digest=digest_of(presented)).first()
            if webhook is None:
                raise AuthenticationFailed("The webhook's token is wrong or revoked.")
        return _Caller(webhook), webhook

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class _Scheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = WebhookAuthentication
    name = "webhookAuth"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class _ByWebhook(BasePermission):
    message = _SEND_IT

    def has_permission(self, request: Request, view: Any) -> bool:
        if request.successful_authenticator is None:
            raise AuthenticationFailed(_SEND_IT)
        return isinstance(request.auth, Webhook)


class NewWebhookRunSerializer(StrictSerializer):
    parameters = GivenValuesField(required=False)
    data_date = DateField(required=False, help_text="Without it, yesterday in the workflow's zone.")


class WebhookRunNodeSerializer(serializers.Serializer):
    name = serializers.CharField()
    state = serializers.ChoiceField([state.value for state in State])
    reason = serializers.CharField(allow_null=True)


class WebhookRunSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="It is this backfill's id too.")
    workflow = serializers.CharField()
    data_date = serializers.DateField()
    created_at = serializers.DateTimeField()
    status = serializers.ChoiceField(STATUSES)
    finished = serializers.BooleanField(help_text="It succeeded, failed or was cancelled.")
    nodes = WebhookRunNodeSerializer(many=True)
    status_url = serializers.CharField(help_text="GET it with the same token.")
    page_url = serializers.CharField(help_text="For a member of the workspace.")


@extend_schema(auth=[{"webhookAuth": []}])  # type: ignore[list-item]
class WebhookRunViewSet(ViewSet):
    # With the session, someone who is signed in is refused without being taken for signed out.
    authentication_classes = [WebhookAuthentication, SessionAuthentication]
    permission_classes = [_ByWebhook]
    serializer_class = WebhookRunSerializer

    @property
    def webhook(self) -> Webhook:
        return cast(Webhook, self.request.auth)

    def get_queryset(self) -> QuerySet[WebhookRun]:
        return WebhookRun.objects.filter(webhook=self.webhook).select_related("backfill")

    @extend_schema(
        request=NewWebhookRunSerializer,
        parameters=[
            OpenApiParameter(_KEY, location="header", description="A repeat starts nothing new.")
        ],
        responses={200: WebhookRunSerializer, 201: WebhookRunSerializer},
    )
    def create(self, request: Request) -> Response:
        """Start the token's workflow. A repeated key gets 200, and the run that it started."""
        form = self.validated(NewWebhookRunSerializer)
        key = request.headers.get(_KEY)
        if key is not None and not 0 < len(key) <= _MAX_KEY_LENGTH:
            raise Refusal("bad_key", f"An {_KEY} has 1 to {_MAX_KEY_LENGTH} characters.")
        backfill, is_new = webhooks.start(
            self.webhook, form.get("parameters", {}), form.get("data_date"), key, timezone.now()
        )
        run = self._describe(backfill)
        return Response(run, 201 if is_new else 200, headers={"Location": run["status_url"]})

    def retrieve(self, request: Request, **_: int) -> Response:
        """The state of a run that this token started."""
        return Response(self._describe(self.get_object().backfill))

    def _describe(self, backfill: Backfill) -> dict[str, Any]:
        [row] = with_progress([backfill])
        absolute = self.request.build_absolute_uri
        own = backfill.instances.filter(node__workflow=self.webhook.workflow_id)
        row |= {
            "workflow": self.webhook.workflow.name,
            "data_date": backfill.data_date_from,
            "finished": row["status"] in ("succeeded", "failed", "cancelled"),
            "nodes": own.order_by("node_id").values("state", "reason", name=F("node__name")),
            "status_url": absolute(f"/api/v1/webhook-runs/{backfill.pk}/"),
            "page_url": absolute(f"/w/{backfill.workspace_id}/operations/backfills/{backfill.pk}"),
        }
        return dict(WebhookRunSerializer(row).data)
