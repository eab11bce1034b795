from django.db import models

from orchestration.models.backfills import Backfill
from orchestration.models.instances import Instance
from orchestration.models.published import Node
from workspaces.fields import OrderedJSONField
from workspaces.models import User


class Action(models.Model):
    """Something that an operator did: to instances, to a node's mode, or to a backfill."""

    verb = models.CharField(max_length=32)
    details = OrderedJSONField(default=dict)
    user = models.ForeignKey(User, models.PROTECT, null=True, db_index=False, related_name="+")
    at = models.DateTimeField()
    instances = models.ManyToManyField(Instance, related_name="actions")
    node = models.ForeignKey(Node, models.CASCADE, null=True, related_name="actions")
    backfill = models.ForeignKey(Backfill, models.CASCADE, null=True, related_name="actions")
