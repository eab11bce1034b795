"""Service accounts: members of one workspace that act only through tokens."""

from django.contrib.auth.hashers import make_password

from workspaces import audit
from workspaces.models import User, Workspace
from workspaces.people import accounts, tokens
from workspaces.people.admins import one_at_a_time


@one_at_a_time()
def create(workspace: Workspace, username: str, roles: list[str]) -> User:
    # A removed service stays as the author of what it did, so its name brings it back.
    service = workspace.services.filter(username__iexact=username, is_active=False).first()
    if service is None:
        accounts.require_free(username)
        service = User(username=username, password=make_password(None), service_of=workspace)
    service.is_active = True
    service.save()
    workspace.memberships.create(user=service, roles=roles)
    audit.record("service.created", service.username, workspace, after={"roles": roles})
    return service


@one_at_a_time()
def set_roles(service: User, roles: list[str]) -> None:
    member = service.memberships.get()
    before, member.roles = {"roles": member.roles}, roles
    member.save()
    after = {"roles": roles}
    audit.record("service.changed", service.username, member.workspace, before=before, after=after)


@one_at_a_time()
def remove(service: User) -> None:
    for token in service.tokens.all():
        tokens.revoke(token)
    member = service.memberships.get()
    before = {"roles": member.roles}
    audit.record("service.removed", service.username, member.workspace, before=before)
    member.delete()
    service.is_active = False
    service.save(update_fields=["is_active"])
