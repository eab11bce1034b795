from datetime import date
from functools import cached_property

from django.db import models

from orchestration.models.published import Workflow
from orchestration.rules.selection import Hours, dates_in
from workspaces.fields import OrderedJSONField
from workspaces.models import User, Workspace


class Backfill(models.Model):
    workspace = models.ForeignKey(Workspace, models.PROTECT, related_name="backfills")
    workflows = models.ManyToManyField(Workflow, related_name="+")
    is_test = models.BooleanField(default=False)
    # A test run that only reads the first rows of a file, for a form.
    is_peek = models.BooleanField(default=False)
    send_reports = models.BooleanField(default=False)
    # The caller's own name for its request, so that sending it twice makes one backfill.
    request_id = models.CharField(max_length=64, null=True)  # noqa: DJ001
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField()

    # Node keys, as `rules.selection` chose them. Publishing may add to them.
    running_nodes = OrderedJSONField()
    left_out_nodes = OrderedJSONField()
    # The ids of the workflows that were chosen whole.
    whole_workflows = OrderedJSONField(default=list)
    data_date_from = models.DateField()
    data_date_to = models.DateField()
    # Pairs of ISO dates, when it does not have every date between those two.
    ranges = OrderedJSONField(default=list)
    hour_from = models.PositiveSmallIntegerField(default=0)
    hour_to = models.PositiveSmallIntegerField(default=23)
    parameters = OrderedJSONField(default=dict)
    # By node key, the branches that an outside node counts as choosing where nothing is on record.
    decisions = OrderedJSONField(default=dict)
    # As it was foreseen, for showing progress before every date has been planned.
    instance_count = models.PositiveIntegerField(default=0)

    newest_first = models.BooleanField(default=False)
    parallel_dates = models.PositiveSmallIntegerField(null=True)
    stop_on_failure = models.BooleanField(default=False)
    paused = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)

    # The next date that has no instances yet; empty once all have.
    next_data_date = models.DateField(null=True, db_index=True)
    # These count in `Instance.turn`: the dates that may run now, the last that has been let in,
    # and the last whose failures an operator chose to go past.
    open_turns = OrderedJSONField(default=list)
    reached_turn = models.SmallIntegerField(default=-1)
    forgiven_turn = models.SmallIntegerField(default=-1)

    class Meta:
        constraints = [
            models.UniqueConstraint("workspace", "request_id", name="one_backfill_a_request")
        ]

    @property
    def hours(self) -> Hours:
        return Hours(self.hour_from, self.hour_to)

    @property
    def date_ranges(self) -> list[tuple[date, date]]:
        stored = [(date.fromisoformat(a), date.fromisoformat(b)) for a, b in self.ranges]
        return stored or [(self.data_date_from, self.data_date_to)]

    @cached_property
    def turns(self) -> dict[date, int]:
        """Its data dates, in the order that it takes them."""
        ordered = sorted(dates_in(self.date_ranges), reverse=self.newest_first)
        return {day: turn for turn, day in enumerate(ordered)}
