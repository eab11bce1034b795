from datetime import timedelta

import pytest

from tests.support.drafts import Flow

pytestmark = pytest.mark.django_db

PIPELINE = """
    timezone: Asia/Tokyo
    parameters: {region: eu, unused: x}
    defaults: {type: virtual}
    nodes:
      join: {type: merge, after: [close, route.rest]}
      load: {schedule: {cycle: hour, hours: [0, 8, 16]}}
      mart:
        {type: shell, code: "echo ${region} ${bizdate}", after: load, parameters: {day: "${dd-1}"}}
      route: {type: branch, after: mart, branches: {end: {when: 1 == 1}, rest: {otherwise: true}}}
      close: {after: route.end, previous_cycle: self}
      weekly: {schedule: {cycle: week, days: mon, at: "23:00"}}
"""


def preview(flow, route="", **body):
    return flow.post(f"preview/{route}", document=flow.document, data_date="2026-03-03", **body)


def test_each_instance_has_its_earliest_start_and_its_dry_run(admin):
    flow = Flow(admin, PIPELINE)

    def outcomes(**body):
        rows = preview(flow, **body)["nodes"]
        return {
            row["name"]: [(i["earliest_start"][11:16], i["dry_run"]) for i in row["instances"]]
            for row in rows
        }

    usual = outcomes()
    assert list(usual)[2:] == ["mart", "route", "close", "join"]
    assert (usual["mart"], usual["weekly"]) == ([("16:00", None)], [("00:00", "off_day")])
    assert outcomes(choices={"route": ["rest"]}) == usual | {"close": [("16:00", "branch")]}


def test_a_branch_is_decided_if_the_date_alone_decides_it_and_is_otherwise_named(admin):
    flow = Flow(
        admin,
        """
        defaults: {type: virtual}
        nodes:
          flag: {outputs: {n: 1}}
          by_date: {type: branch, branches: {first: {when: "'${gmtdate}'.endswith('01')"}}}
          by_data:
            {type: branch, inputs: {n: flag.n}, parameters: {n: 0}, branches: {go: {when: "${n}"}}}
          monthly: {after: by_date.first}
          maybe: {after: by_data.go}
          below: {after: maybe}
          join: {type: merge, after: below}
        """,
    )
    found = {row["name"]: row["instances"][0] for row in preview(flow)["nodes"]}
    assert (found["by_date"]["chosen"], found["monthly"]["dry_run"]) == ([], "branch")
    assert (found["by_data"]["chosen"], found["below"]["dry_run"]) == (None, None)
    assert (found["below"]["only_if"], found["join"]["only_if"]) == (["by_data.go"], [])


def test_an_instance_says_what_it_waits_for_by_which_rule_and_its_values(admin):
    flow = Flow(admin, PIPELINE)
    at = "2026-03-04T00:00:00+09:00"
    mart = preview(flow, "instance/", node="mart", scheduled_at=at)
    [wait] = mart["waits_for"]
    assert (wait["rule"], [time[11:13] for time in wait["times"]]) == (
        "whole_day",
        ["00", "08", "16"],
    )
    assert "all of that day's instances of load" in wait["explanation"]
    assert {value["name"]: value["value"] for value in mart["values"]} == {
        "bizdate": "20260303",
        "region": "eu",
        "day": "02",
    }
    own = preview(flow, "instance/", node="close", scheduled_at=at)["waits_for"][1]
    assert (own["rule"], own["times"]) == ("own_previous", ["2026-03-03T00:00:00+09:00"])
    preview(flow, "instance/", status=400, node="mart", scheduled_at="2026-03-04T01:00:00+09:00")


def test_an_upstream_without_an_instance_blocks_and_a_circle_is_named(admin):
    Flow(admin, name="ingest").publish(
        "nodes: {a: {type: virtual, schedule: {cycle: day, valid_from: 2027-01-01}}}"
    )
    flow = Flow(admin, "nodes: {b: {type: virtual, after: ingest/a}}")
    a, b = preview(flow)["nodes"]
    assert (a["name"], a["external"], a["instances"]) == ("ingest/a", True, [])
    assert b["instances"][0]["earliest_start"] is None
    flow.save("nodes: {a: {after: b}, b: {after: a}}")
    assert "'flow/a' waits for 'flow/b'" in preview(flow, status=400)["message"]


def test_parameters_and_conditions_are_tried_for_a_date(admin):
    body = {
        "data_date": "2026-02-28",
        "schedule": {"cycle": "day", "at": "2:30"},
        "parameters": {"at": "$[mmdd hh24:mi]", "half": "${yyyy"},
    }
    assert [v["value"] for v in admin.ok("post", "try/parameters/", body)["values"]] == [
        "0301 02:30",
        None,
    ]

    branches = {"first": {"when": "'${at}'[2:4] == '01' and ${n} > 5"}, "rest": {"otherwise": True}}
    tried = admin.ok("post", "try/conditions/", body | {"branches": branches, "samples": {}})
    assert tried["variables"] == [
        {"name": "at", "value": "0301 02:30"},
        {"name": "n", "value": None},
    ]
    assert "sample value" in tried["verdicts"][0]["error"]
    for sample, holding in [("6", [True, False]), ("5", [False, True])]:
        tried = admin.ok(
            "post", "try/conditions/", body | {"branches": branches, "samples": {"n": sample}}
        )
        assert [verdict["holds"] for verdict in tried["verdicts"]] == holding


def test_it_says_which_days_of_a_window_count_and_how_a_deadline_would_fare(site, admin):
    text = """
        alerts: {when: deadline, to: owner}
        nodes:
          load: {type: shell, code: "true"}
          pack: {type: virtual, owner: ann, windows: {load: last_3_days}, deadline: "00:30"}
    """
    flow = Flow(admin, text)

    def pack():
        body = {"node": "pack", "scheduled_at": "2026-03-04T00:00:00Z"}
        return preview(flow, "instance/", **body)

    [window] = pack()["waits_for"]
    assert [at[:10] for at in window["times"]] == ["2026-03-04"]
    assert [at[:10] for at in window["left_out"]] == ["2026-03-02", "2026-03-03"]
    assert "cannot be predicted" in pack()["does"][1]

    flow.publish()
    claim = site.start(site.instance("load"))
    site.now += timedelta(minutes=40)
    site.finish(claim)
    assert pack()["does"] == [
        "It promises to finish by 00:30.",
        "With recent durations it finishes at about 00:40, which is too late.",
        "Its owner, ann, is told when its deadline is at risk or missed.",
    ]
