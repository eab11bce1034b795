"""Publishing in a workspace where a second person must agree."""

from datetime import datetime
from typing import Any, cast

from orchestration.engine.catalog import Catalog
from orchestration.engine.publishing import Options, check_documents, surroundings_of
from orchestration.engine.store import engine_step
from orchestration.spec.problems import InvalidDocument
from studio.documents.differences import Difference, differences
from studio.events import announce
from studio.history import History
from studio.models import Draft, Review
from studio.publishing import Choice, Plan, publish, with_latest_commit
from workspaces import audit
from workspaces.models import User
from workspaces.refusals import Conflict

Status = Review.Status


def request_review(draft: Draft, choice: Choice, options: Options, now: datetime) -> Review:
    """It takes the place of the same person's open request for this workflow."""
    author = cast(User, options.author)
    choice = with_latest_commit(draft, choice)
    with engine_step(now):
        plan = Plan(draft, choice)
        workflow, documents = plan.draft.workflow, plan.documents
        surroundings = surroundings_of(workflow.workspace, author, Catalog())
        checked = check_documents(documents, surroundings, now)
        if checked.errors:
            raise InvalidDocument(checked.errors)
        for earlier in workflow.reviews.filter(requested_by=author, decision=Status.PENDING):
            _decide(earlier, Status.WITHDRAWN, author, "A later request took its place.", now)
        edited = plan.draft.editors if choice.version is None else {}
        review = workflow.reviews.create(
            document=documents[workflow].document(),
            bindings=checked.bindings[str(workflow.pk)],
            commit=plan.commit,
            editors={part: edited.get(part, []) for part in sorted(plan.included)},
            message=options.message,
            replaces=plan.replaces,
            rolls_back_to=choice.version,
            run_expired=options.run_expired,
            unfrozen=options.unfrozen or "",
            requested_by=author,
            requested_at=now,
        )
        changed = [
            each.name or "(settings)" for each in plan.differences if each.id in plan.included
        ]
        _record(review, "requested", message=review.message, changes=changed)
    return review


def differences_of(review: Review) -> list[Difference]:
    workflow = review.workflow
    base = workflow.versions.filter(number=review.replaces).first()
    history = History([base, review])
    return differences(history.with_commit(workflow, base), history.with_commit(workflow, review))


def choice_of(review: Review) -> Choice:
    return Choice(None, version=review.rolls_back_to, replaces=review.replaces, review=review)


def decision_refusal(review: Review, user: User) -> str | None:
    """Why someone who may publish cannot approve or reject this."""
    if review.requested_by_id == user.pk:
        return "A second person must decide. You can withdraw it."
    return "A person must decide, not a service." if user.service_of_id else None


def approve(review: Review, user: User, comment: str, unfrozen: Any, now: datetime) -> None:
    with engine_step(now):
        review = _open(review, decision_refusal(review, user))
        if review.status == Status.OUTDATED:
            message = "Another version has been published since. Its author must ask again."
            raise Conflict("outdated", message)
        unfrozen = unfrozen or review.unfrozen or None
        options = Options(
            review.requested_by, review.message, run_expired=review.run_expired, unfrozen=unfrozen
        )
        _decide(review, Status.APPROVED, user, comment, now)
        version = publish(review.workflow.draft, choice_of(review), options, now)
        if set(version.bindings.values()) != set(review.bindings.values()):
            message = "A node that it depends on has been replaced. Its author must ask again."
            raise Conflict("outdated", message)


def reject(review: Review, user: User, comment: str, now: datetime) -> None:
    with engine_step(now):
        _decide(_open(review, decision_refusal(review, user)), Status.REJECTED, user, comment, now)


def withdraw(review: Review, user: User, now: datetime) -> None:
    refusal = None if review.requested_by_id == user.pk else "Only its author can withdraw it."
    with engine_step(now):
        _decide(_open(review, refusal), Status.WITHDRAWN, user, "", now)


def _open(review: Review, refusal: str | None) -> Review:
    review = Review.objects.select_related("workflow__version").get(pk=review.pk)
    if review.decision != Status.PENDING:
        raise Conflict("decided", f"This request has already been {review.decision}.")
    if refusal:
        raise Conflict("not_yours_to_decide", refusal)
    return review


def _decide(review: Review, decision: Status, user: User, comment: str, now: datetime) -> None:
    review.decision, review.comment = decision.value, comment
    review.decided_by, review.decided_at = user, now
    review.save(update_fields=["decision", "comment", "decided_by", "decided_at"])
    _record(review, decision.value, requested_by=review.requested_by.username, comment=comment)


def _record(review: Review, verb: str, **values: Any) -> None:
    workflow = review.workflow
    after = {"review": review.pk, **{key: value for key, value in values.items() if value}}
    audit.record(f"review.{verb}", workflow.name, workflow.workspace, after=after)
    announce(workflow)
