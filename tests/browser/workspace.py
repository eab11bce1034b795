"""Arranges through the API what a test does not do in the page."""

import secrets
from contextlib import contextmanager

from tests.support import remote


def document(name, nodes, **keys):
    return {"format": 1, "workflow": name, "nodes": nodes, **keys}


class Workspace(remote.Workspace):
    def site(self, method, path, body=None):
        """Calls a route that is not within the workspace."""
        return self.client.request(method, path, json=body).raise_for_status().json()

    def draft(self, name, nodes, **keys):
        """Creates an unpublished workflow and returns its id."""
        workflow = self.call("POST", "workflows/", {"name": name})["id"]
        self.save(workflow, nodes=nodes, **keys)
        return workflow

    def save(self, workflow, **keys):
        draft = self.call("GET", f"workflows/{workflow}/")
        body = {"document": draft["document"] | keys, "revision": draft["revision"]}
        self.call("PUT", f"workflows/{workflow}/draft/", body)

    def nodes(self, workflow):
        """The saved nodes, without the keys that saving and dragging add."""
        nodes = self.call("GET", f"workflows/{workflow}/")["document"]["nodes"]
        return {
            name: {key: value for key, value in node.items() if key not in ("id", "position")}
            for name, node in nodes.items()
        }

    def member(self, role):
        """A new user's name and password."""
        username, password = f"{role}_{secrets.token_hex(4)}", secrets.token_urlsafe()
        self.site("POST", "users/", {"username": username, "password": password})
        self.call("POST", "members/", {"username": username, "roles": [role]})
        return username, password

    @contextmanager
    def without_slots(self):
        """Holds back all work, so that a test can look at it before it runs."""
        group = next(g for g in self.site("GET", "resource-groups/") if g["name"] == "default")
        path = f"resource-groups/{group['id']}/"
        self.site("PATCH", path, {"slots": 0})
        try:
            yield
        finally:
            self.site("PATCH", path, {"slots": group["slots"]})
