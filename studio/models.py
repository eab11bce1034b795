import json

from django.db import models

from orchestration.models import Workflow
from workspaces.fields import OrderedJSONField
from workspaces.models import User


class Draft(models.Model):
    """What the canvas edits. It always has a valid shape, but may not be fit to publish."""

    workflow = models.OneToOneField(
        Workflow, models.CASCADE, primary_key=True, related_name="draft"
    )
    document = OrderedJSONField()
    revision = models.PositiveIntegerField(default=1)
    updated_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    updated_at = models.DateTimeField()

    def holds(self, document: object) -> bool:
        # As text, because equal maps may differ in order, and the order of parameters matters.
        return json.dumps(self.document) == json.dumps(document)

    @property
    def has_changes(self) -> bool:
        return self.workflow.version is None or not self.holds(self.workflow.version.document)
