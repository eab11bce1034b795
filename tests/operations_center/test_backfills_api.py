import pytest

from workspaces.models import ResourceGroup

pytestmark = pytest.mark.django_db

BRANCHING = """
    nodes:
      route: {type: branch, branches: {go: {when: 1 == 1}, stay: {otherwise: true}}}
      going: {type: virtual, after: route.go, parameters: {region: eu}}
      staying: {type: virtual, after: route.stay}
      closing: {type: virtual, schedule: {cycle: year, months: 6, days: 1}}
"""
JANUARY = {"data_date_from": "2026-01-01", "data_date_to": "2026-01-31"}


def test_a_backfill_with_its_preview_and_progress(site, admin):
    workflow = site.publish(BRANCHING)
    form = {
        "workflows": [workflow.pk],
        "data_date_from": "2018-12-30",
        "data_date_to": "2018-12-31",
    }
    preview = admin.ok("post", "backfills/preview/", form)
    assert (preview["instance_count"], preview["scheduled_date_to"]) == (8, "2019-01-01")
    backfill = admin.ok("post", "backfills/", form)
    site.work()
    counts = {"dry_run": 2, "succeeded": 2}
    assert admin.ok("get", f"backfills/{backfill['id']}/")["dates"] == [
        {"data_date": day, "counts": counts, "total": 4} for day in ("2018-12-30", "2018-12-31")
    ]
    assert admin.ok("get", "backfills/")["results"][0]["total"] == 8


def test_the_preview_points_to_failed_scheduled_instances_in_its_range(site, admin):
    workflow = site.publish(BRANCHING)
    site.end(site.instance("route"), "error")
    for last, failed in [("2026-03-02", []), ("2026-03-03", [site.instance("route").pk])]:
        form = {"workflows": [workflow.pk], "data_date_from": "2026-03-01", "data_date_to": last}
        assert [
            row["id"] for row in admin.ok("post", "backfills/preview/", form)["failed"]
        ] == failed


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"data_date_to": "2018-12-01"}, "data_date_to"),
        ({"data_date_to": "9999-12-31"}, "data_date_to"),
        ({"data_date_from": "30/12/2018"}, "data_date_from"),
        ({"workflows": [10**6]}, "workflows"),
        ({"workflows": []}, "workflows"),
        ({"hour_from": 9, "hour_to": 8}, "hour_to"),
        ({"hour_to": 24}, "hour_to"),
        ({"parallel_dates": 0}, "parallel_dates"),
        ({"parallel_date": 1}, "parallel_date"),
        ({"more_ranges": [JANUARY | {"data_date_to": "2025-01-01"}]}, "more_ranges"),
        ({"nodes": [10**6]}, "nodes"),
        ({"parameters": {"PATH": "/tmp"}}, "parameters"),
    ],
)
def test_a_bad_backfill_is_refused_beside_its_field(site, admin, change, field):
    workflow = site.publish(BRANCHING)
    form = {
        "workflows": [workflow.pk],
        "data_date_from": "2018-12-30",
        "data_date_to": "2018-12-31",
    }
    assert admin.refused("post", "backfills/", form | change)["errors"][0]["path"] == [field]
    assert admin.ok("get", "backfills/")["count"] == 0


def test_the_preview_of_a_node_offers_its_downstream_and_asks_for_decisions(site, admin):
    site.publish(BRANCHING)
    monthly = "{type: virtual, after: flow/going, schedule: {cycle: month, days: 15}}"
    site.publish(
        f"nodes: {{bill: {monthly}, pay: {{type: virtual, after: bill, rerun: never}}}}", "b"
    )
    going, route = (site.instance(name).node_id for name in ("going", "route"))
    form = JANUARY | {"nodes": [going]}
    preview = admin.ok("post", "backfills/preview/", form)
    assert [(each["node"], each["by_name_only"]) for each in preview["downstream"]] == [
        *(("b/bill", False), ("b/pay", True))
    ]
    assert [(each["id"], each["date_count"]) for each in preview["undecided"]] == [(route, 31)]
    assert preview["parameters"] == {"region": "eu"}
    assert admin.refused("post", "backfills/", form)["code"] == "no_decision"

    form |= {"nodes": [going, preview["downstream"][0]["id"]], "decisions": {route: ["go"]}}
    bill = admin.ok("post", "backfills/preview/", form)["nodes"][1]
    assert (bill["off_day_count"], bill["real_data_dates"]) == (30, ["2026-01-14"])
    started = admin.ok("post", "backfills/", form)
    assert [each["name"] for each in started["workflows"]] == ["b", "flow"]
    assert sum(each.backfill_id is not None for each in site.work()) == 31 + 1


def test_the_estimate_follows_the_slots_and_the_dates_at_a_time(site, admin):
    workflow = site.publish("nodes: {a: {type: virtual}, b: {type: virtual, after: a}}")

    def seconds(**options):
        form = JANUARY | {"workflows": [workflow.pk], **options}
        return admin.ok("post", "backfills/preview/", form)["estimated_seconds"]

    assert seconds() is None
    for name in "ab":
        claim = site.start(site.instance(name))
        site.wait(seconds=10)
        site.finish(claim)
    assert (seconds(), seconds(parallel_dates=1)) == (31 * 20 / 8, 31 * 20)
    ResourceGroup.objects.update(slots=100)
    assert seconds() == 20


def test_a_backfill_goes_through_its_statuses_and_is_made_once(site, admin):
    site.switch(False)
    workflow = site.publish("nodes: {a: {type: virtual}}")
    form = JANUARY | {"workflows": [workflow.pk], "stop_on_failure": True, "request_id": "once"}
    [pk] = {admin.ok("post", "backfills/", form)["id"] for _ in range(2)}
    path = f"backfills/{pk}/"
    assert admin.ok("post", f"{path}pause/")["status"] == "paused"
    assert admin.ok("post", f"{path}resume/")["status"] == "running"
    admin.refused("post", f"{path}resume/", status=409)
    site.end(site.admitted()[0], "error")
    assert admin.ok("get", path)["status"] == "halted"
    admin.ok("post", f"{path}resume/")
    assert len(site.work()) == 30
    assert admin.ok("get", path)["status"] == "failed"
    admin.ok(
        "post", "actions/", {"action": "rerun", "filter": {"backfill": pk, "state": ["failed"]}}
    )
    assert len(site.work()) == 1
    assert admin.ok("get", path)["status"] == "succeeded"


def test_the_preview_warns_of_missing_inputs_future_dates_and_the_wrong_day(site, admin):
    site.publish("nodes: {fetch: {type: assignment, language: shell, code: echo 1}}", "ingest")
    site.work()
    close = "{type: virtual, inputs: {n: ingest/fetch.outputs}, schedule: {cycle: month, days: 1}}"
    workflow = site.publish(f"nodes: {{close: {close}}}")
    form = {
        "workflows": [workflow.pk],
        "data_date_from": "2026-03-01",
        "data_date_to": "2026-03-05",
    }
    preview = admin.ok("post", "backfills/preview/", form)
    assert [(each["name"], each["date_count"]) for each in preview["missing_inputs"]] == [("n", 4)]
    assert preview["future_date_count"] == 2
    [node] = preview["nodes"]
    assert (node["previous_real_data_date"], node["next_real_data_date"]) == (
        "2026-02-28",
        "2026-03-31",
    )


def test_the_preview_names_given_values_that_no_node_reads(site, admin):
    workflow = site.publish("""
        parameters: {region: east, a-b: x}
        nodes: {a: {type: shell, code: 'echo ${region} ${a-b}'}}
    """)
    form = {"workflows": [workflow.pk], "parameters": {"region": "", "regoin": "", "a-b": ""}}
    form |= {"data_date_from": "2026-03-01", "data_date_to": "2026-03-01"}
    assert admin.ok("post", "backfills/preview/", form)["unread_parameters"] == ["regoin"]


def test_both_previews_warn_of_an_input_whose_window_has_no_run_on_record(site, admin):
    workflow = site.publish("""
        nodes:
          lock: {type: assignment, language: shell, code: echo 1, schedule: {cycle: month, days: 3}}
          pack:
            type: virtual
            schedule: {cycle: month, days: 5}
            windows: {lock: latest_run}
            inputs: {n: lock.outputs}
    """)

    def missing(first):
        form = {"workflows": [workflow.pk], "data_date_from": first, "data_date_to": "2026-02-04"}
        found = admin.ok("post", "backfills/preview/", form)["missing_inputs"]
        return [(each["name"], each["date_count"]) for each in found]

    def missing_in_a_test(**form):
        form |= {"workflow": workflow.pk, "data_date": "2026-02-04"}
        return [e["name"] for e in admin.ok("post", "test-runs/preview/", form)["missing_inputs"]]

    assert (missing("2026-02-04"), missing("2026-02-02")) == ([("n", 1)], [])
    assert missing_in_a_test() == missing_in_a_test(nodes=["pack"]) == ["n"]
    site.backfill(workflow, "2026-02-02")
    site.work()
    assert missing("2026-02-04") == missing_in_a_test(nodes=["pack"]) == []
    test = {"workflow": workflow.pk, "data_date": "2026-02-04", "nodes": ["pack"]}
    run = admin.ok("post", "test-runs/", test)["id"]
    site.work()
    assert site.states("pack", run) == ["succeeded"]
