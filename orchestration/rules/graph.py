"""Nodes with their references bound, and the edges between them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import TypeVar

from pydantic import BaseModel, ConfigDict

from orchestration.rules.components import components
from orchestration.spec.node import NodeSpec
from orchestration.spec.schedule import Schedule
from orchestration.spec.windows import Window

Key = TypeVar("Key")


class Checkout(BaseModel):
    """The code that a node starts in."""

    model_config = ConfigDict(frozen=True)

    connection: str
    commit: str


class Definition(BaseModel):
    """All that decides how one node runs. Other nodes are named by key, which survives a rename."""

    model_config = ConfigDict(frozen=True)

    spec: NodeSpec
    timezone: str
    workflow_parameters: dict[str, str] = {}
    # Each same-cycle upstream, with the branches of it that this node hangs on.
    after: dict[str, list[str]] = {}
    previous_cycle: list[str] = []
    self_dependent: bool = False
    # For each input, the upstream's key and the name of its output.
    inputs: dict[str, tuple[str, str]] = {}
    checkout: Checkout | None = None
    # Those of `after` that have one.
    windows: dict[str, Window] = {}


@dataclass(frozen=True, eq=False)
class GraphNode:
    key: str
    workspace: str
    workflow: str
    name: str
    definition: Definition

    @property
    def label(self) -> str:
        return f"{self.workflow}/{self.name}"

    @property
    def spec(self) -> NodeSpec:
        return self.definition.spec

    @property
    def schedule(self) -> Schedule:
        return self.definition.spec.schedule

    @property
    def timezone(self) -> str:
        return self.definition.timezone

    @property
    def manual(self) -> bool:
        return self.schedule.cycle == "manual"


class EdgeKind(StrEnum):
    SAME_CYCLE = "same_cycle"
    # To the node itself or to a named one.
    PREVIOUS_CYCLE = "previous_cycle"
    # Kept apart because a dry run never spreads from a child back to its parent.
    PREVIOUS_CHILD = "previous_child"
    # Between instances only: it keeps a rerun in order around an instance that is not rerun.
    RERUN_ORDER = "rerun_order"
    # The same, where an unchosen branch would have spread through that instance.
    RERUN_BRANCH = "rerun_branch"


RERUN_KINDS = (EdgeKind.RERUN_ORDER, EdgeKind.RERUN_BRANCH)
PREVIOUS_KINDS = (EdgeKind.PREVIOUS_CYCLE, EdgeKind.PREVIOUS_CHILD)


@dataclass(frozen=True)
class Edge:
    upstream: GraphNode
    kind: EdgeKind
    branches: tuple[str, ...] = ()
    window: Window | None = None

    @property
    def previous_cycle(self) -> bool:
        return self.kind != EdgeKind.SAME_CYCLE


class Graph(Mapping[str, GraphNode]):
    def __init__(self, nodes: Iterable[GraphNode]) -> None:
        self._nodes = {node.key: node for node in nodes}
        self._edges: dict[str, list[Edge]] = {}

    def __getitem__(self, key: str) -> GraphNode:
        return self._nodes[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._nodes)

    def __len__(self) -> int:
        return len(self._nodes)

    @cached_property
    def _children(self) -> dict[str, list[str]]:
        children = defaultdict(list)
        for node in self._nodes.values():
            for upstream in node.definition.after:
                children[upstream].append(node.key)
        return children

    def children(self, key: str) -> list[str]:
        return self._children.get(key, [])

    def parents(self, key: str) -> list[str]:
        return [upstream for upstream in self[key].definition.after if upstream in self._nodes]

    @cached_property
    def under_branches(self) -> set[str]:
        """The nodes to which an unchosen branch can spread within a cycle."""

        def no_merges(keys: Iterable[str]) -> list[str]:
            return [key for key in keys if self[key].spec.type != "merge"]

        on_branches = (key for key, node in self.items() if any(node.definition.after.values()))
        return reachable(no_merges(on_branches), lambda key: no_merges(self.children(key)))

    @cached_property
    def windows_on(self) -> dict[str, list[str]]:
        """By a node's key, the nodes that have a window on it."""
        found = defaultdict(list)
        for node in self._nodes.values():
            for key in node.definition.windows:
                found[key].append(node.key)
        return dict(found)

    @cached_property
    def has_merge_conditions(self) -> bool:
        return any(node.spec.continue_when for node in self._nodes.values())

    def edges_into(self, key: str) -> list[Edge]:
        if key not in self._edges:
            self._edges[key] = list(self._find_edges(self[key]))
        return self._edges[key]

    @cached_property
    def loops(self) -> list[list[str]]:
        """Groups of nodes whose instances of one day could come to wait for each other."""
        edges = (
            (key, edge.upstream.key)
            for key, node in self._nodes.items()
            for edge in self.edges_into(key)
            if not edge.previous_cycle
            or (node.schedule.sub_daily and edge.upstream.schedule.sub_daily)
        )
        return list(components(edges))

    def _find_edges(self, node: GraphNode) -> Iterator[Edge]:
        definition = node.definition
        for key in self.parents(node.key):
            branches, window = tuple(definition.after[key]), definition.windows.get(key)
            yield Edge(self[key], EdgeKind.SAME_CYCLE, branches, window)
        if definition.self_dependent:
            yield Edge(node, EdgeKind.PREVIOUS_CYCLE)
        for key in definition.previous_cycle:
            if key in self._nodes:
                yield Edge(self[key], EdgeKind.PREVIOUS_CYCLE)
        if node.spec.previous_cycle.children:
            own = node.workspace, node.manual, node.timezone
            for child in map(self.__getitem__, self.children(node.key)):
                named = child.key in definition.previous_cycle
                alike = (child.workspace, child.manual, child.timezone) == own
                if alike and not named:
                    yield Edge(child, EdgeKind.PREVIOUS_CHILD)


def reachable(starts: Iterable[Key], neighbours: Callable[[Key], Iterable[Key]]) -> set[Key]:
    """The starting keys, and all that can be reached from them."""
    found = set(starts)
    frontier = list(found)
    while frontier:
        for key in neighbours(frontier.pop()):
            if key not in found:
                found.add(key)
                frontier.append(key)
    return found
