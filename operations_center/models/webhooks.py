"""Tokens that start a manual workflow."""

from django.db import models

from orchestration.models import Backfill, Workflow
from workspaces.models import NAME_LENGTH, User, Workspace


class Webhook(models.Model):
    """A revoked one stays, without its digest, as what started its runs."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="webhooks")
    workflow = models.ForeignKey(Workflow, models.CASCADE, related_name="+")
    name = models.CharField(max_length=NAME_LENGTH)
    digest = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001
    created_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    created_at = models.DateTimeField()
    last_run_at = models.DateTimeField(null=True)

    # Known only to the object that was just made.
    token: str

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "name"],
                condition=models.Q(digest__isnull=False),
                name="one_webhook_a_name",
            )
        ]


class WebhookRun(models.Model):
    backfill = models.OneToOneField(Backfill, models.CASCADE, primary_key=True, related_name="+")
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="runs")
    # If the request named one. A repeat that names none is the same request on a later day too.
    data_date = models.DateField(null=True)
