"""Finds the workflows and nodes of exports, however they are laid out, and names them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from orchestration.spec import limits
from studio.flowspec.model import Flow, Names, Task, valid_name
from studio.flowspec.parts import Export, Part
from studio.flowspec.report import Unreadable

MISSING = "missing_upstream"
MAX_WORKFLOWS = 2000
LOOP_KEYS = {
    **dict.fromkeys(["for-each", "foreach"], "for_each"),
    **dict.fromkeys(["do-while", "doWhile", "dowhile"], "do_while"),
}
_LOOP_COMMANDS = {"CONTROLLER_TRAVERSE": "for-each", "CONTROLLER_CYCLE": "do-while"}
_IS_MANUAL = {
    **dict.fromkeys(["cycleworkflow", "node", "workflow"], False),
    **dict.fromkeys(["manualworkflow", "manualnode", "temporaryworkflow", "triggerworkflow"], True),
}
_BUSINESS_FOLDERS = [("业务流程",), ("手动业务流程",), ("Business Flow",)]


def loop_of(node: Part) -> tuple[str, Part] | None:
    # A loop whose nodes are in files of their own may have nothing but its command.
    by_command = _LOOP_COMMANDS.get(node.part("script").part("runtime").peek("command"))
    key = next((key for key in LOOP_KEYS if node.has(key)), by_command)
    return (LOOP_KEYS[key], node.part(key)) if key else None


def _spec(export: Export) -> Part:
    # Version 1.0 has at the top what later ones have under `spec`.
    return export.root.part("spec") or export.root


def is_one_node(export: Export) -> bool:
    """Whether it is the file of a node, and not of a workflow."""
    root = export.root.data
    spec = root.get("spec", root)
    nodes = spec.get("nodes")
    if not isinstance(nodes, list) or len(nodes) != 1 or spec.get("workflows"):
        return False
    return export.root.peek("kind").lower() in ("node", "manualnode") or (
        export.name.endswith((".spec.json", ".schedule.json")) and not spec.get("name")
    )


def _stem(export: Export) -> str:
    name = PurePosixPath(export.name).name
    return valid_name(re.sub(r"(?i)(\.spec|\.schedule|\.flow)?\.\w+$", "", name))


def _folder(part: Part) -> PurePosixPath:
    """Where a node or a workflow is in the project's tree, with its own name last."""
    path = PurePosixPath(part.part("script").text("path").strip("/"))
    if path.parent.name == path.stem and path.suffix:
        path = path.parent
    beside = PurePosixPath(part.export.name).parent
    return beside if len(path.parts) == 1 and beside.name == path.stem else path


@dataclass
class Collection:
    names: Names
    flows: dict[Flow, None] = field(default_factory=dict)
    # Each list of dependencies, by its workflow, with the loop whose ids it means first.
    edges: dict[Flow, list[tuple[Part, Task | None]]] = field(default_factory=dict)
    # Entries that only stand for a node that exists elsewhere: that node's output, by their id.
    stand_ins: dict[tuple[Export, str], str] = field(default_factory=dict)
    _homes: dict[PurePosixPath, tuple[Flow, Task | None]] = field(default_factory=dict)

    _by_id: dict[tuple[Flow, str], Task] = field(default_factory=dict)

    @classmethod
    def beside(cls, taken: Iterable[str]) -> "Collection":
        return cls(Names([*taken, MISSING]))

    def add(self, export: Export) -> None:
        root, spec, known = export.root, _spec(export), len(self.flows)
        manual = bool(root.choice("kind", _IS_MANUAL))
        try:
            if is_one_node(export):
                flow = self._add_node_file(spec, manual)
            else:
                self._add_workflows(spec, manual, [], _stem(export))
                if len(self.flows) == known:
                    raise Unreadable("This export has no nodes, so there is nothing to convert.")
                flow = [*self.flows][known]
        except Unreadable:
            self.flows = dict.fromkeys([*self.flows][:known])
            self._homes = {k: home for k, home in self._homes.items() if home[0] in self.flows}
            raise
        version = root.text("version")
        if version and not re.match(r"\s*1(\.[0-2](\D|$)|$)", version):
            flow.needs_person.add(f"FlowSpec {version} was read as if it were 1.2.")

    def _new_flow(self, wanted: str, part: Part, manual: bool) -> Flow:
        if len(self.flows) >= MAX_WORKFLOWS:
            raise Unreadable(f"One import has at most {MAX_WORKFLOWS:,} workflows.")
        flow = Flow(self.names.claim(wanted), part, manual)
        if flow.name != wanted:
            flow.approximated.add(
                f"The name '{wanted}' is taken or not allowed, so this is '{flow.name}'."
            )
        self.flows[flow], self.edges[flow] = None, []
        return flow

    def _add_workflows(self, part: Part, manual: bool, outer: list[Part], fallback: str) -> None:
        manual = bool(part.choice("type", _IS_MANUAL)) or manual
        layers, known = [part, *outer], len(self.flows)
        if part.has("nodes") or (outer and not part.has("workflows")):
            name = part.text("name") or part.export.root.part("metadata").text("name") or fallback
            flow = self._new_flow(name, part, manual)
            part.export.listeners[part.path] = flow.needs_person.add
            if (folder := _folder(part)).name:
                self._homes[folder] = flow, None
            part.part("script").part("runtime").choice("command", {"workflow": True})
            self._add_nodes(part, flow, None, layers)
        for inner in part.parts("workflows"):
            self._add_workflows(inner, manual, layers, inner.text("id") or fallback)
        first = next((each for each in [*self.flows][known:] if each.tasks), None)
        if first and first.part is not part:
            self.edges[first].append((part, None))

    def _add_node_file(self, spec: Part, manual: bool) -> Flow:
        """It joins the workflow or loop whose folder its script is in, or the folder's nodes."""
        nodes = spec.parts("nodes")
        if not nodes:
            raise Unreadable("This export has no nodes, so there is nothing to convert.")
        folder = _folder(nodes[0]).parent
        if folder not in self._homes and folder.parts[:1] in _BUSINESS_FOLDERS:
            # Below these, the second folder is the workflow and the rest sort nodes by engine.
            folder = PurePosixPath(*folder.parts[:2])
        if folder not in self._homes:
            nothing = Part(spec.export, {}, (), ())
            name = folder.name.removesuffix(".zip") or _stem(spec.export)
            self._homes[folder] = self._new_flow(name, nothing, manual), None
        flow, loop = self._homes[folder]
        spec.choice("type", _IS_MANUAL)
        self._add_nodes(spec, flow, loop, [flow.part])
        return flow

    def _add_nodes(
        self, holder: Part, flow: Flow, loop: Task | None, outer: list[Part]
    ) -> list[Task]:
        self.edges[flow].append((holder, loop))
        tasks = []
        for node in holder.parts("nodes"):
            if output := node.part("reference").text("output"):
                self.stand_ins[node.export, node.text("id")] = output
            else:
                tasks.append(self._add_node(node, flow, loop, outer, "node"))
        return tasks

    def _add_node(
        self, node: Part, flow: Flow, loop: Task | None, outer: list[Part], fallback: str
    ) -> Task:
        if len(flow.tasks) >= limits.MAX_NODES:
            raise Unreadable(f"A workflow has at most {limits.MAX_NODES:,} nodes.")
        task = self._by_id.get((flow, node.text("id")))
        if task and task.part.export is not node.export:
            # The workflow's file lists the node, and the node's own file describes it.
            task.part.take(*(key for key, v in task.part.data.items() if node.data.get(key) == v))
            node.take("name")
            task.part = node
        else:
            wanted = node.text("name") or node.text("id") or fallback
            name = (loop.body_names if loop else flow.names).claim(wanted)
            task = Task(name, flow, node, outer, loop)
            (loop.body if loop else flow.tasks).append(task)
            if name != wanted:
                task.approximate(
                    f"'{wanted}' is taken or not allowed as a name, so it is '{name}'."
                )
            if node.has("id"):
                self._by_id[flow, node.text("id")] = task
        node.export.listeners[node.path] = task.ask
        if loop:
            return task
        group = node.part("combined") or node.part("subflow")
        if found := loop_of(node):
            if (folder := _folder(node)).name:
                self._homes[folder] = flow, task
            self._add_nodes(found[1], flow, task, [])
            if condition := found[1].part("while", "nodes"):
                self._add_node(condition, flow, task, [], "condition").is_condition = True
        elif group.has("nodes"):
            layers = [node, *outer]
            task.entry = flow.add_marker(f"{task.name}_start", "a group's start", layers)
            for member in self._add_nodes(group, flow, None, layers):
                (member.entry or member).append("after", task.entry.name)
                task.append("after", member.name)
            task.approximate(
                "The group's nodes are in the workflow itself, between two virtual nodes."
            )
        return task
