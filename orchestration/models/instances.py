"""Instances, what they wait for, and their attempts. Only `engine.transitions` moves them."""

from enum import StrEnum
from typing import Any

from django.db import models
from django.db.models import Q

from orchestration.models.backfills import Backfill
from orchestration.models.published import Node, NodeDefinition, Version
from orchestration.rules.states import State
from workspaces.fields import OrderedJSONField
from workspaces.models import NAME_LENGTH, Workspace

# These rows change only under the engine's lock, where Django's own checks are enough. The store's
# would add a third to the cost of planning.
_PLAIN: dict[str, Any] = {"db_index": False, "db_constraint": False}


class Wait(StrEnum):
    """What an instance that is waiting or queued needs next."""

    UPSTREAM = "upstream"
    TIME = "time"
    RETRY = "retry"
    # A sensor's next look.
    LOOK = "look"
    # Its backfill is paused, or is busy with other dates.
    TURN = "turn"
    SLOT = "slot"
    WORKER = "worker"


# These do not wait for their scheduled time.
OFF_THE_CLOCK = Q(backfill__isnull=False) | Q(clock_released=True)
# These go on without anybody's doing anything.
UNDER_WAY = Q(state__in=[State.QUEUED, State.RUNNING]) | Q(wake_at__isnull=False)


class OutsideLoops(models.Manager["Instance"]):
    def get_queryset(self) -> models.QuerySet["Instance"]:
        return super().get_queryset().filter(round=None)


class Instance(models.Model):
    workspace = models.ForeignKey(Workspace, models.PROTECT, **_PLAIN, related_name="+")
    node = models.ForeignKey(Node, models.PROTECT, **_PLAIN, related_name="instances")
    backfill = models.ForeignKey(
        Backfill, models.PROTECT, null=True, db_index=False, related_name="instances"
    )
    # Set in a loop's body. To lists, counts and operators, the loop stands for all of these.
    round = models.ForeignKey("Round", models.CASCADE, null=True, **_PLAIN, related_name="+")
    kind = models.CharField(max_length=16)
    # See `rules.schedules.cycle_key`.
    cycle = models.CharField(max_length=32)
    data_date = models.DateField()
    scheduled_at = models.DateTimeField()
    timezone = models.CharField(max_length=64)

    # What `rules.readiness.Standing` is made of.
    expired = models.BooleanField(default=False)
    off_day = models.BooleanField(default=False)
    left_out = models.BooleanField(default=False)
    insisted = models.BooleanField(default=False)
    clock_released = models.BooleanField(default=False)
    # An operator froze this one instance, or let it go while its node is frozen.
    held = models.BooleanField(null=True)
    retry_at = models.DateTimeField(null=True)
    # The definition that its dependencies were written from. Nothing is decided without them.
    linked_under = models.ForeignKey(
        NodeDefinition, models.PROTECT, null=True, **_PLAIN, related_name="+"
    )

    state = models.CharField(max_length=16, default=State.WAITING.value)
    reason = models.CharField(max_length=16, null=True)  # noqa: DJ001
    wait = models.CharField(max_length=16, null=True, default=Wait.UPSTREAM.value)  # noqa: DJ001
    wake_at = models.DateTimeField(null=True)
    revision = models.PositiveIntegerField(default=1)

    # Its place in the line for a slot. The last three are copied from the node as it is queued.
    rank = models.SmallIntegerField(default=0)
    # The position of its date in its backfill's order.
    turn = models.PositiveSmallIntegerField(default=0)
    priority_override = models.IntegerField(null=True)
    resource_group = models.CharField(max_length=NAME_LENGTH, blank=True)
    priority = models.IntegerField(default=0)
    max_running = models.PositiveIntegerField(null=True)

    attempt_count = models.PositiveIntegerField(default=0)
    retries_used = models.PositiveIntegerField(default=0)
    lost_retries_used = models.PositiveIntegerField(default=0)
    queued_at = models.DateTimeField(null=True)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)
    branches = OrderedJSONField(null=True)
    outputs = OrderedJSONField(default=dict)
    # If masking changed the outputs, the real ones, for children in the same workspace.
    encrypted_outputs = models.TextField(default="")
    # A few words on how far it has come, such as "3 of 10 rounds".
    progress = models.TextField(null=True)  # noqa: DJ001
    # A sensor's `rules.sensing.Watch`.
    watch = OrderedJSONField(null=True)

    objects = OutsideLoops()
    with_rounds = models.Manager["Instance"]()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["node", "cycle"],
                condition=Q(backfill__isnull=True),
                name="one_scheduled_instance_a_cycle",
            ),
            models.UniqueConstraint(
                fields=["backfill", "node", "cycle"],
                condition=Q(backfill__isnull=False),
                name="one_backfill_instance_a_cycle",
            ),
        ]
        indexes = [
            models.Index(fields=["node", "data_date"], name="instances_of_a_node"),
            models.Index(fields=["workspace", "scheduled_at"], name="instances_of_a_workspace"),
            models.Index(
                fields=["resource_group", "rank", "-priority", "turn", "scheduled_at", "id"],
                condition=Q(wait=Wait.SLOT.value),
                name="instances_in_line",
            ),
            models.Index(
                fields=["backfill", "state", "wait", "turn"],
                condition=Q(backfill__isnull=False),
                name="instances_of_a_backfill",
            ),
            models.Index(
                fields=["wake_at"], condition=Q(wake_at__isnull=False), name="instances_asleep"
            ),
            models.Index(
                fields=["data_date", "id"],
                condition=Q(linked_under__isnull=True),
                name="instances_unlinked",
            ),
            models.Index(
                fields=["workspace", "state", "scheduled_at"], name="instances_in_a_state"
            ),
            models.Index(
                fields=["workspace", "scheduled_at"],
                condition=OFF_THE_CLOCK,
                name="instances_off_the_clock",
            ),
            models.Index(
                fields=["round"], condition=Q(round__isnull=False), name="instances_of_a_round"
            ),
        ]


class Round(models.Model):
    """One pass through a loop's body. It gets its instances when it starts."""

    loop = models.ForeignKey(Instance, models.CASCADE, **_PLAIN, related_name="rounds")
    offset = models.PositiveIntegerField()
    # Of a `for_each`. Like outputs, it is masked, and the real one is beside it if that differs.
    item = OrderedJSONField(null=True)
    encrypted_item = models.TextField(default="")
    state = models.CharField(max_length=16, default=State.WAITING.value)
    # When it next starts, what succeeded in it is kept.
    resumes = models.BooleanField(default=False)
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("loop", "offset", name="one_round_an_offset")]
        indexes = [models.Index(fields=["loop", "state", "offset"], name="rounds_in_a_state")]


class Dependency(models.Model):
    downstream = models.ForeignKey(
        Instance, models.CASCADE, db_constraint=False, related_name="dependencies"
    )
    upstream_node = models.ForeignKey(Node, models.PROTECT, **_PLAIN, related_name="+")
    # Empty when the upstream node has no instance that day.
    upstream = models.ForeignKey(
        Instance, models.CASCADE, null=True, db_constraint=False, related_name="dependants"
    )
    kind = models.CharField(max_length=16)
    branches = OrderedJSONField(null=True)
    # A `rules.gates.Need`, if it comes from a window.
    need = models.CharField(max_length=16, null=True)  # noqa: DJ001
    # It is no longer waited for. Stored, so that "is anything left?" is one probe of an index.
    met = models.BooleanField(default=False)
    # An operator said not to wait.
    released = models.BooleanField(default=False)
    # The upstream is outside the backfill: it gives its recorded results, and is not waited for.
    supplied = models.BooleanField(default=False)
    # It has nothing on record, and what was decided above it leaves this edge unchosen.
    unchosen = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["downstream", "met"], condition=Q(met=False), name="dependencies_unmet"
            )
        ]


class Attempt(models.Model):
    """One try at an instance. It holds a slot from when it is queued until it has finished."""

    instance = models.ForeignKey(Instance, models.CASCADE, db_index=False, related_name="attempts")
    # Zero for a sensor's latest look that found nothing. Earlier ones are not kept.
    number = models.PositiveIntegerField()
    # Copied from the instance, for the constraint below and for counting slots.
    node = models.ForeignKey(Node, models.PROTECT, **_PLAIN, related_name="+")
    cycle = models.CharField(max_length=32)
    # Empty once a loop has left its worker: its rounds take slots of their own.
    resource_group = models.CharField(max_length=NAME_LENGTH)

    state = models.CharField(max_length=16)
    reason = models.CharField(max_length=16, null=True)  # noqa: DJ001
    message = models.TextField(db_default="")
    stop_requested = models.BooleanField(db_default=False)
    # While queued, when to deliver it again; while running, when its lease runs out, or its
    # rounds time out.
    deadline = models.DateTimeField(null=True)
    queued_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    worker = models.CharField(max_length=300, db_default="")
    version = models.ForeignKey(Version, models.PROTECT, null=True, **_PLAIN, related_name="+")
    definition = models.ForeignKey(
        NodeDefinition, models.PROTECT, null=True, **_PLAIN, related_name="+"
    )
    code = models.TextField(db_default="")
    parameters = OrderedJSONField(null=True)
    # In a test run, the first rows that its last query gave.
    sample = OrderedJSONField(null=True)
    # A report node's mail, as `runners.replies.Report`.
    report = OrderedJSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("instance", "number", name="one_attempt_a_number"),
            # Covers an instance against itself, and a backfill against the scheduled instance.
            models.UniqueConstraint(
                fields=["node", "cycle"],
                condition=Q(finished_at__isnull=True),
                name="one_live_attempt_a_cycle",
            ),
        ]


class LogChunk(models.Model):
    attempt = models.ForeignKey(Attempt, models.CASCADE, db_index=False, related_name="chunks")
    # In characters from the start of everything printed. A gap between chunks is a cut.
    start = models.BigIntegerField()
    stop = models.BigIntegerField()
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("attempt", "stop", name="one_chunk_a_place")]
