"""Prometheus metrics. They are read from the store, so every web server gives the same."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime, timedelta
from importlib.metadata import version
from itertools import product
from typing import Any

from django.db.models import Count, Min, QuerySet
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from operations_center.deadlines.verdicts import Status
from operations_center.models.alerts import Delivery
from operations_center.models.deadlines import Promise
from operations_center.workers import Workers
from orchestration.engine.upkeep import next_wake
from orchestration.models import Heartbeat, Instance, Wait
from orchestration.rules.states import State
from workspaces.models import ResourceGroup, Workspace

_DAY = timedelta(days=1)


def _gauge(name: str, words: str, labels: str, values: Mapping[Any, float]) -> Metric:
    family = GaugeMetricFamily(f"tidewheel_{name}", words, labels=labels.split())
    for key, value in values.items():
        family.add_metric([*map(str, key if isinstance(key, tuple) else [key])], value)
    return family


class SiteMetrics(Collector):
    def __init__(self, now: datetime) -> None:
        self._now = now

    def collect(self) -> Iterator[Metric]:
        yield _gauge("build_info", "Always 1.", "version", {version("tidewheel"): 1})
        yield from self._scheduling()
        yield from self._groups()
        yield from self._workspaces()

    def _seconds_since(self, moment: datetime | None) -> float:
        return max((self._now - moment).total_seconds(), 0) if moment else 0

    def _scheduling(self) -> Iterator[Metric]:
        alive = Heartbeat.objects.alive("scheduler", self._now).count()
        yield _gauge("schedulers", "Live schedulers.", "", {(): alive})
        words = "How overdue the oldest instance is that waits only for the clock."
        yield _gauge("scheduler_lag_seconds", words, "", {(): self._seconds_since(next_wake())})
        pending = Delivery.objects.filter(next_at__isnull=False).count()
        yield _gauge("alert_messages_pending", "Messages not yet delivered.", "", {(): pending})

    def _groups(self) -> Iterator[Metric]:
        slots, workers = (
            dict(ResourceGroup.objects.values_list("name", "slots")),
            Workers(self._now),
        )
        line = Instance.with_rounds.filter(wait=Wait.SLOT.value).values_list("resource_group")
        queued = {row[0]: row[1:] for row in line.annotate(Count("id"), Min("queued_at"))}
        lengths = {name: queued[name][0] if name in queued else 0 for name in slots}
        waits = {name: self._seconds_since(queued.get(name, (0, None))[1]) for name in slots}
        used = {name: workers.slots_used.get(name, 0) for name in slots}
        serving = {name: len(workers.serving(name)) for name in slots}
        yield _gauge("slots", "A resource group's slots.", "group", slots)
        yield _gauge("slots_used", "Those that attempts hold.", "group", used)
        yield _gauge("workers", "Live workers that serve it.", "group", serving)
        yield _gauge("queued_instances", "Instances in line for a slot.", "group", lengths)
        yield _gauge("queue_wait_seconds", "The longest wait in that line.", "group", waits)

    def _workspaces(self) -> Iterator[Metric]:
        names, now = dict(Workspace.objects.values_list("pk", "name")), self._now

        def counts(rows: QuerySet[Any], field: str, words: Iterable[str]) -> dict[Any, float]:
            # Naming both lets the store use its index, and gives a zero where there is none.
            found = rows.filter(workspace__in=names, **{f"{field}__in": [*map(str, words)]})
            grouped = found.values_list("workspace", field).annotate(Count("pk"))
            zeros = dict.fromkeys(product(names.values(), map(str, words)), 0)
            return {**zeros, **{(names[pk], word): count for pk, word, count in grouped}}

        due = Instance.objects.filter(backfill=None, scheduled_at__range=(now - _DAY, now))
        words = "Scheduled instances that were due in the last 24 hours."
        yield _gauge("instances", words, "workspace state", counts(due, "state", State))
        near = Promise.objects.filter(due_at__range=(now - _DAY, now + _DAY))
        words = "Deadlines within 24 hours of now."
        yield _gauge("deadlines", words, "workspace status", counts(near, "status", Status))
