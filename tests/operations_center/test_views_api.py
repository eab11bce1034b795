"""The overview, the grid, the growing graph and the exports."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from workspaces.api import csv_files
from workspaces.models import Workspace

pytestmark = pytest.mark.django_db

HOURLY = """
    nodes:
      source: {type: virtual, owner: "=HYPERLINK(1), \\"Zoë\\""}
      load: {type: virtual, after: source, previous_cycle: self, schedule: {cycle: hour}}
      mart: {type: virtual, after: load, previous_cycle: self, schedule: {cycle: day, at: 23:00}}
"""


def test_the_overview_ranks_failures_by_what_they_block(site, admin, time_machine):
    site.publish(
        """
        nodes:
          lone: {type: virtual}
          small: {type: virtual}
          big: {type: virtual}
          slow: {type: virtual}
          left: {type: virtual, after: big}
          right: {type: virtual, after: [big, small]}
          join: {type: virtual, after: [left, right]}
        """
    )
    for name in ("lone", "small", "big"):
        site.end(site.instance(name), "error", message=f"{name} broke")
    claim = site.start(site.instance("slow"))
    site.wait(seconds=15)
    site.finish(claim)
    time_machine.move_to(site.now, tick=False)

    found = admin.ok("get", "overview/")
    assert found["counts"] == {"failed": 3, "succeeded": 1, "waiting": 3}
    assert [(each["message"], each["blocked_count"]) for each in found["failures"]] == [
        *(("big broke", 3), ("small broke", 2), ("lone broke", 0))
    ]
    assert (found["slowest"][0]["node"], found["slowest"][0]["seconds"]) == ("slow", 15)

    site.move_to("2026-03-05T02:30")
    time_machine.move_to(site.now, tick=False)
    found = admin.ok("get", "overview/")
    assert [each["instance"]["node"] for each in found["failures"]] == ["big", "small"]
    assert found["today"] == {"total": 7, "done_by_now": 0, "done_by_hour": [0, 0, 0]}
    assert (found["yesterday"]["done_by_now"], len(found["yesterday"]["done_by_hour"])) == (1, 25)
    assert found["resource_groups"] == [
        {"name": "default", "slots": 8, "used": 4, "queued": 0, "workers": 0}
    ]


def test_filters_by_owner_reason_name_and_ranges(site, admin):
    site.publish(HOURLY)
    site.end(site.instance("source"), "timeout")

    def count(**query):
        return admin.ok("get", "instances/", query)["count"]

    [owner] = admin.ok("get", "owners/")["results"]
    assert count(owner=owner) == count(reason="timeout") == count(search="MAR") == 1
    assert count(scheduled_from="2026-03-04T12:00+09:00", scheduled_to="2026-03-04T05:00") == 3
    assert (count(data_date_from="2026-03-03"), count(data_date_to="2026-03-02")) == (26, 0)
    assert count(wait="upstream") == 25
    assert admin.ok("get", "instances/counts/")["counts"] == {"failed": 1, "waiting": 25}
    done = admin.ok("post", "actions/", {"action": "stop", "filter": {"search": "load"}})
    assert count(touched_by=done["id"]) == 24
    Workspace.objects.update(timezone="Asia/Tokyo")
    assert count(scheduled_to="2026-03-04T09:00", search="load") == 1


def test_the_export_has_every_row_and_no_formula(site, admin, monkeypatch):
    monkeypatch.setattr(csv_files, "ROWS_A_BATCH", 2)
    site.publish(HOURLY)
    site.work()

    rows = admin.csv("instances/export/")
    assert len({row["id"] for row in rows}) == len(rows) == 26
    assert (rows[0]["owner"], rows[0]["seconds"]) == ('\'=HYPERLINK(1), "Zoë"', "0.0")


def test_a_log_downloads_as_plain_text(site, admin):
    site.publish("nodes: {a: {type: shell, code: echo '<script>'}}")
    site.work()
    response = admin.call("get", f"attempts/{site.instance('a').attempts.get().pk}/log/download/")
    assert (response.content, response["Content-Type"]) == (
        b"<script>\n",
        "text/plain; charset=utf-8",
    )
    assert response["Content-Disposition"] == 'attachment; filename="a-2026-03-04-1.log"'


def test_the_graph_grows_across_cycles_and_folds_a_nodes_instances(site, admin):
    site.publish(HOURLY)
    site.move_to("2026-03-05T00:00")
    path = f"instances/{site.instance('mart', '03-05 23:00').pk}/graph/"

    def cards(*grow):
        graph = admin.ok("get", path, {"grow": grow})
        return graph, {
            f"{card['instances'][0]['node']} {card['instances'][0]['data_date'][-2:]}": card
            for card in graph["cards"]
        }

    graph, first = cards()
    assert {name: card["more_upstream"] for name, card in first.items()} == {
        "mart 03": True,
        "load 04": True,
        "mart 04": False,
    }
    assert sorted(edge["previous_cycle"] for edge in graph["edges"]) == [False, True]
    _, grown = cards(f"up:{first['load 04']['key']}")
    assert {name: len(card["instances"]) for name, card in grown.items()} == {
        **{"mart 03": 1, "mart 04": 1},
        **{"load 03": 1, "load 04": 24, "source 04": 1},
    }


def test_the_grid_counts_each_nodes_states_by_date(site, admin):
    workflow = site.publish(HOURLY)
    backfill = site.backfill(workflow, "2026-01-01")
    site.end(site.instance("source"), "error")
    query = {"data_date_from": "2026-03-01", "data_date_to": "2026-03-31"}
    rows = admin.ok("get", "instance-grid/", query)["results"]
    assert [
        (row["name"], cell["counts"], cell["reason"]) for row in rows for cell in row["cells"]
    ] == [
        ("source", {"failed": 1}, "error"),
        ("load", {"waiting": 24}, None),
        ("mart", {"waiting": 1}, None),
    ]
    query |= {"data_date_from": "2026-01-01", "backfill": backfill.pk}
    assert "at most 62" in admin.refused("get", "instance-grid/", query)["message"]
    rows = admin.ok("get", "instance-grid/", query | {"data_date_to": "2026-01-05"})["results"]
    assert rows[0]["cells"][0]["counts"] == {"queued": 1}


@pytest.mark.parametrize(
    "path",
    [
        *("instances/", "nodes/", "backfills/", "overview/"),
        "instance-grid/?data_date_from=2026-03-01&data_date_to=2026-03-31",
    ],
)
def test_a_lists_query_count_does_not_grow_with_its_rows(site, admin, path):
    counts = []
    for size in (1, 12):
        for index in range(size):
            nodes = f"a{index}: {{type: virtual}}, b: {{type: virtual, after: a{index}}}"
            workflow = site.publish(f"nodes: {{{nodes}}}", f"flow{size}_{index}")
            site.backfill(workflow, "2026-01-01")
        while admitted := site.admitted():
            site.end(admitted[0], "error")
        with CaptureQueriesContext(connection) as queries:
            admin.ok("get", path)
        counts.append(len(queries))
    assert counts[0] == counts[1]
