"""The instances around one instance, as far as an operator has opened them up."""

from collections import defaultdict
from datetime import datetime
from typing import Any, Literal, NamedTuple

from django.db.models import Count

from operations_center.reach import Reach
from orchestration.engine import catalog
from orchestration.engine.store import batches
from orchestration.models import Dependency, Instance
from orchestration.rules.graph import PREVIOUS_KINDS, RERUN_KINDS

Way = Literal["up", "down"]
MAX_INSTANCES = 5000

_ENDS = {"up": ("downstream", "upstream"), "down": ("upstream", "downstream")}
_LINKS = Dependency.objects.filter(upstream__isnull=False).exclude(kind__in=RERUN_KINDS)


def card_of(instance: Instance) -> str:
    """A node's instances of one date and run share a card."""
    return f"{instance.node_id}.{instance.data_date}.{instance.backfill_id or 0}"


def _in_time(instance: Instance) -> tuple[datetime, int]:
    return instance.scheduled_at, instance.pk


class Edge(NamedTuple):
    upstream: str
    downstream: str
    branch: str | None
    previous_cycle: bool


class Neighbourhood:
    def __init__(self, centre: Instance, reach: Reach) -> None:
        self._reach = reach
        self._found = {centre.pk: centre}
        self._cut = False
        self._add_neighbours("up", [centre.pk])
        self._add_neighbours("down", [centre.pk])

    def _open(self, card: str | None = None) -> list[int]:
        """Nothing is shown beyond an instance of a workspace that the user cannot see."""
        return [
            pk
            for pk, instance in self._found.items()
            if instance.workspace_id in self._reach.visible and card in (None, card_of(instance))
        ]

    def grow(self, way: Way, card: str | None) -> None:
        """Add the neighbours of one card's instances, or else of all."""
        self._add_chains(way, self._open(card))
        self._add_neighbours(way, self._open(card))

    def _add_chains(self, way: Way, ids: list[int]) -> None:
        """A node that waits for itself brings the rest of its date at once, not an hour a step."""
        ends = {}
        for instance in sorted(
            map(self._found.__getitem__, ids), key=_in_time, reverse=way == "down"
        ):
            ends[card_of(instance)] = instance
        for end in ends.values():
            definition = catalog.definition(end.node.definition_id)
            if definition.self_dependent and definition.spec.schedule.sub_daily:
                side = {"scheduled_at__lt" if way == "up" else "scheduled_at__gt": end.scheduled_at}
                rest = end.node.instances.filter(data_date=end.data_date, backfill=end.backfill_id)
                self._add(set(rest.filter(**side).values_list("pk", flat=True)))

    def _add_neighbours(self, way: Way, ids: list[int]) -> None:
        near, far = _ENDS[way]
        new: set[int] = set()
        for batch in batches(ids):
            ends = _LINKS.filter(**{f"{near}__in": batch}).values_list(far, flat=True)
            new.update(ends.distinct()[: 2 * MAX_INSTANCES])
        self._add(new)

    def _add(self, ids: set[int]) -> None:
        new = ids - self._found.keys()
        room = MAX_INSTANCES - len(self._found)
        self._cut |= len(new) > room
        instances = Instance.objects.select_related("node__workflow").defer("outputs")
        self._found |= instances.in_bulk(sorted(new)[:room])

    def drawing(self) -> dict[str, Any]:
        found = self._found
        cards: dict[str, list[Instance]] = defaultdict(list)
        for instance in sorted(found.values(), key=_in_time):
            cards[card_of(instance)].append(instance)

        edges: dict[Edge, None] = {}
        shown: dict[str, dict[int, int]] = {way: defaultdict(int) for way in _ENDS}
        for batch in batches(found):
            links = _LINKS.filter(downstream__in=batch).order_by("id")
            for up, down, kind, branches in links.values_list(
                "upstream", "downstream", "kind", "branches"
            ):
                if up in found:
                    shown["up"][down] += 1
                    shown["down"][up] += 1
                    ends = card_of(found[up]), card_of(found[down])
                    named = branches if self._reach.knows(found[up]) else None
                    for branch in named or [None]:
                        edges[Edge(*ends, branch, kind in PREVIOUS_KINDS)] = None
        more = {way: self._with_more(way, shown[way]) for way in _ENDS}
        return {
            "cards": [self._card(key, instances, more) for key, instances in cards.items()],
            "edges": list(edges),
            "cut": self._cut,
        }

    def _with_more(self, way: str, shown: dict[int, int]) -> set[int]:
        near = _ENDS[way][0]
        return {
            pk
            for batch in batches(self._open())
            for pk, count in _LINKS.filter(**{f"{near}__in": batch})
            .values_list(near)
            .annotate(Count("id"))
            if count > shown[pk]
        }

    def _card(
        self, key: str, instances: list[Instance], more: dict[str, set[int]]
    ) -> dict[str, Any]:
        visible = self._reach.knows(instances[0])
        node = catalog.definition(instances[0].node.definition_id).spec
        return {
            "key": key,
            "instances": instances if visible else [],
            "hidden_states": [] if visible else [each.state for each in instances],
            "branches": list(node.branches) if visible else [],
            "more_upstream": any(each.pk in more["up"] for each in instances),
            "more_downstream": any(each.pk in more["down"] for each in instances),
        }
