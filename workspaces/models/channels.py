from django.db import models

from workspaces.models.resources import kept_encrypted
from workspaces.models.workspaces import NAME_LENGTH, Workspace


class Channel(models.Model):
    """Where alerts are sent. Its Apprise URL holds a password or token, so it is never shown."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="channels")
    name = models.CharField(max_length=NAME_LENGTH)
    service = models.CharField(max_length=64)
    encrypted_url = models.TextField()

    url = kept_encrypted("encrypted_url")

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("workspace", "name", name="one_channel_a_name")]
