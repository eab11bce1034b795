"""Keeping what checks measure, and finding the earlier values that a rule compares with."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from datetime import UTC, timedelta
from hashlib import sha256
from itertools import groupby, islice
from operator import attrgetter
from zoneinfo import ZoneInfo

from django.db.models import F, QuerySet
from django.db.models.functions import Coalesce

from orchestration.engine import catalog
from orchestration.models import Instance, Measurement
from orchestration.rules.quality import Baseline, Verdict, baseline_of, subject_of
from orchestration.rules.schedule_words import clock_words
from orchestration.rules.schedules import cycle_key
from orchestration.rules.states import Reason, RunKind
from orchestration.rules.values import reads
from orchestration.runners.interface import Job
from orchestration.spec.checking import CheckRule
from orchestration.spec.node import NodeSpec

# So many failed cycles in a row are passed over in the search for one to compare with.
_MOST_PASSED_OVER = 1000
_OTHER_DATABASE = Baseline(None, "a development database is not compared with production")


class _Place:
    """Where an instance's measurements belong."""

    def __init__(self, instance_id: int, node: NodeSpec) -> None:
        related = ("node", "backfill", "round__loop__node", "round__loop__backfill")
        instance = Instance.with_rounds.select_related(*related).get(pk=instance_id)
        # A body's nodes are made anew for each version of their loop, and have no cycles.
        self.owner = instance.round.loop if instance.round else instance
        given = self.owner.backfill.parameters if self.owner.backfill else {}
        read = {name: value for name, value in given.items() if reads(node, name)}
        self._parts: list[object] = [self.owner.node.key, read]
        if of := instance.round:
            self._parts += [instance.node.name, of.offset if of.item is None else [of.item]]

    def series(self, test_run: int = 0) -> str:
        return sha256(json.dumps([test_run, *self._parts], sort_keys=True).encode()).hexdigest()[
            :32
        ]

    def cycle_before(self, days: int) -> str:
        """The same time of day on the clock, also across a change to summer time."""
        owner = self.owner
        schedule = catalog.definition(owner.node.definition_id).spec.schedule
        local = owner.scheduled_at.astimezone(ZoneInfo(owner.timezone)) - timedelta(days=days)
        return cycle_key(schedule, local.date(), local.astimezone(UTC))


def store(attempt_id: int, instance_id: int, digest: str, verdicts: Sequence[Verdict]) -> None:
    place = _Place(instance_id, catalog.definition(digest).spec)
    series, cycle = place.series(place.owner.node.test_run), place.owner.cycle
    Measurement.objects.bulk_create(
        Measurement(attempt_id=attempt_id, series=series, cycle=cycle, **asdict(each))
        for each in verdicts
    )


def with_baselines(job: Job, instance_id: int) -> Job:
    changes = {name: rule for name, rule in job.node.rules.items() if rule.type == "change"}
    if not changes:
        return job
    place = _Place(instance_id, job.node)
    if job.run_kind == RunKind.TEST:
        named = place.owner.workspace.connections.filter(name=str(job.node.connection))
        if named.exclude(encrypted_development_url="").exists():
            return replace(job, baselines=dict.fromkeys(changes, _OTHER_DATABASE))
    found = {name: baseline_of(rule, _earlier(place, name, rule)) for name, rule in changes.items()}
    return replace(job, baselines=found)


def of_last_cycles(measurements: QuerySet[Measurement], count: int) -> QuerySet[Measurement]:
    """The latest cycle first, and within a cycle the latest attempt."""
    cycles = list(
        measurements.order_by("-cycle").values_list("cycle", flat=True).distinct()[:count]
    )
    found = measurements.filter(cycle__gte=cycles[-1]) if cycles else measurements.none()
    return found.order_by("-cycle", "-id")


def _earlier(place: _Place, name: str, rule: CheckRule) -> dict[str, float]:
    kept = Measurement.objects.filter(
        series=place.series(),
        cycle__lt=place.owner.cycle,
        subject=subject_of(name, rule),
        value__isnull=False,
    )
    if rule.days_back:
        kept = kept.filter(cycle__in=[*map(place.cycle_before, rule.days_back)])
    wanted = rule.cycles_compared
    values = _accepted(kept, wanted)
    if len(values) < wanted:
        values = _accepted(kept, wanted + _MOST_PASSED_OVER)
    return dict(islice(values.items(), wanted))


def _accepted(kept: QuerySet[Measurement], cycles: int) -> dict[str, float]:
    """A value that failed its check is no standard, unless an operator marked it a success."""
    rows = of_last_cycles(kept, cycles).annotate(
        reason=Coalesce("attempt__instance__round__loop__reason", "attempt__instance__reason"),
        data_date=F("attempt__instance__data_date"),
        at=F("attempt__instance__scheduled_at"),
        zone=F("attempt__instance__timezone"),
    )
    values = {}
    for cycle, group in groupby(rows, attrgetter("cycle")):
        last, *others = group
        together = [last, *(each for each in others if each.attempt_id == last.attempt_id)]
        if last.reason == Reason.MARKED or all(m.passed or not m.blocking for m in together):
            local = last.at.astimezone(ZoneInfo(last.zone))
            at = f"scheduled {local:%Y-%m-%d} {clock_words(local)}"
            assert last.value is not None
            values[at if "T" in cycle else f"data date {last.data_date}"] = last.value
    return values
