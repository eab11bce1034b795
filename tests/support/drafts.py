"""One workflow through the API, as the editor sees it."""

from orchestration.spec.validation import validate
from tests.support.engine import spec


class Flow:
    def __init__(self, api, text="", name="flow", id=None):
        self.api, self.name = api, name
        self.id = id or api.ok("post", "workflows/", {"name": name})["id"]
        self.path = f"workflows/{self.id}/"
        if text:
            self.save(text)

    def get(self, route="", **query):
        return self.api.ok("get", self.path + route, query)

    @property
    def document(self):
        return self.get()["document"]

    def save(self, text):
        """Each node's id is its name, unless it has another."""
        document = spec(text, self.name).document()
        for name, node in document.get("nodes", {}).items():
            node.setdefault("id", name)
        body = {"document": document, "revision": self.get()["revision"]}
        return self.api.ok("put", f"{self.path}draft/", body)

    def post(self, route, status=None, **body):
        body = {"revision": self.get()["revision"]} | body
        if status:
            return self.api.refused("post", self.path + route, body, status)
        return self.api.ok("post", self.path + route, body)

    def publish(self, text="", **body):
        if text:
            self.save(text)
        self.post("publish/", **body)
        return self

    def published(self):
        number = self.get()["published_version"]
        return validate(self.get(f"versions/{number}/")["document"]).nodes
