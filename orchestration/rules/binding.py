"""Turning the names in workflow documents into node keys."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from orchestration.rules import calendars
from orchestration.rules.fixes import reference_fix
from orchestration.rules.graph import Checkout, Definition, Graph, GraphNode
from orchestration.rules.uses import uses_repository
from orchestration.spec.calendars import Calendar
from orchestration.spec.fields import nearest, suggest
from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Path, Problem
from orchestration.spec.references import Reference
from orchestration.spec.workflow import WorkflowSpec

# Looking for a near name costs a pass over all names, so a badly broken file gets only a few.
_MAX_SUGGESTIONS = 20
# In place of a key, for a document that names one of its own nodes with its workspace.
OWN_NODE = ""


@dataclass(frozen=True)
class Surroundings:
    """The workspace that documents are published into."""

    workspace: str = ""
    timezone: str = "UTC"
    parameters: Mapping[str, str] = field(default_factory=dict)
    connections: Collection[str] = ()
    # By the connection's name, where it is known.
    dialects: Mapping[str, str] = field(default_factory=dict)
    # By the workflow's name, the commit that its repository is pinned to.
    commits: Mapping[str, str] = field(default_factory=dict)
    secrets: Collection[str] = ()
    resource_groups: Collection[str] = ()
    published: Graph = field(default_factory=lambda: Graph([]))
    # The keys of the nodes that other workspaces share with this one.
    shared: Collection[str] = ()
    # The other workspaces whose nodes the author may see.
    visible_workspaces: Collection[str] = ()
    # Local commands know only the files given, so what is unknown may well exist on a server.
    files_only: bool = False
    calendars: Mapping[str, Calendar] = field(default_factory=dict)
    # The names of those that alerts can be sent to.
    channels: Collection[str] = ()

    def offers(self, node: GraphNode) -> bool:
        """Whether a node here may depend on it."""
        return node.workspace == self.workspace or node.key in self.shared

    def sees(self, node: GraphNode) -> bool:
        return self.offers(node) or node.workspace in self.visible_workspaces


def node_key(workflow_key: str, name: str, node: NodeSpec) -> str:
    return f"{workflow_key}:{node.id}" if node.id else f"{workflow_key}/{name}"


def with_calendar(node: NodeSpec, own: Mapping[str, Calendar]) -> NodeSpec:
    schedule = calendars.bind(node.schedule, own)
    return node if schedule is node.schedule else node.model_copy(update={"schedule": schedule})


class Binder:
    """Binds documents, by workflow key, to each other and to the published nodes they leave."""

    def __init__(self, drafts: Mapping[str, WorkflowSpec], surroundings: Surroundings) -> None:
        self.surroundings = surroundings
        self.problems: dict[str, list[Problem]] = {key: [] for key in drafts}
        # For each draft node, its workflow's key and where each of its references is written.
        self.owners: dict[str, str] = {}
        self.places: dict[tuple[str, str], Path] = {}
        self.previous_places: dict[tuple[str, str], Path] = {}
        # For each workflow, the keys of other workflows' nodes by the paths that it uses for them.
        self.bindings: dict[str, dict[str, str]] = {key: {} for key in drafts}
        self._suggestions = 0

        replaced = {(surroundings.workspace, spec.workflow) for spec in drafts.values()}
        published = surroundings.published
        kept = [n for n in published.values() if (n.workspace, n.workflow) not in replaced]
        self._names: dict[tuple[str, str], dict[str, str]] = {}
        for node in kept:
            if surroundings.offers(node):
                self._names.setdefault((node.workspace, node.workflow), {})[node.name] = node.key
        for key, spec in drafts.items():
            self._names[surroundings.workspace, spec.workflow] = {
                name: node_key(key, name, node) for name, node in spec.nodes.items()
            }
        bound = [self._bind(key, spec, name) for key, spec in drafts.items() for name in spec.nodes]
        self.graph = Graph([*kept, *bound])

    def _bind(self, workflow_key: str, workflow: WorkflowSpec, name: str) -> GraphNode:
        spec = with_calendar(workflow.effective(name), self.surroundings.calendars)
        key = node_key(workflow_key, name, spec)
        self.owners[key] = workflow_key

        def find(text: str, *place: str | int) -> tuple[str | None, str | None]:
            reference, path = Reference.parse(text), ("nodes", name, *place)
            found = self._find(reference, workflow.workflow, path)
            if isinstance(found, Problem):
                self.problems[workflow_key].append(
                    self._with_fix(found, spec, reference, workflow.workflow)
                )
                return None, None
            if not found.startswith(f"{workflow_key}:") and reference.workflow:
                self.bindings[workflow_key][reference.path] = found
            elif reference.workspace:
                self.bindings[workflow_key][reference.path] = OWN_NODE
            if place[0] == "previous_cycle":
                self.previous_places[key, found] = path
            for target in (found, f"{found}.{reference.member}"):
                self.places.setdefault((key, target), path)
            return found, reference.member

        after: dict[str, list[str]] = {}
        windows = {}
        for text, window in spec.windows.items():
            if upstream := find(text, "windows", text)[0]:
                after[upstream], windows[upstream] = [], window
        for index, text in enumerate(spec.after):
            upstream, branch = find(text, "after", index)
            if upstream and branch not in after.setdefault(upstream, []) and branch:
                after[upstream].append(branch)
        for index, text in enumerate(spec.parsed_after):
            if upstream := find(text, "parsed_after", index)[0]:
                after.setdefault(upstream, [])
        inputs = {}
        for input_name, text in spec.inputs.items():
            upstream, output = find(text, "inputs", input_name)
            if upstream and output:
                after.setdefault(upstream, [])
                inputs[input_name] = (upstream, output)
        named = [
            find(text, "previous_cycle", "nodes", index)[0]
            for index, text in enumerate(spec.previous_cycle.nodes)
        ]
        for reference in map(Reference.parse, spec.dismissed_after):
            dismissed = self._find(reference, workflow.workflow, ())
            if reference.workflow not in (None, workflow.workflow) and isinstance(dismissed, str):
                self.bindings[workflow_key][reference.path] = dismissed
        definition = Definition(
            spec=spec,
            timezone=workflow.timezone or self.surroundings.timezone,
            workflow_parameters=workflow.parameters,
            after=after,
            previous_cycle=[found for found in dict.fromkeys(named) if found and found != key],
            self_dependent=spec.previous_cycle.self or key in named,
            inputs=inputs,
        )
        if windows:
            definition = definition.model_copy(update={"windows": windows})
        commit = self.surroundings.commits.get(workflow.workflow)
        if commit and workflow.repository and uses_repository(spec):
            checkout = Checkout(connection=str(workflow.repository.connection), commit=commit)
            definition = definition.model_copy(update={"checkout": checkout})
        return GraphNode(key, self.surroundings.workspace, workflow.workflow, name, definition)

    def _find(self, reference: Reference, own_workflow: str, path: Path) -> str | Problem:
        surroundings = self.surroundings
        workflow = reference.workflow or own_workflow
        workspace = reference.workspace or surroundings.workspace
        if surroundings.files_only and workflow != own_workflow:
            # A file does not say which workspace it is for.
            workspace = surroundings.workspace
        names = self._names.get((workspace, workflow))
        if names is None and surroundings.files_only:
            message = f"The workflow of '{reference.path}' was not given, so it is not waited for."
            return Problem("unknown_workflow", message, path, "warning")
        if workspace != surroundings.workspace and reference.node not in (names or ()):
            message = (
                f"No node '{reference.path}' is shared with this workspace."
                f"{self._suggest(reference.node, names or ())} Its own admins can share it."
            )
            return Problem("unknown_node", message, path)
        if names is None:
            known = [name for space, name in self._names if space == workspace]
            message = f"No published workflow '{workflow}' can be found for '{reference.path}'."
            return Problem("unknown_workflow", message + self._suggest(workflow, known), path)
        if reference.node not in names:
            message = f"The workflow '{workflow}' has no node '{reference.node}'."
            return Problem("unknown_node", message + self._suggest(reference.node, names), path)
        return names[reference.node]

    def _with_fix(
        self, problem: Problem, node: NodeSpec, reference: Reference, own_workflow: str
    ) -> Problem:
        workspace = reference.workspace or self.surroundings.workspace
        names = self._names.get((workspace, reference.workflow or own_workflow), {})
        others = (name for name in names if name != problem.path[1])
        near = self._suggestions <= _MAX_SUGGESTIONS and nearest(reference.node, others)
        meant = str(replace(reference, node=near)) if near else None
        return replace(problem, fix=reference_fix(node, problem.path, meant))

    def _suggest(self, word: str, known: Collection[str]) -> str:
        self._suggestions += 1
        return suggest(word, known) if self._suggestions <= _MAX_SUGGESTIONS else ""
