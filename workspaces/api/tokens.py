from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.exceptions import PermissionDenied
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces.api.access import MAX_ID, ViewSet
from workspaces.api.authentication import NoPostByToken
from workspaces.api.ways_in import WaysInViewSet
from workspaces.models import ApiToken
from workspaces.people import tokens
from workspaces.refusals import Refusal

_TOKENS = ApiToken.objects.select_related("user").order_by("user__username", "name")


class TokenSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    name = serializers.CharField()
    username = serializers.CharField(source="user.username")
    created_at = serializers.DateTimeField()
    expires_at = serializers.DateTimeField()
    last_used_at = serializers.DateTimeField(allow_null=True)
    expired = serializers.SerializerMethodField()

    def get_expired(self, token: ApiToken) -> bool:
        return token.expires_at <= timezone.now()


class IssuedTokenSerializer(TokenSerializer):
    token = serializers.CharField(help_text="Given only once.")


class NewTokenSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    days = serializers.IntegerField(min_value=1, max_value=365, default=90)


class NewServiceTokenSerializer(NewTokenSerializer):
    service = serializers.IntegerField(min_value=1, max_value=MAX_ID)


class TokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, ViewSet):
    """Your own API tokens. A site admin may revoke anyone's."""

    permission_classes = [IsAuthenticated, NoPostByToken]
    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return _TOKENS.filter(user=self.user.pk) if self.action == "list" else _TOKENS.all()

    @extend_schema(request=NewTokenSerializer, responses={201: IssuedTokenSerializer})
    def create(self, request: Request) -> Response:
        """Make a token that acts as you."""
        token = tokens.create(self.user, **self.validated(NewTokenSerializer), now=timezone.now())
        return Response(IssuedTokenSerializer(token).data, 201)

    def perform_destroy(self, instance: ApiToken) -> None:
        if instance.user != self.user and not self.user.is_superuser:
            raise PermissionDenied("Only its owner or a site admin may revoke a token.")
        tokens.revoke(instance)


class ServiceTokenViewSet(mixins.ListModelMixin, mixins.DestroyModelMixin, WaysInViewSet):
    """The API tokens of the workspace's services."""

    serializer_class = TokenSerializer

    def get_queryset(self) -> QuerySet[ApiToken]:
        return _TOKENS.filter(user__service_of=self.workspace)

    @extend_schema(request=NewServiceTokenSerializer, responses={201: IssuedTokenSerializer})
    def create(self, request: Request, workspace_id: int) -> Response:
        """Make a token that acts as a service."""
        form = self.validated(NewServiceTokenSerializer)
        service = self.workspace.services.filter(pk=form["service"], is_active=True).first()
        if service is None:
            raise Refusal("not_found", "This workspace has no such service.", "service")
        token = tokens.create(service, form["name"], form["days"], timezone.now())
        return Response(IssuedTokenSerializer(token).data, 201)

    def perform_destroy(self, instance: ApiToken) -> None:
        tokens.revoke(instance)
