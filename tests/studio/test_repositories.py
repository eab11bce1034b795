"""Which commit is published."""

import shutil

import pytest

from tests.support.api import Api

pytestmark = pytest.mark.django_db

FLOW = """
    repository: {connection: code, ref: main}
    nodes:
      say: {type: assignment, language: shell, file: say.sh}
      other: {type: virtual, description: %s}
    """


@pytest.fixture
def flow(site, repository):
    connection = site.workspace.connections.create(name="code", dialect="git")
    connection.url = repository.url
    connection.save()
    site.switch(False)
    api = Api(site.workspace, name="root", site_admin=True)

    class Flow:
        draft = site.draft(FLOW % "one")
        path = f"workflows/{draft.pk}/"

        def post(self, route, by=api, **body):
            revision = api.ok("get", self.path)["revision"]
            url = by.url(self.path + route)
            return by.client.post(url, {"revision": revision, **body}, format="json").json()

        def said(self):
            run = site.backfill(site.workspace.workflows.get(), "2026-03-01")
            site.work()
            return site.instance("say", backfill=run).outputs["outputs"]

    Flow.api = api
    return Flow()


def lines(difference):
    return [(line["change"], line["text"].strip()) for line in difference["lines"]]


def test_publishing_pins_a_commit_and_a_rollback_goes_back_to_it(flow, repository):
    first = repository.commit({"say.sh": "echo one"})
    assert flow.post("publish/")["commit"] == first
    second = repository.commit({"say.sh": "echo two"})
    assert flow.said() == "one"

    [difference] = flow.post("publish/preview/")["differences"]
    assert lines(difference)[-2:] == [
        ("removed", f"commit: {first}"),
        ("added", f"commit: {second}"),
    ]
    third = repository.commit({"say.sh": "echo three"})
    assert "has a newer commit" in str(flow.post("publish/", commit=second))
    assert flow.post("publish/", commit=third)["number"] == 2
    assert flow.said() == "three"
    [change] = flow.api.ok("get", f"{flow.path}versions/")["results"][0]["changes"]
    assert change["keys"] == ["repository"]

    shutil.rmtree(repository.folder)
    assert flow.post("publish/", version=1)["commit"] == first
    assert flow.said() == "one"


def test_an_unreachable_repository_stops_all_but_the_publishing_of_other_changes(
    site, flow, repository
):
    first = repository.commit({"say.sh": "echo one"})
    flow.post("publish/")
    shutil.rmtree(repository.folder)
    site.draft(FLOW % "two")
    preview = flow.post("publish/preview/")
    assert preview["problems"][0]["message"].startswith("The repository cannot be reached: ")
    assert "cannot be reached" in str(flow.post("publish/"))
    assert flow.post("publish/", only=[preview["differences"][0]["id"]])["commit"] == first


def test_what_is_approved_is_the_commit_that_was_reviewed(site, flow, repository):
    site.workspace.review_required = True
    site.workspace.save()
    repository.commit({"say.sh": "echo reviewed"})
    review = flow.post("publish/")["id"]
    repository.commit({"say.sh": "echo later"})
    Api(site.workspace, name="second", site_admin=True).ok("post", f"reviews/{review}/approve/", {})
    assert flow.said() == "reviewed"


def test_its_connection_stays_while_a_published_node_needs_it(site, flow, repository):
    repository.commit()
    flow.post("publish/")
    url = flow.api.url(f"connections/{site.workspace.connections.get().pk}/")
    assert flow.api.client.delete(url).status_code == 409
