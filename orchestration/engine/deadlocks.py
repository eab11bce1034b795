"""Circles among stored instances.

Publishing refuses circles in the schedules. But on the day that times change, the instances that
ran at the old times are paired too, and can close one that no other day has.
"""

from collections import defaultdict
from itertools import pairwise
from typing import NamedTuple

from orchestration.engine import transitions
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import Step, batches
from orchestration.models import Dependency
from orchestration.rules.circles import find_circle
from orchestration.rules.graph import EdgeKind
from orchestration.rules.states import State


class _Link(NamedTuple):
    # In the order of how much the edge matters: the least is released.
    same_cycle: bool
    to_itself: bool
    id: int


def break_circles(step: Step, catalog: Catalog) -> set[int]:
    """Release a previous-cycle edge of each circle. Returns the instances that waited on them."""
    waits: dict[int, dict[int, list[_Link]]] = defaultdict(lambda: defaultdict(list))
    for nodes in batches(catalog.by_key[key].id for loop in catalog.graph.loops for key in loop):
        unmet = Dependency.objects.filter(
            met=False, downstream__state=State.WAITING, downstream__node_id__in=nodes
        )
        for pk, kind, down, up, down_node, up_node in unmet.values_list(
            "id", "kind", "downstream", "upstream", "downstream__node", "upstream_node"
        ):
            waits[down][up].append(_Link(kind == EdgeKind.SAME_CYCLE, down_node == up_node, pk))

    released = set()
    while circle := find_circle(waits):
        pairs = pairwise([*circle, circle[0]])
        down, up = min(pairs, key=lambda pair: max(waits[pair[0]][pair[1]]))
        released.update(transitions.release(step, [link.id for link in waits[down].pop(up)]))
    return released
