import pytest

from orchestration.models import Version
from tests.support.api import Api

pytestmark = pytest.mark.django_db


def flow(code):
    return f"nodes: {{a: {{type: shell, code: {code}}}}}"


@pytest.fixture
def ask(site, admin):
    """Has an analyst ask to publish, in a workspace where version 1 is live."""
    site.publish(flow("one"))
    admin.ok("patch", "", {"review_required": True})

    def ask(document, by=None, **form):
        draft = site.draft(document)
        body = {"revision": draft.revision, **form}
        response = (by or ask.author).call("post", f"workflows/{draft.pk}/publish/", body)
        assert response.status_code == 202, response.content
        return f"reviews/{response.json()['id']}/"

    ask.author = Api(site.workspace, "analyst")
    return ask


def live_code():
    return (
        Version.objects.filter(workflow__name="flow")
        .latest("number")
        .document["nodes"]["a"]["code"]
    )


def test_what_was_approved_is_exactly_what_goes_live(site, admin, ask):
    review = ask(flow("two"), message="Say two")
    draft = site.draft(flow("sneaked"))
    [difference] = admin.ok("get", review)["differences"]
    assert ("two" in str(difference), "sneaked" in str(difference)) == (True, False)
    assert "sneaked" not in str(admin.ok("post", f"{review}preview/"))
    assert live_code() == "one"

    assert admin.ok("post", f"{review}approve/")["status"] == "approved"
    version = Version.objects.latest("number")
    assert (live_code(), version.message, version.published_by) == (
        "two",
        "Say two",
        ask.author.user,
    )
    assert admin.ok("get", f"workflows/{draft.pk}/")["change_count"] == 1
    admin.refused("post", f"{review}approve/", status=409)


def test_only_a_second_person_decides(site, admin, ask):
    review = ask(flow("two"))
    service = Api(site.workspace, "admin", name="robot")
    service.user.service_of = site.workspace
    service.user.save()
    for verdict in ("approve", "reject"):
        for caller in (ask.author, service):
            assert caller.call("post", f"{review}{verdict}/").status_code in (401, 403, 409)
    admin.refused("post", f"{review}withdraw/", status=409)
    assert admin.ok("post", f"{review}reject/", {"comment": "No."})["comment"] == "No."
    assert (live_code(), admin.ok("get", "reviews/", {"pending": True})["count"]) == ("one", 0)


def test_a_request_is_outdated_by_another_version_and_replaced_by_its_authors_next(admin, ask):
    first, theirs, second = ask(flow("two")), ask(flow("three"), by=admin), ask(flow("four"))
    ask.author.ok("post", f"{theirs}approve/")
    assert [admin.ok("get", each)["status"] for each in (first, second)] == [
        "withdrawn",
        "outdated",
    ]
    assert admin.refused("post", f"{second}approve/", status=409)["code"] == "outdated"
    assert live_code() == "three"


def test_rolling_back_and_deleting_need_review_too(site, admin, ask):
    admin.ok("post", f"{ask(flow('two'))}approve/")
    review = ask(flow("two"), version=1)
    assert live_code() == "two"
    admin.ok("post", f"{review}approve/")
    assert live_code() == "one"
    workflow = f"workflows/{site.draft('nodes: {}').pk}/"
    assert admin.refused("delete", workflow, status=409)["code"] == "review_required"
    admin.ok("post", f"{ask('nodes: {}')}approve/")
    admin.ok("delete", workflow)


def test_a_faulty_draft_is_not_sent_for_review(site, ask):
    draft = site.draft("nodes: {a: {type: shell}}")
    ask.author.refused("post", f"workflows/{draft.pk}/publish/", {"revision": draft.revision})


def test_an_upstream_that_was_swapped_for_another_of_its_name_needs_a_new_request(site, admin, ask):
    admin.ok("patch", "", {"review_required": False})
    site.publish("nodes: {up: {type: virtual, id: first}}", "ingest")
    admin.ok("patch", "", {"review_required": True})
    review = ask("nodes: {a: {type: shell, code: two, after: ingest/up}}")
    admin.ok("patch", "", {"review_required": False})
    site.publish("nodes: {up: {type: virtual, id: second}}", "ingest")
    assert "has been replaced" in admin.refused("post", f"{review}approve/", status=409)["message"]
    assert (live_code(), admin.ok("get", review)["status"]) == ("one", "pending")


def test_a_request_for_review_never_publishes_when_review_has_been_turned_off(site, admin, ask):
    draft = site.draft(flow("two"))
    admin.ok("patch", "", {"review_required": False})
    body = {"revision": draft.revision, "review": True}
    ask.author.refused("post", f"workflows/{draft.pk}/publish/", body, status=409)
    assert live_code() == "one"


def test_the_history_names_who_asked_and_who_approved(site, admin, ask):
    review = admin.ok("post", f"{ask(flow('two'))}approve/")
    versions = admin.ok("get", f"workflows/{review['workflow_id']}/versions/")["results"]
    people = [(each["published_by"], each["approved_by"]) for each in versions]
    assert people == [("analyst", "admin"), (None, None)]
