"""Which of the engine's processes are alive."""

from datetime import datetime, timedelta

from django.db import models

from workspaces.fields import OrderedJSONField


class SchedulerClock(models.Model):
    """One row: the last moment that some scheduler has dealt with. A gap after it is downtime."""

    seen_at = models.DateTimeField()
    # Replaced whenever what is published changes in a way that bears on planning.
    catalog_stamp = models.CharField(max_length=32, default="")


class HeartbeatQuerySet(models.QuerySet["Heartbeat"]):
    def alive(self, role: str, now: datetime) -> "HeartbeatQuerySet":
        return self.filter(role=role, seen_at__gte=now - Heartbeat.INTERVAL * 3)


class Heartbeat(models.Model):
    INTERVAL = timedelta(seconds=10)

    role = models.CharField(max_length=16)
    host = models.CharField(max_length=255)
    pid = models.IntegerField()
    # The resource groups that a worker serves; empty for all of them.
    groups = OrderedJSONField(default=list)
    # How many attempts a worker takes at once; empty if only slots limit that.
    concurrency = models.PositiveIntegerField(null=True)
    # A worker's TIDEWHEEL_TASK_USER.
    task_user = models.CharField(max_length=64, default="")
    # By resource group, why a worker cannot run its code.
    problems = OrderedJSONField(default=dict)
    seen_at = models.DateTimeField()

    objects = HeartbeatQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("role", "host", "pid", name="one_heartbeat_a_process")
        ]
