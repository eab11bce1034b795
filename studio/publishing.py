"""Publishing a draft, some of its changes, or an earlier version again."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db import transaction

from orchestration.engine import publishing
from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.engine.planning import catch_up
from orchestration.engine.store import engine_step
from orchestration.models import Version
from orchestration.spec.problems import InvalidDocument, Problem
from orchestration.spec.validation import validate
from studio import impact
from studio.actions import current, store_document
from studio.documents.changed_values import changed_values
from studio.documents.choosing import needed, with_changes
from studio.documents.differences import SETTINGS, Difference, differences
from studio.documents.rollback import rolled_back
from studio.events import announce
from studio.history import Frozen, History, draft_by_id
from studio.models import Draft, Review
from studio.parsed_edges import parse_draft, unaware_readers
from studio.renames import follow_rename
from studio.repositories import latest_commit, pinned
from workspaces import audit
from workspaces.models import User, Workspace
from workspaces.refusals import Conflict, Refusal


@dataclass(frozen=True)
class Choice:
    """What to publish, and what the analyst saw when choosing: that is exactly what goes live."""

    revision: int | None
    # Ids of `Difference`s. Without them, all.
    only: Collection[str] | None = None
    # Publish this version again, in place of the draft.
    version: int | None = None
    # The number of the version that is replaced; zero for none.
    replaces: int | None = None
    # Publish the document of this request, in place of the draft.
    review: Review | None = None
    # Where the ref of the draft's repository stands.
    commit: str = ""


def with_latest_commit(draft: Draft, choice: Choice) -> Choice:
    if choice.review or choice.version is not None:
        return choice
    draft = current(draft, choice.revision)
    if "repository" not in draft.document:
        return replace(choice, commit="")
    try:
        commit = latest_commit(draft.workflow.workspace, draft.document)
    except InvalidDocument:
        # Other changes can go out while the repository is down.
        if choice.only is None or SETTINGS in Plan(draft, choice).included:
            raise
        return replace(choice, commit="")
    if (
        choice.commit not in ("", commit)
        and SETTINGS in Plan(draft, replace(choice, commit=commit)).included
    ):
        raise Conflict("conflict", "The repository has a newer commit meanwhile. Look at it again.")
    return replace(choice, revision=draft.revision, commit=commit)


class Plan:
    def __init__(self, draft: Draft, choice: Choice) -> None:
        self.draft = draft = current(draft, choice.revision)
        workflow = draft.workflow
        self.replaces = workflow.version.number if workflow.version else 0
        if choice.replaces not in (None, self.replaces):
            message = f"Version {self.replaces} has been published meanwhile. Look at it again."
            raise Conflict("conflict", message)
        earlier: Frozen | None = choice.review
        if choice.version is not None and earlier is None:
            earlier = workflow.versions.filter(number=choice.version).first()
            if earlier is None:
                raise Refusal(
                    "unknown_version", f"There is no version {choice.version}.", "version"
                )

        history = History([workflow.version, earlier])
        self.production = history.by_id(workflow, workflow.version)
        self.source = history.by_id(workflow, earlier) if earlier else draft_by_id(draft)
        old_commit = workflow.version.commit if workflow.version else ""
        self.commit = earlier.commit if earlier else choice.commit
        self.differences = differences(
            pinned(self.production, old_commit), pinned(self.source, self.commit or old_commit)
        )
        self.included = {difference.id for difference in self.differences}
        self.needed: dict[str, str] = {}
        self.result = self.source
        self.document = history.document(workflow, earlier) if earlier else draft.document
        if choice.only is not None:
            if strangers := set(choice.only) - {
                SETTINGS,
                *self.production.names,
                *self.source.names,
            }:
                raise Refusal("unknown_node", f"No node has the id '{min(strangers)}'.", "only")
            self.needed = needed(self.production, self.source, choice.only)
            self.included &= {*choice.only, *self.needed}
            self.result = with_changes(self.production, self.source, self.included)
            self.document = self.result.document(self.production.names | self.source.names)
        if SETTINGS not in self.included:
            self.commit = old_commit

    def pinning(self, options: publishing.Options) -> publishing.Options:
        return replace(options, commits={self.draft.workflow.name: self.commit})

    @property
    def documents(self) -> publishing.Documents:
        return {self.draft.workflow: validate(self.document)}


@dataclass(frozen=True)
class Preview:
    replaces: int
    differences: list[Difference]
    needed: dict[str, str]
    problems: list[Problem]
    instances: list[impact.Span] = field(default_factory=list)
    expired: list[impact.Span] = field(default_factory=list)
    unfrozen: list[impact.Span] = field(default_factory=list)
    downstream: list[PublishedNode] = field(default_factory=list)
    hidden_downstream_count: int = 0
    commit: str = ""


def preview(draft: Draft, choice: Choice, user: User | None, now: datetime) -> Preview:
    """Publishes and rolls back, so that what is shown cannot differ from what would happen."""
    unreachable = []
    try:
        choice = with_latest_commit(draft, choice)
    except InvalidDocument as error:
        unreachable = error.problems
    plan = Plan(draft, choice)
    workflow, documents = plan.draft.workflow, plan.documents
    workspaces = Workspace.objects.visible_to(user) if user else Workspace.objects.all()
    visible = set(workspaces.values_list("pk", flat=True))
    of_code = unreachable + parse_draft(plan.draft, documents[workflow]).problems
    shown = Preview(plan.replaces, plan.differences, plan.needed, of_code, commit=plan.commit)
    try:
        with engine_step(now) as step:
            catch_up(step, Catalog())
            before = impact.Snapshot(workflow, now)
            options = plan.pinning(publishing.Options(user, unfrozen="run"))
            done = publishing.publish(step, documents, options, settle=False)
            after = impact.Snapshot(workflow, now)
            expiring = {each.pk for found in done.expiring.values() for each in found}
            instances = impact.effects(before, after, visible, apart=expiring)
            transaction.set_rollback(True)
    except InvalidDocument as error:
        return replace(shown, problems=error.problems + of_code)
    downstream = impact.downstream(after, workflow, done.changed)
    return replace(
        shown,
        problems=[
            *done.problems,
            *of_code,
            *unaware_readers(workflow, before.catalog, after.catalog),
        ],
        instances=instances,
        expired=[impact.Span.of(*each) for each in done.expiring.items()],
        unfrozen=[impact.Span.of(*each) for each in done.unfrozen.items()],
        downstream=[node for node in downstream if node.workspace_id in visible],
        hidden_downstream_count=sum(node.workspace_id not in visible for node in downstream),
    )


def publish(draft: Draft, choice: Choice, options: publishing.Options, now: datetime) -> Version:
    choice = with_latest_commit(draft, choice)
    with engine_step(now) as step:
        plan = Plan(draft, choice)
        draft, workflow = plan.draft, plan.draft.workflow
        if workflow.workspace.review_required and choice.review is None:
            raise Conflict("review_required", "This workspace requires review. Ask for one.")
        if choice.version is None:
            editors = {part: draft.editors.get(part, []) for part in sorted(plan.included)}
            options = replace(options, editors=choice.review.editors if choice.review else editors)
            # After a review, the draft may have moved on.
            unpublished = {each.id for each in differences(plan.result, draft_by_id(draft))}
            for part in plan.included - unpublished:
                draft.editors.pop(part, None)
            draft.save(update_fields=["editors"])
        elif not options.message:
            options = replace(options, message=f"Back to version {choice.version}")
        before, after = changed_values(plan.production.document(), plan.result.document())
        [version] = publishing.publish(step, plan.documents, plan.pinning(options)).versions
        audit.record(
            "workflow.published",
            workflow.name,
            workflow.workspace,
            before={"version": plan.replaces or None, **before},
            after={"version": version.number, "message": version.message or None, **after}
            | ({"commit": version.commit} if version.commit else {}),
        )

        old, new = plan.production.names, plan.result.names
        renamed = {name: new[part] for part, name in old.items() if new.get(part, name) != name}
        follow_rename(workflow, workflow.name, renamed, now)
        if choice.version is not None:
            document = rolled_back(plan.production, plan.result, draft_by_id(draft))
            store_document(draft, document, None, now)
        announce(workflow)
    return version
