from contextlib import AbstractContextManager
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.validators import UniqueValidator
from rest_framework.views import APIView

from operations_center.workers import Workers
from orchestration.engine.admission import admit
from orchestration.engine.catalog import Catalog, definitions
from orchestration.engine.store import engine_step
from orchestration.models import Instance
from orchestration.rules.states import State
from orchestration.rules.uses import resource_groups_of
from orchestration.spec.node import DEFAULT_RESOURCE_GROUP
from studio.api.credentials import refuse_if_used
from studio.api.fields import IdField, NameField, StrictSerializer
from workspaces.api.access import SiteAdminOnly, WorkspaceViewSet
from workspaces.api.audited import Audited
from workspaces.api.seen import SeenSerializer
from workspaces.models import MAX_SLOTS, ResourceGroup, Workspace
from workspaces.refusals import Conflict

_LIVE = ("used", "workers")


class WorkerSerializer(serializers.Serializer):
    name = serializers.CharField()
    running = serializers.IntegerField(help_text="Attempts, of any group.")
    concurrency = serializers.IntegerField(allow_null=True)
    task_user = serializers.CharField()
    seen_at = serializers.DateTimeField()
    problem = serializers.CharField(
        allow_null=True, help_text="Why it cannot run this group's code."
    )


class ResourceGroupSerializer(StrictSerializer, SeenSerializer, serializers.ModelSerializer):
    name = NameField(
        validators=[UniqueValidator(ResourceGroup.objects.all(), "That name is taken.")]
    )
    slots = serializers.IntegerField(min_value=0, max_value=MAX_SLOTS)
    workspaces = serializers.PrimaryKeyRelatedField(
        many=True,
        required=False,
        queryset=Workspace.objects.all(),
        pk_field=IdField(),
        help_text="Those that may use it, unless `all_workspaces` may.",
    )
    task_user = serializers.RegexField(
        r"^[A-Za-z_][\w.-]*\Z",
        max_length=64,
        required=False,
        allow_blank=True,
        error_messages={"invalid": "Give the name of a system user."},
    )
    python = serializers.RegexField(
        r"^/[^\n]*\Z",
        max_length=1000,
        required=False,
        allow_blank=True,
        error_messages={"invalid": "Give the interpreter's whole path on the workers."},
    )
    memory_mb = serializers.IntegerField(
        min_value=32,
        max_value=10_000_000,
        required=False,
        allow_null=True,
        error_messages={"min_value": "Give at least {min_value} MB, or nothing for no limit."},
    )
    used = serializers.SerializerMethodField(help_text="Slots in use.")
    workers = serializers.SerializerMethodField(help_text="The live ones that serve it.")

    class Meta:
        model = ResourceGroup
        fields = [
            *("id", "name", "slots", "all_workspaces", "workspaces"),
            *("task_user", "python", "memory_mb", "seen", *_LIVE),
        ]

    @property
    def _workers(self) -> Workers:
        if "workers" not in self.context:
            self.context["workers"] = Workers(timezone.now())
        return self.context["workers"]  # type: ignore[no-any-return]

    def get_used(self, group: ResourceGroup) -> int:
        return self._workers.slots_used.get(group.name, 0)

    @extend_schema_field(WorkerSerializer(many=True))
    def get_workers(self, group: ResourceGroup) -> Any:
        serving = self._workers.serving(group.name)
        rows = [{**vars(each), "problem": each.problems.get(group.name)} for each in serving]
        return WorkerSerializer(rows, many=True).data

    def validate_name(self, name: str) -> str:
        if isinstance(self.instance, ResourceGroup) and name != self.instance.name:
            raise serializers.ValidationError("A resource group cannot be renamed.")
        return name


class ResourceGroupViewSet(
    Audited,
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
):
    """Pools of slots, shared by the whole site."""

    audit_noun = "resource_group"
    permission_classes = [SiteAdminOnly]
    queryset = ResourceGroup.objects.prefetch_related("workspaces")
    serializer_class = ResourceGroupSerializer
    http_method_names = ["get", "post", "patch", "delete"]

    def changing(self) -> AbstractContextManager[Any]:
        return engine_step(timezone.now())

    def audit_values(self, row: Any) -> dict[str, Any]:
        values = {k: v for k, v in super().audit_values(row).items() if k not in _LIVE}
        return values | {"workspaces": [each.name for each in row.workspaces.all()]}

    def perform_update(self, serializer: Any) -> None:
        with self.changing() as step:
            super().perform_update(serializer)
            group = serializer.instance
            if not group.all_workspaces:
                _refuse_if_needed(group, but_for={each.pk for each in group.workspaces.all()})
            admit(step)

    def perform_destroy(self, instance: Any) -> None:
        with self.changing():
            if instance.name == DEFAULT_RESOURCE_GROUP:
                raise Conflict("in_use", "Nodes that name no group use this one, so it stays.")
            _refuse_if_needed(instance, but_for=set())
            at_work = Instance.with_rounds.filter(state__in=[State.QUEUED, State.RUNNING])
            unended_tests = Instance.objects.filter(kind="test", state=State.WAITING)
            named = (each.node.definition_id for each in unended_tests.select_related("node"))
            in_tests = (
                g for each in definitions(named).values() for g in resource_groups_of(each.spec)
            )
            if at_work.filter(resource_group=instance.name).exists() or instance.name in in_tests:
                raise Conflict("in_use", "Instances are still using it. Wait, or stop them.")
            super().perform_destroy(instance)


def _refuse_if_needed(group: ResourceGroup, but_for: set[int]) -> None:
    nodes = (node for node in Catalog().by_key.values() if node.workspace_id not in but_for)
    users = (n for n in nodes if group.name in resource_groups_of(n.spec))
    refuse_if_used("resource group", users)


class UsableGroupSerializer(serializers.Serializer):
    name = serializers.CharField()
    slots = serializers.IntegerField()
    memory_mb = serializers.IntegerField(allow_null=True)


class UsableGroupViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    """The resource groups that this workspace may use."""

    serializer_class = UsableGroupSerializer

    def get_queryset(self) -> QuerySet[ResourceGroup]:
        return ResourceGroup.objects.open_to(self.workspace)

    @extend_schema(operation_id="usable_resource_groups_list")
    def list(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().list(request, *args, **kwargs)


class ContainmentSerializer(serializers.Serializer):
    contained = serializers.BooleanField(allow_null=True, help_text="Null with no live worker.")


class ContainmentView(APIView):
    @extend_schema(responses=ContainmentSerializer)
    def get(self, request: Request) -> Response:
        """Whether every live worker runs all node code as a separate system user."""
        return Response({"contained": Workers(timezone.now()).contain_code()})
