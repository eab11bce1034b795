from typing import Any

from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.decorators import action
from rest_framework.exceptions import ValidationError
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer

from orchestration.spec.files import InvalidFile, parse_file
from orchestration.spec.limits import MAX_FILE_BYTES
from orchestration.spec.workflow import FORMAT, WorkflowSpec
from orchestration.spec.writing import write_yaml
from studio import actions, workflows
from studio.api import conversions
from studio.api import serializers as shapes
from studio.api.fields import VersionNumberField
from studio.flowspec.reading import MAX_BYTES
from studio.flowspec.report import Conversion
from studio.history import History, document_of
from studio.inspection import inspect
from studio.models import Draft
from workspaces.api.access import WorkspaceViewSet
from workspaces.roles import Permission

_YAML = "application/yaml"


class WorkflowQuerySerializer(serializers.Serializer):
    deleted = serializers.BooleanField(required=False, help_text="List the deleted ones instead.")


class ExportSerializer(serializers.Serializer):
    version = VersionNumberField(required=False, help_text="Without it, the draft.")


class DraftViewSet(WorkspaceViewSet):
    """Routes under one workflow."""

    write_permission = Permission.EDIT

    def get_queryset(self) -> QuerySet[Draft]:
        return self.drafts(deleted=False)

    def drafts(self, *, deleted: bool) -> QuerySet[Draft]:
        drafts = Draft.with_deleted.filter(
            workflow__workspace=self.workspace, workflow__deleted_at__isnull=not deleted
        )
        related = drafts.select_related("workflow__version", "workflow__workspace")
        return related.order_by("workflow__name")


class WorkflowViewSet(mixins.RetrieveModelMixin, DraftViewSet):
    """Workflows, each with its draft."""

    def get_serializer_class(self) -> type[Serializer]:
        return (
            shapes.WorkflowSerializer if self.action == "list" else shapes.WorkflowDetailSerializer
        )

    @extend_schema(parameters=[WorkflowQuerySerializer])
    def list(self, request: Request, **_: int) -> Response:
        query = self.validated(WorkflowQuerySerializer, request.query_params)
        drafts = [*self.drafts(deleted=query.get("deleted", False))]
        context = {"history": History(draft.workflow.version for draft in drafts)}
        return Response(shapes.WorkflowSerializer(drafts, many=True, context=context).data)

    @extend_schema(request=shapes.NewWorkflowSerializer)
    def create(self, request: Request, **_: int) -> Response:
        """Start an empty workflow."""
        form = self.validated(shapes.NewWorkflowSerializer)
        spec, folder = WorkflowSpec(format=FORMAT, workflow=form["name"]), form.get("folder", "")
        draft = actions.create_workflow(self.workspace, spec, self.user, timezone.now(), folder)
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

    @extend_schema(request=shapes.NewWorkflowSerializer)
    def partial_update(self, request: Request, **_: int) -> Response:
        """Rename it, which takes effect at once and which other drafts follow; or move it."""
        draft = self.get_object()
        form = shapes.NewWorkflowSerializer(data=request.data, partial=True)
        form.is_valid(raise_exception=True)
        if "name" in form.validated_data:
            workflows.rename(draft, form.validated_data["name"], timezone.now())
        if "folder" in form.validated_data:
            workflows.move(draft, form.validated_data["folder"])
        return Response(self.get_serializer(self.get_object()).data)

    def destroy(self, request: Request, **_: int) -> Response:
        """Retire its nodes and put it away, with its history. Refused while others depend on it."""
        workflows.delete(self.get_object(), self.user, timezone.now())
        return Response(status=204)

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def restore(self, request: Request, **_: int) -> Response:
        """Bring back a deleted workflow's draft."""
        deleted = self.drafts(deleted=True).filter(pk=self.kwargs["id"]).first()
        if deleted:
            workflows.restore(deleted)
        draft = self.get_object()
        return Response(self.get_serializer(draft).data)

    @extend_schema(request=shapes.NewWorkflowSerializer)
    @action(detail=True, methods=["post"])
    def clone(self, request: Request, **_: int) -> Response:
        """A new workflow with a copy of this one's draft."""
        draft, form = self.get_object(), self.validated(shapes.NewWorkflowSerializer)
        name, folder = form["name"], form.get("folder", draft.folder)
        copy = workflows.copy_in(
            self.workspace, draft.document, name, folder, self.user, timezone.now()
        )
        return Response(self.get_serializer(copy).data, status=201)

    @extend_schema(request={"multipart/form-data": shapes.ImportSerializer})
    @action(detail=False, methods=["post"], url_path="import", parser_classes=[MultiPartParser])
    def import_(self, request: Request, **_: int) -> Response:
        """Make a draft of a workflow file. Upstreams that are missing stay, as problems to mend."""
        form, now = self.validated(shapes.ImportSerializer), timezone.now()
        try:
            spec = parse_file(form["file"].read(MAX_FILE_BYTES + 1), form["file"].name).spec
        except InvalidFile as error:
            raise ValidationError({"file": [*map(str, error.problems)]}) from None
        name = form.get("name", spec.workflow)
        taken = self.get_queryset().filter(workflow__name=name).first()
        if taken and form.get("replace"):
            draft = workflows.replace_draft(taken, spec.document(), self.user, now)
        else:
            folder = form.get("folder", "")
            draft = workflows.copy_in(self.workspace, spec.document(), name, folder, self.user, now)
        return Response(self.get_serializer(draft).data, status=200 if taken else 201)

    def _converted(self, form: dict[str, Any]) -> Conversion:
        files = ((file.name, file.read(MAX_BYTES + 1)) for file in form["files"])
        conversion = workflows.convert_exports(self.workspace, files, self.user, timezone.now())
        if not conversion.workflows:
            reasons = [f"{each.file}: {each.message}" for each in conversion.left_out[:100]]
            raise ValidationError({"files": reasons})
        return conversion

    @extend_schema(
        request={"multipart/form-data": conversions.ExportsSerializer},
        responses=conversions.ConversionSerializer,
    )
    @action(
        detail=False, methods=["post"], url_path="convert/preview", parser_classes=[MultiPartParser]
    )
    def preview_conversion(self, request: Request, **_: int) -> Response:
        """Report what DataWorks exports would become in this workspace. Makes nothing."""
        conversion = self._converted(self.validated(conversions.ExportsSerializer))
        return Response(conversions.ConversionSerializer(conversion).data)

    @extend_schema(
        request={"multipart/form-data": conversions.ConvertSerializer},
        responses={201: conversions.ConversionSerializer},
    )
    @action(detail=False, methods=["post"], parser_classes=[MultiPartParser])
    def convert(self, request: Request, **_: int) -> Response:
        """Make drafts of DataWorks exports, all or none. A name that is taken gets a number."""
        form = self.validated(conversions.ConvertSerializer)
        conversion, folder = self._converted(form), form.get("folder", "")
        workflows.create_converted(self.workspace, conversion, folder, self.user, timezone.now())
        return Response(conversions.ConversionSerializer(conversion).data, status=201)

    @extend_schema(parameters=[ExportSerializer], responses={(200, _YAML): str})
    @action(detail=True)
    def export(self, request: Request, **_: int) -> HttpResponse:
        """The draft, or a version, as a workflow file."""
        draft = self.get_object()
        workflow, document = draft.workflow, draft.document
        if number := self.validated(ExportSerializer, request.query_params).get("version"):
            document = document_of(workflow, get_object_or_404(workflow.versions, number=number))
        disposition = content_disposition_header(True, f"{workflow.name}.yaml")
        headers = {"Content-Disposition": disposition}
        return HttpResponse(write_yaml(document), f"{_YAML}; charset=utf-8", headers=headers)
