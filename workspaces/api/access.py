"""Who may call a route."""

from functools import cached_property
from typing import Any, cast

from django.shortcuts import get_object_or_404
from rest_framework.exceptions import PermissionDenied
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.permissions import SAFE_METHODS, IsAuthenticated
from rest_framework.request import Request
from rest_framework.viewsets import GenericViewSet

from workspaces.models import User, Workspace
from workspaces.roles import GRANTED_TO, Permission, permissions_of

# Both stores, and JavaScript, can hold a number up to this.
MAX_ID = 2**53


class SiteAdminOnly(IsAuthenticated):
    message = "Only a site admin may do this."

    def has_permission(self, request: Request, view: Any) -> bool:
        return request.user.is_superuser


class SiteAdminWrites(SiteAdminOnly):
    def has_permission(self, request: Request, view: Any) -> bool:
        reading = request.method in SAFE_METHODS
        return request.user.is_authenticated if reading else request.user.is_superuser


class Pages(LimitOffsetPagination):
    default_limit = 100
    max_limit = 500

    def get_offset(self, request: Request) -> int:
        return min(super().get_offset(request), MAX_ID)


def require(workspace: Workspace, user: User, permission: Permission) -> None:
    if not workspace.permits(user, permission):
        if permission in permissions_of(workspace.roles_of(user)):
            raise PermissionDenied("This workspace is archived. A site admin can bring it back.")
        roles = " or ".join(GRANTED_TO[permission])
        raise PermissionDenied(f"You need the {roles} role to {permission.label}.")


class ViewSet(GenericViewSet):
    lookup_url_kwarg = "id"
    lookup_value_converter = "int"

    @property
    def user(self) -> User:
        return cast(User, self.request.user)

    def validated(self, serializer_class: Any, data: Any = None) -> dict[str, Any]:
        data = self.request.data if data is None else data
        serializer = serializer_class(data=data, context=self.get_serializer_context())
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


class WorkspaceViewSet(ViewSet):
    """Routes under one workspace. To someone who is not a member, it does not exist."""

    # What a request needs unless it only reads.
    write_permission = Permission.MANAGE
    read_permission = Permission.VIEW

    @cached_property
    def workspace(self) -> Workspace:
        if getattr(self, "swagger_fake_view", False):
            return Workspace(pk=0)
        visible = Workspace.objects.visible_to(self.user)
        return get_object_or_404(visible, pk=self.kwargs["workspace_id"])

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        reading = request.method in SAFE_METHODS
        require(
            self.workspace, self.user, self.read_permission if reading else self.write_permission
        )
