from django.contrib.auth.models import AbstractUser
from django.db import models

from workspaces.encryption import decrypt, encrypt
from workspaces.fields import OrderedJSONField
from workspaces.roles import Permission, Role, permissions_of

NAME_LENGTH = 128
MAX_SLOTS = 1000


class User(AbstractUser):
    """A superuser is a site admin, and has the admin role in every workspace."""


class WorkspaceQuerySet(models.QuerySet["Workspace"]):
    def visible_to(self, user: User) -> "WorkspaceQuerySet":
        return self if user.is_superuser else self.filter(memberships__user=user)


class Workspace(models.Model):
    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    timezone = models.CharField(max_length=64, default="UTC")
    scheduling_enabled = models.BooleanField(default=True)
    parameters = OrderedJSONField(default=dict)

    objects = WorkspaceQuerySet.as_manager()

    class Meta:
        ordering = ["name"]

    def roles_of(self, user: User) -> list[str]:
        if user.is_superuser:
            return [Role.ADMIN]
        return self.memberships.filter(user=user).values_list("roles", flat=True).first() or []

    def permits(self, user: User, permission: Permission) -> bool:
        return permission in permissions_of(self.roles_of(user))


class Membership(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    roles = OrderedJSONField()

    class Meta:
        constraints = [models.UniqueConstraint("workspace", "user", name="one_membership_a_user")]


class Connection(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="connections")
    name = models.CharField(max_length=NAME_LENGTH)
    dialect = models.CharField(max_length=64)
    encrypted_url = models.TextField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("workspace", "name", name="one_connection_a_name")]

    @property
    def url(self) -> str:
        return decrypt(self.encrypted_url)

    @url.setter
    def url(self, url: str) -> None:
        self.encrypted_url = encrypt(url)


class ResourceGroup(models.Model):
    """A pool of slots. Workers serve the whole site, so groups belong to no workspace."""

    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    slots = models.PositiveIntegerField()

    class Meta:
        ordering = ["name"]
