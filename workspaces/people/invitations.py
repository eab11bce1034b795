"""Inviting by a link."""

from datetime import datetime, timedelta

from django.db import transaction

from workspaces import audit
from workspaces.models import Invitation, Membership, User, Workspace
from workspaces.people.admins import one_at_a_time
from workspaces.refusals import Refusal
from workspaces.roles import Permission, Role


@transaction.atomic
def create(
    workspace: Workspace | None, roles: list[str], note: str, days: int, by: User, now: datetime
) -> Invitation:
    invitation = Invitation(workspace=workspace, roles=roles, note=note, created_by=by)
    invitation.issue(now, now + timedelta(days))
    audit.record("invitation.created", _title(invitation), workspace, after=_values(invitation))
    return invitation


@transaction.atomic
def revoke(invitation: Invitation) -> None:
    _end(invitation, "invitation.revoked")


def is_usable(invitation: Invitation, now: datetime) -> bool:
    """An admin who loses the role must not be able to come back by their own link."""
    by, workspace = invitation.created_by, invitation.workspace
    entitled = workspace.permits(by, Permission.MANAGE) if workspace else by.is_superuser
    return now < invitation.expires_at and by.is_active and entitled


def find(digest: str, now: datetime) -> Invitation:
    invitation = Invitation.objects.filter(digest=digest).first()
    if invitation is None or not is_usable(invitation, now):
        raise Refusal(
            "invalid_link",
            "This invitation is wrong, used, revoked or expired. Ask for a new one.",
        )
    return invitation


@one_at_a_time()
def accept(digest: str, user: User, now: datetime) -> Workspace | None:
    """Adds its roles to any that the user has."""
    invitation = find(digest, now)
    workspace = invitation.workspace
    _end(invitation, "invitation.accepted", user.username)
    if workspace:
        member = workspace.memberships.filter(user=user).first()
        before = {"roles": member.roles} if member else None
        member = member or Membership(workspace=workspace, user=user, roles=[])
        member.roles = [role for role in Role.values if role in member.roles + invitation.roles]
        member.save()
        audit.record(
            "member.changed" if before else "member.created",
            user.username,
            workspace,
            before=before,
            after={"roles": member.roles},
            username=user.username,
        )
    return workspace


def _end(invitation: Invitation, action: str, username: str | None = None) -> None:
    before = _values(invitation)
    audit.record(action, _title(invitation), invitation.workspace, before=before, username=username)
    invitation.delete()


def _title(invitation: Invitation) -> str:
    return invitation.note or f"Invitation {invitation.pk}"


def _values(invitation: Invitation) -> dict[str, object]:
    return {
        "roles": invitation.roles,
        "expires_at": invitation.expires_at,
        "created_by": invitation.created_by.username,
    }
