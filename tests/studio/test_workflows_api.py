import pytest

from orchestration.models import Version
from tests.support.api import Api

pytestmark = pytest.mark.django_db


def document(**nodes):
    return {"format": 1, "workflow": "flow", "nodes": nodes}


@pytest.fixture
def flow(admin):
    return f"workflows/{admin.ok('post', 'workflows/', {'name': 'flow'})['id']}/"


def save(api, flow, **nodes):
    revision = api.ok("get", flow)["revision"]
    return api.ok("put", f"{flow}draft/", {"document": document(**nodes), "revision": revision})


def test_draw_save_and_publish(admin, flow):
    saved = save(admin, flow, a={"type": "shell", "code": "echo one"})
    assert (saved["change_count"], saved["published_version"]) == (1, None)
    admin.ok("post", f"{flow}publish/", {"revision": saved["revision"], "message": "First"})
    [listed] = admin.ok("get", "workflows/")
    assert [listed[key] for key in ("change_count", "published_version", "node_count")] == [0, 1, 1]

    changed = save(admin, flow, a={"type": "shell", "code": "echo two"}, b={"type": "virtual"})
    differences = admin.ok("post", f"{flow}publish/preview/", changed)["differences"]
    assert [(d["name"], d["change"]) for d in differences] == [("a", "changed"), ("b", "added")]
    first = admin.ok("get", f"{flow}versions/1/")
    assert (first["document"], first["published_by"]) == (saved["document"], "admin")
    assert [node["reference"] for node in admin.ok("get", "nodes/?search=FLOW/")["results"]] == [
        "flow/a"
    ]


def test_ids_are_given_on_the_first_save_and_kept(admin, flow):
    first = save(admin, flow, a={})["document"]["nodes"]["a"]["id"]
    assert save(admin, flow, a={"type": "virtual"})["document"]["nodes"]["a"]["id"] == first
    nodes = save(admin, flow, a={}, renamed={"id": first})["document"]["nodes"]
    assert nodes["renamed"]["id"] == first != nodes["a"]["id"]
    nodes = save(admin, flow, copy={"id": first}, renamed={"id": first})["document"]["nodes"]
    assert nodes["renamed"]["id"] == first != nodes["copy"]["id"]


def test_the_order_of_parameters_is_kept_and_counts_as_a_change(admin, flow):
    before = save(admin, flow, a={"parameters": {"zz": "1", "a": 2}})
    after = save(admin, flow, a={"parameters": {"a": "2", "zz": "1"}})
    assert after["revision"] == before["revision"] + 1
    assert list(admin.ok("get", flow)["document"]["nodes"]["a"]["parameters"]) == ["a", "zz"]


def test_a_stale_save_or_publish_is_a_conflict_and_loses_nothing(site, admin, flow):
    theirs = save(Api(site.workspace, "analyst"), flow, theirs={"type": "virtual"})
    stale = {"document": document(mine={}), "revision": 1}
    assert "analyst has saved" in admin.refused("put", f"{flow}draft/", stale, 409)["message"]
    admin.refused("post", f"{flow}publish/", {"revision": 1}, 409)
    assert admin.ok("get", flow)["document"] == theirs["document"]


def test_a_half_finished_draft_saves_but_does_not_publish(admin, flow):
    saved = save(admin, flow, a={"type": "sql", "code": "SELECT ${x}", "connection": "db"})
    places = [["nodes", "a", "connection"], ["nodes", "a", "code"]]
    for route in ("check/", "publish/preview/"):
        assert [p["path"] for p in admin.ok("post", flow + route, saved)["problems"]] == places
    assert [e["path"] for e in admin.refused("post", f"{flow}publish/", saved)["errors"]] == places
    assert not Version.objects.exists()


def test_a_wrong_shape_names_its_place_and_is_not_saved(admin, flow):
    wrong = {"document": document(a={"schedule": {"cycle": "day", "at": "25:00"}}), "revision": 1}
    [error] = admin.refused("put", f"{flow}draft/", wrong)["errors"]
    assert error["path"] == ["nodes", "a", "schedule", "at"]
    assert admin.ok("post", f"{flow}check/", wrong)["problems"][0]["path"] == error["path"]
    assert admin.ok("get", flow)["revision"] == 1


def test_a_check_describes_each_schedule(admin, flow):
    weekly = {"type": "virtual", "schedule": {"cycle": "week", "days": "Friday", "at": "2:00"}}
    body = {"document": document(a=weekly) | {"timezone": "Asia/Tokyo"}}
    schedule = admin.ok("post", f"{flow}check/", body)["nodes"][0]["schedule"]
    assert (schedule["cron"], schedule["next_times"][0]) == (
        "0 2 * * fri",
        "2026-03-06T02:00:00+09:00",
    )


def test_the_preview_lists_what_will_expire(admin, flow, time_machine):
    time_machine.shift(3 * 3600 + 1)
    saved = save(admin, flow, a={"type": "virtual", "schedule": {"cycle": "hour"}})
    assert admin.ok("post", f"{flow}publish/preview/", saved)["expired"] == [
        {
            "node": "flow/a",
            "count": 4,
            "first": "2026-03-04T00:00:00+00:00",
            "last": "2026-03-04T03:00:00+00:00",
            "timezone": "UTC",
            "effect": None,
        }
    ]


@pytest.mark.parametrize(("name", "words"), [("flow", "already"), ("a b", "not a valid name")])
def test_a_bad_name_is_refused_beside_its_field(admin, flow, name, words):
    [error] = admin.refused("post", "workflows/", {"name": name})["errors"]
    assert (error["path"], words in error["message"]) == (["name"], True)
