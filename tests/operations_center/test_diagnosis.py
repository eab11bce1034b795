import pytest

from tests.support.api import Api
from tests.support.engine import Site

pytestmark = pytest.mark.django_db


def detail(api, site, node, **which):
    return api.ok("get", f"instances/{site.instance(node, **which).pk}/")


def roots(found):
    return [(root["instance"]["node"], root["why"][0]["code"]) for root in found["root_causes"]]


def chain(length):
    nodes = [f"n{index}: {{type: virtual, after: n{index - 1}}}" for index in range(1, length)]
    return f"nodes: {{n0: {{type: virtual}}, {', '.join(nodes)}}}"


def test_the_root_cause_three_workflows_up_comes_with_owner_log_and_remedy(site, admin):
    load = "{type: shell, owner: ops, code: 'seq 100; echo no such file; exit 2'}"
    site.publish(f"nodes: {{load: {load}}}", "ingest")
    site.publish("nodes: {clean: {type: virtual, after: ingest/load}}", "staging")
    site.publish("nodes: {mart: {type: virtual, after: staging/clean}}", "marts")
    site.publish("nodes: {report: {type: virtual, after: marts/mart}}", "reports")
    site.work()
    [root] = detail(admin, site, "report")["root_causes"]
    assert (root["instance"]["owner"], root["distance"]) == ("ops", 3)
    assert root["path"] == ["staging/clean", "marts/mart"]
    assert root["log_tail"] == "95\n96\n97\n98\n99\n100\nno such file"

    admin.ok("post", "actions/", root["remedy"])
    site.end(site.instance("load"))
    site.work()
    assert site.states("report") == ["succeeded"]
    [record] = detail(admin, site, "load")["history"]
    assert (record["action"], record["user"]) == ("rerun", "admin")
    [seen] = detail(Api(site.workspace, "viewer"), site, "load")["history"]
    assert seen == record


def test_roots_are_ranked_folded_and_each_has_its_own_remedy(site, admin):
    site.publish(
        """
        nodes:
          hourly: {type: virtual, schedule: {cycle: hour, hours: 5-9}}
          gone: {type: virtual, schedule: {cycle: day, valid_to: 2020-01-01}}
          orphan: {type: virtual, after: gone}
          cold: {type: virtual, mode: frozen}
          pay: {type: virtual, rerun: never}
          flaky: {type: virtual, retries: 1}
          end: {type: virtual, after: [hourly, flaky, orphan, cold, pay]}
        """
    )
    for name in ("pay", "flaky"):
        site.end(site.instance(name), "error")
    found = {root["instance"]["node"]: root for root in detail(admin, site, "end")["root_causes"]}
    assert list(found)[:3] == ["pay", "cold", "orphan"]
    assert {
        name: (root["why"][0]["code"], root["count"], root["remedy"] and root["remedy"]["action"])
        for name, root in found.items()
    } == {
        "pay": ("error", 1, "mark_succeeded"),
        "cold": ("frozen", 1, "unfreeze"),
        "orphan": ("upstream_missing", 1, "release"),
        "flaky": ("retry", 1, "release_clock"),
        "hourly": ("time", 5, "release_clock"),
    }
    for name, root in found.items():
        if name != "hourly":
            admin.ok("post", "actions/", root["remedy"])
    site.work()
    assert roots(detail(admin, site, "end")) == [("hourly", "time")]
    assert detail(Api(site.workspace, "viewer"), site, "end")["root_causes"][0]["remedy"] is None


def test_a_deep_chain_takes_no_more_queries_than_a_shallow_one(
    site, admin, django_assert_num_queries, django_assert_max_num_queries
):
    site.publish(chain(200))
    site.end(site.instance("n0"), "error")
    near, far = (f"instances/{site.instance(name).pk}/" for name in ("n3", "n199"))
    with django_assert_max_num_queries(30) as shallow:
        admin.ok("get", near)
    with django_assert_num_queries(len(shallow)):
        [root] = admin.ok("get", far)["root_causes"]
    assert (root["distance"], root["path"][3:6]) == (199, ["flow/n4", None, "flow/n195"])


def test_who_holds_the_slots():
    site = Site(slots=2)
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual}, c: {type: virtual}}")
    found = detail(Api(site.workspace, "viewer"), site, "c")
    assert ([row["node"] for row in found["slot_holders"]], found["slot_holder_count"]) == (
        ["a", "b"],
        2,
    )


def test_the_deciding_condition_is_found_across_workflows_and_cycles(site, admin):
    site.publish(
        """
        schedule: {cycle: hour}
        parameters: {hour: "$[hh24]"}
        nodes:
          route: {type: branch, branches: {late: {when: "${hour} > 0"}}}
          chained: {type: virtual, after: route.late, previous_cycle: self}
        """
    )
    site.publish("nodes: {far: {type: virtual, after: flow/chained, schedule: {cycle: hour}}}", "b")
    site.move_to("02:00")
    site.work()
    decision = detail(admin, site, "far", at="02:00")["decision"]
    assert decision["instance"]["id"] == site.instance("route", "00:00").pk
    assert decision["conditions"] == "late: ${hour} > 0 → 0 > 0 → False"


def test_why_names_who_froze_and_a_backfills_turn(site, admin):
    workflow = site.publish("nodes: {a: {type: virtual}}")
    backfill = site.backfill(workflow, "2026-01-01", "2026-01-02", parallel_dates=1)

    def why(**which):
        return detail(admin, site, "a", **which)["why"][0]["message"]

    assert "busy with 2026-01-01" in why(at="01-03 00:00", backfill=backfill)
    admin.ok("post", f"backfills/{backfill.pk}/pause/")
    assert why(backfill=backfill) == "Its backfill is paused."
    admin.ok("post", f"nodes/{site.instance('a').node_id}/mode/", {"mode": "frozen"})
    assert why() == "admin froze its node."
