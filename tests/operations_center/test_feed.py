"""The live feed, on real sockets to both kinds of server."""

import json
import sqlite3
import uuid
from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.callers import MEMBERS, ROOT
from tests.support.remote import Workspace
from tidewheel import asgi

FEED = "ws/v1/workspaces/<int:workspace_id>/"
ALLOWED = {FEED: MEMBERS | {"its service", "a member's token"}}
NODES = {"a": {"type": "shell", "code": "echo hello; sleep 1"}}
PASSWORD = "correct horse battery"


@pytest.fixture
def workspace(server):
    with closing(server.api()) as client:
        yield Workspace(client)


@pytest.fixture
def stranger(server, workspace):
    """A signed-in client whose user is a member of nothing."""
    account = {"username": uuid.uuid4().hex, "password": PASSWORD}
    workspace.client.post("users/", json=account).raise_for_status()
    with closing(server.api(**account)) as client:
        yield client


def feed(server, workspace, client, route=FEED, **options):
    headers = {"Cookie": f"tidewheel_session={client.cookies.get('tidewheel_session')}"}
    if "Authorization" in client.headers:
        headers = {"Authorization": client.headers["Authorization"]}
    path = route.replace("<int:workspace_id>", str(workspace.id))
    url = f"ws://127.0.0.1:{server.port}/{path}"
    return connect(url, additional_headers=headers, proxy=None, **options)


def join(workspace, client, role="viewer"):
    username = client.get("session/").json()["user"]["username"]
    return workspace.call("POST", "members/", {"username": username, "roles": [role]})


def close_code(socket):
    try:
        # These carry nothing, and may cross the change that closes it.
        while (message := json.loads(socket.recv(60)))["type"] in ("access", "refresh"):
            pass
    except ConnectionClosed as closed:
        return closed.rcvd.code
    raise AssertionError(f"The socket stayed open, and sent {message}.")


def test_a_viewer_sees_states_and_logs_of_this_workspace_alone(server, workspace, stranger):
    join(workspace, stranger)
    other = Workspace(workspace.client)
    document = {"format": 1, "workflow": "w", "schedule": {"cycle": "manual"}, "nodes": NODES}
    with feed(server, workspace, stranger, origin=server.url) as socket:
        assert json.loads(socket.recv(60)) == {"type": "ready"}
        other.backfill(other.publish(document))
        backfill = workspace.backfill(workspace.publish(document))
        kinds, rows = set(), []
        while not any(row["state"] == "succeeded" for row in rows):
            message = json.loads(socket.recv(60))
            kinds.add(message["type"])
            rows += message.get("instances", [])
    assert {row["backfill_id"] for row in rows} == {backfill}
    assert rows[-1] == workspace.instances(backfill)[0]
    assert kinds >= {"instances", "logs", "refresh"}


def with_token(server, token):
    headers = {"Authorization": f"Bearer {token['token']}"}
    return httpx.Client(base_url=f"{server.url}/api/v1/", headers=headers, trust_env=False)


def own_token(client):
    return client.post("tokens/", json={"name": uuid.uuid4().hex}).raise_for_status().json()


def service_token(workspace):
    service = workspace.call(
        "POST", "services/", {"username": uuid.uuid4().hex, "roles": ["viewer"]}
    )
    return workspace.call("POST", "service-tokens/", {"service": service["id"], "name": "feed"})


def is_let_in(server, workspace, client, **options):
    with feed(server, workspace, client, **options) as socket:
        try:
            return json.loads(socket.recv(60)) == {"type": "ready"}
        except ConnectionClosed as closed:
            code = closed.rcvd.code
    assert code == 4403
    return False


def test_the_table_has_every_socket():
    assert [str(each.pattern) for each in asgi.sockets] == [*ALLOWED, ""]


@pytest.mark.parametrize("server", ["embedded"], indirect=True)
@pytest.mark.parametrize("route", ALLOWED)
def test_who_may_open_each_socket(server, workspace, stranger, route):
    let_in = set()

    def knock(who, client, **options):
        if is_let_in(server, workspace, client, route=route, **options):
            let_in.add(who)

    other = Workspace(workspace.client)
    token = with_token(server, own_token(stranger))
    knock("nobody", httpx.Client())
    knock("root", workspace.client)
    knock("root, from another site", workspace.client, origin="http://elsewhere.example")
    knock("root, from a sandbox", workspace.client, origin="null")
    knock("a wrong token", with_token(server, {"token": "tw_wrong"}))
    knock("its service", with_token(server, service_token(workspace)))
    knock("another's service", with_token(server, service_token(other)))
    join(other, stranger, "admin")
    knock("outsider", stranger)
    knock("an outsider's token", token)
    member = join(workspace, stranger)
    knock("a member's token", token)
    for role in sorted(MEMBERS - ROOT, reverse=True):
        workspace.call("PATCH", f"members/{member['id']}/", {"roles": [role]})
        knock(role, stranger)
    assert let_in == ALLOWED[route]


def test_no_event_reaches_the_signed_out_a_non_member_or_one_removed_while_connected(
    server, workspace, stranger
):
    with ExitStack() as stack:

        def opened(client):
            return stack.enter_context(feed(server, workspace, client))

        for refused in (httpx.Client(), stranger):
            assert close_code(opened(refused)) == 4403
        member = join(workspace, stranger)
        removed, witness = opened(stranger), opened(workspace.client)
        assert removed.recv(60) == witness.recv(60)
        workspace.client.delete(f"workspaces/{workspace.id}/members/{member['id']}/")
        workspace.call("POST", "workflows/", {"name": "after"})
        assert json.loads(witness.recv(60))["type"] == "workflows"
        assert close_code(removed) == 4403


def test_it_closes_however_access_ends(server, workspace, stranger):
    root = workspace.client
    user = stranger.get("session/").json()["user"]
    group = {"name": uuid.uuid4().hex, "users": [user["username"]]}

    @contextmanager
    def closing_for(client):
        with feed(server, workspace, client) as socket:
            assert json.loads(socket.recv(60)) == {"type": "ready"}
            yield
            # A ping would come first if it took the periodic check to notice.
            assert close_code(socket) == 4403

    def sign_in(password):
        account = {"username": user["username"], "password": password}
        stranger.post("session/", json=account).raise_for_status()

    for method, body in [("PATCH", {"users": []}), ("DELETE", None)]:
        group["name"] += "x"
        path = f"groups/{root.post('groups/', json=group).json()['id']}/"
        workspace.call("POST", "members/", {"group": group["name"], "roles": ["viewer"]})
        with closing_for(stranger):
            root.request(method, path, json=body).raise_for_status()

    root.patch(f"users/{user['id']}/", json={"is_site_admin": True})
    with closing_for(stranger):
        root.patch(f"users/{user['id']}/", json={"is_site_admin": False})

    join(workspace, stranger)
    token = own_token(stranger)
    with closing_for(with_token(server, token)):
        stranger.delete(f"tokens/{token['id']}/")
    with closing_for(stranger):
        stranger.delete("session/")
    sign_in(PASSWORD)
    with closing_for(stranger):
        change = {"current_password": PASSWORD, "password": PASSWORD + "2"}
        stranger.post("account/password/", json=change).raise_for_status()
    with closing_for(stranger):
        root.patch(f"users/{user['id']}/", json={"is_active": False})


@pytest.mark.parametrize("server", ["embedded"], indirect=True)
def test_it_closes_when_its_token_expires(server, workspace):
    token = service_token(workspace)
    with feed(server, workspace, with_token(server, token)) as socket:
        socket.recv(60)
        with closing(sqlite3.connect(server.folder / "data/tidewheel.sqlite3", 60)) as store, store:
            soon = "UPDATE workspaces_apitoken SET expires_at = datetime('now', '+2 seconds')"
            store.execute(f"{soon} WHERE id = ?", [token["id"]])
        # Any change to its roles makes the socket read the token again.
        [service] = workspace.call("GET", "services/")
        workspace.call("PATCH", f"services/{service['id']}/", {"roles": ["operator"]})
        with pytest.raises(ConnectionClosed) as closed:
            list(socket)
    assert closed.value.rcvd.code == 4403


def test_it_tells_of_changed_roles(server, workspace, stranger):
    member = join(workspace, stranger, "analyst")
    with feed(server, workspace, stranger) as socket:
        socket.recv(60)
        workspace.call("PATCH", f"members/{member['id']}/", {"roles": ["viewer"]})
        assert json.loads(socket.recv(60)) == {"type": "access"}


@pytest.mark.parametrize("server", ["embedded"], indirect=True)
def test_it_takes_no_large_message(server, workspace):
    with feed(server, workspace, workspace.client) as socket:
        socket.recv(60)
        socket.send("x" * 5000)
        with pytest.raises(ConnectionClosed):
            socket.recv(60)
