import io
import re

import pytest
from drf_spectacular.generators import SchemaGenerator

from tests.support import alert_routes, calendar_routes, people_routes
from tests.support.api import Api
from workspaces.models import AuditEntry, Workspace

pytestmark = pytest.mark.django_db

# They take a body, but change nothing.
ONLY_ASKING = re.compile(r"/preview/|/check/|/try/|/test/$")


def test_every_route_that_changes_anything_leaves_a_record(site, admin):
    """The routes about people, alerts and calendars have their own tests of this."""
    root, walked = Api(site.workspace, name="root", site_admin=True), set()

    def do(method, path, body=None, by=root, **options):
        last = AuditEntry.objects.order_by("id").values_list("pk", flat=True).last() or 0
        response = getattr(by.client, method)(by.url(path), body, **({"format": "json"} | options))
        assert response.status_code < 300, (path, response.content)
        assert AuditEntry.objects.filter(pk__gt=last, username=by.user.username).exists(), path
        walked.add((re.sub(r"/\d+/", "/{}/", by.url(path)), method))
        return response.json() if response.content else None

    do("post", "/workspaces/", {"name": "hr"})
    for collection, form, change in [
        ("/resource-groups/", {"name": "big", "slots": 1}, {"slots": 2}),
        ("connections/", {"name": "db", "url": "sqlite://"}, {"url": "sqlite:///:memory:"}),
        ("secrets/", {"name": "KEY", "value": "hunter2"}, {"value": "hunter3"}),
    ]:
        path = f"{collection}{do('post', collection, form)['id']}/"
        do("patch", path, change)
        do("delete", path)

    created = do("post", "workflows/", {"name": "flow"})
    do("post", "connections/", {"name": "in", "url": "file:///tmp"})
    peek = {"workflow": created["id"], "data_date": "2026-03-01"}
    do("post", "test-runs/peek/", peek | {"source": {"connection": "in", "path": "a.csv"}})
    flow = f"workflows/{created['id']}/"
    document = created["document"] | {
        "nodes": {"a": {"type": "virtual"}, "b": {"type": "virtual", "after": ["a"]}}
    }
    saved = {
        "revision": do("put", f"{flow}draft/", {"document": document, "revision": 1})["revision"]
    }
    do("post", f"{flow}publish/", saved)
    copy = f"workflows/{do('post', f'{flow}clone/', {'name': 'copy'})['id']}/"
    do("patch", copy, {"name": "renamed"})
    do("delete", copy)
    do("post", f"{copy}restore/")
    do(
        "post",
        "workflows/import/",
        {"file": io.BytesIO(b"format: 1\nworkflow: w")},
        format="multipart",
    )
    export = io.BytesIO(b"{version: 1.0.0, nodes: [{id: a}]}")
    do("post", "workflows/convert/", {"files": [export]}, format="multipart")
    run = do("post", "test-runs/", {"workflow": created["id"], "data_date": "2026-01-01"})
    do("post", f"test-runs/{run['id']}/stop/")

    a, b = site.instance("a"), site.instance("b")
    do("put", f"shares/{a.node_id}/", {"workspaces": ["hr"]})
    do("post", f"instances/{a.pk}/stop/")
    do("post", f"instances/{b.pk}/release/", {"dependency": b.dependencies.get().pk})
    do("post", f"instances/{a.pk}/rerun/")
    do("post", "actions/", {"action": "freeze", "filter": {}})
    do("post", f"nodes/{a.node_id}/mode/", {"mode": "dry_run"})
    dates = {"data_date_from": "2026-01-01", "data_date_to": "2026-01-02"}
    backfill = do("post", "backfills/", {"workflows": [created["id"]], **dates})["id"]
    for verb in ("pause", "resume", "cancel"):
        do("post", f"backfills/{backfill}/{verb}/")

    do("patch", "", {"review_required": True})
    for verdict, by in (("withdraw", root), ("reject", admin), ("approve", admin)):
        do("post", f"reviews/{do('post', f'{flow}publish/', saved)['id']}/{verdict}/", by=by)

    changing = {
        (re.sub(r"\{\w+\}", "{}", path), method)
        for path, methods in SchemaGenerator().get_schema(public=True)["paths"].items()
        for method in methods
        if method != "get"
        and not ONLY_ASKING.search(path)
        and path.removeprefix("/api/v1")
        not in people_routes.ALLOWED | alert_routes.ALLOWED | calendar_routes.ALLOWED
    }
    assert walked == changing
    assert "hunter" not in str(list(AuditEntry.objects.values()))


def test_a_record_has_before_and_after_and_is_found_and_exported(site, admin):
    admin.ok("patch", "", {"parameters": {"région": "=nord"}, "timezone": "UTC"})
    admin.refused("patch", "", {"parameters": {"région": "sud"}, "name": "no good"})
    Api(Workspace.objects.create(name="hr"), "admin", name="other").ok(
        "patch", "", {"keep_logs_days": 9}
    )

    [entry] = admin.ok("get", "audit/", {"search": "ADMIN région"})["results"]
    assert (entry["action"], entry["address"]) == ("workspace.changed", "127.0.0.1")
    assert (entry["before"], entry["after"]) == (
        {"parameters": {}},
        {"parameters": {"région": "=nord"}},
    )
    for query in ({"search": "keep_logs"}, {"search": "%"}, {"since": "2026-03-05T00:00"}):
        assert admin.ok("get", "audit/", query)["count"] == 0
    root = Api(site.workspace, name="root", site_admin=True)
    rows = root.csv("/audit/export/", {"search": "workspace.changed"})
    assert [(row["workspace"], row["username"]) for row in rows] == [
        ("hr", "other"),
        ("main", "admin"),
    ]


def test_a_publication_is_recorded_with_the_values_that_changed(site, admin):
    site.publish(r'nodes: {a: {type: shell, code: "a\none\nz", position: [0, 0]}}')
    site.publish(r'nodes: {a: {type: shell, code: "a\ntwo\nz", position: [5, 5]}}')
    entry = admin.ok("get", "audit/", {"search": "published"})["results"][0]
    assert entry["before"] == {"version": 1, "a.code": "one\n"}
    assert entry["after"] == {"version": 2, "a.code": "two\n"}
