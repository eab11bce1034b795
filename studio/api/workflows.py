from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from orchestration.engine.publishing import Options
from orchestration.models import Instance
from orchestration.rules.schedules import local_iso
from orchestration.spec.workflow import FORMAT, WorkflowSpec
from studio import actions
from studio.api import serializers as shapes
from studio.inspection import inspect
from studio.models import Draft
from workspaces.api.access import WorkspaceViewSet
from workspaces.roles import Permission


def _spans(by_node: dict[str, list[Instance]]) -> list[dict[str, object]]:
    return [
        {
            "node": label,
            "count": len(instances),
            "first": local_iso(instances[0].scheduled_at, instances[0].timezone),
            "last": local_iso(instances[-1].scheduled_at, instances[-1].timezone),
        }
        for label, instances in by_node.items()
    ]


class WorkflowViewSet(mixins.ListModelMixin, mixins.RetrieveModelMixin, WorkspaceViewSet):
    """Workflows, each with its draft."""

    write_permission = Permission.EDIT

    def get_queryset(self) -> QuerySet[Draft]:
        drafts = Draft.objects.filter(workflow__workspace=self.workspace)
        related = drafts.select_related("workflow__version", "workflow__workspace")
        return related.order_by("workflow__name")

    def get_serializer_class(self) -> type[Serializer]:
        return (
            shapes.WorkflowSerializer if self.action == "list" else shapes.WorkflowDetailSerializer
        )

    @extend_schema(request=shapes.NewWorkflowSerializer)
    def create(self, request: Request, **_: int) -> Response:
        """Start an empty workflow."""
        name = self.validated(shapes.NewWorkflowSerializer)["name"]
        spec = WorkflowSpec(format=FORMAT, workflow=name)
        draft = actions.create_workflow(self.workspace, spec, self.user, timezone.now())
        return Response(self.get_serializer(draft).data, status=201)

    @extend_schema(request=shapes.DraftSerializer, responses=shapes.SavedDraftSerializer)
    @action(detail=True, methods=["put"])
    def draft(self, request: Request, **_: int) -> Response:
        """Save the draft. Answers 409 if someone else has saved it since `revision`."""
        draft, form = self.get_object(), self.validated(shapes.DraftSerializer)
        withheld = actions.save_draft(draft, user=self.user, now=timezone.now(), **form)
        return Response({**self.get_serializer(draft).data, "withheld": withheld})

    @extend_schema(request=shapes.DocumentSerializer, responses=shapes.CheckSerializer)
    @action(detail=True, methods=["post"], write_permission=Permission.VIEW)
    def check(self, request: Request, **_: int) -> Response:
        """Check a document as publishing would, and describe its schedules. Saves nothing."""
        draft, form = self.get_object(), self.validated(shapes.DocumentSerializer)
        found = inspect(draft, form["document"], self.user, timezone.now())
        return Response(shapes.CheckSerializer(found).data)

    @extend_schema(request=shapes.RevisionSerializer, responses=shapes.PublishPreviewSerializer)
    @action(detail=True, methods=["post"], url_path="publish/preview")
    def preview(self, request: Request, **_: int) -> Response:
        """What publishing the draft would do."""
        draft, form = self.get_object(), self.validated(shapes.RevisionSerializer)
        found = actions.preview_publication(draft, form["revision"], self.user, timezone.now())
        counted = {"expired": _spans(found.expiring), "unfrozen": _spans(found.unfrozen)}
        return Response(shapes.PublishPreviewSerializer(vars(found) | counted).data)

    @extend_schema(request=shapes.PublishSerializer, responses={201: shapes.VersionSerializer})
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, **_: int) -> Response:
        """Make the draft the next version. It takes effect at once."""
        draft, form = self.get_object(), self.validated(shapes.PublishSerializer)
        revision = form.pop("revision")
        version = actions.publish(draft, revision, Options(self.user, **form), timezone.now())
        return Response(shapes.VersionSerializer(version).data, status=201)

    @extend_schema(responses=shapes.VersionSerializer(many=True), operation_id="versions_list")
    @action(detail=True)
    def versions(self, request: Request, **_: int) -> Response:
        """The published versions, newest first."""
        versions = self.get_object().workflow.versions.select_related("published_by")
        return Response(shapes.VersionSerializer(versions.defer("document"), many=True).data)

    @extend_schema(responses=shapes.VersionDetailSerializer, operation_id="versions_retrieve")
    @action(detail=True, url_path="versions/<int:number>")
    def one_version(self, request: Request, number: int, **_: int) -> Response:
        """One version, with its document."""
        version = get_object_or_404(self.get_object().workflow.versions, number=number)
        return Response(shapes.VersionDetailSerializer(version).data)
