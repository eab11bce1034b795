"""A node's `deadline`."""

from orchestration.spec.fields import Duration, Model, Text


class Deadline(Model):
    by: Text = ""
    margin: Duration = "0s"
