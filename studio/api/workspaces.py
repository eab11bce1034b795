from typing import Any

from django.db import transaction
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.permissions import BasePermission, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.validators import UniqueValidator
from rest_framework.views import APIView

from orchestration.engine.retention import MIN_INSTANCE_DAYS
from orchestration.engine.store import engine_step
from orchestration.rules.value_checks import parameter_problems
from orchestration.spec.fields import time_zones
from orchestration.spec.problems import errors
from studio.api.fields import NameField, ParametersField, StrictSerializer, TimeZoneField
from studio.workspace_settings import change_settings
from workspaces import audit
from workspaces.api.access import SiteAdminOnly, ViewSet, require
from workspaces.api.seen import SeenSerializer
from workspaces.models import Workspace, WorkspaceQuerySet
from workspaces.roles import Permission, Role


def _days(least: int) -> serializers.IntegerField:
    return serializers.IntegerField(
        min_value=least,
        max_value=36_500,
        allow_null=True,
        required=False,
        help_text="Null for ever.",
        error_messages=dict.fromkeys(
            ["min_value", "max_value"], f"Give {least} to 36,500 days, or nothing for ever."
        ),
    )


class WorkspaceSerializer(StrictSerializer, SeenSerializer, serializers.ModelSerializer):
    name = NameField(validators=[UniqueValidator(Workspace.objects.all(), "That name is taken.")])
    timezone = TimeZoneField(required=False, help_text="The default is UTC.")
    parameters = ParametersField(default=dict)
    development_parameters = ParametersField(required=False, help_text="For test runs.")
    keep_instances_days = _days(MIN_INSTANCE_DAYS)
    keep_logs_days = _days(1)
    archived = serializers.BooleanField(required=False, help_text="Only a site admin changes it.")
    roles = serializers.SerializerMethodField()
    permissions = serializers.SerializerMethodField()

    class Meta:
        model = Workspace
        fields = [
            "id",
            "name",
            "timezone",
            "scheduling_enabled",
            "parameters",
            "development_parameters",
            "review_required",
            "keep_instances_days",
            "keep_logs_days",
            "archived",
            "roles",
            "permissions",
            "seen",
        ]

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(Role.values)))
    def get_roles(self, workspace: Workspace) -> list[str]:
        return workspace.roles_of(self.context["request"].user)

    @extend_schema_field(serializers.ListField(child=serializers.ChoiceField(Permission.values)))
    def get_permissions(self, workspace: Workspace) -> list[Permission]:
        return workspace.permissions_for(self.get_roles(workspace))

    def validate_parameters(self, parameters: dict[str, str]) -> dict[str, str]:
        if found := errors(parameter_problems(parameters)):
            raise serializers.ValidationError({str(p.path[0]): [p.message] for p in found})
        return parameters

    validate_development_parameters = validate_parameters

    @transaction.atomic
    def create(self, validated_data: dict[str, Any]) -> Workspace:
        if validated_data.pop("archived", False):
            raise serializers.ValidationError({"archived": "A new workspace is not archived."})
        validated_data.pop("seen", None)
        development = validated_data.pop("development_parameters", {})
        own = {
            name: text for name, text in development.items() if name in validated_data["parameters"]
        }
        workspace = Workspace.objects.create(**validated_data, development_parameters=own)
        audit.record("workspace.created", workspace.name, workspace, after=validated_data)
        return workspace

    def update(self, instance: Workspace, validated_data: dict[str, Any]) -> Workspace:
        with engine_step(timezone.now()) as step:
            self.require_as_seen(instance, validated_data.pop("seen", {}))
            change_settings(instance, validated_data, self.context["request"].user, step.now)
        return instance


class WorkspacesViewSet(
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.RetrieveModelMixin,
    mixins.UpdateModelMixin,
    ViewSet,
):
    """The workspaces that the user is a member of."""

    serializer_class = WorkspaceSerializer
    queryset = Workspace.objects.none()
    http_method_names = ["get", "post", "patch"]

    def get_queryset(self) -> WorkspaceQuerySet:
        return Workspace.objects.visible_to(self.user)

    def get_permissions(self) -> list[BasePermission]:
        return [SiteAdminOnly() if self.action == "create" else IsAuthenticated()]

    def check_object_permissions(self, request: Request, obj: Workspace) -> None:
        if request.method == "PATCH":
            require(obj, self.user, Permission.MANAGE)


class TimeZonesView(APIView):
    @extend_schema(responses={200: {"type": "array", "items": {"type": "string"}}})
    def get(self, request: Request) -> Response:
        """The names that a time zone may have."""
        return Response(sorted(time_zones().values()))
