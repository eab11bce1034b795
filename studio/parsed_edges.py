"""Parsing a draft among the published workflows of its workspace."""

from dataclasses import dataclass

from orchestration.engine.catalog import Catalog
from orchestration.engine.publishing import surroundings_of
from orchestration.rules.binding import Surroundings
from orchestration.spec.workflow import WorkflowSpec
from studio.lineage.edges import Parsed, ParsedEdge, parse_edges
from studio.lineage.names import identities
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
    return parse_edges({key: spec}, surroundings, reader_of(workspace).dialects)[key]


def describe_parsing(parsed: Parsed) -> Parsing:
    nodes = [
        NodeTables(
            name, identities(found.reads), identities(found.writes), parsed.edges.get(name, [])
        )
        for name, found in parsed.in_code.items()
    ]
    return Parsing(parsed.stale, nodes)
