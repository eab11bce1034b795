"""Driving a running server through its REST API."""

import uuid

from websockets.sync.client import connect

from tests.support.jobs import eventually


class Workspace:
    """A new workspace, so that a test shares a server with others and none of their data."""

    def __init__(self, client, name=None):
        self.client = client
        created = client.post("workspaces/", json={"name": name or f"w{uuid.uuid4().hex[:8]}"})
        assert created.is_success, created.text
        self.id = created.json()["id"]

    def call(self, method, path, body=None, **query):
        url = f"workspaces/{self.id}/{path}"
        response = self.client.request(method, url, json=body, params=query)
        assert response.is_success, response.text
        return response.json()

    def publish(self, document):
        workflow = self.call("POST", "workflows/", {"name": document["workflow"]})
        path = f"workflows/{workflow['id']}"
        draft = {"document": document, "revision": workflow["revision"]}
        revision = self.call("PUT", f"{path}/draft/", draft)["revision"]
        self.call("POST", f"{path}/publish/", {"revision": revision})
        return workflow["id"]

    def backfill(self, workflow, first="2026-03-01", last=None):
        body = {"workflows": [workflow], "data_date_from": first, "data_date_to": last or first}
        return self.call("POST", "backfills/", body)["id"]

    def instances(self, backfill):
        return self.call("GET", "instances/", backfill=backfill, limit=200)["results"]

    def all_instances(self, **query):
        rows = []
        while page := self.call("GET", "instances/", limit=500, offset=len(rows), **query)[
            "results"
        ]:
            rows += page
        return rows

    def counts(self, **query):
        return self.call("GET", "instances/counts/", **query)["counts"]

    def feed(self, **options):
        """The workspace's websocket."""
        url = f"ws://{self.client.base_url.netloc.decode()}/ws/v1/workspaces/{self.id}/"
        cookie = {"Cookie": f"tidewheel_session={self.client.cookies['tidewheel_session']}"}
        return connect(url, additional_headers=cookie, proxy=None, **options)

    def instance(self, instance):
        return self.call("GET", f"instances/{instance}/")

    def wait_for(self, instance, state):
        eventually(lambda: self.instance(instance)["state"] == state, seconds=120)
        return self.instance(instance)

    def log(self, instance, attempt=-1):
        attempts = self.instance(instance)["attempts"]
        return (
            self.call("GET", f"attempts/{attempts[attempt]['id']}/log/")["text"] if attempts else ""
        )
