"""Who may call the routes about people. `test_routes` walks them with all the others."""

from django.contrib.auth.models import Group
from django.utils import timezone

from tests.support.api import Api
from tests.support.callers import ADMINS, ANYONE, MEMBERS, ROOT, SIGNED_IN, W
from workspaces.people import invitations, services, tokens

ALLOWED = {
    "/session/": {"get": ANYONE, "post": ANYONE, "delete": ANYONE},
    "/session/oidc/": {"post": ANYONE},
    "/account/password/": {"post": SIGNED_IN},
    "/account/identity/": {"post": SIGNED_IN, "delete": SIGNED_IN},
    "/invitation/preview/": {"post": ANYONE},
    "/invitation/sign-up/": {"post": ANYONE},
    "/invitation/accept/": {"post": SIGNED_IN},
    "/password-reset/": {"post": ANYONE},
    "/password-reset/preview/": {"post": ANYONE},
    "/tokens/": {"get": SIGNED_IN, "post": SIGNED_IN},
    # The token is someone else's.
    "/tokens/{id}/": {"delete": ROOT},
    "/users/": {"get": ROOT, "post": ROOT},
    "/users/{id}/": {"patch": ROOT},
    "/users/{id}/reset-link/": {"post": ROOT},
    "/groups/": {"get": ROOT, "post": ROOT},
    "/groups/{id}/": {"patch": ROOT, "delete": ROOT},
    # The outsider is the admin of another workspace.
    "/group-names/": {"get": ADMINS | {"outsider"}},
    "/site-invitations/": {"get": ROOT, "post": ROOT},
    "/site-invitations/{id}/": {"delete": ROOT},
    W + "members/": {"get": MEMBERS, "post": ADMINS},
    W + "members/{id}/": {"patch": ADMINS, "delete": ADMINS},
    W + "invitations/": {"get": ADMINS, "post": ADMINS},
    W + "invitations/{id}/": {"delete": ADMINS},
    W + "services/": {"get": ADMINS, "post": ADMINS},
    W + "services/{id}/": {"patch": ADMINS, "delete": ADMINS},
    W + "service-tokens/": {"get": ADMINS, "post": ADMINS},
    W + "service-tokens/{id}/": {"delete": ADMINS},
}


def make_objects(workspace):
    """A real id for each collection, by the part of the path that comes before the id."""
    now = timezone.now()
    spare = Api(workspace, "viewer", name="spare").user
    service = services.create(workspace, "robot", ["viewer"])
    return {
        "users": spare.pk,
        "members": spare.memberships.get().pk,
        "groups": Group.objects.create(name="team").pk,
        "tokens": tokens.create(spare, "own", 1, now).pk,
        "invitations": invitations.create(workspace, ["viewer"], "", 1, spare, now).pk,
        "site-invitations": invitations.create(None, [], "", 1, spare, now).pk,
        "services": service.pk,
        "service-tokens": tokens.create(service, "nightly", 1, now).pk,
    }
