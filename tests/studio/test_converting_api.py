"""Importing from DataWorks in Studio."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from studio import workflows
from studio.models import Draft
from tests.support.flowspec import PAIR

pytestmark = pytest.mark.django_db


def send(api, path, status, files=PAIR, **fields):
    body = {"files": [SimpleUploadedFile(*each) for each in files.items()], **fields}
    response = api.client.post(api.url(f"workflows/convert/{path}"), body, format="multipart")
    assert response.status_code == status, response.content
    return response.json()


def test_the_report_comes_first_and_edges_follow_a_taken_name(admin):
    admin.call("post", "workflows/", {"name": "ingest"})
    report = send(admin, "preview/", 200)
    assert Draft.objects.count() == 1
    assert [each["name"] for each in report["workflows"]] == ["ingest_2", "report"]
    assert "No published workflow 'missing_upstream'" in str(report["workflows"][1]["needs_person"])

    assert send(admin, "", 201, folder="Moved") == report
    made = Draft.objects.get(workflow__name="report", folder="Moved")
    assert made.document["nodes"]["sum"]["after"] == ["ingest_2/load"]


def test_all_are_made_or_none(admin, monkeypatch):
    convert = workflows.convert_exports

    def while_someone_takes_a_name(workspace, *others):
        conversion = convert(workspace, *others)
        workspace.workflows.create(name="report")
        return conversion

    monkeypatch.setattr(workflows, "convert_exports", while_someone_takes_a_name)
    assert "already a workflow 'report'" in str(send(admin, "", 400))
    assert not Draft.objects.exists()


def test_a_file_that_is_no_export(admin):
    assert "a.json: This is not a DataWorks" in str(send(admin, "", 400, {"a.json": b"{}"}))
