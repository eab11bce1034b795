"""Exactly what an operator's order would touch, and what it must leave."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from orchestration.engine import catalog
from orchestration.engine.action_rules import Order, Verb, node_mode, refusal, with_facts
from orchestration.engine.replanning import PENDING
from orchestration.engine.store import batches
from orchestration.models import Dependency, Instance, Node
from orchestration.rules.graph import PREVIOUS_KINDS, EdgeKind, reachable
from orchestration.rules.states import ENDED, Reason
from workspaces.models import Workspace
from workspaces.refusals import Refusal

# An order is one step of the engine.
MAX_INSTANCES = 10_000
# Done twice, these would act twice. For the others, the instance's state is guard enough.
_NEED_SAME_REVISION = (Verb.RERUN, Verb.MARK_SUCCEEDED)


@dataclass(frozen=True)
class Question:
    """What the children of a node need from it, when it is marked as succeeded."""

    node: Node
    outputs: list[str]
    # Those without which a child would fail.
    required_outputs: list[str]
    branches: list[str]


class Plan:
    def __init__(self, order: Order, operable: Collection[int] | None, now: datetime) -> None:
        """`operable` are the workspaces in which the user may act; None for all."""
        self.order, self.now = order, now
        # Of its record, once it has been carried out.
        self.action_id: int | None = None
        self.touched: list[Instance] = []
        # Below a rerun, and not started: they will wait for it, and then run once.
        self.following: list[Instance] = []
        self.left: list[tuple[Instance, str]] = []
        self._parents: dict[int, set[int]] = defaultdict(set)

        chosen = set(order.instances)
        _check_size(chosen)
        found = self._load(chosen)
        if order.verb == Verb.RERUN and order.downstream:
            starts = {each.pk for each in found if each.state in ENDED}
            found += self._load(self._below(starts, chosen) - chosen)
        for instance in sorted(found, key=lambda each: (each.scheduled_at, each.pk)):
            is_below = instance.pk in self._parents
            if operable is not None and instance.workspace_id not in operable:
                self.left.append((instance, "You are not an operator of its workspace."))
            elif is_below and instance.state in PENDING:
                self.following.append(instance)
            elif why := self._refusal(instance, is_below):
                self.left.append((instance, why))
            else:
                self.touched.append(instance)

    def _load(self, ids: Collection[int]) -> list[Instance]:
        instances = with_facts(Instance.objects.all(), self.order)
        found = [each for batch in batches(ids) for each in instances.filter(pk__in=batch)]
        catalog.definitions(each.node.definition_id for each in found)
        return found

    def _refusal(self, instance: Instance, is_below: bool) -> str | None:
        order = self.order
        # A node that was left out of a backfill runs no code, but keeps the order.
        passes_on = is_below and instance.left_out and not instance.node.retired
        if not passes_on and (why := refusal(order, instance, self.now)):
            return why
        if order.verb == Verb.SET_PRIORITY and instance.priority_override == order.priority:
            return "It has that priority already."
        if order.seen is None:
            return None
        same = order.seen.get(instance.pk) == instance.revision
        if instance.pk not in order.seen or (order.verb in _NEED_SAME_REVISION and not same):
            return "It has changed since. Look at it again."
        return None

    def _below(self, starts: set[int], chosen: set[int]) -> set[int]:
        kinds = [EdgeKind.SAME_CYCLE, *(PREVIOUS_KINDS if self.order.later_cycles else ())]
        links = Dependency.objects.filter(kind__in=kinds, supplied=False)
        found, level = set(starts), starts
        while level:
            below = set()
            for batch in batches(level):
                rows = links.filter(upstream_id__in=batch).values_list("upstream", "downstream")
                for upstream, downstream in rows:
                    self._parents[downstream].add(upstream)
                    below.add(downstream)
            level = below - found
            found |= level
            if len(found) + len(chosen) > MAX_INSTANCES:
                _check_size(found | chosen)
        return found

    def detours(self) -> Iterator[tuple[Instance, Instance]]:
        """Pairs of an instance and a rerun one above it, between which only left ones lie."""
        touched = {each.pk: each for each in self.touched}
        left = {each.pk for each, _ in self.left}
        for instance in (*self.touched, *self.following):
            parents = self._parents.get(instance.pk, set())
            above = reachable(parents & left, lambda pk: self._parents[pk] if pk in left else ())
            yield from ((instance, touched[pk]) for pk in (above & touched.keys()) - parents)

    @cached_property
    def past(self) -> list[Instance]:
        """Those that an unfreeze either runs late or lets expire."""
        timed = (each for each in self.touched if not each.backfill_id and not each.off_day)
        unfreezing = self.order.verb == Verb.UNFREEZE
        return [each for each in timed if unfreezing and each.scheduled_at <= self.now]

    @cached_property
    def questions(self) -> list[Question]:
        if self.order.verb != Verb.MARK_SUCCEEDED:
            return []
        published = catalog.Catalog()
        shared = dict(Workspace.objects.values_list("pk", "parameters"))
        found = []
        for node in {each.node_id: each.node for each in self.touched}.values():
            read: dict[str, bool] = defaultdict(bool)
            hung_on = False
            for child in map(published.by_key.__getitem__, published.graph.children(node.key)):
                definition = child.definition
                hung_on |= bool(definition.after[node.key]) and child.spec.type != "merge"
                fallbacks = {
                    *child.spec.parameters,
                    *definition.workflow_parameters,
                    *shared[child.workspace_id],
                }
                for name, (key, output) in definition.inputs.items():
                    if key == node.key:
                        read[output] |= name not in fallbacks
            if read or hung_on:
                branches = list(catalog.definition(node.definition_id).spec.branches)
                required = [output for output, needed in read.items() if needed]
                found.append(Question(node, list(read), required, branches if hung_on else []))
        return found

    @property
    def notes(self) -> Iterator[str]:
        """What may not be expected."""
        order, touched = self.order, self.touched
        if order.verb == Verb.RERUN:
            modes = {node_mode(each) for each in touched if not each.left_out}
            if "frozen" in modes:
                yield "An instance of a frozen node will be frozen, not run."
            if "dry_run" in modes:
                yield "An instance of a node in dry-run mode will be a dry run."
            tops = {each.reason for each in touched if each.pk not in self._parents}
            if Reason.BRANCH in tops:
                yield (
                    "An instance on an unchosen branch will be a dry run again. To decide afresh, "
                    "rerun the branch node with its downstream."
                )
            if Reason.OFF_DAY in tops:
                yield "An instance on an off day will be a dry run again."
            if not order.downstream and any(each.branches is not None for each in touched):
                yield "Children that have ended keep the old decision, unless they are rerun too."
        elif order.verb == Verb.RELEASE and touched:
            yield (
                "It will run without that upstream's data and outputs, and whichever branch "
                "that upstream would have chosen."
            )
        elif order.verb in (Verb.STOP, Verb.FREEZE) and touched:
            yield "What is downstream will wait until this is undone."


def _check_size(ids: Collection[int]) -> None:
    if len(ids) > MAX_INSTANCES:
        message = f"One action takes at most {MAX_INSTANCES:,} instances. Narrow the choice."
        raise Refusal("too_many_instances", message)
