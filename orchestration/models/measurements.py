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
    # The least and the most that would have passed.
    low = models.FloatField(null=True)
    high = models.FloatField(null=True)
    # See `rules.quality.subject_of`.
    subject = models.TextField(default="")
    # A hash of what makes two measurements one history: the node, a loop's item, and the values
    # given to the run. Each test run has series of its own.
    series = models.CharField(max_length=32, default="")
    # The instance's, or in a loop's body the loop's.
    cycle = models.CharField(max_length=32, default="")

    class Meta:
        indexes = [models.Index(fields=["series", "cycle"], name="measurements_of_a_series")]
