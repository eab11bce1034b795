from typing import Any

from rest_framework import mixins
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces.api.audited import Audited
from workspaces.people.admins import keeping_workspace_admins, one_at_a_time


class GuardedRows(
    Audited,
    mixins.ListModelMixin,
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.DestroyModelMixin,
):
    """Rows that grant roles. Each is read, checked and changed while no other can be."""

    http_method_names = ["get", "post", "patch", "delete"]

    @one_at_a_time()
    def create(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().create(request, *args, **kwargs)

    @keeping_workspace_admins()
    def update(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().update(request, *args, **kwargs)

    @keeping_workspace_admins()
    def destroy(self, request: Request, *args: Any, **kwargs: Any) -> Response:
        return super().destroy(request, *args, **kwargs)
