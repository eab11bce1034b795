"""Nights of noisy work, through the real engine and the real watcher under a moved clock."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random
from typing import Any

from operations_center.deadlines.watching import look
from operations_center.models.deadlines import Promise
from orchestration.engine import attempts, upkeep
from orchestration.models import Instance
from orchestration.rules.sensing import Look
from tests.support.engine import Site

_MINUTE = timedelta(minutes=1)
_LOOK_EVERY = 5 * _MINUTE
_SLOTS = 4
_NOISE_OF_A_RUN, _NOISE_OF_A_DAY = 0.25, 0.12
_STRAGGLERS, _FAILURES = 0.03, 0.02


def _at(time: str) -> dict[str, Any]:
    return {"schedule": {"cycle": "day", "at": time}}


def _by(time: str) -> dict[str, Any]:
    return {"deadline": {"by": time, "margin": "15m"}}


_RETRIED = {"retries": 1, "retry_interval": "10m"}
_SENSOR = {"type": "sensor", "wait_for": {"url": "http://localhost/rates", "every": "10m"}}
# Each node's usual minutes, upstreams and other keys. A sensor's minutes are until the arrival.
_WORKFLOWS: dict[str, dict[str, tuple[int, list[str], dict[str, Any]]]] = {
    "ingest": {
        "orders": (45, [], _at("01:00") | _RETRIED),
        "payments": (35, [], _at("01:00") | _RETRIED),
        "customers": (20, [], _at("01:30") | _RETRIED),
        "stock": (30, [], _at("02:00") | _RETRIED),
        "rates": (90, [], _at("01:00") | _SENSOR),
        "clicks": (
            12,
            [],
            {"schedule": {"cycle": "hour", "hours": "0-3"}, "previous_cycle": "self"},
        ),
    },
    "warehouse": {
        "clean_orders": (30, ["ingest/orders", "ingest/customers"], {}),
        "clean_payments": (25, ["ingest/payments", "ingest/rates"], {}),
        "sessions": (40, ["ingest/clicks"], {}),
        "sales": (50, ["clean_orders", "clean_payments"], {}),
        "balances": (35, ["clean_payments"], {"previous_cycle": "self"}),
        "inventory": (40, ["ingest/stock", "clean_orders"], {}),
    },
    "reports": {
        "revenue": (25, ["warehouse/sales", "warehouse/balances"], _by("06:00")),
        "funnel": (30, ["warehouse/sessions", "warehouse/sales"], _by("06:30")),
        "reorder": (20, ["warehouse/inventory"], _by("05:00")),
        "board_pack": (35, ["revenue", "funnel", "reorder"], _by("07:00")),
    },
    # Nothing with a deadline waits for these, but they take slots.
    "chores": {"archive": (60, [], _at("02:30")), "vacuum": (45, [], _at("03:00"))},
}
_MINUTES = {name: node[0] for nodes in _WORKFLOWS.values() for name, node in nodes.items()}


@dataclass
class Course:
    """One deadline on one day. Times are seconds since the epoch."""

    node: int
    due: float
    margin: float
    finish: float = 0
    # When it was looked at, its status, and its predicted finish.
    looks: list[tuple[float, str, float]] = field(default_factory=list)
    alerts: set[str] = field(default_factory=set)


class Nights:
    def __init__(self, seed: int) -> None:
        self.courses: dict[int, Course] = {}
        self._seed, self._site = seed, Site(slots=_SLOTS)
        self._running: list[tuple[datetime, attempts.Claim, dict[str, Any]]] = []
        self._mends: list[tuple[datetime, Instance]] = []
        for workflow, nodes in _WORKFLOWS.items():
            shell = {"type": "shell", "code": "true"}
            written = {name: {"after": after} | keys for name, (_, after, keys) in nodes.items()}
            self._site.publish(f"defaults: {shell}\nnodes: {written}", workflow)

    def replay(self, days: int) -> None:
        site = self._site
        end = site.now + timedelta(days)
        while site.now < end:
            attempts.renew([claim.attempt_id for _, claim, _ in self._running], site.now)
            site.tick()
            self._work()
            self._watch()
            is_busy = any(not course.finish for course in self.courses.values())
            pause = _LOOK_EVERY if is_busy else timedelta(hours=1)
            midnight = site.now.replace(hour=0, minute=0, second=0, microsecond=0)
            next_look = midnight + pause * ((site.now - midnight) // pause + 1)
            ends = [at for at, _, _ in self._running] + [at for at, _ in self._mends]
            site.now = min([next_look, upkeep.next_wake() or next_look, *ends])

    def _dice(self, *of: object) -> Random:
        """The same for the same thing, whatever the order of events."""
        return Random(repr((self._seed, *of)))

    def _work(self) -> None:
        site = self._site
        for mend in [each for each in self._mends if each[0] <= site.now]:
            self._mends.remove(mend)
            site.act("rerun", mend[1])
        for ended in [each for each in self._running if each[0] <= site.now]:
            self._running.remove(ended)
            site.finish(ended[1], **ended[2])
            if failed := Instance.objects.filter(pk=ended[1].instance_id, state="failed").first():
                wait = self._dice("mend", failed.pk, failed.attempt_count).uniform(20, 150)
                self._mends.append((site.now + _MINUTE * wait, failed))
        for instance in site.admitted():
            minutes, outcome = self._fate(instance)
            self._running.append((site.now + _MINUTE * minutes, site.start(instance), outcome))

    def _fate(self, instance: Instance) -> tuple[float, dict[str, Any]]:
        name = instance.node.name
        dice = self._dice(name, instance.cycle, instance.attempt_count)
        minutes = _MINUTES[name] * dice.lognormvariate(0, _NOISE_OF_A_RUN)
        minutes *= self._dice(instance.data_date).lognormvariate(0, _NOISE_OF_A_DAY)
        if dice.random() < _STRAGGLERS:
            minutes *= dice.uniform(2, 5)
        if instance.node.type == "sensor":
            found = self._site.now >= instance.scheduled_at + _MINUTE * minutes
            return 0, {"look": Look(found, "")}
        if dice.random() < _FAILURES:
            return minutes * dice.random(), {"failure": "error"}
        return minutes, {}

    def _watch(self) -> None:
        now = self._site.now
        findings = look(now)
        followed = [pk for pk, course in self.courses.items() if not course.finish]
        promises = Promise.objects.filter(is_open=True) | Promise.objects.filter(pk__in=followed)
        for promise in promises.exclude(status="").select_related("instance"):
            instance = promise.instance
            new = Course(
                instance.node_id, promise.due_at.timestamp(), promise.margin.total_seconds()
            )
            course = self.courses.setdefault(promise.pk, new)
            if instance.state == "succeeded" and instance.finished_at:
                course.finish = instance.finished_at.timestamp()
            else:
                course.looks.append((now.timestamp(), promise.status, promise.forecast["finish"]))
        for finding in findings:
            self.courses[finding.instance_id].alerts.add(finding.key)
