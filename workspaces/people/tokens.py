"""API tokens."""

from datetime import datetime, timedelta

from django.db import transaction

from workspaces import audit
from workspaces.models import ApiToken, User, digest_of
from workspaces.people.admins import one_at_a_time
from workspaces.refusals import Conflict, Refusal

# So that a busy script does not turn each read into a write.
_LAST_USE_PRECISION = timedelta(minutes=1)


def bearer_of(authorization: str) -> str | None:
    """None if the header is of another scheme, which a proxy may have added."""
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else None


def use(presented: str, now: datetime) -> ApiToken | None:
    found = ApiToken.objects.filter(
        digest=digest_of(presented), expires_at__gt=now, user__is_active=True
    )
    token = found.select_related("user").first()
    if token and (token.last_used_at is None or now - token.last_used_at >= _LAST_USE_PRECISION):
        found.update(last_used_at=now)
    return token


@one_at_a_time()
def create(user: User, name: str, days: int, now: datetime) -> ApiToken:
    if not User.objects.filter(pk=user.pk, is_active=True).exists():
        raise Conflict("deactivated", f"{user.username} is deactivated.")
    if user.tokens.filter(name=name).exists():
        raise Refusal("taken", f"There is already a token '{name}'.", "name")
    token = ApiToken(user=user, name=name).issue(now, now + timedelta(days))
    audit.record("token.created", name, user.service_of, after=_values(token))
    return token


@transaction.atomic
def revoke(token: ApiToken) -> None:
    audit.record("token.revoked", token.name, token.user.service_of, before=_values(token))
    token.delete()


def _values(token: ApiToken) -> dict[str, object]:
    return {"username": token.user.username, "expires_at": token.expires_at}
