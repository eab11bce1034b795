import pytest
from rest_framework.test import APIClient

from tests.support.api import Api
from workspaces.models import User

pytestmark = pytest.mark.django_db

SESSION = "/api/v1/session/"


def test_signing_in_needs_the_csrf_token_and_the_password():
    User.objects.create_user("ana", password="correct horse")
    client = APIClient(enforce_csrf_checks=True)
    assert client.get(SESSION).json() == {"user": None}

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


def test_a_site_admin_adds_a_user_whom_an_admin_makes_a_member(site, admin):
    root = Api(site.workspace, name="root", site_admin=True)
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
