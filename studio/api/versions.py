"""Publishing, and the history that it makes."""

from itertools import pairwise
from typing import Any, get_args

from django.shortcuts import get_object_or_404
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.engine.publishing import Options
from orchestration.models import Version
from studio import publishing, reviews
from studio.api.fields import DocumentField, VersionNumberField
from studio.api.serializers import ProblemSerializer, RevisionSerializer, names
from studio.api.workflows import DraftViewSet
from studio.documents.differences import differences
from studio.history import History, document_of, draft_by_id
from studio.impact import Effect
from studio.joint_checks import check_together
from studio.models import Review
from workspaces.api.access import Pages
from workspaces.refusals import Conflict
from workspaces.roles import Permission


class ChoiceSerializer(RevisionSerializer):
    only = serializers.ListField(
        child=serializers.CharField(),
        required=False,
        help_text="Publish only these differences, by `id`, with those that they need.",
    )
    version = VersionNumberField(required=False, help_text="Roll back: publish this version again.")
    replaces = VersionNumberField(
        required=False, help_text="Refuse unless this is still the published version (0: none)."
    )
    commit = serializers.CharField(
        required=False,
        allow_blank=True,
        max_length=64,
        help_text="Refuse unless the repository's ref still stands at this commit.",
    )


class PublishSerializer(ChoiceSerializer):
    message = serializers.CharField(required=False, allow_blank=True, max_length=2000)
    run_expired = serializers.BooleanField(required=False)
    unfrozen = serializers.ChoiceField(["run", "expire"], required=False)
    review = serializers.BooleanField(
        required=False, help_text="Refuse if review is not required, and it would go live at once."
    )


class LineSerializer(serializers.Serializer):
    change = serializers.ChoiceField(["same", "added", "removed", "skipped"])
    text = serializers.CharField()


class ChangedPartSerializer(serializers.Serializer):
    id = serializers.CharField(help_text="A node's id, or `*` for the workflow's own keys.")
    name = serializers.CharField()
    change = serializers.ChoiceField(["added", "changed", "removed"])
    keys = names()
    editors = serializers.SerializerMethodField()

    def get_editors(self, part: Any) -> list[str]:
        return list(self.context.get("editors", {}).get(part.id, ()))


class DifferenceSerializer(ChangedPartSerializer):
    lines = LineSerializer(many=True)


class InstanceSpanSerializer(serializers.Serializer):
    node = serializers.CharField()
    count = serializers.IntegerField()
    first = serializers.CharField()
    last = serializers.CharField()
    timezone = serializers.CharField()
    effect = serializers.ChoiceField(get_args(Effect), allow_null=True)


class DownstreamNodeSerializer(serializers.Serializer):
    workspace_id = serializers.IntegerField()
    workflow_id = serializers.IntegerField()
    workflow = serializers.CharField()
    name = serializers.CharField()
    owner = serializers.CharField(source="spec.owner")


class PublishPreviewSerializer(serializers.Serializer):
    replaces = serializers.IntegerField()
    commit = serializers.CharField(help_text="What the repository would be pinned to, if any.")
    differences = DifferenceSerializer(many=True)
    needed = serializers.DictField(
        child=serializers.CharField(), help_text="Why each difference beyond `only` goes too."
    )
    problems = ProblemSerializer(many=True)
    instances = InstanceSpanSerializer(many=True)
    expired = InstanceSpanSerializer(many=True)
    unfrozen = InstanceSpanSerializer(many=True)
    downstream = DownstreamNodeSerializer(many=True)
    hidden_downstream_count = serializers.IntegerField()


class VersionSerializer(serializers.Serializer):
    number = serializers.IntegerField()
    commit = serializers.CharField(help_text="What its repository is pinned to, if it has one.")
    message = serializers.CharField()
    published_by = serializers.CharField(source="published_by.username", allow_null=True)
    published_at = serializers.DateTimeField()


class ListedVersionSerializer(VersionSerializer):
    changes = ChangedPartSerializer(many=True, read_only=True)
    approved_by = serializers.CharField(allow_null=True, read_only=True)


class VersionDetailSerializer(VersionSerializer):
    document = DocumentField(read_only=True, help_text="With other workflows' present names.")


class ReviewSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    workflow_id = serializers.IntegerField()
    workflow = serializers.CharField(source="workflow.name")
    status = serializers.ChoiceField(Review.Status.values)
    message = serializers.CharField()
    replaces = serializers.IntegerField(help_text="The version that it is to replace; 0 for none.")
    rolls_back_to = serializers.IntegerField(allow_null=True)
    run_expired = serializers.BooleanField()
    unfrozen = serializers.ChoiceField(["run", "expire", ""])
    requested_by = serializers.CharField(source="requested_by.username")
    requested_at = serializers.DateTimeField()
    comment = serializers.CharField()
    decided_by = serializers.CharField(source="decided_by.username", allow_null=True)
    decided_at = serializers.DateTimeField(allow_null=True)


class CompareSerializer(serializers.Serializer):
    old = VersionNumberField(help_text="A version's number, or 0 for nothing.")
    new = VersionNumberField(required=False, help_text="Without it, the draft.")


class DocumentsSerializer(serializers.Serializer):
    documents = serializers.ListField(child=DocumentField(), min_length=1, max_length=1000)


class CheckedDocumentSerializer(serializers.Serializer):
    workflow = serializers.CharField()
    problems = ProblemSerializer(many=True)
    upstream_workflows = serializers.ListField(
        child=serializers.CharField(), help_text="Those among the documents that it depends on."
    )


class _VersionPages(Pages):
    # Each is compared with the one before it.
    default_limit = 20
    max_limit = 50


class VersionViewSet(DraftViewSet):
    serializer_class = VersionSerializer

    def _choice(self, form: dict[str, Any]) -> publishing.Choice:
        keys = form.keys() & ChoiceSerializer().fields.keys()
        return publishing.Choice(**{key: form.pop(key) for key in keys})

    @extend_schema(
        request=DocumentsSerializer,
        responses=CheckedDocumentSerializer(many=True),
        operation_id="workflows_check_together",
    )
    @action(detail=False, methods=["post"], url_path="check", write_permission=Permission.VIEW)
    def check_together(self, request: Request, **_: int) -> Response:
        """Check documents, of new workflows too, as if published together. Saves nothing."""
        documents = self.validated(DocumentsSerializer)["documents"]
        found = check_together(self.workspace, documents, self.user, timezone.now())
        return Response(CheckedDocumentSerializer(found, many=True).data)

    @extend_schema(request=ChoiceSerializer, responses=PublishPreviewSerializer)
    @action(detail=True, methods=["post"], url_path="publish/preview")
    def preview(self, request: Request, **_: int) -> Response:
        """What publishing would do."""
        draft, choice = self.get_object(), self._choice(self.validated(ChoiceSerializer))
        found = publishing.preview(draft, choice, self.user, timezone.now())
        context = {"editors": draft.editors if choice.version is None else {}}
        return Response(PublishPreviewSerializer(found, context=context).data)

    @extend_schema(
        request=PublishSerializer, responses={201: VersionSerializer, 202: ReviewSerializer}
    )
    @action(detail=True, methods=["post"])
    def publish(self, request: Request, **_: int) -> Response:
        """Make the next version, wholly or not at all. It takes effect at once.

        Where review is required, this makes a request instead, and answers 202.
        """
        draft, form = self.get_object(), self.validated(PublishSerializer)
        choice = self._choice(form)
        if form.pop("review", False) and not self.workspace.review_required:
            message = "This workspace no longer requires review, so this would go live at once."
            raise Conflict("no_review", message)
        options, now = Options(self.user, **form), timezone.now()
        if self.workspace.review_required:
            review = reviews.request_review(draft, choice, options, now)
            return Response(ReviewSerializer(review).data, status=202)
        version = publishing.publish(draft, choice, options, now)
        return Response(VersionSerializer(version).data, status=201)

    @extend_schema(responses=ListedVersionSerializer(many=True), operation_id="versions_list")
    @action(detail=True, pagination_class=_VersionPages)
    def versions(self, request: Request, **_: int) -> Response:
        """The published versions, newest first, each with what it changed and who edited that."""
        workflow = self.get_object().workflow
        page: list[Any] = (
            self.paginate_queryset(workflow.versions.select_related("published_by")) or []
        )
        before = workflow.versions.filter(number=page[-1].number - 1).first() if page else None
        history = History([*page, before])
        documents = [history.with_commit(workflow, version) for version in (*page, before)]
        approved = workflow.reviews.filter(decision=Review.Status.APPROVED)
        approvers = dict(approved.values_list("replaces", "decided_by__username"))
        rows = []
        for version, (new, old) in zip(page, pairwise(documents), strict=True):
            version.changes = differences(old, new)
            version.approved_by = approvers.get(version.number - 1)
            rows.append(ListedVersionSerializer(version, context={"editors": version.editors}).data)
        return self.get_paginated_response(rows)

    @extend_schema(responses=VersionDetailSerializer, operation_id="versions_retrieve")
    @action(detail=True, url_path="versions/<int:number>")
    def one_version(self, request: Request, number: int, **_: int) -> Response:
        """One version, with its document."""
        workflow = self.get_object().workflow
        version = get_object_or_404(workflow.versions, number=number)
        return Response(
            {**VersionSerializer(version).data, "document": document_of(workflow, version)}
        )

    @extend_schema(parameters=[CompareSerializer], responses=DifferenceSerializer(many=True))
    @action(detail=True)
    def compare(self, request: Request, **_: int) -> Response:
        """How one version, or the draft, differs from another."""
        draft, query = self.get_object(), self.validated(CompareSerializer, request.query_params)
        workflow = draft.workflow
        versions: dict[str, Version | None] = {
            side: get_object_or_404(workflow.versions, number=number) if number else None
            for side, number in query.items()
        }
        history = History(versions.values())
        # A draft is pinned to no commit.
        read = history.with_commit if "new" in versions else history.by_id
        sides = {side: read(workflow, version) for side, version in versions.items()}
        found = differences(sides["old"], sides.get("new") or draft_by_id(draft))
        return Response(DifferenceSerializer(found, many=True).data)
