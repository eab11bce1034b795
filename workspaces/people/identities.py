"""Which user an identity of the OpenID provider is. Its subject decides, never a name or email."""

import re
from datetime import datetime
from itertools import count

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest

from workspaces import audit
from workspaces.models import User, Workspace
from workspaces.people import accounts, invitations, sessions
from workspaces.people.admins import one_at_a_time
from workspaces.refusals import Conflict, Refusal


class Refused(Refusal):
    """The sign-in page has the words for each code."""

    def __init__(self, code: str, user: User | None = None) -> None:
        super().__init__(code, code)
        self.user = user


@one_at_a_time()
def sign_in(
    request: HttpRequest, identity: SocialAccount, invitation: str | None, now: datetime
) -> Workspace | None:
    """Accepts the invitation with that digest too, and returns its workspace."""
    user = _owner(identity)
    if user is None:
        if not invitation and not settings.OIDC_SIGN_UP:
            raise Refused("not_invited")
        user = accounts.create_user(_free_name(identity), make_password(None), by_themselves=True)
        _attach(identity, user)
    if not user.is_active:
        raise Refused("deactivated", user)
    joined = invitations.accept(invitation, user, now) if invitation else None
    sessions.sign_in(request, user, "oidc")
    return joined


@one_at_a_time()
def connect(request: HttpRequest, identity: SocialAccount, user_id: int) -> None:
    user = request.user
    if not user.is_authenticated or user.pk != user_id or is_connected(user):
        raise Refused("stale")
    if _owner(identity):
        raise Refused("identity_taken", user)
    _attach(identity, user)


@one_at_a_time()
def disconnect(user: User) -> None:
    if not is_connected(user):
        raise Conflict("not_connected", f"Your account is not connected to {settings.OIDC_NAME}.")
    if not user.has_usable_password():
        raise Conflict("only_way_in", "You have no password, so you could not sign in again.")
    SocialAccount.objects.filter(provider=settings.OIDC_PROVIDER_ID, user=user).delete()
    audit.record("identity.disconnected", user.username, before={"issuer": settings.OIDC_ISSUER})


def is_connected(user: User) -> bool:
    found = SocialAccount.objects.filter(provider=settings.OIDC_PROVIDER_ID, user=user)
    return bool(settings.OIDC_ISSUER and found.exists())


def _owner(identity: SocialAccount) -> User | None:
    known = SocialAccount.objects.filter(provider=identity.provider, uid=identity.uid)
    return User.objects.filter(pk__in=known.values("user")).first()


def _attach(identity: SocialAccount, user: User) -> None:
    identity.user = user
    identity.save()
    after = {"issuer": settings.OIDC_ISSUER, "subject": identity.uid}
    audit.record("identity.connected", user.username, after=after, username=user.username)


def _free_name(identity: SocialAccount) -> str:
    claims = identity.extra_data.get("userinfo", {})
    wish = claims.get("preferred_username") or str(claims.get("email") or "").partition("@")[0]
    stem = re.sub(r"[^\w.@+-]", "", User.normalize_username(str(wish)))[:140] or "user"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not User.objects.filter(username__iexact=name).exists())
