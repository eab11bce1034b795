"""A check node's `rules`."""

from orchestration.spec.fields import Model


class CheckRule(Model):
    blocking: bool = True
