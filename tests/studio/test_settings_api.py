import pytest

from orchestration.engine.jobs import CannotStart, job_for
from orchestration.engine.retention import purge
from orchestration.heartbeats import Pulse, group_problems
from orchestration.models import Backfill, LogChunk
from tests.support.api import Api
from workspaces.models import Connection, ResourceGroup, Workspace

pytestmark = pytest.mark.django_db

URL = "postgresql://shop:hunter2@127.0.0.1/shop"
SQL = "nodes: {a: {type: sql, connection: db, code: SELECT 1}}"


def test_the_switch_deletes_and_restores_future_instances(site, admin):
    site.publish("nodes: {a: {type: virtual, schedule: {cycle: day, at: 9:00}}}")
    admin.ok("patch", "", {"scheduling_enabled": False})
    assert site.states("a") == []
    admin.ok("patch", "", {"scheduling_enabled": True})
    assert site.states("a") == ["waiting"]


def test_a_new_time_zone_moves_the_workflows_that_follow_it_together(site, admin):
    at_noon = "schedule: {cycle: day, at: 12:00}\n"
    site.publish(at_noon + "nodes: {a: {type: virtual}}", "ingest")
    site.publish(at_noon + "nodes: {b: {type: virtual, after: ingest/a}}")
    site.publish(at_noon + "timezone: UTC\nnodes: {c: {type: virtual}}", "fixed")
    admin.ok("patch", "", {"timezone": "asia/tokyo"})
    assert [site.instance(name).scheduled_at.hour for name in "abc"] == [3, 3, 12]
    assert site.waits(site.instance("b")) == ["a 03-04 12:00"]


def test_a_time_zone_that_would_split_an_edge_changes_nothing(site, admin):
    site.publish("nodes: {a: {type: virtual}}", "ingest")
    site.publish("timezone: UTC\nnodes: {b: {type: virtual, after: ingest/a}}")
    assert "two time zones" in admin.refused("patch", "", {"timezone": "Asia/Tokyo"})["message"]
    assert admin.ok("get", "")["timezone"] == "UTC"


def test_a_parameter_must_be_valid_and_stays_while_a_node_needs_it(site, admin):
    [error] = admin.refused("patch", "", {"parameters": {"day": "$[yyyy-1/0]"}})["errors"]
    assert error["path"] == ["parameters", "day"]
    admin.ok("patch", "", {"parameters": {"region": "eu"}})
    site.publish("""nodes: {a: {type: python, code: "print('${region}')"}}""")
    assert "flow/a" in admin.refused("patch", "", {"parameters": {}})["message"]


def test_a_connection_is_stored_encrypted_and_reaches_only_its_node(site, admin):
    made = admin.ok("post", "connections/", {"name": "db", "url": URL})
    assert admin.ok("get", "connections/") == [
        {
            "id": made["id"],
            "name": "db",
            "dialect": "postgresql",
            "kind": "database",
            "has_development_value": False,
        }
    ]
    assert "hunter2" not in str(list(Connection.objects.values()))
    site.publish(SQL)
    assert job_for(site.start(site.instance("a"))).connection_url == URL
    admin.refused("delete", f"connections/{made['id']}/", status=409)
    admin.refused("patch", f"connections/{made['id']}/", {"name": "other"}, status=409)


def test_a_bad_url_is_refused_without_its_password(admin):
    error = admin.refused("post", "connections/", {"name": "db", "url": "nosuch://a:hunter2@b/c"})
    assert error["errors"][0]["path"] == ["url"]
    assert "hunter2" not in str(error)


def test_a_worker_with_another_key_says_so(site, admin, settings):
    admin.ok("post", "connections/", {"name": "db", "url": URL})
    site.publish(SQL)
    settings.SECRET_KEY = "another"
    with pytest.raises(CannotStart, match="another secret key"):
        job_for(site.start(site.instance("a")))


@pytest.mark.parametrize("field", ["url", "development_url"])
def test_only_a_site_admin_may_point_a_connection_at_a_file(site, admin, tmp_path, field):
    form = {"name": "db", "url": URL, field: f"sqlite:///{tmp_path}/shop.db"}
    assert admin.refused("post", "connections/", form)["errors"][0]["path"] == [field]
    made = Api(site.workspace, name="root", site_admin=True).ok("post", "connections/", form)
    admin.refused("patch", f"connections/{made['id']}/", {field: "sqlite:////etc/other.db"})


def test_the_test_button_tries_each_of_the_two_urls(site, tmp_path):
    root = Api(site.workspace, name="root", site_admin=True)
    form = {"name": "db", "url": "sqlite://", "development_url": f"sqlite:///{tmp_path}/no/such.db"}
    path = f"connections/{root.ok('post', 'connections/', form)['id']}/"
    assert root.ok("post", f"{path}test/") == {"error": None}
    assert root.ok("post", f"{path}test/", {"development": True})["error"]
    root.ok("patch", path, {"development_url": None})
    root.refused("post", f"{path}test/", {"development": True})


def test_an_archived_workspace_is_read_but_neither_changed_nor_run(site, admin):
    workflow = site.publish("nodes: {a: {type: virtual, schedule: {cycle: hour}}}")
    site.backfill(workflow, "2025-01-01", "2025-12-31")
    admin.refused("patch", "", {"archived": True}, status=403)
    root = Api(site.workspace, name="root", site_admin=True)
    assert root.ok("patch", "", {"archived": True})["permissions"] == ["view", "manage"]
    site.move_to("2026-03-06T12:00")
    assert (site.admitted(), site.states("a")) == ([], ["failed:stopped"])
    assert admin.ok("get", "instances/")["count"] == 1
    assert "archived" in admin.refused("post", "workflows/", {"name": "x"}, status=403)["message"]
    admin.refused("post", f"instances/{site.instance('a').pk}/rerun/", status=403)
    admin.refused("patch", "", {"scheduling_enabled": True}, status=409)
    root.ok("patch", "", {"archived": False})
    admin.ok("post", f"instances/{site.instance('a').pk}/rerun/")


def test_a_resource_group_is_only_for_the_workspaces_that_may_use_it(site, admin):
    root, other = (
        Api(site.workspace, name="root", site_admin=True),
        Workspace.objects.create(name="hr"),
    )
    form = {"name": "big", "slots": 2, "all_workspaces": False, "workspaces": [other.pk]}
    path = f"/resource-groups/{root.ok('post', '/resource-groups/', form)['id']}/"
    draft = site.draft("nodes: {a: {type: virtual, resource_group: big}}")
    publish = f"workflows/{draft.pk}/publish/", {"revision": draft.revision}
    assert [group["name"] for group in admin.ok("get", "resource-groups/")] == ["default"]
    assert "no resource group 'big'" in admin.refused("post", *publish)["message"]

    root.ok("patch", path, {"workspaces": [site.workspace.pk], "memory_mb": 64})
    admin.ok("post", *publish)
    assert job_for(site.start(site.instance("a"))).confinement.memory_mb == 64
    assert "flow/a" in root.refused("patch", path, {"workspaces": []}, status=409)["message"]
    root.refused("delete", path, status=409)
    assert ResourceGroup.objects.get(name="big").workspaces.get() == site.workspace


def test_old_instances_and_logs_are_purged_but_not_what_is_still_needed(site, admin, time_machine):
    workflow = site.publish(
        """
        schedule: {cycle: day, valid_to: 2026-03-04}
        nodes:
          done: {type: shell, code: echo old}
          source: {type: shell, code: echo old}
          broken: {type: shell, code: exit 1, after: source}
          blocked: {type: virtual, after: broken}
        """
    )
    site.backfill([], "2026-01-01", named=["done"])
    site.work()
    admin.ok("patch", "", {"keep_instances_days": 10, "keep_logs_days": 2})

    def left(days):
        site.wait(days=days)
        while purge(site.now):
            pass
        return sorted(workflow.nodes.filter(instances__isnull=False).values_list("name", flat=True))

    assert (len(left(1)), LogChunk.objects.exists()) == (5, True)
    assert (len(left(2)), LogChunk.objects.exists()) == (5, False)
    time_machine.move_to(site.now)
    assert admin.ok("get", f"attempts/{site.instance('done').attempts.get().pk}/log/")["purged"]
    assert (left(8), Backfill.objects.count()) == (["blocked", "broken", "source"], 0)


def test_a_change_made_on_an_outdated_page_is_refused(site, admin):
    root = Api(site.workspace, name="root", site_admin=True)
    other = Workspace.objects.create(name="other")
    node = site.publish("nodes: {a: {type: virtual}}").nodes.get()
    group = root.ok("post", "/groups/", {"name": "g", "seen": {}})
    pool = ResourceGroup.objects.get()
    for method, path, key, first, second in [
        ("patch", "", "parameters", {}, {"region": "eu"}),
        ("patch", f"/groups/{group['id']}/", "users", [], ["admin"]),
        ("patch", f"/resource-groups/{pool.pk}/", "workspaces", [], [other.pk]),
        ("put", f"shares/{node.pk}/", "workspaces", [], ["other"]),
    ]:
        assert root.ok(method, path, {key: second, "seen": {key: first}})[key] == second
        root.refused(method, path, {key: first, "seen": {key: first}}, status=409)
        assert root.ok(method, path, {key: first, "seen": {key: second}})[key] == first


def test_a_worker_reports_the_user_or_interpreter_that_it_lacks(site, admin):
    root = Api(site.workspace, name="root", site_admin=True)
    ResourceGroup.objects.create(name="user", slots=1, task_user="nosuchuser")
    ResourceGroup.objects.create(name="python", slots=1, python="/nowhere/python3")
    Pulse("worker").beat(site.now, group_problems)
    found = {g["name"]: g["workers"][0]["problem"] for g in root.ok("get", "/resource-groups/")}
    assert found["default"] is None
    assert "no such user" in found["user"]
    assert "/nowhere/python3" in found["python"]
