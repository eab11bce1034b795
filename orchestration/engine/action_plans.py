"""Exactly what an operator's order would touch, and what it must leave."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from orchestration.engine import catalog
from orchestration.engine.action_rules import Order, Verb, node_mode, refusal, spec_of, with_facts
from orchestration.engine.cascades import Cascade
from orchestration.engine.store import batches
from orchestration.models import Dependency, Instance, Node
from orchestration.rules.graph import RERUN_KINDS
from orchestration.rules.readiness import Upstream, spreads_branch
from orchestration.rules.states import DONE, ENDED, PENDING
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

        chosen = set(order.instances)
        _check_size(chosen)
        found = self._load(chosen)
        starts = {each.pk for each in found if each.state in ENDED and order.verb == Verb.RERUN}
        if order.downstream:
            self.cascade = Cascade(starts, later_cycles=order.later_cycles, most=MAX_INSTANCES)
            _check_size(self.cascade.found | chosen)
            found += self._load(self.cascade.found - chosen)
        else:
            # Only to keep the order among those that were chosen.
            several = starts if len(starts) > 1 else ()
            self.cascade = Cascade(several, later_cycles=True, most=5 * MAX_INSTANCES)
        depth = self.cascade.depth
        for instance in sorted(
            found, key=lambda i: (i.data_date, depth[i.pk], i.scheduled_at, i.pk)
        ):
            is_below = order.downstream and instance.pk in self.cascade.parents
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

    def _on_unchosen_branch(self, instances: list[Instance]) -> bool:
        """By what their upstreams have decided by now."""
        specs = {each.pk: spec_of(each) for each in instances}
        decided = Dependency.objects.filter(upstream__state__in=DONE).exclude(kind__in=RERUN_KINDS)
        return any(
            spreads_branch(specs[pk], Upstream(0, kind, None, reason, hangs_on or (), chosen or ()))
            for batch in batches(specs)
            for pk, kind, reason, hangs_on, chosen in decided.filter(
                downstream__in=batch
            ).values_list(
                "downstream", "kind", "upstream__reason", "branches", "upstream__branches"
            )
        )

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
            tops = [each for each in touched if each.pk not in self.cascade.parents]
            if self._on_unchosen_branch(tops):
                yield (
                    "An instance on an unchosen branch will be a dry run. To decide afresh, "
                    "rerun the branch node with its downstream."
                )
            if any(each.off_day for each in tops):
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
