from django.db.models import F, Q, QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from studio import publishing, reviews
from studio.api.fields import IdField
from studio.api.versions import DifferenceSerializer, PublishPreviewSerializer, ReviewSerializer
from studio.models import Review
from workspaces.api.access import Pages, WorkspaceViewSet
from workspaces.refusals import Conflict
from workspaces.roles import Permission


class ReviewQuerySerializer(serializers.Serializer):
    workflow = IdField(required=False)
    pending = serializers.BooleanField(
        required=False, help_text="Only those that await a decision."
    )


class ReviewDetailSerializer(ReviewSerializer):
    differences = DifferenceSerializer(many=True)


class RejectionSerializer(serializers.Serializer):
    comment = serializers.CharField(required=False, allow_blank=True, max_length=2000)


class ApprovalSerializer(RejectionSerializer):
    unfrozen = serializers.ChoiceField(
        ["run", "expire"], required=False, help_text="In place of the author's choice."
    )


class ReviewViewSet(WorkspaceViewSet):
    """Requests to publish."""

    write_permission = Permission.EDIT
    serializer_class = ReviewSerializer
    pagination_class = Pages

    def get_queryset(self) -> QuerySet[Review]:
        found = Review.objects.filter(workflow__workspace=self.workspace).order_by("-id")
        related = found.select_related("workflow__version", "requested_by", "decided_by")
        return related.defer("document", "workflow__version__document")

    @extend_schema(parameters=[ReviewQuerySerializer])
    def list(self, request: Request, **_: int) -> Response:
        """Newest first."""
        query, found = (
            self.validated(ReviewQuerySerializer, request.query_params),
            self.get_queryset(),
        )
        if "workflow" in query:
            found = found.filter(workflow_id=query["workflow"])
        if query.get("pending"):
            current = Q(replaces=F("workflow__version__number")) | Q(workflow__version=None)
            found = found.filter(current, decision=Review.Status.PENDING, workflow__deleted_at=None)
        return self.get_paginated_response(
            ReviewSerializer(self.paginate_queryset(found), many=True).data
        )

    @extend_schema(responses=ReviewDetailSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """One request, with its difference from the version that it was to replace."""
        review = self.get_object()
        review.differences = reviews.differences_of(review)
        return Response(ReviewDetailSerializer(review, context={"editors": review.editors}).data)

    @extend_schema(request=None, responses=PublishPreviewSerializer)
    @action(detail=True, methods=["post"])
    def preview(self, request: Request, **_: int) -> Response:
        """What approving it now would do."""
        review = self.get_object()
        if review.status != Review.Status.PENDING:
            raise Conflict("decided", f"This request is {review.status}.")
        choice = reviews.choice_of(review)
        found = publishing.preview(review.workflow.draft, choice, self.user, timezone.now())
        return Response(PublishPreviewSerializer(found).data)

    @extend_schema(request=ApprovalSerializer)
    @action(detail=True, methods=["post"])
    def approve(self, request: Request, **_: int) -> Response:
        """Publish exactly what was asked for."""
        review, form = self.get_object(), self.validated(ApprovalSerializer)
        reviews.approve(
            review, self.user, form.get("comment", ""), form.get("unfrozen"), timezone.now()
        )
        return self._as_it_is_now()

    @extend_schema(request=RejectionSerializer)
    @action(detail=True, methods=["post"])
    def reject(self, request: Request, **_: int) -> Response:
        review, form = self.get_object(), self.validated(RejectionSerializer)
        reviews.reject(review, self.user, form.get("comment", ""), timezone.now())
        return self._as_it_is_now()

    @extend_schema(request=None)
    @action(detail=True, methods=["post"])
    def withdraw(self, request: Request, **_: int) -> Response:
        reviews.withdraw(self.get_object(), self.user, timezone.now())
        return self._as_it_is_now()

    def _as_it_is_now(self) -> Response:
        return Response(ReviewSerializer(self.get_object()).data)
