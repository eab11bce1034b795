from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from operations_center.api.instance_detail import InstanceDetailSerializer, instance_detail
from operations_center.api.instance_export import as_csv
from operations_center.api.instance_filters import (
    InstanceFilterSerializer,
    count_by_state,
    matching,
)
from operations_center.api.instance_rows import (
    STAND_INS,
    InstanceSerializer,
    ProgressSerializer,
    rows_of,
)
from operations_center.api.neighbourhoods import (
    GrowthSerializer,
    NeighbourhoodSerializer,
)
from operations_center.api.rounds import RoundQuerySerializer, RoundSerializer, with_instances
from operations_center.neighbourhoods import Neighbourhood
from operations_center.reach import Reach
from orchestration.engine.action_rules import Order, Verb, with_facts
from orchestration.engine.actions import perform
from orchestration.models import Instance
from studio.api.fields import IdField
from workspaces.api.access import Pages, WorkspaceViewSet
from workspaces.roles import Permission

_ORDERINGS = {"scheduled_at": ("scheduled_at", "id"), "-scheduled_at": ("-scheduled_at", "-id")}


class CountedSerializer(InstanceFilterSerializer):
    count_up_to = serializers.IntegerField(
        min_value=1,
        max_value=10**9,
        required=False,
        help_text="Stop counting at this many, which is much quicker where millions match.",
    )


class _CountedPages(Pages):
    count_up_to: int | None = None

    def get_count(self, queryset: Any) -> int:
        return int(queryset.order_by().values("pk")[: self.count_up_to].count())


class InstanceQuerySerializer(CountedSerializer):
    ordering = serializers.ChoiceField(list(_ORDERINGS), default="-scheduled_at")


class RerunSerializer(serializers.Serializer):
    revision = IdField(required=False, help_text="Refuse if the instance has changed since this.")


class ReleaseSerializer(serializers.Serializer):
    dependency = IdField(help_text="The `id` of one of the instance's `upstreams`.")


class InstanceViewSet(WorkspaceViewSet):
    """Instances: each is one node at one scheduled time."""

    write_permission = Permission.OPERATE
    serializer_class = InstanceSerializer
    pagination_class = _CountedPages

    def get_queryset(self) -> QuerySet[Instance]:
        instances = Instance.with_rounds if self.action == "retrieve" else Instance.objects
        return with_facts(instances.filter(workspace=self.workspace).exclude(STAND_INS))

    @extend_schema(parameters=[InstanceQuerySerializer])
    def list(self, request: Request, **_: int) -> Response:
        """Instances, but not those of test runs."""
        query = self.validated(InstanceQuerySerializer, request.query_params)
        pages = _CountedPages()
        pages.count_up_to = query.get("count_up_to")
        found = matching(self.workspace, query).order_by(*_ORDERINGS[query["ordering"]])
        ids = pages.paginate_queryset(found.values_list("pk", flat=True), request) or []
        by_id = {row["id"]: row for row in rows_of(Instance.objects.filter(pk__in=ids))}
        return pages.get_paginated_response([by_id[pk] for pk in ids if pk in by_id])

    @extend_schema(parameters=[InstanceFilterSerializer], responses={(200, "text/csv"): str})
    @action(detail=False)
    def export(self, request: Request, **_: int) -> StreamingHttpResponse:
        """All that the filter matches as CSV, oldest first."""
        query = self.validated(InstanceFilterSerializer, request.query_params)
        return as_csv(matching(self.workspace, query))

    @extend_schema(parameters=[CountedSerializer], responses=ProgressSerializer)
    @action(detail=False)
    def counts(self, request: Request, **_: int) -> Response:
        """How many instances of each state the filter matches."""
        query = self.validated(CountedSerializer, request.query_params)
        counts = count_by_state(matching(self.workspace, query), query.get("count_up_to"))
        return Response({"counts": counts, "total": sum(counts.values())})

    @extend_schema(responses=InstanceDetailSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """One instance, with why it is in its state."""
        return Response(instance_detail(self.get_object(), self.user, timezone.now()))

    @extend_schema(parameters=[RoundQuerySerializer], responses=RoundSerializer(many=True))
    @action(detail=True)
    def rounds(self, request: Request, **_: int) -> Response:
        """A loop's rounds in order, each with the instances of its body."""
        query = self.validated(RoundQuerySerializer, request.query_params)
        page = self.paginate_queryset(self.get_object().rounds.filter(**query).order_by("offset"))
        return self.get_paginated_response(
            RoundSerializer(with_instances(page or []), many=True).data
        )

    @extend_schema(parameters=[GrowthSerializer], responses=NeighbourhoodSerializer)
    @action(detail=True)
    def graph(self, request: Request, **_: int) -> Response:
        """The instances around this one, with a card for each node and date."""
        found = Neighbourhood(self.get_object(), Reach.of(self.user))
        for way, card in self.validated(GrowthSerializer, request.query_params).get("grow", ()):
            found.grow(way, card)
        return Response(NeighbourhoodSerializer(found.drawing()).data)

    @extend_schema(request=RerunSerializer)
    @action(detail=True, methods=["post"])
    def rerun(self, request: Request, **_: int) -> Response:
        """Run an instance that has ended again, under the version that is published now."""
        instance = self.get_object()
        revision = self.validated(RerunSerializer).get("revision")
        return self._do(Verb.RERUN, instance, seen=revision and {instance.pk: revision})

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def stop(self, request: Request, **_: int) -> Response:
        """Make it fail as `stopped`. A running instance does so once its processes have ended."""
        return self._do(Verb.STOP, self.get_object())

    @extend_schema(request=ReleaseSerializer)
    @action(detail=True, methods=["post"])
    def release(self, request: Request, **_: int) -> Response:
        """Stop waiting for one upstream."""
        instance = self.get_object()
        dependency = self.validated(ReleaseSerializer)["dependency"]
        return self._do(Verb.RELEASE, instance, dependencies=[dependency])

    def _do(self, verb: Verb, instance: Instance, **options: Any) -> Response:
        perform(Order(verb, [instance.pk], **options), timezone.now(), self.user)
        return Response(self.get_serializer(self.get_object()).data)
