"""What has been published."""

from typing import Any

from django.db import models

from workspaces.fields import OrderedJSONField
from workspaces.models import NAME_LENGTH, User, Workspace


class Immutable(models.Model):
    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self._state.adding:
            raise TypeError(f"A {type(self).__name__} cannot be changed. Publish a new version.")
        super().save(*args, **kwargs)


class Workflow(models.Model):
    workspace = models.ForeignKey(Workspace, models.PROTECT, related_name="workflows")
    name = models.CharField(max_length=NAME_LENGTH)
    version = models.ForeignKey("Version", models.PROTECT, null=True, related_name="+")
    # A deleted workflow keeps its versions and instances, and gives up only its name.
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["name"]
        constraints = [
            models.UniqueConstraint(
                fields=["workspace", "name"],
                condition=models.Q(deleted_at__isnull=True),
                name="one_workflow_a_name",
            )
        ]


class Version(Immutable):
    workflow = models.ForeignKey(Workflow, models.PROTECT, related_name="versions")
    number = models.PositiveIntegerField()
    document = OrderedJSONField()
    # The key of each node of another workflow that the document names, by the path that it uses.
    bindings = OrderedJSONField(default=dict)
    # Of the repository that the document names.
    commit = models.CharField(max_length=64, default="")
    # For each part that changed, who had edited it.
    editors = OrderedJSONField(default=dict)
    message = models.TextField(blank=True)
    published_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    published_at = models.DateTimeField()

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint("workflow", "number", name="one_version_a_number")]


class NodeDefinition(Immutable):
    """A `rules.graph.Definition` under the hash of its text, so any process may cache it."""

    digest = models.CharField(max_length=32, primary_key=True)
    body = models.TextField()


class Node(models.Model):
    """A node through all its versions. One that was removed stays, for its instances.

    A node of a loop's body is retired from the start, and has a row for each version of the loop.
    """

    workflow = models.ForeignKey(Workflow, models.PROTECT, related_name="nodes")
    key = models.CharField(max_length=NAME_LENGTH + 32)
    # Zero, or the backfill of a test run. That has retired nodes of its own, made from the draft,
    # so that production shares no row with it.
    test_run = models.PositiveBigIntegerField(default=0)
    name = models.CharField(max_length=NAME_LENGTH)
    type = models.CharField(max_length=32)
    owner = models.TextField(default="")
    position = OrderedJSONField(null=True)
    definition = models.ForeignKey(NodeDefinition, models.PROTECT, related_name="+")
    retired = models.BooleanField(default=False)
    # `frozen` or `dry_run`, set by an operator. It outlasts publishing.
    mode_override = models.CharField(max_length=16, null=True)  # noqa: DJ001
    # From a node below it that has a deadline, if that is higher than its own.
    inherited_priority = models.IntegerField(null=True)
    # Other workspaces, which may depend on it and see its state.
    shared_with = models.ManyToManyField(Workspace, related_name="shared_nodes")
    # The next local date to make instances for, and when. Empty while the clock makes none.
    next_day = models.DateField(null=True)
    plan_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("test_run", "key", name="one_node_a_key")]
        indexes = [models.Index(fields=["plan_at", "id"], name="nodes_to_plan")]

    @property
    def label(self) -> str:
        return f"{self.workflow.name}/{self.name}"

    @property
    def shared_with_names(self) -> list[str]:
        return [workspace.name for workspace in self.shared_with.all()]
