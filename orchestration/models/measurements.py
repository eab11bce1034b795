from django.db import models

from orchestration.models.instances import Attempt


class Measurement(models.Model):
    """What one rule of a check node found in one attempt."""

    attempt = models.ForeignKey(Attempt, models.CASCADE, related_name="measurements")
    rule = models.TextField()
    # Empty if it could not be measured.
    value = models.FloatField(null=True)
    passed = models.BooleanField()
    blocking = models.BooleanField()
    # One sentence with the value and what was expected.
    message = models.TextField()
