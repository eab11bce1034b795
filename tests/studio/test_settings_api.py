import pytest

from orchestration.engine.jobs import CannotStart, job_for
from workspaces.models import Connection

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
        {"id": made["id"], "name": "db", "dialect": "postgresql"}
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
