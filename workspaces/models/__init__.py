from workspaces.models.audit import AuditEntry
from workspaces.models.calendars import WorkspaceCalendar
from workspaces.models.channels import Channel
from workspaces.models.credentials import ApiToken, Guess, Invitation, PasswordReset, digest_of
from workspaces.models.people import User
from workspaces.models.resources import MAX_SLOTS, Connection, ResourceGroup, Secret
from workspaces.models.workspaces import NAME_LENGTH, Membership, Workspace, WorkspaceQuerySet

__all__ = [
    "MAX_SLOTS",
    "NAME_LENGTH",
    "ApiToken",
    "AuditEntry",
    "Channel",
    "Connection",
    "Guess",
    "Invitation",
    "Membership",
    "PasswordReset",
    "ResourceGroup",
    "Secret",
    "User",
    "Workspace",
    "WorkspaceCalendar",
    "WorkspaceQuerySet",
    "digest_of",
]
