from django.db import models

from workspaces.fields import OrderedJSONField
from workspaces.models.workspaces import NAME_LENGTH, Workspace


class WorkspaceCalendar(models.Model):
    """A country's working days with the workspace's own dates. See `spec.calendars.Calendar`."""

    workspace = models.ForeignKey(Workspace, models.CASCADE, related_name="calendars")
    name = models.CharField(max_length=NAME_LENGTH)
    country = models.CharField(max_length=64, default="")
    weekend = OrderedJSONField(null=True)
    # Each is a list of a first date, a last date and a name.
    days_off = OrderedJSONField(default=list)
    working_days = OrderedJSONField(default=list)

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint("workspace", "name", name="one_calendar_a_name")]
