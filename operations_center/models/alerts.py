"""Alerts, and their way to each channel."""

from enum import StrEnum

from django.db import models
from django.db.models import Q

from orchestration.models import Instance
from orchestration.spec.alerts import AlertRule
from workspaces.fields import OrderedJSONField
from workspaces.models import NAME_LENGTH, Channel, User, Workspace


class Watch(models.Model):
    """One row: how far the engine's work has been looked through. It is also the alerts' lock.

    The engine adds attempts and dependencies under its one lock, so their ids rise in the order
    of their commits.
    """

    # What was due before this, of the instances up to this one, is history.
    since = models.DateTimeField()
    last_old_instance = models.BigIntegerField()
    last_attempt = models.BigIntegerField()
    # Those up to `last_attempt` that had not ended.
    live_attempts = OrderedJSONField(default=list)
    last_dependency = models.BigIntegerField(default=0)


class WorkspaceRule(models.Model):
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="alert_rules")
    when = OrderedJSONField(default=list)
    to = OrderedJSONField()

    class Meta:
        ordering = ["id"]

    @property
    def rule(self) -> AlertRule:
        return AlertRule(when=self.when, to=self.to)


class Alert(models.Model):
    """One root cause in one workspace."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, db_index=False, related_name="alerts")
    # What a repeat has in common with it, such as the node that keeps failing.
    series = models.TextField()
    event = models.CharField(max_length=32)
    # Each piece of news in it, with the keys `event`, `title`, `text` and `instance_id`.
    parts = OrderedJSONField(default=list)
    log_tail = models.TextField(default="")
    blocks = models.TextField(default="")
    repeats = models.PositiveIntegerField(default=0)
    # The instance of the latest repeat. It may have been deleted since.
    latest = models.ForeignKey(
        Instance, models.DO_NOTHING, db_index=False, db_constraint=False, related_name="+"
    )
    created_at = models.DateTimeField()
    # When its last part was added, and when it last repeated.
    told_at = models.DateTimeField()
    last_at = models.DateTimeField()

    # Whether a recovery is still looked for.
    ongoing = models.BooleanField(default=False)
    # It began soon after a recovery, so one success is not believed.
    flapping = models.BooleanField(default=False)
    # A later instance that succeeded, with no failure since.
    mended_by = models.BigIntegerField(null=True)
    resolved_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["workspace", "told_at"], name="alerts_of_a_workspace"),
            models.Index(fields=["series"], name="alerts_of_a_series"),
            models.Index(fields=["event"], condition=Q(ongoing=True), name="alerts_ongoing"),
        ]

    @property
    def title(self) -> str:
        """The cause, and then a deadline before any other effect."""
        effects = sorted(self.parts[1:], key=lambda part: part["event"] != "deadline")
        titles = [part["title"] for part in self.parts[:1] + effects]
        return "; ".join(titles[:2]) + (f"; and {len(titles) - 2:,} more" if titles[2:] else "")

    @property
    def text(self) -> str:
        return "\n\n".join(part["text"] for part in self.parts)

    @property
    def instance_id(self) -> int:
        return int(self.parts[0]["instance_id"])


class Notice(models.Model):
    """A finding that an alert has taken in. Its key keeps it from being told twice."""

    key = models.TextField(unique=True)
    alert = models.ForeignKey(Alert, models.CASCADE, related_name="notices")
    event = models.CharField(max_length=32)
    # Plain numbers, so that deleting an instance costs the engine nothing more.
    node_id = models.BigIntegerField()
    instance_id = models.BigIntegerField(db_index=True)
    root_id = models.BigIntegerField(db_index=True)


class Sending(StrEnum):
    PENDING = "pending"
    SENT = "sent"
    GIVEN_UP = "given_up"
    # There was nowhere to send it.
    APP_ONLY = "app_only"


class Delivery(models.Model):
    alert = models.ForeignKey(Alert, models.CASCADE, related_name="deliveries")
    # A channel's name, or `owner`.
    to = models.CharField(max_length=NAME_LENGTH)
    owner = models.TextField(default="")
    channel = models.ForeignKey(Channel, models.SET_NULL, null=True, related_name="deliveries")
    # The owner's, in place of those that the mail channel has.
    address = models.TextField(default="")
    state = models.CharField(max_length=16, default=Sending.PENDING.value)
    problem = models.TextField(default="")
    tries = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField()
    # Set while it is pending. While it is being sent, when to take it that the sender has died.
    next_at = models.DateTimeField(null=True)
    claimed = models.BooleanField(default=False)
    sent_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["id"]
        indexes = [
            models.Index(
                fields=["next_at"], condition=Q(next_at__isnull=False), name="deliveries_pending"
            )
        ]


class ChannelState(models.Model):
    channel = models.OneToOneField(Channel, models.CASCADE, primary_key=True, related_name="state")
    # Where its admin had the app open. Links start with it, unless TIDEWHEEL_PUBLIC_URL is set.
    site_url = models.TextField(default="")
    sent_at = models.DateTimeField(null=True)
    failing_since = models.DateTimeField(null=True)
    problem = models.TextField(default="")


class ReadMark(models.Model):
    user = models.ForeignKey(User, models.CASCADE, db_index=False, related_name="+")
    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="+")
    until = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint("user", "workspace", name="one_read_mark_a_user")]
