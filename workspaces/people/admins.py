"""Keeping the site, and each workspace, from losing its last admin."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction
from django.db.models import Q

from workspaces.models import Membership, User, Workspace
from workspaces.refusals import Conflict
from workspaces.roles import Role

_LOCK = int.from_bytes(b"twpeople")


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """A transaction that no other change to people overlaps. On SQLite, every one is such."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])
        yield


@contextmanager
def keeping_workspace_admins() -> Iterator[None]:
    """Undoes a change after which a workspace that had an admin has none."""
    with one_at_a_time():
        before = _administered()
        yield
        if lost := before - _administered():
            names = ", ".join(each.name for each in Workspace.objects.filter(pk__in=lost))
            raise Conflict(
                "last_admin",
                f"That would remove the last admin of {names}. Make someone else an admin first.",
            )


def require_another_site_admin(user: User) -> None:
    if not User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk).exists():
        raise Conflict(
            "last_admin",
            f"{user.username} is the last site admin. Make someone else a site admin first.",
        )


def _administered() -> set[int]:
    people = User.objects.filter(is_active=True, service_of=None)
    held = Membership.objects.filter(Q(user__in=people) | Q(group__user__in=people)).distinct()
    return {pk for pk, roles in held.values_list("workspace", "roles") if Role.ADMIN in roles}
