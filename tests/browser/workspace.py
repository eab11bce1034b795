"""Arranges through the API what a test does not do in the page."""

import secrets
from contextlib import contextmanager


class Workspace:
    def __init__(self, server):
        self.server = server
        self.admin = ("admin", server.password)
        self._api = server.api()
        name = f"browser_{secrets.token_hex(4)}"
        self.id = self.call("POST", "/workspaces/", name=name, timezone="UTC")["id"]

    def url(self, path):
        return f"{self.server.url.rstrip('/')}/w/{self.id}/{path}"

    def call(self, method, path, **body):
        """A path is within this workspace, unless it starts with a slash."""
        url = path[1:] if path.startswith("/") else f"workspaces/{self.id}/{path}"
        response = self._api.request(method, url, json=body or None)
        assert response.is_success, response.text
        return response.json()

    def draft(self, name, nodes, **keys):
        """Creates a workflow and returns its id."""
        workflow = self.call("POST", "workflows/", name=name)["id"]
        self.save(workflow, nodes=nodes, **keys)
        return workflow

    def save(self, workflow, **keys):
        draft = self.call("GET", f"workflows/{workflow}/")
        document = draft["document"] | keys
        path = f"workflows/{workflow}/draft/"
        self.call("PUT", path, document=document, revision=draft["revision"])

    def nodes(self, workflow):
        """The saved nodes, without the keys that saving and dragging add."""
        nodes = self.call("GET", f"workflows/{workflow}/")["document"]["nodes"]
        return {
            name: {key: value for key, value in node.items() if key not in ("id", "position")}
            for name, node in nodes.items()
        }

    def publish(self, name, nodes, **keys):
        workflow = self.draft(name, nodes, **keys)
        revision = self.call("GET", f"workflows/{workflow}/")["revision"]
        self.call("POST", f"workflows/{workflow}/publish/", revision=revision)
        return workflow

    def backfill(self, workflow, date="2018-12-30"):
        dates = {"data_date_from": date, "data_date_to": date}
        return self.call("POST", "backfills/", workflows=[workflow], **dates)["id"]

    def member(self, role):
        """A new user's name and password."""
        username, password = f"{role}_{secrets.token_hex(4)}", secrets.token_urlsafe()
        self.call("POST", "/users/", username=username, password=password)
        self.call("POST", "members/", username=username, roles=[role])
        return username, password

    @contextmanager
    def without_slots(self):
        """Holds back all work, so that a test can look at it before it runs."""
        group = next(g for g in self.call("GET", "/resource-groups/") if g["name"] == "default")
        path = f"/resource-groups/{group['id']}/"
        self.call("PATCH", path, slots=0)
        try:
            yield
        finally:
            self.call("PATCH", path, slots=group["slots"])

    def switch_off(self):
        self.call("PATCH", f"/workspaces/{self.id}/", scheduling_enabled=False)
