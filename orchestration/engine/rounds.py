"""One round of a loop: making its instances, and seeing whether it has ended."""

from functools import cached_property

from django.db.models import QuerySet

from orchestration.engine import catalog, transitions
from orchestration.engine.action_rules import inherited_priority
from orchestration.engine.store import Step
from orchestration.models import Dependency, Instance, Node, NodeDefinition, Round
from orchestration.models.instances import UNDER_WAY
from orchestration.rules.graph import Definition, EdgeKind
from orchestration.rules.loops import body_of
from orchestration.rules.placeholders import shorten
from orchestration.rules.states import DONE, State
from orchestration.rules.values import output_text

# Changing these does not change what a node has done.
_HOW_IT_IS_RUN = {
    *("description", "owner", "resource_group", "priority"),
    *("retries", "retry_interval", "retry_on", "timeout"),
}


def instances_in(*rounds: Round | int) -> QuerySet[Instance]:
    return Instance.with_rounds.filter(round__in=rounds)


def name_of(one: Round) -> str:
    item = "" if one.item is None else f" ({shorten(output_text(one.item))})"
    return f"round {one.offset + 1}{item}"


def end_if_idle(step: Step, running: Round) -> bool:
    """Call it once all is settled: what then still waits for an upstream is blocked for good."""
    instances = instances_in(running)
    if instances.filter(UNDER_WAY).exists():
        return False
    has_failed = instances.exclude(state__in=DONE).exists()
    running.state = State.FAILED.value if has_failed else State.SUCCEEDED.value
    running.finished_at = step.now
    running.save(update_fields=["state", "finished_at"])
    return True


class Body:
    """A loop's body under the definition that the loop's attempt began with."""

    def __init__(self, loop: Instance, digest: str) -> None:
        self._loop, self._digest = loop, digest

    def _key(self, name: str) -> str:
        return f"{self._loop.node_id}#{self._digest[:10]}#{name}"

    @cached_property
    def _definitions(self) -> dict[str, Definition]:
        return body_of(catalog.definition(self._digest), self._key)

    @cached_property
    def _nodes(self) -> dict[str, Node]:
        owner = self._loop.node
        keys = [*map(self._key, self._definitions)]
        stored = Node.objects.filter(test_run=owner.test_run, key__in=keys)
        found = {node.name: node for node in stored}
        for name in self._definitions.keys() - found.keys():
            definition = catalog.to_stored(self._definitions[name])
            NodeDefinition.objects.bulk_create([definition], ignore_conflicts=True)
            found[name] = Node.objects.create(
                workflow_id=owner.workflow_id,
                test_run=owner.test_run,
                retired=True,
                key=self._key(name),
                name=name,
                type=str(self._definitions[name].spec.type),
                owner=owner.owner,
                definition_id=definition.digest,
            )
        return {name: found[name] for name in self._definitions}

    def start(self, step: Step, waiting: Round) -> list[int]:
        """Returns what is to be settled. An earlier try's instances stay, and so their logs."""
        earlier = {each.node.name: each for each in instances_in(waiting).select_related("node")}
        if earlier:
            Dependency.objects.filter(downstream__in=earlier.values()).delete()
            gone = [each.pk for name, each in earlier.items() if name not in self._nodes]
            Instance.with_rounds.filter(pk__in=gone).only("pk").delete()

        instances, again = {}, []
        kept: set[str] = set()
        for name, node in self._nodes.items():
            if (instance := earlier.get(name)) is None:
                instance = self._new_instance(waiting, node)
            elif waiting.resumes and instance.state in DONE and self._is_as_it_was(instance, kept):
                kept.add(node.key)
            else:
                again.append(instance.pk)
            if instance.node_id != node.pk:
                moved = Instance.with_rounds.filter(pk=instance.pk)
                moved.update(node=node, linked_under=node.definition_id)
            instances[node.key] = instance
        transitions.reopen(step, again)
        Dependency.objects.bulk_create(
            Dependency(
                downstream=instances[self._key(name)],
                upstream=instances[key],
                upstream_node=self._nodes[key.rpartition("#")[2]],
                kind=EdgeKind.SAME_CYCLE.value,
                branches=branches or None,
                met=key in kept,
            )
            for name, definition in self._definitions.items()
            for key, branches in definition.after.items()
        )
        waiting.state, waiting.finished_at = State.RUNNING.value, None
        waiting.started_at = (waiting.resumes and waiting.started_at) or step.now
        waiting.save(update_fields=["state", "started_at", "finished_at"])
        step.rounds.add(waiting.pk)
        return [each.pk for key, each in instances.items() if key not in kept]

    def _is_as_it_was(self, instance: Instance, kept: set[str]) -> bool:
        """A node that has been edited since runs again, and so does all below it."""
        name = instance.node.name
        then, now = (
            catalog.definition(n.definition_id) for n in (instance.node, self._nodes[name])
        )
        before, after = (each.spec.model_dump(exclude=_HOW_IT_IS_RUN) for each in (then, now))
        return before == after and kept >= now.after.keys()

    def _new_instance(self, of: Round, node: Node) -> Instance:
        loop = self._loop
        return Instance.with_rounds.create(
            workspace_id=loop.workspace_id,
            node=node,
            round=of,
            kind=loop.kind,
            cycle=f"round {of.pk}",
            data_date=loop.data_date,
            scheduled_at=loop.scheduled_at,
            timezone=loop.timezone,
            clock_released=True,
            insisted=True,
            linked_under_id=node.definition_id,
            rank=loop.rank,
            turn=loop.turn,
            priority_override=next(
                (p for p in (loop.priority_override, inherited_priority(loop)) if p is not None),
                None,
            ),
        )
