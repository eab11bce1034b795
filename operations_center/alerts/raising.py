"""Making alerts of findings, so that one root cause makes one alert."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import cache

from django.db import IntegrityError
from django.db.models import Exists, OuterRef, Q

from operations_center.alerts.attempts import with_names
from operations_center.alerts.findings import MISSED, Finding, Recurring, series_of
from operations_center.alerts.recipients import Directory, Recipient
from operations_center.alerts.recovery import STEADY, Recovery
from operations_center.alerts.store import alone
from operations_center.alerts.waits import untold
from operations_center.alerts.wording import blocked_by
from operations_center.models.alerts import Alert, Delivery, Notice, Sending
from operations_center.pushes import alerts_changed
from orchestration.engine import logs
from orchestration.engine.store import STORE_IS_AWAY
from orchestration.models import Instance
from orchestration.rules.placeholders import shorten
from orchestration.rules.states import RunKind, State

logger = logging.getLogger(__name__)

# A trouble that repeats after this long is told again.
REMIND_AFTER = timedelta(hours=12)
# A message waits this long for what else comes of the same cause.
GATHER = timedelta(seconds=2)
# Causes come before their effects, which then join their alerts.
_ORDER = ("failure", "timeout", "no_worker", "missing_upstream", "check", "slow", "deadline")
_EFFECTS = ("check", "slow", "deadline")
_ONGOING = ("failure", "timeout", "no_worker")
_MOST_PARTS = 20
_LONGEST_TEXT = 3000
_MOST_ROOTS = 500


def raise_alerts(findings: Iterable[Finding], now: datetime) -> None:
    """Safe to repeat. Each finding has a short transaction of its own."""
    by_key = {each.key: each for each in findings}
    keys = untold(list(by_key))
    new = sorted(
        (each for key, each in by_key.items() if key in keys),
        key=lambda each: _ORDER.index(each.event) if each.event in _ORDER else len(_ORDER),
    )
    instances = with_names([pk for each in new for pk in (each.instance_id, each.cause_id) if pk])
    directory = cache(Directory)
    alike: dict[str, list[int]] = defaultdict(list)
    for each in new:
        if isinstance(each, Recurring):
            alike[each.series].append(each.cause_id or each.instance_id)
    for finding in new:
        instance = instances.get(finding.instance_id)
        if instance is None or instance.kind == RunKind.TEST:
            continue
        root = instances.get(finding.cause_id or instance.pk, instance)
        try:
            told = directory(instance.workspace_id).told_of(finding.event, instance.node)
            _raise_one(finding, instance, root, told, alike, now)
        except (*STORE_IS_AWAY, IntegrityError):
            # The second means that a channel has just been removed. The next round will do.
            raise
        except Exception:
            logger.exception("No alert could be made of %s.", finding.key)


def _raise_one(
    finding: Finding,
    instance: Instance,
    root: Instance,
    told: list[Recipient],
    alike: dict[str, list[int]],
    now: datetime,
) -> None:
    series = finding.series if isinstance(finding, Recurring) else _series(finding, root)
    # The slow part is done outside the lock, and only for a new alert.
    details = {}
    is_own = root.workspace_id == instance.workspace_id
    if is_own and not _joined(finding, instance, root, series, now):
        details = _details(finding, root, alike.get(series, [root.pk]))
    with alone():
        if untold([finding.key]):
            alert = _joined(finding, instance, root, series, now)
            alert = alert or _opened(finding, instance, series, details, now)
            is_news = _take_in(
                alert, finding, instance, root, now, is_repeat=alert.series == series
            )
            _address(alert, told, now, again=is_news)
    alerts_changed(instance.workspace_id)


def _take_in(
    alert: Alert,
    finding: Finding,
    instance: Instance,
    root: Instance,
    now: datetime,
    *,
    is_repeat: bool,
) -> bool:
    """Returns whether it added anything to what the alert says."""
    is_news = _is_news(finding, instance, alert)
    if is_news:
        part = {"event": finding.event, "title": finding.title, "instance_id": instance.pk}
        text = shorten(finding.text, _LONGEST_TEXT)
        alert.parts, alert.told_at = [*alert.parts, part | {"text": text}], now
    elif is_repeat and finding.event not in ("no_worker", "recovery", "deadline"):
        alert.repeats, alert.last_at = alert.repeats + 1, now
        alert.latest_id, alert.mended_by = instance.pk, None
    alert.save()
    alert.notices.create(
        key=finding.key,
        event=finding.event,
        node_id=instance.node_id,
        instance_id=instance.pk,
        root_id=root.pk,
    )
    if isinstance(finding, Recovery):
        Alert.objects.filter(pk=finding.alert_id).update(ongoing=False, resolved_at=now)
    return is_news


def _series(finding: Finding, root: Instance) -> str:
    kind = "missed" if MISSED in finding.key else finding.event
    return series_of(kind, root.node_id, root.kind, root.backfill_id)


def _joined(
    finding: Finding, instance: Instance, root: Instance, series: str, now: datetime
) -> Alert | None:
    current = Alert.objects.filter(workspace=instance.workspace_id, resolved_at=None).order_by("id")
    if instance.kind != RunKind.BACKFILL:
        current = current.filter(created_at__gt=now - REMIND_AFTER)
    if finding.event == "deadline":
        # A miss is new news, so it never shares an alert with a warning.
        missed = Q(key__contains=MISSED)
        other = Notice.objects.filter(~missed if MISSED in finding.key else missed)
        current = current.exclude(Exists(other.filter(alert=OuterRef("pk"), event="deadline")))
    repeated = current.filter(series=series).last()
    if finding.event not in _EFFECTS or (repeated and finding.event != "deadline"):
        return repeated
    same_root = current.filter(pk__in=Notice.objects.filter(root_id=root.pk).values("alert"))
    return same_root.exclude(event__in=_unrelated(finding, root)).last() or repeated


def _unrelated(finding: Finding, root: Instance) -> list[str]:
    """An alert that takes in news is sent again, so what it says must still hold."""
    events: list[str] = ["recovery", finding.event]
    if root.state != State.WAITING:
        events.append("missing_upstream")
    if finding.event != "deadline" and root.state != State.FAILED:
        events += ["failure", "timeout"]
    if finding.event == "check":
        events.append("deadline")
    return events


def _opened(
    finding: Finding, instance: Instance, series: str, details: dict[str, str], now: datetime
) -> Alert:
    earlier = Alert.objects.filter(workspace=instance.workspace_id, series=series)
    # The reminder takes the place of the alert before it.
    earlier.filter(ongoing=True).update(ongoing=False)
    return Alert.objects.create(
        workspace_id=instance.workspace_id,
        series=series,
        event=finding.event,
        latest_id=instance.pk,
        created_at=now,
        told_at=now,
        last_at=now,
        ongoing=finding.event in _ONGOING,
        flapping=earlier.filter(resolved_at__gt=now - STEADY).exists(),
        **details,
    )


def _is_news(finding: Finding, instance: Instance, alert: Alert) -> bool:
    """Each node's deadline is news of its own. Of anything else, only the first is."""
    if finding.event == "deadline":
        known = alert.notices.filter(event="deadline", node_id=instance.node_id)
        return len(alert.parts) < _MOST_PARTS and not known.exists()
    alike = {"failure", "timeout"} if finding.event in ("failure", "timeout") else {finding.event}
    return alike.isdisjoint(part["event"] for part in alert.parts)


def _address(alert: Alert, told: list[Recipient], now: datetime, *, again: bool) -> None:
    """A message is worded as it is sent, so one that is still to go will have all the news."""
    earlier = list(alert.deliveries.all()) if told else []
    for each in told:
        own = [d for d in earlier if (d.to, d.owner) == (each.to, each.owner)]
        is_coming = any(d.state == Sending.PENDING and not d.claimed for d in own)
        if own and (is_coming or not again or not each.channel):
            continue
        Delivery.objects.create(
            alert=alert,
            **vars(each),
            state=Sending.PENDING if each.channel else Sending.APP_ONLY,
            created_at=now,
            next_at=now + GATHER if each.channel else None,
        )


def _details(finding: Finding, root: Instance, roots: list[int]) -> dict[str, str]:
    """A log is masked before it is stored, so its last lines may go anywhere."""
    if finding.event == "recovery":
        return {}
    ran = root.attempts.exclude(state=State.QUEUED).order_by("number").values_list("pk", flat=True)
    attempt_id = (finding.attempt_id if isinstance(finding, Recurring) else None) or ran.last()
    roots = roots[:_MOST_ROOTS]
    beside = set(roots) - {root.pk} if finding.event == "missing_upstream" else set()
    return {
        "log_tail": logs.read_tail(attempt_id) if attempt_id else "",
        "blocks": blocked_by(roots, root.workspace_id, beside),
    }
