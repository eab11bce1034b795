from datetime import timedelta

import pytest

from operations_center.api.instance_rows import InstanceSerializer
from orchestration.heartbeats import Pulse
from orchestration.models import Instance
from tests.support.api import Api
from workspaces.models import ResourceGroup

pytestmark = pytest.mark.django_db

BRANCHING = """
    timezone: Asia/Tokyo
    schedule: {cycle: day, at: "9:00"}
    nodes:
      route: {type: branch, branches: {go: {when: 1 == 1}, stay: {otherwise: true}}}
      going: {type: shell, code: "echo ${bizdate}", after: route.go, outputs: {said: "${result}"}}
      staying: {type: virtual, after: route.stay, previous_cycle: self}
      later: {type: virtual, schedule: {cycle: day, at: "20:00"}}
"""


def detail(api, site, node):
    return api.ok("get", f"instances/{site.instance(node).pk}/")


def why(api, site, node):
    return {cause["code"]: cause["message"] for cause in detail(api, site, node)["why"]}


def test_filters(site, admin):
    workflow = site.publish(BRANCHING)
    backfill = site.backfill(workflow, "2030-01-01")
    site.work()

    def names(**query):
        return [row["node"] for row in admin.ok("get", "instances/", query)["results"]]

    assert names(due="false") == ["later"]
    assert names(kind="scheduled", state=["dry_run", "waiting"]) == ["later", "staying"]
    assert names(backfill=backfill.pk, ordering="scheduled_at") == [
        "route",
        "going",
        "staying",
        "later",
    ]
    assert names(data_date="2030-01-02") == names(workflow=workflow.pk + 1) == []
    assert admin.refused("get", "instances/", {"state": "gone"})["errors"][0]["path"][0] == "state"


def test_a_list_takes_as_many_queries_for_many_rows_as_for_few(
    site, admin, django_assert_num_queries
):
    site.publish("nodes: {a: {type: virtual, schedule: {cycle: minute, every: 5}}}")
    for limit in (2, 200):
        with django_assert_num_queries(7):
            assert len(admin.ok("get", "instances/", {"limit": limit})["results"]) == limit


def test_a_list_gives_what_the_schema_describes(site, admin):
    site.backfill(site.publish(BRANCHING), "2030-01-01")
    site.work()
    described = InstanceSerializer(Instance.objects.order_by("scheduled_at", "id"), many=True).data
    assert admin.ok("get", "instances/", {"ordering": "scheduled_at"})["results"] == described


def test_counting_can_stop_early(site, admin):
    site.publish("nodes: {a: {type: virtual, schedule: {cycle: hour, every: 1}}}")
    site.move_to("02:00")
    site.work()
    for limit, total, waiting in ((5, 5, 5), (24, 24, 21), (100, 24, 21)):
        query = {"count_up_to": limit, "limit": 2}
        assert admin.ok("get", "instances/", query)["count"] == total
        counts = admin.ok("get", "instances/counts/", query)["counts"]
        assert counts == {"succeeded": 3, "waiting": waiting}


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Etc/GMT+12", "UTC"])
def test_a_data_date_has_all_its_hours_in_any_zone(site, admin, zone):
    hourly = (
        f"timezone: {zone}\nnodes: {{a: {{type: virtual, schedule: {{cycle: hour, every: 1}}}}}}"
    )
    site.backfill(site.publish(hourly), "2030-01-01", "2030-01-03")
    assert admin.ok("get", "instances/", {"data_date": "2030-01-02"})["count"] == 24


def test_an_instance_with_its_attempt_log_and_links(site, admin):
    site.publish(BRANCHING)
    site.work()
    going = detail(admin, site, "going")
    assert (going["scheduled_at"], going["data_date"]) == (
        "2026-03-04T09:00:00+09:00",
        "2026-03-03",
    )
    assert (going["outputs"], going["actions"]) == ({"said": "20260303"}, ["rerun"])
    assert [(link["node"], link["met"]) for link in going["upstreams"]] == [("flow/route", True)]
    log = f"attempts/{going['attempts'][0]['id']}/log/"
    assert admin.ok("get", log, {"offset": 4}) == {
        "text": "0303\n",
        "next_offset": 9,
        "more": False,
        "finished": True,
        "purged": False,
    }
    assert detail(Api(site.workspace, "viewer"), site, "going")["actions"] == []


def test_the_graph_of_a_date(site, admin):
    workflow = site.publish(BRANCHING)
    site.work()
    graph = admin.ok("get", "instance-graph/", {"workflow": workflow.pk, "data_date": "2026-03-03"})
    names = {node["id"]: node["name"] for node in graph["nodes"]}
    assert [(names[e["upstream"]], e["branch"], e["previous_cycle"]) for e in graph["edges"]] == [
        *(("route", "go", False), ("route", "stay", False), ("staying", None, True))
    ]
    assert [row["branches"] for row in graph["instances"]] == [["go"], None, None, None]


def test_why(site, admin):
    ResourceGroup.objects.update(slots=0)
    site.publish(BRANCHING)
    assert why(admin, site, "later") == {
        "time": "Its scheduled time, 2026-03-04 20:00 Asia/Tokyo, has not come."
    }
    assert list(why(admin, site, "route")) == ["slot"]
    group = f"/resource-groups/{ResourceGroup.objects.get().pk}/"
    Api(site.workspace, name="root", site_admin=True).ok("patch", group, {"slots": 1})
    assert list(why(admin, site, "route")) == ["no_worker"]
    Pulse("worker", ["default"]).beat(site.now)
    assert list(why(admin, site, "route")) == ["worker"]
    site.work()
    assert "the branch 'stay', which flow/route" in why(admin, site, "staying")["branch"]


def test_why_under_faults(site, admin, time_machine):
    site.publish("nodes: {a: {type: virtual, rerun: never}}")
    time_machine.move_to(later := site.now + timedelta(seconds=30))
    Pulse("worker", ["default"]).beat(later)
    assert "Redis is not delivering" in why(admin, site, "a")["not_taken"]
    site.start(site.instance("a"))
    assert why(admin, site, "a") == {
        "silent_worker": "Its worker, test, has stopped answering. "
        "No scheduler is running to record it as lost."
    }
    site.wait(seconds=30)
    assert "not tried again, because its node has 'rerun: never'" in why(admin, site, "a")["lost"]


def test_stop_rerun_and_release(site, admin):
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual, after: a}}")
    a, b = (f"instances/{site.instance(name).pk}/" for name in "ab")
    admin.refused("post", f"{a}rerun/", status=409)
    assert admin.ok("post", f"{a}stop/")["reason"] == "stopped"
    assert admin.ok("post", f"{a}rerun/")["state"] == "queued"
    dependency = {"dependency": admin.ok("get", b)["upstreams"][0]["id"]}
    admin.refused("post", f"{a}release/", dependency, status=409)
    assert admin.ok("post", f"{b}release/", dependency)["state"] == "queued"


def test_why_names_the_switch_and_a_coming_expiry(site, admin, time_machine):
    site.publish(
        """
        nodes:
          load: {type: virtual, schedule: {cycle: hour, hours: [0, 16]}}
          mart: {type: virtual, after: load}
        """
    )
    site.move_to("12:00")
    time_machine.move_to(site.now)
    late = "{type: virtual, after: early, schedule: {cycle: day, at: 20:00}}"
    site.publish(f"nodes: {{early: {{type: virtual}}, late: {late}}}", "second")
    assert list(why(admin, site, "late")) == ["time", "will_expire"]
    site.switch(False)
    assert "turned off before flow/load" in why(admin, site, "mart")["upstream_missing"]
