"""What the attempts since the last look show: failures, slowness and broken rules."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, timedelta
from hashlib import sha256
from statistics import median
from typing import NamedTuple

from django.db.models import Q

from operations_center.alerts.findings import Recurring, series_of
from operations_center.alerts.wording import counted, span, which
from operations_center.diagnosis import Diagnosis
from operations_center.models.alerts import Watch
from operations_center.reach import Reach
from orchestration.engine.store import batches
from orchestration.models import Attempt, Instance, Measurement
from orchestration.rules.states import Reason, RunKind, State
from orchestration.spec.alerts import Event
from orchestration.spec.node import LOOPS

_ATTEMPTS_A_LOOK = 2000
_RULES_NAMED = 10
# Slow is over this many times the median of the last runs, and this much longer than it.
_SLOW_FACTOR, _SLOW_MARGIN = 2, timedelta(minutes=1)
_RECENT_RUNS, _FEWEST_RUNS = 10, 3


class Seen(NamedTuple):
    id: int
    number: int
    state: str
    started_at: datetime | None
    finished_at: datetime | None
    instance_id: int
    node_id: int
    node_type: str
    kind: str
    backfill_id: int | None
    loop_id: int | None
    scheduled_at: datetime
    instance_state: str
    reason: str | None
    attempt_count: int

    def is_final(self, state: State) -> bool:
        """Whether it ended so, and its instance with it."""
        is_last = self.number == self.attempt_count and self.loop_id is None
        return is_last and self.state == self.instance_state == state

    def series(self, kind: str) -> str:
        return series_of(kind, self.node_id, self.kind, self.backfill_id)


_COLUMNS = (
    *("id", "number", "state", "started_at", "finished_at", "instance_id", "node_id", "node__type"),
    *(f"instance__{name}" for name in ("kind", "backfill_id", "round__loop_id", "scheduled_at")),
    *(f"instance__{name}" for name in ("state", "reason", "attempt_count")),
)


def read_on(watch: Watch) -> list[Seen]:
    """The attempts that are new or were live, outside test runs. It moves `watch` past them."""

    def read(which_ones: Q) -> list[Seen]:
        found = Attempt.objects.filter(which_ones).order_by("id").values_list(*_COLUMNS)
        return [Seen(*row) for row in found[:_ATTEMPTS_A_LOOK]]

    earlier = batches(watch.live_attempts, _ATTEMPTS_A_LOOK)
    seen = [each for ids in earlier for each in read(Q(pk__in=ids))]
    seen += read(Q(pk__gt=watch.last_attempt))
    watch.last_attempt = max([watch.last_attempt, *(each.id for each in seen)])
    seen = [each for each in seen if each.kind != RunKind.TEST]
    watch.live_attempts = [each.id for each in seen if each.finished_at is None]
    return seen


def with_names(ids: list[int]) -> dict[int, Instance]:
    return Instance.objects.select_related("node__workflow").defer("outputs").in_bulk(ids)


def failures(seen: list[Seen], now: datetime) -> Iterator[Recurring]:
    """Whoever stops an instance knows of it, and a loop speaks for its rounds."""
    failed = [a for a in seen if a.is_final(State.FAILED) and a.reason != Reason.STOPPED]
    instances = with_names([each.instance_id for each in failed])
    for attempt in failed:
        instance = instances.get(attempt.instance_id)
        if instance is None or instance.state != State.FAILED:
            continue
        event: Event = "timeout" if attempt.reason == Reason.TIMEOUT else "failure"
        verb = "timed out" if event == "timeout" else "failed"
        tries = f" on attempt {attempt.number}" if attempt.number > 1 else ""
        (cause,) = Diagnosis(instance, Reach({instance.workspace_id}, set()), now).causes()
        yield Recurring(
            *(event, f"failure:{attempt.id}", instance.pk, None),
            title=f"{instance.node.label} {verb}",
            text=f"{which(instance)}, {verb}{tries}. {cause.message}".strip(),
            series=attempt.series("failing"),
            attempt_id=_failed_round(instance) or attempt.id,
        )


def _failed_round(instance: Instance) -> int | None:
    if instance.node.type not in LOOPS:
        return None
    rounds = instance.rounds.filter(state=State.FAILED)
    inside = Instance.with_rounds.filter(round__in=rounds, state=State.FAILED)
    attempts = Attempt.objects.filter(instance__in=inside.exclude(reason=Reason.STOPPED))
    return attempts.order_by("id").values_list("pk", flat=True).last()


def broken_rules(seen: list[Seen]) -> Iterator[Recurring]:
    checks = {a.id: a for a in seen if a.finished_at and a.node_type == "check"}
    broken = defaultdict(list)
    for ids in batches(checks):
        found = Measurement.objects.filter(attempt__in=ids, passed=False, blocking=False)
        for each in found.order_by("id"):
            broken[each.attempt_id].append(each)
    instances = with_names([checks[pk].loop_id or checks[pk].instance_id for pk in broken])
    for pk, rules in broken.items():
        if (instance := instances.get(checks[pk].loop_id or checks[pk].instance_id)) is None:
            continue
        what = f"the rule {rules[0].rule}" if len(rules) == 1 else counted(len(rules), "rule")
        lines = [f"{each.rule}: {each.message}" for each in rules[:_RULES_NAMED]]
        names = [each.rule for each in rules]
        if checks[pk].loop_id:
            inside = Instance.with_rounds.select_related("node", "round")
            check = inside.get(pk=checks[pk].instance_id)
            assert check.round
            what += f" of {check.node.name} in round {check.round.offset + 1}"
            names.append(check.node.name)
        # Another rule that breaks is no repeat.
        kind = f"check-{sha256(repr(names).encode()).hexdigest()[:16]}"
        yield Recurring(
            *("check", f"check:{pk}", instance.pk, None),
            title=f"{instance.node.label} broke {what}",
            text="\n".join([f"{which(instance)}, broke {what}, which blocks nothing.", *lines]),
            series=series_of(kind, instance.node_id, instance.kind, instance.backfill_id),
            attempt_id=pk,
        )


class Slowness:
    """It reads a node's history once for each attempt, and only when that has run a while."""

    def __init__(self) -> None:
        self._usual: dict[int, timedelta | None] = {}

    def among(self, seen: list[Seen], now: datetime) -> Iterator[Recurring]:
        took = {
            each: (each.finished_at or now) - each.started_at
            for each in seen
            if each.started_at and each.state in (State.RUNNING, State.SUCCEEDED)
            if each.loop_id is None and each.node_type != "sensor"
        }
        self._usual = {
            each.id: self._usual[each.id] if each.id in self._usual else _usual_duration(each)
            for each in took
            if took[each] > _SLOW_MARGIN
        }
        slow = {
            each: usual
            for each in took
            if (usual := self._usual.get(each.id)) is not None
            if took[each] > max(usual * _SLOW_FACTOR, usual + _SLOW_MARGIN)
        }
        instances = with_names([each.instance_id for each in slow])
        for attempt, usual in slow.items():
            if instance := instances.get(attempt.instance_id):
                verb, state = ("took", "was") if attempt.finished_at else ("has run for", "is")
                yield Recurring(
                    *("slow", f"slow:{attempt.id}", instance.pk, None),
                    title=f"{instance.node.label} {state} unusually slow",
                    text=f"{which(instance)}, {verb} {span(took[attempt])}. "
                    f"It usually takes {span(usual)}.",
                    series=attempt.series("slow"),
                )


def _usual_duration(attempt: Seen) -> timedelta | None:
    ran = Instance.objects.filter(node=attempt.node_id, state=State.SUCCEEDED, reason=None)
    recent = ran.exclude(pk=attempt.instance_id).order_by("-data_date", "-id")
    times = recent.values_list("started_at", "finished_at")[:_RECENT_RUNS]
    seconds = [(ended - began).total_seconds() for began, ended in times if began and ended]
    return timedelta(seconds=median(seconds)) if len(seconds) >= _FEWEST_RUNS else None
