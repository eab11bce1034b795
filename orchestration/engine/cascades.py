"""What lies below some instances, for rerunning them in order."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from orchestration.engine.store import batches
from orchestration.models import Dependency
from orchestration.rules.graph import PREVIOUS_KINDS, EdgeKind
from workspaces.refusals import Refusal

_MAX_DETOURS = 100_000


class Way(NamedTuple):
    """How an instance hangs on one above it."""

    above: int
    # Whether an unchosen branch spreads along it, and the branches of `above` that it hangs on.
    spreads: bool
    branches: tuple[str, ...] = ()


class Cascade:
    def __init__(self, starts: Collection[int], *, later_cycles: bool, most: int) -> None:
        """It stops once it has found more than `most` instances."""
        kinds = [EdgeKind.SAME_CYCLE, *(PREVIOUS_KINDS if later_cycles else ())]
        links = Dependency.objects.filter(kind__in=kinds, supplied=False)
        self.parents: dict[int, list[Way]] = defaultdict(list)
        self.found, level = set(starts), set(starts)
        while level and len(self.found) <= most:
            below = set()
            for batch in batches(level):
                for up, down, kind, branches, type_ in links.filter(upstream__in=batch).values_list(
                    "upstream", "downstream", "kind", "branches", "downstream__node__type"
                ):
                    spreads = kind == EdgeKind.SAME_CYCLE and type_ != "merge"
                    self.parents[down].append(Way(up, spreads, tuple(branches or ())))
                    below.add(down)
            level = below - self.found
            self.found |= level

        order = TopologicalSorter(
            {pk: [way.above for way in ways] for pk, ways in self.parents.items()}
        )
        try:
            self._ordered = list(order.static_order())
        except CycleError:
            # Instances that ran under different versions can have waited for each other.
            self._ordered = sorted(self.parents)
        self.depth: dict[int, int] = defaultdict(int)
        for pk in self._ordered:
            self.depth[pk] = max(
                (self.depth[w.above] + 1 for w in self.parents.get(pk, ())), default=0
            )

    def detours(
        self, rerun: Collection[int], waiting: Collection[int]
    ) -> Iterator[tuple[int, Way]]:
        """The ways from each that is `rerun` or `waiting` up to rerun ones, through the rest."""
        beyond: dict[int, set[Way]] = {}
        count = 0
        for pk in self._ordered:
            direct = self.parents.get(pk, ())
            ways = {
                way._replace(spreads=way.spreads and parent.spreads)
                for parent in direct
                for way in beyond.get(parent.above, ())
            }
            if (count := count + len(ways)) > _MAX_DETOURS:
                message = (
                    "Too many of these depend on each other indirectly. Rerun fewer at a time."
                )
                raise Refusal("too_many_instances", message)
            if pk in rerun or pk in waiting:
                yield from ((pk, way) for way in ways)
            else:
                beyond[pk] = ways | {way for way in direct if way.above in rerun}
