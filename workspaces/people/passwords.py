"""Changing a password, and resetting one by a link."""

from datetime import datetime, timedelta

from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.http import HttpRequest

from workspaces import audit
from workspaces.models import PasswordReset, User, digest_of
from workspaces.people import accounts, guesses, sessions
from workspaces.people.admins import one_at_a_time
from workspaces.refusals import Conflict, Refusal

RESET_LIFETIME = timedelta(hours=24)


def confirm(request: HttpRequest, user: User, password: str, now: datetime) -> None:
    """An open browser is not proof enough for changing how an account is entered."""
    with guesses.limited(request, now, user):
        if not user.check_password(password):
            raise Refusal("wrong_password", "That is not your password.", "current_password")


def change(request: HttpRequest, user: User, password: str) -> None:
    password_hash = make_password(password)
    with transaction.atomic():
        accounts.store_password(user, password_hash)
        audit.record("password.changed", user.username)
        update_session_auth_hash(request, user)


@one_at_a_time()
def create_reset(user: User, by: User, now: datetime) -> PasswordReset:
    if not user.is_active:
        raise Conflict("deactivated", f"{user.username} is deactivated. Reactivate them first.")
    PasswordReset.objects.filter(user=user).delete()
    reset = PasswordReset(user=user, created_by=by).issue(now, now + RESET_LIFETIME)
    audit.record("reset_link.created", user.username, after={"expires_at": reset.expires_at})
    return reset


def find_reset(token: str, now: datetime) -> PasswordReset:
    reset = PasswordReset.objects.filter(
        digest=digest_of(token),
        expires_at__gt=now,
        user__is_active=True,
        # Or a site admin could keep a way into any account for after they lose the role.
        created_by__is_superuser=True,
    ).first()
    if reset is None:
        raise Refusal(
            "invalid_link", "This link is wrong, used or expired. Ask a site admin for a new one."
        )
    return reset


def reset(request: HttpRequest, token: str, password: str, now: datetime) -> None:
    password_hash = make_password(password)
    with one_at_a_time():
        user = find_reset(token, now).user
        accounts.store_password(user, password_hash)
        guesses.forgive(user)
        audit.record("password.reset", user.username, username=user.username)
        sessions.sign_in(request, user, "reset_link")
