"""Callers that come in as real ones do: with a password, a token or a link."""

from rest_framework.test import APIClient

from tests.support.api import Api
from workspaces.models import AuditEntry, User

PASSWORD = "correct horse"


class Caller(Api):
    """Signed out, unless it has a token."""

    def __init__(self, workspace=None, token=None, address="127.0.0.1"):
        self.workspace = workspace
        self.client = APIClient(REMOTE_ADDR=address)
        if token:
            self.client.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")

    def sign_in(self, username, password=PASSWORD):
        return self.call("post", "/session/", {"username": username, "password": password})

    @property
    def username(self):
        user = self.ok("get", "/session/")["user"]
        return user and user["username"]


def signed_in(username, workspace=None):
    """Another session of the user, who is made if need be."""
    if not User.objects.filter(username=username).exists():
        User.objects.create_user(username, password=PASSWORD)
    caller = Caller(workspace)
    assert caller.sign_in(username).status_code == 200
    return caller


def audited(noun):
    entries = AuditEntry.objects.filter(action__startswith=noun).order_by("pk")
    return list(entries.values_list("action", "username", "target"))


def whole_audit():
    return str(list(AuditEntry.objects.values()))
