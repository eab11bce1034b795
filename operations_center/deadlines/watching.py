"""Keeping each open deadline's prediction current."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django.db.models import Max, Sum

from operations_center.alerts.findings import Finding, Recurring, series_of_missing
from operations_center.deadlines.prediction import Run, predict
from operations_center.deadlines.promises import FOLLOWED_FOR, Promises, worth_predicting
from operations_center.deadlines.reading import Work
from operations_center.deadlines.verdicts import (
    OBSTACLES,
    Forecast,
    Status,
    forecast_of,
    has_finished,
    is_blocked,
    status_of,
)
from operations_center.deadlines.words import Words, nameable
from operations_center.models.deadlines import Promise
from operations_center.reach import Reach
from orchestration.engine import events
from orchestration.engine.catalog import Catalog, for_planning
from orchestration.engine.durations import Histories
from orchestration.engine.store import batches, write_turn
from orchestration.models import Instance

# While no instance that matters changes, only the clock moves a prediction.
_QUIET_PAUSE = timedelta(seconds=15)
# The pause after a prediction grows with what it read, so a huge site gives it a fixed share.
_PAUSE_AN_INSTANCE = timedelta(milliseconds=1)
# A finish that drifts by less, in seconds, is not worth a write.
_DRIFT = 10
_ALARMING = (Status.AT_RISK, Status.MISSED)
_WRITTEN = ("status", "forecast", "news", "warned_at", "is_open")


def look(now: datetime) -> list[Finding]:
    """Runs inside the caller's round, about once a second. It may report a finding repeatedly."""
    return _watcher(for_planning()).look(now)


@lru_cache(maxsize=1)
def _watcher(catalog: Catalog) -> "_Watcher":
    return _Watcher(Promises(catalog))


class _Watcher:
    """What it remembers only saves work: all that is decided is in the store."""

    def __init__(self, promises: Promises) -> None:
        self._promises, self._histories = promises, Histories()
        self._newest_instance = 0
        self._revisions: dict[int, int] = {}
        self._rests_until: datetime | None = None
        self._quiet_until: datetime | None = None
        promises.revise()

    def look(self, now: datetime) -> list[Finding]:
        if self._rests_until and now < self._rests_until:
            return []
        if self._quiet_until and now < self._quiet_until and not self._has_news():
            self._rest(now, len(self._revisions) // 5)
            return []
        newest = _newest_instance()
        if newest > self._newest_instance:
            self._promises.add(self._newest_instance, now)
        ids, open_count = worth_predicting(now)
        promises = [
            promise
            for batch in batches(ids)
            for promise in Promise.objects.filter(pk__in=batch)
            .select_related("instance")
            .defer("instance__outputs")
        ]
        current, self._revisions = self._predict(promises, now) if promises else ([], {})
        findings = list(_findings(current, now))

        self._newest_instance = newest
        self._rest(now, len(self._revisions) + open_count // 10)
        quiet = max(_QUIET_PAUSE, 10 * _PAUSE_AN_INSTANCE * len(self._revisions))
        self._quiet_until = min([now + quiet, *(p.due_at for p in promises if p.due_at > now)])
        return findings

    def _rest(self, now: datetime, instances: int) -> None:
        rest = _PAUSE_AN_INSTANCE * instances
        self._rests_until = now + rest if rest > timedelta(seconds=1) else None

    def _has_news(self) -> bool:
        if self._promises.nodes and _newest_instance() != self._newest_instance:
            return True
        return any(
            Instance.objects.filter(pk__in=batch).aggregate(sum=Sum("revision"))["sum"]
            != sum(self._revisions[pk] for pk in batch)
            for batch in batches(self._revisions)
        )

    def _predict(
        self, promises: list[Promise], now: datetime
    ) -> tuple[list[Promise], dict[int, int]]:
        work = Work({promise.pk for promise in promises}, self._histories, now)
        runs = predict(work.tasks, work.slots, now.timestamp())
        current, moved = [], []
        for promise in promises:
            if promise.pk not in runs or promise.pk in work.unplanned:
                continue
            before, status = _gist(promise), promise.status
            finish = promise.forecast["finish"] if promise.forecast else 0
            _judge(promise, runs, now)
            drift = abs(promise.forecast["finish"] - finish) if promise.forecast else 0
            if (_gist(promise) == before and drift < _DRIFT) or _store(promise):
                current.append(promise)
                moved += [promise.pk] if promise.status != status else []
        if moved:
            events.instances_changed.send_robust(None, ids=moved)
        return current, work.revisions


def _newest_instance() -> int:
    return Instance.with_rounds.aggregate(newest=Max("pk"))["newest"] or 0


def _judge(promise: Promise, runs: Mapping[int, Run], now: datetime) -> None:
    run, before = runs[promise.pk], promise.status
    if run.task.dry and before != Status.MISSED:
        # Until its time, a rerun or a new version may still make it a real run.
        promise.status, promise.forecast, promise.is_open = "", None, now < promise.due_at
        return
    due, margin = promise.due_at.timestamp(), promise.margin.total_seconds()
    was_late = before == Status.AT_RISK and not is_blocked(promise.forecast)
    status = status_of(run, due, margin, now.timestamp(), was_late=was_late)
    if before == Status.MISSED and status != Status.MET:
        status = Status.MISSED
    forecast = forecast_of(run, runs, status, due, margin)
    promise.status, promise.forecast = status.value, forecast
    if status == Status.AT_RISK:
        promise.warned_at = promise.warned_at or now
    # While it is at risk, only a new obstacle is news.
    if status in _ALARMING and (status != before or (status == Status.AT_RISK and run.block)):
        promise.news = _news(promise, forecast)
    # A miss is reported once more before it is closed, in case its first report was lost.
    is_over = has_finished(forecast) and status in (Status.MET, before)
    promise.is_open = not is_over and now < promise.due_at + FOLLOWED_FOR


def _news(promise: Promise, forecast: Forecast) -> str:
    """One cause is told once for a node and day, however many of its instances it delays."""
    instance, cause = promise.instance, forecast["cause"]
    assert cause
    key = f"deadline:{instance.node_id}:{instance.data_date}:{promise.status}"
    if cause["kind"] == "missing":
        return f"{key}:missing:{cause['node']}"
    if cause["kind"] in OBSTACLES:
        return f"{key}:{cause['kind']}:{cause['instance']}:{cause['attempts']}"
    return key if cause["kind"] == "tight" else f"{key}:{cause['instance']}"


def _gist(promise: Promise) -> list[Any]:
    """All that is stored of it, but for the times."""
    gist = [promise.status, promise.news, promise.is_open]
    if forecast := promise.forecast:
        cause = forecast["cause"] and (forecast["cause"]["kind"], forecast["cause"]["instance"])
        path = [(step["instance"], step["state"]) for step in forecast["path"]]
        gist += [cause, path, forecast["unmeasured"]]
    return gist


def _store(promise: Promise) -> bool:
    values = {name: getattr(promise, name) for name in _WRITTEN}
    as_read = Promise.objects.filter(pk=promise.pk, revision=promise.revision)
    with write_turn():
        return bool(as_read.update(**values, revision=promise.revision + 1))


def _findings(promises: list[Promise], now: datetime) -> Iterator[Finding]:
    by_workspace: dict[int, dict[str, Promise]] = defaultdict(dict)
    for promise in sorted(promises, key=lambda each: each.due_at):
        if promise.status in _ALARMING:
            by_workspace[promise.workspace_id].setdefault(promise.news, promise)
    for workspace, told in by_workspace.items():
        # Whoever gets the alert, it says no more than the deadline's own workspace may know.
        nodes = nameable((each.forecast for each in told.values()), Reach({workspace}, set()))
        for key, promise in told.items():
            cause, words = promise.forecast["cause"], Words(promise, nodes, now)
            root = cause["instance"] if cause["kind"] != "tight" else promise.pk
            own = Instance.objects.filter(pk=root, workspace=workspace)
            day = own.values_list("data_date", flat=True).first()
            cause_id = root if day and root != promise.pk else None
            said = (key, promise.pk, cause_id, words.title(), words.explanation())
            if day and cause["kind"] == "missing":
                yield Recurring("deadline", *said, series_of_missing(cause["node"], day))
            else:
                yield Finding("deadline", *said)
