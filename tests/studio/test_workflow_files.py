"""Workflows as wholes: folders, copies, files, and deleting."""

import json
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from hypothesis import given
from hypothesis import strategies as st

from orchestration.spec.files import parse_file
from orchestration.spec.validation import validate
from orchestration.spec.writing import write_yaml
from tests.support.drafts import Flow

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").rglob("*.yaml"))
BRANCHING = """
    defaults: {type: virtual}
    nodes:
      route: {type: branch, branches: {go: {when: 1 == 1}}}
      a: {after: flow/route.go, previous_cycle: {nodes: main/flow/b}, follow_upstream_dry_run: no}
      b: {after: a}
"""


def upload(api, content, status=201, **fields):
    body = {"file": SimpleUploadedFile("f.yaml", content), **fields}
    response = api.client.post(api.url("workflows/import/"), body, format="multipart")
    assert response.status_code == status, response.content
    return response.json()


def export(api, workflow_id, **query):
    return api.call("get", f"workflows/{workflow_id}/export/", query).content


@pytest.mark.django_db
@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_export_after_import_gives_the_same_document(admin, path):
    exported = export(admin, upload(admin, path.read_text().encode("utf-16"))["id"])
    document = parse_file(exported, "f").spec.document()
    assert all(node.pop("id") for node in document["nodes"].values())
    assert json.dumps(document) == json.dumps(parse_file(path.read_bytes(), "f").spec.document())
    assert export(admin, upload(admin, exported, 200, replace=True)["id"]) == exported


TEXTS = st.text(st.sampled_from("ab1 \t\n\r'\"\\#:-{}$~é\x85\u2028\ufeff\x1b😀")) | st.sampled_from(
    ["null", "No", "007", "1.10", "10:30", "true", "---", "a\n---\nb", "2026-03-04"]
)


@given(TEXTS, st.sampled_from(["a", "no", "007", "null", "schedule", "-", "月"]))
def test_any_text_survives_being_written(text, name):
    node = {"code": text, "parameters": {"p": text}, "after": [name], "description": text}
    document = validate({"format": 1, "workflow": name, "nodes": {name: node}}).document()
    assert parse_file(write_yaml(document).encode(), "f").spec.document() == document


@pytest.mark.django_db
@pytest.mark.parametrize("way", ["import", "clone"])
def test_the_edges_of_a_copy_join_the_copies(site, admin, way):
    flow = Flow(admin).publish(BRANCHING)
    if way == "import":
        made = upload(admin, export(admin, flow.id, version=1), name="copy")
    else:
        made = admin.ok("post", f"{flow.path}clone/", {"name": "copy"})
    copy = Flow(admin, name="copy", id=made["id"]).publish()
    assert not {"route", "a", "b"} & {node["id"] for node in copy.document["nodes"].values()}
    site.move_to("2026-03-05T00:00")
    last = site.instances("a").filter(node__workflow=copy.id).last()
    assert sorted(d.upstream_node.label for d in last.dependencies.all()) == [
        "copy/b",
        "copy/route",
    ]


@pytest.mark.django_db
def test_a_missing_upstream_is_kept_as_a_problem(admin):
    made = upload(admin, b"format: 1\nworkflow: w\nnodes: {a: {type: virtual, after: far/b}}")
    assert made["document"]["nodes"]["a"]["after"] == ["far/b"]
    [problem] = admin.ok("post", f"workflows/{made['id']}/check/", made)["problems"]
    assert (problem["code"], problem["path"]) == ("unknown_workflow", ["nodes", "a", "after", 0])


@pytest.mark.django_db
def test_a_bad_file_or_a_taken_name_changes_nothing(admin):
    flow = Flow(admin, BRANCHING)
    before = flow.get()
    bad = upload(admin, b"format: 1\nworkflow: flow\nnodes: {a: {tpye: sql}}", 400, replace=True)
    assert bad["errors"][0]["message"].startswith("f.yaml:3: ")
    assert "is empty" in upload(admin, b"", 400)["message"]
    assert upload(admin, b"format: 1\nworkflow: flow", 400)["code"] == "name_taken"
    assert flow.get() == before


@pytest.mark.django_db
def test_a_file_that_replaces_a_draft_keeps_the_history_of_nodes_by_name(admin):
    flow = Flow(admin).publish(BRANCHING)
    upload(
        admin, b"format: 1\nworkflow: w\nnodes: {a: {id: foreign}}", 200, name="flow", replace=True
    )
    assert flow.document["nodes"] == {"a": {"id": "a"}}


@pytest.mark.django_db
def test_deleting_keeps_history_frees_the_name_and_can_be_undone(site, admin):
    ingest = Flow(admin, name="ingest").publish("nodes: {load: {type: virtual}}")
    marts = Flow(admin, name="marts").publish("nodes: {mart: {type: virtual, after: ingest/load}}")
    site.work()
    assert "marts/mart" in admin.refused("delete", ingest.path, status=409)["message"]
    admin.ok("delete", marts.path)
    site.move_to("2026-03-05T00:00")
    assert (site.states("load"), site.states("mart")) == (["succeeded", "queued"], ["succeeded"])
    assert [each["name"] for each in admin.ok("get", "workflows/", {"deleted": True})] == ["marts"]
    admin.refused("get", marts.path, status=404)

    usurper = Flow(admin, name="marts")
    assert admin.refused("post", f"{marts.path}restore/")["code"] == "name_taken"
    moved = admin.ok("patch", usurper.path, {"name": "other", "folder": " /Finance  team//Q1/"})
    assert (moved["document"]["workflow"], moved["folder"]) == ("other", "Finance team/Q1")
    admin.ok("post", f"{marts.path}restore/")
    assert list(marts.publish().published()) == ["mart"]
