"""Checking documents as if they were saved and published together."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from orchestration.engine.catalog import Catalog
from orchestration.engine.publishing import surroundings_of
from orchestration.rules.checks import check
from orchestration.rules.schedules import local_date
from orchestration.spec.problems import Problem
from orchestration.spec.validation import validate
from studio.actions import read_document
from studio.lineage.edges import parse_edges
from studio.models import Draft
from workspaces.models import User, Workspace
from workspaces.refusals import Refusal


@dataclass(frozen=True)
class CheckedDocument:
    workflow: str
    problems: list[Problem]
    upstream_workflows: list[str]


def check_together(
    workspace: Workspace, documents: list[Any], user: User, now: datetime
) -> list[CheckedDocument]:
    given = {spec.workflow: spec for spec in map(validate, documents)}
    if len(given) < len(documents):
        raise Refusal("repeated_workflow", "Two documents name one workflow.", "documents")
    drafts = Draft.objects.filter(workflow__workspace=workspace, workflow__name__in=given)
    existing = {d.workflow.name: d for d in drafts.select_related("workflow__version")}
    specs = {}
    for index, (name, spec) in enumerate(given.items()):
        if draft := existing.get(name):
            specs[str(draft.pk)] = read_document(draft, spec.document())[0]
        else:
            specs[f"new{index}"] = spec
    around = surroundings_of(workspace, user, Catalog())
    parsed = parse_edges(specs, around, around.dialects)
    with_edges = {key: each.spec for key, each in parsed.items()}
    checked = check(with_edges, around, local_date(now, workspace.timezone))
    above: dict[str, set[str]] = {key: set() for key in specs}
    for node, owner in checked.owners.items():
        definition = checked.graph[node].definition
        for upstream in (*checked.graph.parents(node), *definition.previous_cycle):
            if (other := checked.owners.get(upstream, owner)) != owner:
                above[owner].add(specs[other].workflow)
    return [
        CheckedDocument(
            spec.workflow, [*checked.problems[key], *parsed[key].problems], sorted(above[key])
        )
        for key, spec in specs.items()
    ]
