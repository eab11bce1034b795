"""Reading the record of who did what."""

import json
from typing import Any

from django.db.models import Q, QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from studio.api.fields import MomentField
from workspaces.api.access import Pages, SiteAdminOnly, ViewSet, WorkspaceViewSet
from workspaces.api.csv_files import csv_response
from workspaces.models import AuditEntry
from workspaces.roles import Permission

_COLUMNS = [
    "at",
    "username",
    "token",
    "address",
    "workspace",
    "action",
    "target",
    "before",
    "after",
]


class AuditQuerySerializer(serializers.Serializer):
    search = serializers.CharField(
        required=False, max_length=200, help_text="Words, each of which must be in some column."
    )
    username = serializers.CharField(required=False)
    since = MomentField(required=False)
    until = MomentField(required=False)
    drafts = serializers.BooleanField(
        required=False, allow_null=True, help_text="False leaves out the saves of drafts."
    )

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if "since" in given and "until" in given and given["until"] < given["since"]:
            raise serializers.ValidationError({"until": "The range ends before it starts."})
        return given


class AuditEntrySerializer(serializers.Serializer):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    username = serializers.CharField(help_text="Empty for a command on the server.")
    token = serializers.CharField(help_text="The name of the API token that was used.")
    address = serializers.CharField()
    workspace = serializers.CharField(source="workspace.name", allow_null=True)
    action = serializers.CharField()
    target = serializers.CharField()
    before = serializers.DictField(allow_null=True)
    after = serializers.DictField(allow_null=True)


def _holding(word: str) -> Q:
    found = Q(workspace__name__icontains=word)
    for column in ("username", "token", "address", "action", "target"):
        found |= Q(**{f"{column}__icontains": word})
    stored = json.dumps(word)[1:-1]
    return found | Q(before__icontains=stored) | Q(after__icontains=stored)


def _cells(entry: AuditEntry) -> list[Any]:
    row = AuditEntrySerializer(entry).data
    values = (row[name] for name in _COLUMNS)
    return [
        json.dumps(each, ensure_ascii=False) if isinstance(each, dict) else each for each in values
    ]


class _AuditViewSet(ViewSet):
    serializer_class = AuditEntrySerializer
    pagination_class = Pages

    def _matching(self) -> QuerySet[AuditEntry]:
        query = self.validated(AuditQuerySerializer, self.request.query_params)
        lookups = {"username": "username__iexact", "since": "at__gte", "until": "at__lte"}
        entries = self.get_queryset().filter(
            *map(_holding, query.get("search", "").split()[:10]),
            **{lookup: query[name] for name, lookup in lookups.items() if name in query},
        )
        if query.get("drafts") is False:
            entries = entries.exclude(action="draft.saved")
        return entries.select_related("workspace").order_by("-id")

    @extend_schema(parameters=[AuditQuerySerializer])
    def list(self, request: Request, **_: int) -> Response:
        """Changes and sign-ins, newest first."""
        page = self.paginate_queryset(self._matching())
        return self.get_paginated_response(AuditEntrySerializer(page, many=True).data)

    @extend_schema(parameters=[AuditQuerySerializer], responses={(200, "text/csv"): str})
    @action(detail=False)
    def export(self, request: Request, **_: int) -> StreamingHttpResponse:
        """All that match as CSV."""
        entries = self._matching()
        return csv_response(
            "audit.csv",
            _COLUMNS,
            lambda last: entries.filter(pk__lt=last.pk) if last else entries,
            _cells,
        )


@extend_schema_view(
    list=extend_schema(operation_id="site_audit_list"),
    export=extend_schema(operation_id="site_audit_export"),
)
class SiteAuditViewSet(_AuditViewSet):
    permission_classes = [SiteAdminOnly]
    queryset = AuditEntry.objects.all()


class AuditViewSet(_AuditViewSet, WorkspaceViewSet):
    read_permission = Permission.MANAGE

    def get_queryset(self) -> QuerySet[AuditEntry]:
        return self.workspace.audit.all()
