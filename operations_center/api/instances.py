import django_filters
from django.db.models import Q, QuerySet
from django.utils import timezone
from django_filters.rest_framework import BooleanFilter, DjangoFilterBackend
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_detail import InstanceDetailSerializer, instance_detail
from operations_center.api.instance_rows import KINDS, STAND_INS, STATES, InstanceSerializer, listed
from orchestration.engine import actions
from orchestration.models import Instance
from orchestration.rules.states import RunKind
from studio.api.fields import IdField, IdFilter
from workspaces.api.access import Pages, WorkspaceViewSet
from workspaces.roles import Permission

_ORDERINGS = {"scheduled_at": ("scheduled_at", "id"), "-scheduled_at": ("-scheduled_at", "-id")}


class InstanceFilter(django_filters.FilterSet):  # type: ignore[misc]
    workflow = IdFilter("node__workflow_id")
    node = IdFilter("node_id")
    backfill = IdFilter("backfill_id")
    data_date = django_filters.DateFilter(input_formats=["%Y-%m-%d"])
    state = django_filters.MultipleChoiceFilter(choices=[(s, s) for s in STATES], distinct=False)
    kind = django_filters.ChoiceFilter(choices=[(kind, kind) for kind in KINDS])
    due = BooleanFilter(method="_due", label="Whether its time has come. A backfill's always has.")
    ordering = django_filters.ChoiceFilter(choices=[(o, o) for o in _ORDERINGS], method="_order")

    def _due(self, instances: QuerySet[Instance], _: str, due: bool) -> QuerySet[Instance]:
        come = Q(scheduled_at__lte=timezone.now()) | Q(backfill__isnull=False)
        return instances.filter(come if due else ~come)

    def _order(self, instances: QuerySet[Instance], _: str, order: str) -> QuerySet[Instance]:
        return instances.order_by(*_ORDERINGS[order])


class RerunSerializer(serializers.Serializer):
    revision = IdField(required=False, help_text="Refuse if the instance has changed since this.")


class ReleaseSerializer(serializers.Serializer):
    dependency = IdField(help_text="The `id` of one of the instance's `upstreams`.")


class InstanceViewSet(mixins.ListModelMixin, WorkspaceViewSet):
    """Instances: each is one node at one scheduled time."""

    write_permission = Permission.OPERATE
    serializer_class = InstanceSerializer
    pagination_class = Pages
    filter_backends = [DjangoFilterBackend]
    filterset_class = InstanceFilter

    def get_queryset(self) -> QuerySet[Instance]:
        hidden = Q(kind=RunKind.TEST) if self.action == "list" else STAND_INS
        instances = Instance.objects.filter(workspace=self.workspace).exclude(hidden)
        return listed(instances).order_by(*_ORDERINGS["-scheduled_at"])

    @extend_schema(responses=InstanceDetailSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """One instance, with why it is in its state."""
        return Response(instance_detail(self.get_object(), self.user, timezone.now()))

    @extend_schema(request=RerunSerializer)
    @action(detail=True, methods=["post"])
    def rerun(self, request: Request, **_: int) -> Response:
        """Run an instance that has ended again, under the version that is published now."""
        instance = self.get_object()
        actions.rerun(instance.pk, timezone.now(), self.validated(RerunSerializer).get("revision"))
        return self._as_it_is_now()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, **_: int) -> Response:
        """Make it fail as `stopped`. A running instance does so once its processes have ended."""
        actions.stop(self.get_object().pk, timezone.now())
        return self._as_it_is_now()

    @extend_schema(request=ReleaseSerializer)
    @action(detail=True, methods=["post"])
    def release(self, request: Request, **_: int) -> Response:
        """Stop waiting for one upstream."""
        instance = self.get_object()
        actions.release(
            instance.pk, self.validated(ReleaseSerializer)["dependency"], timezone.now()
        )
        return self._as_it_is_now()

    def _as_it_is_now(self) -> Response:
        return Response(self.get_serializer(self.get_object()).data)
