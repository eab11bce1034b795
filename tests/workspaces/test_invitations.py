from datetime import timedelta

import pytest
from rest_framework.test import APIClient

from tests.support.api import Api
from tests.support.people import PASSWORD, Caller, audited, signed_in, whole_audit
from workspaces.models import Invitation, User

pytestmark = pytest.mark.django_db

NEWCOMER = {"username": "newcomer", "password": PASSWORD}


@pytest.fixture
def link(admin):
    return admin.ok("post", "invitations/", {"roles": ["analyst"], "note": "finance"})


def test_a_new_person_joins_once_by_a_link_that_is_stored_nowhere(site, admin, link):
    [listed] = admin.ok("get", "invitations/")
    assert listed | {"token": link["token"]} == link
    assert link["token"] not in f"{listed} {list(Invitation.objects.values())} {whole_audit()}"

    caller = Caller()
    offer = caller.ok("post", "/invitation/preview/", link)
    assert offer == {"workspace": site.workspace.name, "roles": ["analyst"], "invited_by": "admin"}
    for field, value in [("username", "ADMIN"), ("username", "a b"), ("password", "short")]:
        refusal = caller.refused("post", "/invitation/sign-up/", link | NEWCOMER | {field: value})
        assert refusal["errors"][0]["path"] == [field]
    caller.ok("post", "/invitation/sign-up/", link | NEWCOMER)
    assert [each["roles"] for each in caller.ok("get", "/workspaces/")] == [["analyst"]]

    again = Caller().refused("post", "/invitation/sign-up/", link | NEWCOMER | {"username": "twin"})
    assert again["code"] == "invalid_link"
    assert admin.ok("get", "invitations/") == []
    assert audited("invitation") == [
        ("invitation.created", "admin", "finance"),
        ("invitation.accepted", "newcomer", "finance"),
    ]


def test_a_member_keeps_their_roles_and_gains_the_invitations(site, link):
    operator = Api(site.workspace, "operator")
    operator.ok("post", "/invitation/accept/", link)
    assert site.workspace.roles_of(operator.user) == ["analyst", "operator"]


@pytest.mark.parametrize("why", ["revoked", "expired", "maker demoted", "maker deactivated"])
def test_a_link_lapses(admin, root, link, time_machine, why):
    if why == "revoked":
        admin.ok("delete", f"invitations/{link['id']}/")
    elif why == "expired":
        time_machine.shift(timedelta(days=7))
    elif why == "maker demoted":
        admin.user.memberships.update(roles=["viewer"])
    else:
        root.ok("patch", f"/users/{admin.user.pk}/", {"is_active": False})
    assert not any(each["usable"] for each in root.ok("get", "invitations/"))
    assert (
        Caller().refused("post", "/invitation/sign-up/", link | NEWCOMER)["code"] == "invalid_link"
    )
    assert not User.objects.filter(username="newcomer").exists()


def test_a_site_invitation_gives_an_account_and_nothing_else(root):
    link = root.ok("post", "/site-invitations/", {"roles": ["admin"]})
    signed_in("ana").refused("post", "/invitation/accept/", link, status=409)
    caller = Caller()
    caller.ok("post", "/invitation/sign-up/", link | NEWCOMER | {"is_site_admin": True})
    assert (caller.username, caller.ok("get", "/workspaces/")) == ("newcomer", [])


@pytest.mark.parametrize("route", ["invitation/sign-up", "password-reset", "session/oidc"])
def test_another_site_cannot_sign_a_browser_in(link, route):
    client = APIClient(enforce_csrf_checks=True)
    refusal = client.post(f"/api/v1/{route}/", link | NEWCOMER, "json")
    assert (refusal.status_code, "CSRF" in refusal.json()["message"]) == (403, True)
