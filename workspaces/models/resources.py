"""What nodes run with, and on."""

from typing import Any

from django.db import models
from django.db.models import Q

from workspaces.encryption import decrypt, encrypt
from workspaces.models.workspaces import NAME_LENGTH, Workspace

MAX_SLOTS = 1000


def kept_encrypted(column: str) -> Any:
    """A property whose text is stored in this column. Empty text stays empty."""

    def read(row: models.Model) -> str:
        token = getattr(row, column)
        return decrypt(token) if token else ""

    def write(row: models.Model, text: str | None) -> None:
        setattr(row, column, encrypt(text) if text else "")

    return property(read, write)


class Connection(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="connections")
    name = models.CharField(max_length=NAME_LENGTH)
    dialect = models.CharField(max_length=64)
    encrypted_url = models.TextField()
    encrypted_development_url = models.TextField(default="")

    url = kept_encrypted("encrypted_url")
    development_url = kept_encrypted("encrypted_development_url")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("workspace", "name", name="one_connection_a_name")]


class Secret(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="secrets")
    name = models.CharField(max_length=NAME_LENGTH)
    encrypted_value = models.TextField()
    encrypted_development_value = models.TextField(default="")

    value = kept_encrypted("encrypted_value")
    development_value = kept_encrypted("encrypted_development_value")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("workspace", "name", name="one_secret_a_name")]


class ResourceGroupQuerySet(models.QuerySet["ResourceGroup"]):
    def open_to(self, workspace: Workspace) -> "ResourceGroupQuerySet":
        return self.filter(Q(all_workspaces=True) | Q(pk__in=workspace.resource_groups.all()))


class ResourceGroup(models.Model):
    """A pool of slots. Workers serve the whole site, so groups belong to no workspace."""

    name = models.CharField(max_length=NAME_LENGTH, unique=True)
    slots = models.PositiveIntegerField()
    all_workspaces = models.BooleanField(default=True)
    workspaces = models.ManyToManyField(Workspace, related_name="resource_groups")
    # See `runners.interface.Confinement`.
    task_user = models.CharField(max_length=64, default="")
    python = models.CharField(max_length=1000, default="")
    memory_mb = models.PositiveIntegerField(null=True)

    objects = ResourceGroupQuerySet.as_manager()

    class Meta:
        ordering = ["name"]
