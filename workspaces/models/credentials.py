"""What lets someone in, besides a password."""

import hashlib
import secrets
from datetime import datetime
from typing import Self

from django.db import models

from workspaces.fields import OrderedJSONField
from workspaces.models.people import User
from workspaces.models.workspaces import Workspace


def digest_of(token: str) -> str:
    # A token is 256 random bits, so unlike a password it needs neither salt nor a slow hash.
    return hashlib.sha256(token.encode()).hexdigest()


class Credential(models.Model):
    """Only its token's hash is stored. Using one up or revoking it deletes the row."""

    digest = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField()
    expires_at = models.DateTimeField()

    prefix = ""
    # Known only to the object that `issue` was called on.
    token: str

    class Meta:
        abstract = True

    def issue(self, now: datetime, expires_at: datetime) -> Self:
        self.token = self.prefix + secrets.token_urlsafe(32)
        self.digest, self.created_at, self.expires_at = digest_of(self.token), now, expires_at
        self.save()
        return self


class Invitation(Credential):
    note = models.CharField(max_length=100)
    # Empty for one that only gives an account.
    workspace = models.ForeignKey(Workspace, models.CASCADE, null=True, related_name="invitations")
    roles = OrderedJSONField(default=list)
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")


class PasswordReset(Credential):
    user = models.OneToOneField(User, models.CASCADE, related_name="+")
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")


class ApiToken(Credential):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=100)
    last_used_at = models.DateTimeField(null=True)

    # So that people and secret scanners can tell what it is.
    prefix = "tw_"

    class Meta:
        constraints = [models.UniqueConstraint("user", "name", name="one_token_a_name")]


class Guess(models.Model):
    """A password or a link that was wrong, or is being checked."""

    # Keyed hashes, since what is typed as a username may be a password.
    account = models.CharField(max_length=64, db_index=True)
    address = models.CharField(max_length=64, db_index=True)
    at = models.DateTimeField(db_index=True)
