"""Making users, and changing what they are."""

from django.db.models import Q

from workspaces import audit
from workspaces.models import Invitation, PasswordReset, User
from workspaces.people import invitations, sessions, tokens
from workspaces.people.admins import one_at_a_time, require_another_site_admin
from workspaces.refusals import Refusal


def require_free(username: str) -> None:
    if other := User.objects.filter(username__iexact=username).first():
        message = f"There is already a user '{other.username}'."
        if other.service_of_id:
            message = (
                f"A service has the name '{other.username}'. Names are unique across the site."
            )
        raise Refusal("taken", message, "username")


@one_at_a_time()
def create_user(
    username: str, password_hash: str, *, site_admin: bool = False, by_themselves: bool = False
) -> User:
    """Takes a hash, because making one is too slow to do while others wait."""
    require_free(username)
    user = User.objects.create(username=username, password=password_hash, is_superuser=site_admin)
    actor = username if by_themselves else None
    audit.record("user.created", username, after={"is_site_admin": site_admin}, username=actor)
    return user


@one_at_a_time()
def change_standing(
    user_id: int, *, active: bool | None = None, site_admin: bool | None = None
) -> User:
    """A workspace may lose its last admin here: someone who has left must not keep their access."""
    user = User.objects.get(pk=user_id)
    was_active, was_site_admin = user.is_active, user.is_superuser
    user.is_active = was_active if active is None else active
    user.is_superuser = was_site_admin if site_admin is None else site_admin
    if was_active and was_site_admin and not (user.is_active and user.is_superuser):
        require_another_site_admin(user)
    user.save(update_fields=["is_active", "is_superuser"])
    audit.record(
        "user.changed",
        user.username,
        before={"is_site_admin": was_site_admin},
        after={"is_site_admin": user.is_superuser},
    )
    audit.record(
        "user.reactivated" if user.is_active else "user.deactivated",
        user.username,
        before={"is_active": was_active},
        after={"is_active": user.is_active},
    )
    if was_active and not user.is_active:
        _shut_out(user)
    return user


def store_password(user: User, password_hash: str) -> None:
    """This ends the user's sessions, which are signed with the old hash."""
    user.password = password_hash
    user.save(update_fields=["password"])
    PasswordReset.objects.filter(user=user).delete()


def _shut_out(user: User) -> None:
    sessions.end_all(user)
    for token in user.tokens.all():
        tokens.revoke(token)
    for invitation in Invitation.objects.filter(created_by=user):
        invitations.revoke(invitation)
    PasswordReset.objects.filter(Q(user=user) | Q(created_by=user)).delete()
