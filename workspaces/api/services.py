from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from workspaces.api.people_fields import NewUsernameField, RolesField
from workspaces.api.ways_in import WaysInViewSet
from workspaces.models import Membership
from workspaces.people import services
from workspaces.people.admins import one_at_a_time


class ServiceRolesSerializer(serializers.Serializer):
    roles = RolesField()


class NewServiceSerializer(ServiceRolesSerializer):
    username = NewUsernameField()


class ServiceSerializer(ServiceRolesSerializer):
    id = serializers.IntegerField(source="user_id")
    username = serializers.CharField(source="user.username")


class ServiceViewSet(mixins.ListModelMixin, WaysInViewSet):
    """Accounts for programs. A service has roles in this workspace alone, and never signs in."""

    serializer_class = ServiceSerializer
    lookup_field = "user_id"

    def get_queryset(self) -> QuerySet[Membership]:
        own = self.workspace.memberships.filter(user__service_of=self.workspace)
        return own.select_related("user").order_by("user__username")

    @extend_schema(request=NewServiceSerializer)
    def create(self, request: Request, workspace_id: int) -> Response:
        service = services.create(self.workspace, **self.validated(NewServiceSerializer))
        return Response(ServiceSerializer(self.get_queryset().get(user=service)).data, 201)

    @extend_schema(request=ServiceRolesSerializer)
    @one_at_a_time()
    def partial_update(self, request: Request, workspace_id: int, id: int) -> Response:
        services.set_roles(self.get_object().user, **self.validated(ServiceRolesSerializer))
        return Response(ServiceSerializer(self.get_object()).data)

    @one_at_a_time()
    def destroy(self, request: Request, workspace_id: int, id: int) -> Response:
        """Remove a service, and revoke its tokens."""
        services.remove(self.get_object().user)
        return Response(status=204)
