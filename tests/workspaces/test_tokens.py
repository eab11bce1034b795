from datetime import timedelta

import pytest

from tests.support.api import Api
from tests.support.people import PASSWORD, Caller, audited, whole_audit
from workspaces.models import ApiToken, AuditEntry, User, Workspace

pytestmark = pytest.mark.django_db


def test_a_token_acts_as_its_owner_until_it_expires(site, admin, time_machine):
    issued = admin.ok("post", "/tokens/", {"name": "deploy", "days": 2})
    assert admin.refused("post", "/tokens/", {"name": "deploy"})["errors"][0]["path"] == ["name"]
    Api(site.workspace, "viewer").user.memberships.all().delete()
    script = Caller(site.workspace, issued["token"])
    script.client.handler.enforce_csrf_checks = True
    script.ok("post", "members/", {"username": "viewer", "roles": ["viewer"]})
    entry = AuditEntry.objects.get(action="member.created")
    assert (entry.username, entry.token) == ("admin", "deploy")

    [listed] = admin.ok("get", "/tokens/")
    assert (issued["last_used_at"], listed["last_used_at"]) == (None, issued["created_at"])
    assert issued["token"] not in f"{listed} {list(ApiToken.objects.values())} {whole_audit()}"

    time_machine.shift(timedelta(days=2))
    assert "expired" in script.refused("get", "members/", status=401)["message"]
    assert admin.ok("get", "/tokens/")[0]["expired"]


def test_a_token_is_its_owners_alone_to_see_and_revoke(site, admin):
    viewer = Api(site.workspace, "viewer")
    issued = viewer.ok("post", "/tokens/", {"name": "report"})
    script = Caller(site.workspace, issued["token"])
    script.refused("post", "workflows/", {"name": "flow"}, status=403)
    assert admin.ok("get", "/tokens/") == []
    admin.refused("delete", f"service-tokens/{issued['id']}/", status=404)
    viewer.ok("delete", f"/tokens/{issued['id']}/")
    script.refused("get", "members/", status=401)
    assert [each[0] for each in audited("token")] == ["token.created", "token.revoked"]


def test_a_token_makes_no_other_way_in(site, root):
    script = Caller(site.workspace, root.ok("post", "/tokens/", {"name": "all"})["token"])
    for route in [
        *("/tokens/", "service-tokens/", "services/", "invitations/", "/site-invitations/"),
        *("/users/", f"/users/{root.user.pk}/reset-link/", "/password-reset/"),
        *("/account/password/", "/account/identity/", "/session/", "/session/oidc/"),
        *("/invitation/accept/", "/invitation/sign-up/"),
    ]:
        assert "API token cannot" in script.refused("post", route, {}, status=403)["message"], route
    script.refused("delete", "/account/identity/", status=403)


def test_a_service_has_its_roles_in_its_own_workspace_until_it_is_removed(site, admin):
    service = admin.ok("post", "services/", {"username": "robot", "roles": ["viewer"]})
    issued = admin.ok("post", "service-tokens/", {"service": service["id"], "name": "nightly"})
    script = Caller(site.workspace, issued["token"])
    script.refused("post", "workflows/", {"name": "flow"}, status=403)
    admin.ok("patch", f"services/{service['id']}/", {"roles": ["analyst"]})
    script.ok("post", "workflows/", {"name": "flow"})

    admin.ok("delete", f"services/{service['id']}/")
    assert admin.ok("get", "services/") == admin.ok("get", "service-tokens/") == []
    assert admin.ok("post", "services/", {"username": "robot", "roles": ["viewer"]}) == service
    script.refused("get", "workflows/", status=401)


def test_a_service_never_becomes_more(admin, root):
    service = admin.ok("post", "services/", {"username": "robot", "roles": ["admin"]})
    other = Api(Workspace.objects.create(name="other"), "admin", name="outsider")
    assert "is a service" in other.refused("post", "members/", service)["message"]
    other.refused("post", "services/", service)
    other.refused("post", "service-tokens/", {"service": service["id"], "name": "stolen"})
    root.refused("post", "/groups/", {"name": "team", "users": ["robot"]})
    root.refused("patch", f"/users/{service['id']}/", {"is_site_admin": True}, status=404)
    root.refused("post", f"/users/{service['id']}/reset-link/", status=404)

    user = User.objects.get(username="robot")
    user.set_password(PASSWORD)
    user.save()
    assert Caller().sign_in("robot").json()["code"] == "wrong_credentials"
