import pytest

from orchestration.engine.action_rules import Verb
from orchestration.models import Instance
from tests.support.api import Api
from workspaces.models import Workspace

pytestmark = pytest.mark.django_db

THREE = "nodes: {a: {type: virtual, owner: ops}, b: {type: virtual}, c: {type: virtual}}"


def nodes(rows):
    return [row["node"] for row in rows]


def revisions():
    return dict(Instance.objects.values_list("pk", "revision"))


def test_all_that_a_filter_matches_is_previewed_and_a_double_click_acts_once(site, admin):
    site.publish(THREE)
    site.end(site.instance("a"), "error")
    site.end(site.instance("b"), "timeout")
    request = {"action": "rerun", "filter": {"state": ["failed", "queued"]}}
    before = revisions()
    shown = admin.ok("post", "actions/preview/", request)
    assert (nodes(shown["touched"]), nodes(shown["left"])) == (["flow/a", "flow/b"], ["flow/c"])
    assert revisions() == before

    request["seen"] = [[row["id"], row["revision"]] for row in shown["touched"]]
    assert admin.ok("post", "actions/", request) | {"id": None} == shown
    for name in "abc":
        site.end(site.instance(name), "error")
    assert admin.refused("post", "actions/", request, status=409)["code"] == "cannot_rerun"


@pytest.mark.parametrize(
    ("request_", "path"),
    [
        ({"filter": {"states": ["failed"]}}, ["filter", "states"]),
        ({"filter": {}, "down_stream": True}, ["down_stream"]),
        (
            {"filter": {"data_date_from": "2026-02-02", "data_date_to": "2026-02-01"}},
            ["filter", "data_date_to"],
        ),
        ({"filter": {}, "instances": [1]}, []),
        ({}, []),
        ({"instances": [10**9]}, ["instances"]),
    ],
)
def test_a_mistyped_request_is_refused_and_does_not_match_everything(site, admin, request_, path):
    site.publish(THREE)
    before = revisions()
    assert (
        admin.refused("post", "actions/", {"action": "stop", **request_})["errors"][0]["path"]
        == path
    )
    assert revisions() == before


def test_a_viewer_is_refused_each_action_singly_and_in_bulk(site):
    site.publish(THREE)
    viewer, before = Api(site.workspace, "viewer"), revisions()
    for verb in Verb:
        for target in ({"instances": [site.instance("a").pk]}, {"filter": {}}):
            viewer.refused("post", "actions/", {"action": verb.value, **target}, status=403)
    assert revisions() == before


@pytest.mark.parametrize(("role", "named"), [(None, []), ("viewer", ["secret/payroll"])])
def test_a_cascade_leaves_a_workspace_that_is_not_the_operators(site, admin, role, named):
    hr = Workspace.objects.create(name="hr")
    if role:
        hr.memberships.create(user=admin.user, roles=[role])
    site.publish(THREE)
    site.share("a", hr)
    site.publish("nodes: {payroll: {type: virtual, after: main/flow/a}}", "secret", hr)
    site.work()
    theirs = site.instance("payroll")
    request = {"action": "rerun", "instances": [site.instance("a").pk], "downstream": True}
    done = admin.ok("post", "actions/", request)
    assert (nodes(done["left"]), done["hidden_count"]) == (named, 1 - len(named))
    assert ("payroll" in str(done)) == bool(named)
    assert [each.node.name for each in site.work()] == ["a"]
    admin.refused("post", "actions/", {"action": "rerun", "instances": [theirs.pk]})
    assert site.instance("payroll").revision == theirs.revision


def test_a_nodes_mode_is_previewed_set_and_listed(site, admin):
    site.publish("nodes: {a: {type: virtual, schedule: {cycle: hour, hours: [0, 6, 7, 8]}}}")
    site.start(site.instance("a"))
    path = f"nodes/{site.instance('a').node_id}/mode/"
    shown = admin.ok("post", f"{path}preview/", {"mode": "frozen"})
    assert (shown["instance_count"], shown["running_count"]) == (3, 1)
    admin.ok("post", path, {"mode": "frozen"})
    admin.refused("post", path, {"mode": "frozen"}, status=409)
    [node] = admin.ok("get", "nodes/")["results"]
    assert (node["mode"], node["version"]) == ("frozen", 1)
    assert node["next_times"][0] == "2026-03-04T06:00:00+00:00"
    assert site.states("a") == ["running", "frozen", "frozen", "frozen"]
