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


class Review(models.Model):
    """A request to publish. It holds the whole document, so that no later edit can get in."""

    class Status(models.TextChoices):
        PENDING = "pending"
        APPROVED = "approved"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"
        # Never stored: it is pending, but another version has been published since.
        OUTDATED = "outdated"

    workflow = models.ForeignKey(Workflow, models.CASCADE, related_name="reviews")
    # As in `Version`.
    document = OrderedJSONField()
    bindings = OrderedJSONField()
    commit = models.CharField(max_length=64, default="")
    editors = OrderedJSONField()
    message = models.TextField(blank=True)
    # The numbers of the version that it would replace (zero for none), and of one that it restores.
    replaces = models.PositiveIntegerField()
    rolls_back_to = models.PositiveIntegerField(null=True)
    run_expired = models.BooleanField()
    unfrozen = models.CharField(max_length=8, blank=True)
    requested_by = models.ForeignKey(User, models.PROTECT, related_name="+")
    requested_at = models.DateTimeField()

    decision = models.CharField(max_length=16, default=Status.PENDING)
    comment = models.TextField(blank=True)
    decided_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    @property
    def status(self) -> str:
        version = self.workflow.version
        current = self.replaces == (version.number if version else 0)
        outdated = self.decision == self.Status.PENDING and (
            self.workflow.deleted_at or not current
        )
        return self.Status.OUTDATED if outdated else self.decision
