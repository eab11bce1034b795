from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from workspaces.api.access import WorkspaceViewSet, require
from workspaces.api.authentication import NoPostByToken
from workspaces.roles import Permission


class WaysInViewSet(WorkspaceViewSet):
    """Ways into a workspace: only its admins see them, and no token makes one."""

    permission_classes = [IsAuthenticated, NoPostByToken]

    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        require(self.workspace, self.user, Permission.MANAGE)
