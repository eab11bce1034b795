"""What is known of each instance's deadline."""

from django.db import models
from django.db.models import Q

from orchestration.models import Instance
from workspaces.fields import OrderedJSONField
from workspaces.models import Workspace


class Promise(models.Model):
    """One scheduled instance's deadline, and the latest prediction for it."""

    # These are written outside the engine's lock, and must never make one of its deletions fail.
    instance = models.OneToOneField(
        Instance, models.CASCADE, primary_key=True, db_constraint=False, related_name="+"
    )
    workspace = models.ForeignKey(Workspace, models.CASCADE, db_index=False, related_name="+")
    due_at = models.DateTimeField()
    margin = models.DurationField()
    # A `deadlines.verdicts.Status`. Empty until it is first predicted, and for a dry run.
    status = models.CharField(max_length=16, default="")
    # A `deadlines.verdicts.Forecast`.
    forecast = OrderedJSONField(null=True)
    # The key of its latest finding.
    news = models.TextField(default="")
    # When it was first at risk.
    warned_at = models.DateTimeField(null=True)
    is_open = models.BooleanField(default=True)
    # Of two schedulers, only the one that read the latest may write.
    revision = models.PositiveIntegerField(default=1)

    class Meta:
        indexes = [
            models.Index(fields=["workspace", "due_at"], name="promises_of_a_workspace"),
            models.Index(fields=["due_at"], condition=Q(is_open=True), name="promises_open"),
        ]
