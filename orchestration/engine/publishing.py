"""Making checked documents the published versions of their workflows."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from orchestration.engine import expiry
from orchestration.engine.calendars import calendars_of
from orchestration.engine.catalog import Catalog, shared_with, to_stored
from orchestration.engine.modes import past_frozen
from orchestration.engine.planning import catch_up
from orchestration.engine.replanning import Replanning, instances_of
from orchestration.engine.settling import advance
from orchestration.engine.store import Step, batches
from orchestration.models import Instance, Node, NodeDefinition, Version, Workflow
from orchestration.rules.binding import Surroundings
from orchestration.rules.checks import Checked, check
from orchestration.rules.schedules import local_date
from orchestration.spec.problems import InvalidDocument, Problem
from orchestration.spec.workflow import WorkflowSpec
from workspaces.models import ResourceGroup, User, Workspace
from workspaces.refusals import Refusal

Documents = Mapping[Workflow, WorkflowSpec]


@dataclass(frozen=True)
class Options:
    author: User | None = None
    message: str = ""
    # See `Version.editors`.
    editors: Mapping[str, list[str]] = field(default_factory=dict)
    # Run the instances that would otherwise expire.
    run_expired: bool = False
    # What becomes of the past instances of nodes that this unfreezes.
    unfrozen: Literal["run", "expire"] | None = None
    # See `Surroundings.files_only`.
    files_only: bool = False
    # See `Surroundings.commits`.
    commits: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Publication:
    problems: list[Problem]
    versions: list[Version] = field(default_factory=list)
    # The keys of the nodes that were added or removed, or that run differently.
    changed: set[str] = field(default_factory=set)
    # By the label of their node.
    expiring: dict[str, list[Instance]] = field(default_factory=dict)
    unfrozen: dict[str, list[Instance]] = field(default_factory=dict)


def surroundings_of(workspace: Workspace, author: User | None, catalog: Catalog) -> Surroundings:
    visible = Workspace.objects.visible_to(author) if author else Workspace.objects.all()
    dialects = dict(workspace.connections.values_list("name", "dialect"))
    return Surroundings(
        workspace=workspace.name,
        timezone=workspace.timezone,
        parameters=workspace.parameters,
        connections=set(dialects),
        dialects=dialects,
        secrets=set(workspace.secrets.values_list("name", flat=True)),
        resource_groups=set(
            ResourceGroup.objects.open_to(workspace).values_list("name", flat=True)
        ),
        channels=set(workspace.channels.values_list("name", flat=True)),
        calendars=calendars_of(workspace),
        shared=set(shared_with([workspace.pk]).values_list("key", flat=True)),
        published=catalog.graph,
        visible_workspaces=set(visible.values_list("name", flat=True)),
    )


def check_documents(documents: Documents, surroundings: Surroundings, now: datetime) -> Checked:
    drafts = {str(workflow.pk): spec for workflow, spec in documents.items()}
    return check(drafts, surroundings, local_date(now, surroundings.timezone))


def publish(step: Step, documents: Documents, options: Options, settle: bool = True) -> Publication:
    """Publish workflows of one workspace together. The step's lock serialises publishing."""
    before = Catalog()
    workspace = Workspace.objects.get(pk=next(iter(documents)).workspace_id)
    surroundings = surroundings_of(workspace, options.author, before)
    surroundings = replace(surroundings, files_only=options.files_only, commits=options.commits)
    checked = check_documents(documents, surroundings, step.now)
    if checked.errors:
        raise InvalidDocument([p for problems in checked.problems.values() for p in problems])

    catch_up(step, before)
    publication = Publication([p for problems in checked.problems.values() for p in problems])
    for workflow, spec in documents.items():
        publication.versions.append(_add_version(workflow, spec, checked, options, step.now))
    _store_nodes(checked, documents)

    after = Catalog()
    keys = publication.changed = _differences(before, after)
    for instance in _unfrozen(after, keys, step.now):
        publication.unfrozen.setdefault(after.by_id[instance.node_id].label, []).append(instance)
    unfrozen = [each.pk for found in publication.unfrozen.values() for each in found]
    if unfrozen and options.unfrozen is None:
        message = f"Say whether the {len(unfrozen)} past frozen instances should run or expire."
        raise Refusal("unfrozen_undecided", message, "unfrozen")

    replanning = Replanning(step, before, after, keys)
    (expiry.insist if options.unfrozen == "run" else expiry.expire)(unfrozen)
    for instance in expiry.expiring(replanning.relinked - set(unfrozen)):
        node = after.by_id[instance.node_id]
        if node.mode != "frozen" and not instance.held and node.workspace_id == workspace.pk:
            publication.expiring.setdefault(node.label, []).append(instance)
    if options.run_expired:
        expiry.insist([each.pk for found in publication.expiring.values() for each in found])
    if settle:
        advance(step, replanning.unsettled)
    return publication


def _add_version(
    workflow: Workflow, spec: WorkflowSpec, checked: Checked, options: Options, now: datetime
) -> Version:
    workflow.version = workflow.versions.create(
        number=workflow.versions.count() + 1,
        document=spec.document(),
        bindings=checked.bindings[str(workflow.pk)],
        commit=options.commits.get(spec.workflow, ""),
        editors=options.editors,
        message=options.message,
        published_by=options.author,
        published_at=now,
    )
    workflow.save(update_fields=["version"])
    return workflow.version


def _store_nodes(checked: Checked, documents: Documents) -> None:
    drafted = [checked.graph[key] for key in checked.owners]
    stored = {node.key: to_stored(node.definition) for node in drafted}
    NodeDefinition.objects.bulk_create(stored.values(), batch_size=500, ignore_conflicts=True)
    rows = [
        Node(
            workflow_id=int(checked.owners[node.key]),
            key=node.key,
            name=node.name,
            type=str(node.spec.type),
            owner=node.spec.owner,
            position=node.spec.position,
            definition=stored[node.key],
        )
        for node in drafted
    ]
    for workflows in batches(documents):
        Node.objects.filter(workflow__in=workflows, retired=False).update(retired=True)
    Node.objects.bulk_create(
        rows,
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["test_run", "key"],
        update_fields=["name", "type", "owner", "position", "definition", "retired"],
    )


def _differences(before: Catalog, after: Catalog) -> set[str]:
    old, new = ({(key, n.digest) for key, n in c.by_key.items()} for c in (before, after))
    return {key for key, _ in old ^ new}


def _unfrozen(after: Catalog, keys: set[str], now: datetime) -> list[Instance]:
    nodes = [node for key, node in after.by_key.items() if key in keys]
    return [
        instance
        for instances in instances_of(node for node in nodes if node.mode != "frozen")
        for instance in past_frozen(instances, now).defer("outputs").order_by("scheduled_at")
    ]


def switch_scheduling(step: Step, workspace: Workspace, enabled: bool) -> None:
    """Turn a workspace's periodic scheduling on or off."""
    before = Catalog()
    catch_up(step, before)
    workspace.scheduling_enabled = enabled
    workspace.save(update_fields=["scheduling_enabled"])
    keys = {key for key, node in before.by_key.items() if node.workspace_id == workspace.pk}
    advance(step, Replanning(step, before, Catalog(), keys).unsettled)
