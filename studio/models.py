from django.db import models

from orchestration.models import Workflow
from workspaces.fields import OrderedJSONField
from workspaces.models import User

FOLDER_LENGTH = 300


class LiveDrafts(models.Manager["Draft"]):
    def get_queryset(self) -> models.QuerySet["Draft"]:
        return super().get_queryset().filter(workflow__deleted_at=None)


class Draft(models.Model):
    """What the canvas edits. It always has a valid shape, but may not be fit to publish."""

    workflow = models.OneToOneField(
        Workflow, models.CASCADE, primary_key=True, related_name="draft"
    )
    # Names with a slash between them; empty at the top.
    folder = models.CharField(max_length=FOLDER_LENGTH, blank=True)
    document = OrderedJSONField()
    revision = models.PositiveIntegerField(default=1)
    # Who has edited each part since it was last published.
    editors = OrderedJSONField(default=dict)
    updated_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    updated_at = models.DateTimeField()

    objects = LiveDrafts()
    with_deleted = models.Manager["Draft"]()
