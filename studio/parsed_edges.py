"""Parsing a draft among the published workflows of its workspace."""

from collections.abc import Iterator
from dataclasses import dataclass

from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.engine.publishing import surroundings_of
from orchestration.models import Workflow
from orchestration.rules.binding import Surroundings
from orchestration.rules.graph import reachable
from orchestration.spec.problems import Problem
from orchestration.spec.workflow import WorkflowSpec
from studio.lineage.edges import Parsed, ParsedEdge, may_share_tables, parse_edges
from studio.lineage.names import identities
from studio.lineage.tables import Tables
from studio.models import Draft
from studio.workspace_tables import reader_of


@dataclass(frozen=True)
class NodeTables:
    name: str
    # Those in its code. The declared ones are in the document.
    reads: list[str]
    writes: list[str]
    edges: list[ParsedEdge]


@dataclass(frozen=True)
class Parsing:
    stale: bool
    nodes: list[NodeTables]


def parse_draft(
    draft: Draft, spec: WorkflowSpec, surroundings: Surroundings | None = None
) -> Parsed:
    workspace, key = draft.workflow.workspace, str(draft.pk)
    surroundings = surroundings or surroundings_of(workspace, None, Catalog())
    return parse_edges({key: spec}, surroundings, surroundings.dialects)[key]


def describe_parsing(parsed: Parsed) -> Parsing:
    nodes = [
        NodeTables(
            name, identities(found.reads), identities(found.writes), parsed.edges.get(name, [])
        )
        for name, found in parsed.in_code.items()
    ]
    return Parsing(parsed.stale, nodes)


def unaware_readers(workflow: Workflow, before: Catalog, after: Catalog) -> Iterator[Problem]:
    """Readers in other workflows get their edge to a new writer only when next published."""
    reader = reader_of(workflow.workspace)

    def tables(node: PublishedNode | None) -> Tables:
        return reader.tables(node.spec, node.definition.workflow_parameters) if node else Tables()

    others = [
        node
        for node in after.by_id.values()
        if node.workspace_id == workflow.workspace_id and node.workflow_id != workflow.pk
    ]
    readers: dict[str, list[PublishedNode]] | None = None
    for writer in after.of_workflow(workflow.pk):
        old = tables(before.by_key.get(writer.key)).writes
        for table in sorted({*identities(tables(writer).writes)} - {*identities(old)}):
            if readers is None:
                readers = {}
                for node in others:
                    for each in identities(tables(node).needs) if node.spec.auto_parse else ():
                        readers.setdefault(each, []).append(node)
            found = [node for node in readers.get(table, ()) if may_share_tables(node, writer)]
            below = reachable([writer.key], after.graph.children) if found else ()
            for node in found:
                if node.key not in below:
                    message = (
                        f"'{node.label}' reads {table}, which this now writes, but does not wait "
                        f"for it. Open '{node.workflow}' and publish it to add that edge."
                    )
                    yield Problem("unaware_reader", message, ("nodes", writer.name), "warning")
