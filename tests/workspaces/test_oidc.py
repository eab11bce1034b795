"""Signing in through a real OpenID provider on loopback."""

from contextlib import ExitStack, closing
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from tests.support import remote, servers, services


@pytest.fixture(scope="module")
def provider():
    with services.openid_provider() as url:
        yield url


def trusting(provider, **settings):
    return servers.embedded(
        TIDEWHEEL_OIDC_ISSUER=provider,
        TIDEWHEEL_OIDC_CLIENT_ID="tidewheel",
        TIDEWHEEL_OIDC_CLIENT_SECRET="throw-away",
        **settings,
    )


@pytest.fixture(scope="module")
def tidewheel(provider):
    with trusting(provider) as server:
        yield server


@pytest.fixture(scope="module")
def root(tidewheel):
    with closing(tidewheel.api()) as client:
        yield client


@pytest.fixture
def visitor(tidewheel):
    with ExitStack() as stack:
        yield lambda: stack.enter_context(closing(tidewheel.visitor()))


def way_back(url, **answer):
    """Fills in the provider's form, and returns where it sends the browser."""
    response = httpx.post(url, data=answer, trust_env=False)
    assert response.is_redirect, response.text[-1500:]
    return response.headers["location"]


def come_in(client, subject, **body):
    """Returns the page at which it ends."""
    url = client.post("session/oidc/", json=body).raise_for_status().json()["url"]
    return client.get(way_back(url, sub=subject)).headers["location"]


def user_of(client):
    return client.get("session/").json()["user"]


def invitation(root):
    return root.post("site-invitations/", json={}).raise_for_status().json()["token"]


def test_an_invited_person_joins_and_later_signs_in(root, visitor):
    workspace = remote.Workspace(root)
    token = workspace.call("POST", "invitations/", {"roles": ["analyst"]})["token"]
    first, later, thief = visitor(), visitor(), visitor()
    assert come_in(first, "ana@example.com", invitation=token) == f"/w/{workspace.id}"
    assert (user_of(first)["username"], user_of(first)["has_password"]) == ("ana", False)
    assert first.post(f"workspaces/{workspace.id}/workflows/", json={"name": "a"}).is_success

    assert come_in(later, "ana@example.com", next="/account") == "/account"
    assert user_of(later)["id"] == user_of(first)["id"]
    assert thief.post("session/oidc/", json={"invitation": token}).is_client_error


def test_a_stranger_gets_no_account(visitor):
    client = visitor()
    assert come_in(client, "stranger") == "/sign-in?error=not_invited"
    assert user_of(client) is None


def test_claiming_the_admins_name_gives_another_account(provider, root, visitor):
    claims = {"preferred_username": "Admin", "email": "admin@example.com"}
    httpx.put(f"{provider}/users/mimic", json=claims, trust_env=False).raise_for_status()
    client = visitor()
    come_in(client, "mimic", invitation=invitation(root))
    assert user_of(client)["username"] == "Admin-2"
    assert client.get("users/").status_code == 403


def test_a_deactivated_person_stays_out(root, visitor):
    before, after = visitor(), visitor()
    come_in(before, "leaver", invitation=invitation(root))
    root.patch(f"users/{user_of(before)['id']}/", json={"is_active": False}).raise_for_status()
    assert come_in(after, "leaver") == "/sign-in?error=deactivated"
    assert (user_of(before), user_of(after)) == (None, None)


def test_an_answer_works_once_and_only_in_the_browser_that_asked(root, visitor):
    come_in(visitor(), "regular", invitation=invitation(root))
    asker, other = visitor(), visitor()
    url = asker.post("session/oidc/", json={}).json()["url"]
    assert parse_qs(urlsplit(url).query)["code_challenge_method"] == ["S256"]
    back = way_back(url, sub="regular")
    assert other.get(back).headers["location"] == "/sign-in?error=stale"
    assert user_of(other) is None
    assert asker.get(back).headers["location"] == "/"
    assert asker.get(back).headers["location"] == "/account?error=stale"


def test_a_refusal_at_the_provider_or_a_made_up_code_signs_nobody_in(visitor):
    client = visitor()
    url = client.post("session/oidc/", json={}).json()["url"]
    assert client.get(way_back(url, action="deny")).headers["location"].startswith("/sign-in?error")
    url = client.post("session/oidc/", json={}).json()["url"]
    forged = way_back(url, sub="regular").replace("code=", "code=x")
    assert client.get(forged).headers["location"] == "/sign-in?error=provider_failed"
    assert user_of(client) is None


def test_it_returns_only_to_this_server(visitor):
    for page in ("https://elsewhere.example/", "//elsewhere.example/"):
        assert visitor().post("session/oidc/", json={"next": page}).status_code == 400


def test_an_account_is_connected_and_disconnected(tidewheel, root, visitor):
    asked = root.post("account/identity/", json={"current_password": tidewheel.password})
    root.get(way_back(asked.json()["url"], sub="the-admin"))
    client = visitor()
    come_in(client, "the-admin")
    assert user_of(client)["username"] == "admin"

    root.delete("account/identity/").raise_for_status()
    assert come_in(visitor(), "the-admin") == "/sign-in?error=not_invited"
    found = root.get("audit/", params={"search": "identity."}).json()["results"]
    assert [entry["action"] for entry in found if entry["target"] == "admin"] == [
        "identity.disconnected",
        "identity.connected",
    ]


def test_open_sign_up_gives_an_account_in_no_workspace(provider):
    with (
        trusting(provider, TIDEWHEEL_OIDC_SIGN_UP="true") as server,
        closing(server.visitor()) as client,
    ):
        assert come_in(client, "new@example.com") == "/"
        assert user_of(client)["username"] == "new"
        assert client.get("workspaces/").json() == []
