from django.db.models import QuerySet
from django.http import HttpResponse
from django.utils import timezone
from django.utils.http import content_disposition_header
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.engine.logs import read_all, read_page
from orchestration.engine.retention import logs_kept_from
from orchestration.models import Attempt
from workspaces.api.access import MAX_ID, WorkspaceViewSet


class LogQuerySerializer(serializers.Serializer):
    offset = serializers.IntegerField(min_value=0, max_value=MAX_ID, default=0)


class LogSerializer(serializers.Serializer):
    text = serializers.CharField()
    next_offset = serializers.IntegerField()
    more = serializers.BooleanField(help_text="More is stored already: ask again at once.")
    finished = serializers.BooleanField(help_text="The attempt has ended, so nothing is to come.")
    purged = serializers.BooleanField(help_text="It is older than the workspace keeps logs.")


class AttemptViewSet(WorkspaceViewSet):
    def get_queryset(self) -> QuerySet[Attempt]:
        return Attempt.objects.filter(instance__workspace=self.workspace).defer("code", "sample")

    @extend_schema(parameters=[LogQuerySerializer], responses=LogSerializer)
    @action(detail=True)
    def log(self, request: Request, **_: int) -> Response:
        """An attempt's log from `offset` on."""
        # The attempt is read first: if it had finished, its whole log was already stored.
        attempt = self.get_object()
        page = read_page(
            attempt.pk, self.validated(LogQuerySerializer, request.query_params)["offset"]
        )
        ended, kept_from = attempt.finished_at, logs_kept_from(self.workspace, timezone.now())
        purged = not page.next_offset and ended and kept_from and ended < kept_from
        return Response({**vars(page), "finished": ended is not None, "purged": bool(purged)})

    @extend_schema(responses={(200, "text/plain"): str})
    @action(detail=True, url_path="log/download")
    def download(self, request: Request, **_: int) -> HttpResponse:
        """An attempt's log as a file."""
        attempt = self.get_object()
        name = f"{attempt.node.name}-{attempt.cycle.replace(':', '')}-{attempt.number}.log"
        headers = {"Content-Disposition": content_disposition_header(True, name)}
        return HttpResponse(read_all(attempt.pk), "text/plain; charset=utf-8", headers=headers)
