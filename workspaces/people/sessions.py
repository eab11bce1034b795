"""Signing in and out."""

from datetime import datetime

from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from workspaces import audit
from workspaces.models import User
from workspaces.people import events, guesses
from workspaces.refusals import Refusal

# No username has brackets.
_UNKNOWN = "(unknown)"


def sign_in_with_password(request: HttpRequest, typed: str, password: str, now: datetime) -> None:
    known = User.objects.filter(username__iexact=typed).first()
    with guesses.limited(request, now, known or typed):
        name = known.username if known else typed
        user = auth.authenticate(request, username=name, password=password)
        if user is None or user.service_of_id:
            reason = "deactivated" if known and not known.is_active else "wrong_credentials"
            record_failure(known, "password", reason)
            raise Refusal("wrong_credentials", "The username or the password is wrong.")
    sign_in(request, user, "password")


@transaction.atomic
def sign_in(request: HttpRequest, user: User, method: str) -> None:
    if request.user.is_authenticated and request.user != user:
        sign_out(request)
    auth.login(request, user)
    audit.record("user.signed_in", user.username, after={"method": method}, username=user.username)


def record_failure(user: User | None, method: str, reason: str) -> None:
    # An unknown name is not recorded, since it may be a password in the wrong field.
    name = user.username if user else _UNKNOWN
    audit.record("sign_in.failed", name, after={"method": method, "reason": reason}, username=name)


@transaction.atomic
def sign_out(request: HttpRequest) -> None:
    if request.user.is_authenticated:
        audit.record("user.signed_out", request.user.username)
        events.announce([request.user.pk])
    auth.logout(request)


def end_all(user: User) -> None:
    """For good: Django would honour them again if the user were reactivated."""
    live = Session.objects.filter(expire_date__gt=timezone.now())
    for session in list(live):
        if session.get_decoded().get(auth.SESSION_KEY) == str(user.pk):
            session.delete()


def user_of(session_key: str | None) -> User | None:
    """Unlike Django's, this never replaces the session, since a socket cannot set a cookie."""
    session = SessionStore(session_key)
    user = User.objects.filter(pk=session.get(auth.SESSION_KEY, 0), is_active=True).first()
    if user is None:
        return None
    held = session.get(auth.HASH_SESSION_KEY, "")
    valid = [user.get_session_auth_hash(), *user.get_session_auth_fallback_hash()]
    return user if any(constant_time_compare(held, each) for each in valid) else None
