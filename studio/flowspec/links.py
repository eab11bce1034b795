"""Dependencies, which name a node by its id or by one of its outputs, in any of the exports."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from studio.flowspec.collecting import MISSING, Collection
from studio.flowspec.model import Flow, Task, valid_name
from studio.flowspec.parts import Export, Part

_TYPES = {
    "normal": "after",
    "crosscycledependsonself": "self",
    "crosscycledependsonchildren": "children",
    "crosscycledependsonothernode": "nodes",
}
# What describes an output, beside the text that identifies it.
_LABELS = ("refTableName", "isDefault", "sourceType")


def _identity(output: Part) -> str:
    output.take(*_LABELS)
    output.choice("type", {"output": True, "nodeoutput": True})
    return output.text("data") or output.text("output") or output.text("id")


def output_of(holder: Part) -> str:
    holder.take(*_LABELS)
    return _identity(holder.part("output", "artifacts")) or holder.text("output")


def _outputs(holder: Part) -> list[str]:
    return [*map(_identity, holder.parts("nodeOutputs", "outputs", section="artifacts"))]


@dataclass(frozen=True)
class _Target:
    owner: Task | Flow
    branch: str = ""

    @property
    def flow(self) -> Flow:
        return self.owner.flow if isinstance(self.owner, Task) else self.owner


class Links:
    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._by_id: dict[str, list[_Target]] = defaultdict(list)
        self._by_output: dict[str, list[_Target]] = defaultdict(list)
        self._starts: dict[Flow, Task] = {}
        self._ends: dict[Flow, Task] = {}
        self._previous: set[tuple[Task, str]] = set()
        # The node that gives each variable, for those that others name by a reference.
        self.givers: dict[tuple[Export, object], Task] = {}

    def declare(self, owner: Task | Flow) -> None:
        part = owner.part
        if identity := part.text("id") or part.text("name"):
            self._by_id[identity].append(_Target(owner))
        for output in dict.fromkeys(_outputs(part.part("outputs"))):
            self._by_output[output].append(_Target(owner))
        if isinstance(owner, Task):
            for variable in part.part("outputs").parts("variables"):
                self.givers[part.export, variable.path] = owner

    def declare_branch(self, task: Task, output: str, branch: str) -> None:
        others = [each for each in self._by_output[output] if each.owner is not task]
        self._by_output[output] = [*others, _Target(task, branch)]

    def _nearest(
        self, found: list[_Target], flow: Flow, loop: Task | None, export: Export
    ) -> _Target | None:
        """Ids need be unique only within a file. Between equally near ones, none is chosen."""
        export.allowance.spend(len(found))
        found = [each for each in found if each.flow in self._collection.flows]
        for near in (
            [t for t in found if t.flow is flow and getattr(t.owner, "loop", None) is loop],
            [t for t in found if t.owner.part.export is export],
            found,
        ):
            if near:
                return near[0] if len(near) == 1 else None
        return None

    def _find(self, task: Task, node_id: str, output: str) -> _Target | None:
        export = task.part.export

        def nearest(found: list[_Target]) -> _Target | None:
            return self._nearest(found, task.flow, task.loop, export)

        if (export, node_id) in self._collection.stand_ins:
            node_id, output = "", self._collection.stand_ins[export, node_id]
        by_id, givers = nearest(self._by_id.get(node_id, [])), self._by_output.get(output, [])
        if by_id:
            return next((each for each in givers if each.owner is by_id.owner), by_id)
        return nearest(givers or self._by_id.get(output, []))

    def upstream(self, task: Task, node_id: str, output: str) -> tuple[Task, str] | None:
        if not (target := self._find(task, node_id, output)):
            return None
        if isinstance(target.owner, Flow):
            return self._marker(target.owner, self._ends, "end"), ""
        return target.owner, target.branch

    def path(self, task: Task, upstream: Task) -> str:
        if upstream.loop and upstream.loop is not task.loop:
            upstream = upstream.loop
        return (
            upstream.name if upstream.flow is task.flow else f"{upstream.flow.name}/{upstream.name}"
        )

    def reference(self, task: Task, node_id: str, output: str) -> str:
        """What cannot be found is named as a node of a workflow that does not exist."""
        if found := self.upstream(task, node_id, output):
            return ".".join(filter(None, [self.path(task, found[0]), found[1]]))
        wanted = self._collection.stand_ins.get((task.part.export, node_id)) or output or node_id
        reference = f"{MISSING}/{valid_name(wanted)[:100]}"
        several = self._by_output.get(wanted) or self._by_id.get(wanted)
        task.ask(
            f"Its upstream '{wanted}' is {'more than one node of' if several else 'not in'} "
            f"these files. Replace '{reference}' with the node that is meant."
        )
        return reference

    def _marker(self, flow: Flow, markers: dict[Flow, Task], name: str) -> Task:
        if flow not in markers:
            markers[flow] = flow.add_marker(name, f"the workflow's {name}", [flow.part])
            markers[flow].keys["type"] = "virtual"
            markers[flow].approximate(
                f"Edges join nodes, not workflows, so a node was added as the workflow's {name}."
            )
        return markers[flow]

    def _depends(self, flow: Flow) -> Iterator[tuple[Task, Part]]:
        for holder, loop in self._collection.edges[flow]:
            for entry in holder.parts("flow", "dependencies"):
                named = self._by_id.get(entry.identifier("nodeId"), [])
                # Without a node to give them to, they are reported as left over.
                if target := self._nearest(named, flow, loop, holder.export):
                    for depend in entry.parts("depends"):
                        owner = target.owner
                        if isinstance(owner, Flow):
                            owner = self._marker(owner, self._starts, "start")
                        yield owner.entry or owner, depend

    def add_dependencies(self, flow: Flow) -> None:
        for task, depend in self._depends(flow):
            kind = depend.choice("type", _TYPES) or "after"
            node_id, output = depend.identifier("nodeId"), output_of(depend)
            if kind in ("self", "children"):
                task.put("previous_cycle", kind, True)
                if found := self.upstream(task, node_id, output):
                    self._previous.add((task, self.path(task, found[0])))
            elif kind == "nodes":
                reference = self.reference(task, node_id, output).partition(".")[0]
                task.keys.setdefault("previous_cycle", {}).setdefault("nodes", []).append(reference)
                self._previous.add((task, reference))
            else:
                self._wait(task, node_id, output)

    def add_inputs(self, flow: Flow) -> None:
        """An output among a node's inputs is an edge, unless it is listed as a cross-cycle one."""
        for output in _outputs(flow.part.part("inputs")):
            self._wait(self._marker(flow, self._starts, "start"), "", output)
        for task in list(flow.every_task()):
            for output in _outputs(task.part.part("inputs")):
                self._wait(task.entry or task, "", output, implied=True)

    def _wait(self, task: Task, node_id: str, output: str, implied: bool = False) -> None:
        if re.fullmatch(r"\w+_root", output) and not self._find(task, node_id, output):
            task.approximate(f"The edge from the project's root, '{output}', is not needed here.")
            return
        reference = self.reference(task, node_id, output)
        if not (implied and (task, reference.partition(".")[0]) in self._previous):
            task.append("after", reference)

    def join_markers(self, flow: Flow) -> None:
        start, end = self._starts.get(flow), self._ends.get(flow)
        inner = [task for task in flow.tasks if task not in (start, end)]

        def upstreams(task: Task) -> set[str]:
            references = [*task.keys.get("after", ()), *task.keys.get("inputs", {}).values()]
            return {each.partition(".")[0] for each in references if "/" not in each}

        if start:
            for task in inner:
                if not upstreams(task):
                    task.append("after", start.name)
        if end:
            # A merge, since a workflow is done even if some of its branches were not chosen.
            end.keys["type"] = "merge"
            above = set().union(*map(upstreams, inner))
            last = [task for task in inner if task.name not in above] or [*filter(None, [start])]
            end.keys["after"] = [task.name for task in last]
