"""The live feed, on real sockets to both kinds of server."""

import json
import uuid
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.remote import Workspace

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


def feed(server, workspace, client, **options):
    cookies = {"Cookie": f"tidewheel_session={client.cookies.get('tidewheel_session')}"}
    url = f"ws://127.0.0.1:{server.port}/ws/v1/workspaces/{workspace.id}/"
    return connect(url, additional_headers=cookies, proxy=None, **options)


def join(workspace, client):
    username = client.get("session/").json()["user"]["username"]
    return workspace.call("POST", "members/", {"username": username, "roles": ["viewer"]})


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.recv(60)
    return closed.value.rcvd.code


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


def test_it_is_closed_to_the_signed_out_to_non_members_and_to_other_sites(
    server, workspace, stranger
):
    for client, origin in [
        (httpx.Client(), None),
        (stranger, None),
        (workspace.client, "http://elsewhere.example"),
    ]:
        with feed(server, workspace, client, origin=origin) as socket:
            assert close_code(socket) == 4403


@pytest.mark.parametrize("how", ["removed", "signed out"])
def test_it_closes_when_access_ends(server, workspace, stranger, how):
    member = join(workspace, stranger)
    with feed(server, workspace, stranger) as socket:
        socket.recv(60)
        if how == "removed":
            workspace.client.delete(f"workspaces/{workspace.id}/members/{member['id']}/")
        else:
            stranger.delete("session/")
        assert close_code(socket) == 4403
