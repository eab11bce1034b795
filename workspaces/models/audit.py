from django.db import models

from workspaces.fields import OrderedJSONField
from workspaces.models.workspaces import Workspace


class AuditEntry(models.Model):
    """Written by `workspaces.audit.record`, and never changed or purged."""

    at = models.DateTimeField()
    # As text, so that it stays as it was. Empty for a command on the server.
    username = models.CharField(max_length=150)
    # The name of the API token that was used, if any.
    token = models.CharField(max_length=200)
    address = models.CharField(max_length=64)
    # Empty for what concerns the whole site.
    workspace = models.ForeignKey(Workspace, models.PROTECT, null=True, related_name="audit")
    action = models.CharField(max_length=64)
    target = models.TextField()
    before = OrderedJSONField(null=True)
    after = OrderedJSONField(null=True)
