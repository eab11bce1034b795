"""Which edges follow from the tables that drafts read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from orchestration.rules.binding import Binder, Surroundings
from orchestration.rules.components import components
from orchestration.rules.graph import GraphNode, reachable
from orchestration.rules.uses import connections_used
from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Fix, Problem
from orchestration.spec.references import Reference
from orchestration.spec.workflow import WorkflowSpec
from studio.lineage.names import identities
from studio.lineage.tables import Reader, Tables

# Nodes that all read and write one table would otherwise make edges by the million.
MAX_EDGES = 20_000
_MOST_REFUSALS = 5


@dataclass(frozen=True)
class ParsedEdge:
    upstream: str
    # Empty for an edge that is kept while its SQL cannot be parsed.
    tables: list[str]


@dataclass
class Parsed:
    """One draft, with its parsed edges up to date."""

    spec: WorkflowSpec
    # Whether that changed anything.
    stale: bool = False
    problems: list[Problem] = field(default_factory=list)
    # Both by the node's name.
    in_code: dict[str, Tables] = field(default_factory=dict)
    edges: dict[str, list[ParsedEdge]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class _Candidate:
    reader: GraphNode
    writer: GraphNode
    tables: list[str]
    # It is in the draft already.
    present: bool

    @property
    def reference(self) -> str:
        same = self.writer.workflow == self.reader.workflow
        return self.writer.name if same else self.writer.label


def parse_edges(
    drafts: Mapping[str, WorkflowSpec], surroundings: Surroundings, dialects: Mapping[str, str]
) -> dict[str, Parsed]:
    """For drafts by workflow key, as `rules.checks.check` takes them."""
    if not any(map(_has_lineage, drafts.values())):
        return {key: Parsed(spec) for key, spec in drafts.items()}
    return _Parser(drafts, surroundings, Reader(surroundings.parameters, dialects)).run()


def _has_lineage(spec: WorkflowSpec) -> bool:
    """Binding a large workflow a second time is slow, and of no use without any of these."""
    return any(
        node.parsed_after or node.source or node.queries or node.wait_for or node.body or node.table
        for node in spec.nodes.values()
    ) or any(
        node.reads or "sql" in (node.type, node.language)
        for node in (spec.defaults, *spec.nodes.values())
    )


def _with_edges(spec: WorkflowSpec, references: Mapping[str, list[str]]) -> WorkflowSpec:
    nodes = dict(spec.nodes)
    for name, node in spec.nodes.items():
        wanted = references.get(name, [])
        if node.parsed_after != wanted:
            nodes[name] = node.model_copy(update={"parsed_after": wanted})
            if not wanted:
                nodes[name].model_fields_set.remove("parsed_after")
    return spec.model_copy(update={"nodes": nodes})


def may_share_tables(reader: GraphNode, writer: GraphNode) -> bool:
    """Tables of one name on two connections are two tables."""
    read, written = _databases(reader.spec, but="target"), _databases(writer.spec, but="source")
    return not read or not written or bool(read & written)


def _databases(node: NodeSpec, but: str) -> set[str]:
    uses = (use for each in (node, *node.body.values()) for use in connections_used(each))
    return {use.name for use in uses if use.name and use.kind == "database" and use.path[0] != but}


class _Parser:
    def __init__(
        self, drafts: Mapping[str, WorkflowSpec], surroundings: Surroundings, reader: Reader
    ) -> None:
        self.reader = reader
        self.workspace = surroundings.workspace
        self.drafts = drafts
        self.results = {key: Parsed(spec) for key, spec in drafts.items()}
        binder = Binder({key: _with_edges(s, {}) for key, s in drafts.items()}, surroundings)
        self.graph, self.owners = binder.graph, binder.owners
        self.nodes = {n.label: n for n in self.graph.values() if n.workspace == self.workspace}
        self._tables: dict[str, Tables] = {}
        self._merged: dict[str, set[str]] = {}
        self._refusals: dict[str, int] = defaultdict(int)

    def run(self) -> dict[str, Parsed]:
        candidates: list[_Candidate] = []
        for key, owner in self.owners.items():
            node = self.graph[key]
            parameters = node.definition.workflow_parameters
            in_code = self.results[owner].in_code[node.name] = self.reader.in_code(
                node.spec, parameters
            )
            self._tables[key] = self.reader.with_declared(in_code, node.spec, parameters)
        for key, owner in self.owners.items():
            node = self.graph[key]
            if not node.spec.auto_parse:
                continue
            problems = self.results[owner].problems
            problems += (p.under("nodes", node.name) for p in self.tables(node).problems)
            candidates += self._candidates(node)
            if len(candidates) > MAX_EDGES:
                message = (
                    f"Parsing finds more than {MAX_EDGES:,} edges, so it changes none. "
                    "Set 'auto_parse: false' for the nodes that share one table."
                )
                problems.append(Problem("too_many_parsed_edges", message, ("nodes",), "warning"))
                return self.results

        accepted = self._without_circles([each for each in candidates if self._may_join(each)])
        for each in sorted(accepted, key=lambda each: each.reference):
            edges = self.results[self.owners[each.reader.key]].edges
            edges.setdefault(each.reader.name, []).append(ParsedEdge(each.reference, each.tables))
        for result in self.results.values():
            wanted = {name: [e.upstream for e in edges] for name, edges in result.edges.items()}
            before, result.spec = result.spec.nodes, _with_edges(result.spec, wanted)
            result.stale = any(node is not before[name] for name, node in result.spec.nodes.items())
        return self.results

    def tables(self, node: GraphNode) -> Tables:
        if node.key not in self._tables:
            parameters = node.definition.workflow_parameters
            self._tables[node.key] = self.reader.tables(node.spec, parameters)
        return self._tables[node.key]

    @cached_property
    def _writers(self) -> dict[str, list[GraphNode]]:
        writers = defaultdict(list)
        for node in self.nodes.values():
            for table in identities(self.tables(node).writes):
                writers[table].append(node)
        return writers

    def _named(self, node: GraphNode, references: Iterable[str]) -> set[GraphNode]:
        labels = (
            f"{reference.workflow or node.workflow}/{reference.node}"
            for reference in map(Reference.parse, references)
            if reference.workspace in (None, self.workspace)
        )
        return {self.nodes[label] for label in labels if label in self.nodes}

    def _candidates(self, node: GraphNode) -> Iterator[_Candidate]:
        written = self.drafts[self.owners[node.key]].nodes[node.name]
        present = self._named(node, written.parsed_after)
        found: dict[GraphNode, list[str]] = {}
        for table in identities(self.tables(node).needs):
            for writer in self._writers.get(table, []):
                if may_share_tables(node, writer):
                    found.setdefault(writer, []).append(table)
        # An edge must not flicker while the SQL at either end is being typed.
        for writer in sorted(present, key=lambda writer: writer.label):
            if self.tables(node).problems or self.tables(writer).problems:
                found.setdefault(writer, [])
        settled = {node.key, *node.definition.after, *node.definition.previous_cycle}
        dismissed = self._named(node, written.dismissed_after)
        for writer, tables in found.items():
            if writer.key in settled or writer in dismissed:
                continue
            if node.key not in self._merged_below(writer):
                yield _Candidate(node, writer, tables, writer in present)

    @cached_property
    def _on_a_branch(self) -> set[str]:
        starts = [key for key, node in self.graph.items() if any(node.definition.after.values())]
        return reachable(starts, self.graph.children)

    def _merged_below(self, writer: GraphNode) -> set[str]:
        """The nodes that wait for a writer on a branch through a merge.

        An edge around the merge would make them dry runs whenever that branch is not chosen.
        """
        if writer.key not in self._on_a_branch:
            return set()
        if writer.key not in self._merged:
            below = reachable(self.graph.children(writer.key), self.graph.children)
            merges = [key for key in below if self.graph[key].spec.type == "merge"]
            self._merged[writer.key] = reachable(merges, self.graph.children)
        return self._merged[writer.key]

    def _may_join(self, edge: _Candidate) -> bool:
        reader, writer = edge.reader, edge.writer
        if reader.timezone != writer.timezone:
            why = f"it runs in {writer.timezone}, and an edge cannot join two time zones"
            self._refuse(edge, "parsed_time_zones_differ", why)
        elif writer.manual and not reader.manual:
            why = "it is manual, and a scheduled node cannot depend on one"
            self._refuse(edge, "parsed_manual_upstream", why)
        else:
            return True
        return False

    def _without_circles(self, candidates: list[_Candidate]) -> list[_Candidate]:
        drawn = [(parent, key) for key in self.graph for parent in self.graph.parents(key)]
        proposed = [(each.writer.key, each.reader.key) for each in candidates]
        groups = components([*drawn, *proposed]) if proposed else ()
        group_of = {key: index for index, group in enumerate(groups) for key in group}

        def in_doubt(source: str, target: str) -> bool:
            return source in group_of and group_of[source] == group_of.get(target)

        children = defaultdict(list)
        for source, target in drawn:
            if in_doubt(source, target):
                children[source].append(target)
        accepted = []
        below: tuple[str, set[str]] = ("", set())
        # The edges that are there go first, so that a new one never displaces them.
        for each in sorted(candidates, key=lambda each: not each.present):
            source, target = each.writer.key, each.reader.key
            if in_doubt(source, target):
                # An edge into a node changes nothing below it, so one walk serves all its edges.
                if below[0] != target:
                    below = target, reachable([target], children.__getitem__)
                if source in below[1]:
                    why = "it already waits for this node, so the edge would make a circle"
                    self._refuse(each, "parsed_circle", why)
                    continue
                children[source].append(target)
            accepted.append(each)
        return accepted

    def _refuse(self, edge: _Candidate, code: str, why: str) -> None:
        node = edge.reader
        self._refusals[node.key] += 1
        if not edge.tables or self._refusals[node.key] > _MOST_REFUSALS:
            return
        message = (
            f"This node reads {', '.join(edge.tables)}, but does not wait for "
            f"'{edge.writer.label}', which writes there: {why}."
        )
        path = ("nodes", node.name)
        dismissed = [*node.spec.dismissed_after, edge.reference]
        fix = Fix.setting("Dismiss this edge", path, dismissed_after=dismissed)
        problem = Problem(code, message, (*path, "parsed_after"), "warning", fix=fix)
        self.results[self.owners[node.key]].problems.append(problem)
