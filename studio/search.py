"""One search for workflows, nodes, tables and code, in the drafts of a workspace."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from heapq import nsmallest
from itertools import islice
from typing import Literal

from orchestration.rules.uses import templates
from orchestration.spec.node import NodeSpec, NodeType
from studio.lineage.names import identity
from studio.workspace_tables import NodeLineage, nodes_of, workflows_of
from workspaces.models import Workspace

Kind = Literal["workflow", "node", "table", "code"]

MOST_OF_A_KIND = 20
_BEFORE_MATCH, _EXCERPT = 30, 160


@dataclass(frozen=True)
class Hit:
    kind: Kind
    # The name of a workflow or a table, or `workflow/node`.
    title: str
    detail: str
    workflow_id: int | None = None
    node: str | None = None
    type: NodeType | None = None
    line: int | None = None


def search(workspace: Workspace, text: str) -> list[Hit]:
    if not text:
        return []
    workflows = workflows_of(workspace)
    nodes = list(nodes_of(workspace, workflows))
    of_workflows = (Hit("workflow", w.workflow, w.description, pk) for pk, w in workflows.items())
    of_nodes = (_at(node, "node", node.spec.description) for node in nodes)
    return [
        *_best(of_workflows, text),
        *_best(of_nodes, text),
        *_best(_tables(nodes), identity(text.lower())),
        *islice(_in_code(nodes, text), MOST_OF_A_KIND),
    ]


def _at(node: NodeLineage, kind: Kind, detail: str, line: int | None = None) -> Hit:
    title = f"{node.workflow}/{node.name}"
    return Hit(kind, title, detail, node.workflow_id, node.name, node.spec.type, line)


def _best(hits: Iterable[Hit], text: str) -> list[Hit]:
    """Those that hold every word: the very name first, then by where the name holds the text."""
    text = text.casefold()
    words = text.split()

    def name(hit: Hit) -> str:
        return (hit.node or hit.title).casefold()

    def matches(hit: Hit) -> bool:
        held = hit.title if hit.kind == "table" else f"{hit.title} {hit.detail}"
        # A workflow's name alone would otherwise bring up all its nodes.
        own = "/" in text or any(word in f"{name(hit)} {hit.detail.casefold()}" for word in words)
        return own and all(word in held.casefold() for word in words)

    def rank(hit: Hit) -> tuple[bool, bool, bool, str]:
        return name(hit) != text, not name(hit).startswith(text), text not in name(hit), hit.title

    return nsmallest(MOST_OF_A_KIND, filter(matches, hits), key=rank)


def _tables(nodes: list[NodeLineage]) -> Iterator[Hit]:
    readers = Counter(table for node in nodes for table in node.reads)
    writers = Counter(table for node in nodes for table in node.writes)
    for table in readers | writers:
        yield Hit("table", table, f"Written by {writers[table]:,}, read by {readers[table]:,}")


def _other_texts(node: NodeSpec) -> Iterator[str]:
    yield from (node.file, node.repeat_while, *(b.when or "" for b in node.branches.values()))
    yield from (template.text for template in templates(node))
    for inner in node.body.values():
        yield from (inner.code, *_other_texts(inner))


def _in_code(nodes: list[NodeLineage], text: str) -> Iterator[Hit]:
    """The first match in each node's code, or else in its conditions, queries and body."""
    pattern = re.compile(r"\s+".join(map(re.escape, text.split())), re.IGNORECASE)
    for node in nodes:
        code = node.spec.code or "\n".join(_other_texts(node.spec))
        if found := pattern.search(code):
            at = found.start()
            line_start = code.rfind("\n", 0, at) + 1
            start = max(line_start, at - _BEFORE_MATCH)
            excerpt = code[start : start + _EXCERPT].partition("\n")[0].strip()
            line = code.count("\n", 0, at) + 1 if node.spec.code else None
            yield _at(node, "code", "…" * (start > line_start) + excerpt, line)
