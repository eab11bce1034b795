"""Foreseeing which instances will be `expired` dry runs, so that someone can say otherwise."""

from collections import defaultdict
from collections.abc import Collection
from graphlib import TopologicalSorter

from orchestration.engine.catalog import definition
from orchestration.engine.store import batches
from orchestration.models import Dependency, Instance
from orchestration.rules.graph import EdgeKind
from orchestration.rules.readiness import Standing, Upstream, expires
from orchestration.rules.states import Reason, State


def expiring(ids: Collection[int]) -> list[Instance]:
    """Those of these waiting instances that will expire, by their own time or through upstreams."""
    instances: dict[int, Instance] = {}
    links = defaultdict(list)
    for batch in batches(ids):
        waiting = Instance.objects.filter(state=State.WAITING, backfill=None).defer("outputs")
        instances |= waiting.in_bulk(batch)
        rows = Dependency.objects.filter(downstream_id__in=batch, kind=EdgeKind.SAME_CYCLE)
        for pk, upstream, node, reason in rows.values_list(
            "downstream", "upstream", "upstream_node", "upstream__reason"
        ):
            links[pk].append((upstream, node, reason))

    order = TopologicalSorter({pk: [link[0] for link in links[pk]] for pk in instances})
    found: dict[int, Instance] = {}
    for instance in filter(None, map(instances.get, order.static_order())):
        upstreams = [
            Upstream(node, EdgeKind.SAME_CYCLE, None, Reason.EXPIRED if pk in found else reason)
            for pk, node, reason in links[instance.pk]
        ]
        standing = Standing(
            instance.scheduled_at, True, expired=instance.expired, insisted=instance.insisted
        )
        if instance.linked_under_id and _needs_any(instance.linked_under_id):
            upstreams = [each for each in upstreams if each.reason != Reason.EXPIRED] or upstreams
        if expires(standing, upstreams):
            found[instance.pk] = instance
    return sorted(found.values(), key=lambda instance: (instance.scheduled_at, instance.pk))


def _needs_any(digest: str) -> bool:
    return definition(digest).spec.continue_when == "any_succeeded"


def insist(ids: Collection[int]) -> None:
    for batch in batches(ids):
        Instance.objects.filter(pk__in=batch).update(insisted=True)


def expire(ids: Collection[int]) -> None:
    """What waits below these follows them again, even if someone once asked for it to run."""
    for batch in batches(ids):
        Instance.objects.filter(pk__in=batch).update(expired=True, insisted=False)
    seen = set(ids)
    while ids := _waiting_below(ids) - seen:
        seen |= ids
        for batch in batches(ids):
            insisted = Instance.objects.filter(pk__in=batch, insisted=True)
            insisted.update(expired=False, insisted=False)


def _waiting_below(ids: Collection[int]) -> set[int]:
    links = Dependency.objects.filter(kind=EdgeKind.SAME_CYCLE, downstream__state=State.WAITING)
    return {
        pk
        for batch in batches(ids)
        for pk in links.filter(upstream_id__in=batch).values_list("downstream", flat=True)
    }
