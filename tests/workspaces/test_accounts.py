from datetime import timedelta

import pytest
from rest_framework.test import APIClient

from tests.support.api import Api
from tests.support.people import PASSWORD, Caller, audited, signed_in, whole_audit
from tidewheel.installation import ensure_admin
from workspaces.models import AuditEntry, User
from workspaces.people import guesses

pytestmark = pytest.mark.django_db

SESSION = "/api/v1/session/"


def test_signing_in_needs_the_csrf_token_and_the_password():
    User.objects.create_user("ana", password="correct horse")
    client = APIClient(enforce_csrf_checks=True)
    assert client.get(SESSION).json() == {"user": None, "provider": None}

    def sign_in(password, **headers):
        return client.post(
            SESSION, {"username": "Ana", "password": password}, "json", headers=headers
        )

    token = {"X-CSRFToken": client.cookies["tidewheel_csrf"].value}
    assert sign_in("correct horse").status_code == 403
    assert sign_in("wrong", **token).json()["code"] == "wrong_credentials"
    assert sign_in("correct horse", **token).json()["user"]["username"] == "ana"
    client.delete(SESSION, headers={"X-CSRFToken": client.cookies["tidewheel_csrf"].value})
    assert client.get("/api/v1/workspaces/").status_code == 401


def test_a_site_admin_adds_a_user_whom_an_admin_makes_a_member(site, admin, root):
    weak = root.refused("post", "/users/", {"username": "ana", "password": "123"})
    assert weak["errors"][0]["path"] == ["password"]
    assert "password" not in root.ok(
        "post", "/users/", {"username": "ana", "password": "correct horse"}
    )
    ana = User.objects.get(username="ana")
    assert ana.check_password("correct horse")

    twin = root.refused("post", "/users/", {"username": "Ana", "password": "correct horse"})
    assert "already a user 'ana'" in twin["message"]

    member = admin.ok("post", "members/", {"username": "ANA", "roles": ["operator", "analyst"]})
    assert site.workspace.roles_of(ana) == ["analyst", "operator"]
    assert "already a member" in admin.refused("post", "members/", member)["message"]
    admin.ok("patch", f"members/{member['id']}/", {"roles": ["viewer"]})
    assert site.workspace.roles_of(ana) == ["viewer"]
    admin.ok("delete", f"members/{member['id']}/")
    assert site.workspace.roles_of(ana) == []
    changes = AuditEntry.objects.filter(workspace=site.workspace, target="ana").order_by("pk")
    assert list(changes.values_list("action", "before", "after")) == [
        ("member.created", None, {"roles": ["analyst", "operator"]}),
        ("member.changed", {"roles": ["analyst", "operator"]}, {"roles": ["viewer"]}),
        ("member.removed", {"roles": ["viewer"]}, None),
    ]


def path_of(username):
    return f"/users/{User.objects.get(username=username).pk}/"


def test_sign_ins_are_audited_without_what_was_typed():
    signed_in("ana").ok("delete", "/session/")
    Caller().sign_in("ANA", "a wrong one")
    Caller().sign_in("my-password-by-mistake")
    assert audited("") == [
        ("user.signed_in", "ana", "ana"),
        ("user.signed_out", "ana", "ana"),
        ("sign_in.failed", "ana", "ana"),
        ("sign_in.failed", "(unknown)", "(unknown)"),
    ]
    assert not any(word in whole_audit() for word in (PASSWORD, "a wrong one", "by-mistake"))


def test_deactivating_ends_every_way_in_and_reactivating_brings_back_only_the_password(root):
    ana, asleep = signed_in("ana"), signed_in("ana")
    script = Caller(token=ana.ok("post", "/tokens/", {"name": "script"})["token"])
    link = root.ok("post", path_of("ana") + "reset-link/")

    assert not root.ok("patch", path_of("ana"), {"is_active": False})["is_active"]
    assert ana.username is None
    assert Caller().sign_in("ana").json()["code"] == "wrong_credentials"
    root.refused("post", path_of("ana") + "reset-link/", status=409)

    root.ok("patch", path_of("ana"), {"is_active": True})
    assert asleep.username is None
    script.refused("get", "/workspaces/", status=401)
    Caller().refused("post", "/password-reset/preview/", link)
    assert signed_in("ana").username == "ana"
    assert audited("user.deactivated") == [("user.deactivated", "root", "ana")]
    assert audited("user.reactivated") == [("user.reactivated", "root", "ana")]


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions():
    here, elsewhere = signed_in("ana"), signed_in("ana")
    change = {"current_password": PASSWORD, "password": "battery staple"}
    for field, value in [("current_password", "wrong"), ("password", "short")]:
        refusal = here.refused("post", "/account/password/", change | {field: value})
        assert refusal["errors"][0]["path"] == [field]
    here.ok("post", "/account/password/", change)
    assert (here.username, elsewhere.username) == ("ana", None)
    assert Caller().sign_in("ana").status_code == 400
    assert Caller().sign_in("ana", "battery staple").status_code == 200
    assert audited("password") == [("password.changed", "ana", "ana")]


def test_a_reset_link_sets_a_password_once_and_ends_other_sessions(root):
    elsewhere, here = signed_in("ana"), Caller()
    replaced, link = (root.ok("post", path_of("ana") + "reset-link/") for _ in range(2))
    assert here.refused("post", "/password-reset/preview/", replaced)["code"] == "invalid_link"
    assert here.ok("post", "/password-reset/preview/", link) == {"username": "ana"}
    here.refused("post", "/password-reset/", link | {"password": "short"})
    here.ok("post", "/password-reset/", link | {"password": "battery staple"})
    assert (here.username, elsewhere.username) == ("ana", None)
    Caller().refused("post", "/password-reset/", link | {"password": "another staple"})
    assert Caller().sign_in("ana", "battery staple").status_code == 200
    assert link["token"] not in whole_audit()


@pytest.mark.parametrize("why", ["expired", "its maker is no longer a site admin"])
def test_a_reset_link_lapses(root, time_machine, why):
    link = root.ok("post", path_of("admin") + "reset-link/")
    if why == "expired":
        time_machine.shift(timedelta(hours=24))
    else:
        User.objects.filter(username="root").update(is_superuser=False)
    refusal = Caller().refused("post", "/password-reset/", link | {"password": "battery staple"})
    assert refusal["code"] == "invalid_link"


@pytest.mark.parametrize("name", ["ana", "nobody"])
def test_failures_lock_an_account_for_a_while_from_every_address(time_machine, name):
    time_machine.move_to("2026-03-04", tick=False)
    for _ in range(guesses.FOR_AN_ACCOUNT + 1):
        signed_in("ana")
    for number in range(guesses.FOR_AN_ACCOUNT):
        assert Caller(address=f"192.0.2.{number}").sign_in(name.upper(), "x").status_code == 400
    locked = Caller().sign_in(name)
    assert (locked.status_code, locked["Retry-After"]) == (429, "900")
    assert locked.json()["message"] == "Too many failed attempts. Try again in 15 minutes."
    assert signed_in("other").username == "other"
    time_machine.shift(guesses.WINDOW)
    assert Caller().sign_in(name).status_code == (200 if name == "ana" else 400)


def test_wrong_passwords_and_links_lock_an_address():
    signed_in("ana")
    link = {"token": "wrong", "username": "new", "password": PASSWORD}
    routes = ["/invitation/preview/", "/invitation/sign-up/", "/password-reset/", "/session/"]
    for number in range(guesses.FROM_AN_ADDRESS):
        caller = Caller(address=f"2001:db8::{number}")
        caller.refused("post", routes[number % 4], link | {"username": f"user{number}"})
    for route in routes:
        caller.refused("post", route, link | {"username": "ana"}, status=429)
    assert Caller(address="2001:db8:1::1").sign_in("ana").status_code == 200


def test_an_open_session_cannot_be_used_to_guess_the_password():
    ana = signed_in("ana")
    change = {"current_password": "wrong", "password": "battery staple"}
    for _ in range(guesses.FOR_AN_ACCOUNT):
        ana.refused("post", "/account/password/", change)
    for route in ("/account/password/", "/account/identity/"):
        ana.refused("post", route, change | {"current_password": PASSWORD}, status=429)


def test_the_admin_password_setting_is_a_way_back_in(site, monkeypatch):
    root = Api(site.workspace, name="root", site_admin=True)
    User.objects.create_superuser("admin", password="forgotten one")
    root.ok("patch", path_of("admin"), {"is_active": False, "is_site_admin": False})
    for _ in range(guesses.FOR_AN_ACCOUNT):
        Caller().sign_in("admin")
    monkeypatch.setenv("TIDEWHEEL_ADMIN_PASSWORD", PASSWORD)
    ensure_admin()
    admin = signed_in("admin")
    ensure_admin()
    assert admin.ok("get", "/session/")["user"]["is_site_admin"]
