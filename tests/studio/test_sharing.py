import pytest

from studio.models import Draft
from tests.support.api import Api
from workspaces.models import Workspace

pytestmark = pytest.mark.django_db

THEIRS = """
    nodes:
      salaries: {type: virtual, owner: kim}
      ready: {type: shell, after: salaries, owner: hr-team, code: "echo confidential; exit 1"}
"""
OURS = "nodes: {a: {type: virtual, after: hr/payroll/ready}}"


@pytest.fixture
def hr(site, admin):
    workspace = Workspace.objects.create(name="hr")
    site.publish(THEIRS, "payroll", workspace)
    return Api(workspace, "admin", name="hr-admin")


def share(site, hr, *names):
    return hr.call("put", f"shares/{site.instance('ready').node_id}/", {"workspaces": list(names)})


def test_only_a_shared_node_can_be_depended_on_even_by_a_member_of_both(site, admin, hr):
    hr.workspace.memberships.create(user=admin.user, roles=["admin"])
    draft = site.draft(OURS)
    publish = f"workflows/{draft.pk}/publish/", {"revision": draft.revision}
    assert "is shared with this workspace" in admin.refused("post", *publish)["message"]
    assert share(site, hr, "nobody").status_code == 400
    share(site, hr, "main")
    assert [n["reference"] for n in admin.ok("get", "shared-nodes/")["results"]] == [
        "hr/payroll/ready"
    ]
    admin.ok("post", *publish)
    assert share(site, hr).status_code == 409
    root = Api(hr.workspace, name="root", site_admin=True)
    assert "main" in root.refused("patch", "", {"archived": True}, status=409)["message"]


@pytest.mark.parametrize("failing", ["salaries", "ready"])
def test_a_shared_node_shows_its_state_and_nothing_behind_it(site, admin, hr, failing):
    share(site, hr, "main")
    workflow = site.publish(OURS)
    if failing == "salaries":
        site.end(site.instance("salaries"), "error", message="confidential")
    site.work()
    path = f"instances/{site.instance('a').pk}/"
    found = admin.ok("get", path)
    [root] = found["root_causes"]
    assert "payroll/ready" in found["why"][0]["message"]
    assert "has failed" in root["why"][0]["message"]
    assert (root["instance"] or {}).get("owner") == ("hr-team" if failing == "ready" else None)

    graphs = [
        admin.ok("get", f"{path}graph/", {"grow": ["up", "up"]}),
        admin.ok("get", "instance-graph/", {"workflow": workflow.pk, "data_date": "2026-03-03"}),
    ]
    assert all("'ready'" in str(graph) for graph in graphs)
    assert not any(word in str([found, graphs]) for word in ("salaries", "kim", "confidential"))
    admin.refused("get", f"instances/{site.instance('ready').pk}/", status=404)
    assert "'a'" not in str(hr.ok("get", f"instances/{site.instance('ready').pk}/"))


def test_a_backfill_makes_nothing_in_another_workspace(site, hr):
    site.publish("nodes: {first: {type: virtual}}", "start")
    site.share("first", hr.workspace)
    site.publish("nodes: {ready: {type: merge, after: main/start/first}}", "payroll", hr.workspace)
    site.share("ready", site.workspace)
    site.publish(OURS)
    backfill = site.backfill([], "2026-01-01", named=["first", "a"])
    assert sorted(backfill.instances.values_list("node__name", flat=True)) == ["a", "first"]


def test_references_follow_a_renamed_workspace(site, admin, hr):
    share(site, hr, "main")
    workflow = site.publish(OURS[:-1] + ", b: {type: virtual, after: main/flow/a}}")
    hr.ok("patch", "", {"name": "people"})
    admin.ok("patch", "", {"name": "data"})
    assert admin.refused("patch", "", {"name": "people"})["errors"][0]["path"] == ["name"]
    nodes = Draft.objects.get(pk=workflow.pk).document["nodes"]
    assert [node["after"] for node in nodes.values()] == [["people/payroll/ready"], ["data/flow/a"]]
    draft = admin.ok("get", f"workflows/{workflow.pk}/")
    assert draft["change_count"] == 0
    admin.ok(
        "post", f"workflows/{workflow.pk}/publish/", {"revision": draft["revision"], "version": 1}
    )
