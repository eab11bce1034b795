import pytest

from orchestration.models import Node
from tests.support.drafts import Flow
from tests.support.people import audited

pytestmark = pytest.mark.django_db

FLOW = """
    nodes:
      daily: {type: shell, code: "true", schedule: {cycle: day, at: "09:00", calendar: office}}
      twice: {type: shell, code: "true", schedule: {cycle: hour, hours: [8, 20], calendar: office}}
      third: {type: virtual, schedule: {cycle: month, working_days: 4, calendar: office}}
      plain: {type: virtual}
"""


@pytest.fixture
def office(admin):
    form = {"name": "office", "country": "de", "days_off": "4 March 2026\tOuting"}
    made = admin.ok("post", "calendars/", form)
    assert (made["country"], made["days_off"]) == ("DE", "2026-03-04 Outing")
    return f"calendars/{made['id']}/"


def digests():
    return dict(Node.objects.values_list("name", "definition_id"))


def test_a_change_is_shown_first_and_then_takes_effect_at_once(site, admin, office, time_machine):
    workflow = site.publish(FLOW)
    assert site.states("twice")[:2] == ["dry_run:off_day"] * 2
    [why] = admin.ok("get", f"instances/{site.instance('daily').pk}/")["why"]
    assert "Outing, a day off" in why["message"]
    site.move_to("10:00")
    time_machine.move_to(site.now, tick=False)

    before, change = digests(), {"days_off": "2026/3/10"}
    assert admin.ok("post", f"{office}preview/", change) == {
        "effects": [
            {
                "nodes": ["flow/daily", "flow/twice"],
                "gained": ["2026-03-04"],
                "lost": ["2026-03-10"],
            },
            {"nodes": ["flow/third"], "gained": ["2026-03-05"], "lost": ["2026-03-06"]},
        ],
        "overdue_count": 2,
        "days_off": "2026-03-10",
        "working_days": "",
    }
    assert digests() == before

    admin.ok("patch", office, change)
    assert (site.states("daily")[0], site.states("twice")[:2]) == ("queued", ["queued", "waiting"])
    after = digests()
    assert [name for name in after if after[name] == before[name]] == ["plain"]
    assert workflow.versions.count() == 1
    site.publish(FLOW)
    assert digests() == after

    site.work()
    admin.ok("patch", office, {"days_off": "2026-03-04"})
    assert site.states("twice")[:2] == ["succeeded", "dry_run:off_day"]
    assert [action for action, *_ in audited("calendar")] == [
        "calendar.created",
        "calendar.changed",
        "calendar.changed",
    ]


def test_the_document_keeps_only_the_name(admin, office):
    flow = Flow(admin, FLOW).publish()
    assert flow.published()["daily"].schedule.calendar == "office"
    assert b"Outing" not in admin.call("get", f"{flow.path}export/").content
    checked = admin.ok("post", f"{flow.path}check/", {"document": flow.document})
    assert checked["nodes"][0]["schedule"]["next_times"][0] == "2026-03-05T09:00:00+00:00"


def test_a_definition_without_a_calendar_keeps_its_digest(site):
    site.publish("nodes: {a: {type: virtual, schedule: {cycle: month, days: [1, last]}}}")
    assert digests() == {"a": "98c4552b6c99eec7c3306f28a4af19ed"}


def test_a_calendar_in_use_keeps_its_name_and_stays(site, admin, office):
    site.publish(FLOW)
    assert admin.ok("get", "calendars/in-use/") == [
        {"name": "office", "nodes": ["flow/daily", "flow/twice", "flow/third"], "gap": None}
    ]
    assert "flow/daily" in admin.refused("delete", office, status=409)["message"]
    admin.refused("patch", office, {"name": "other"}, status=409)
    site.publish("nodes: {plain: {type: virtual}}")
    admin.ok("delete", office)
    assert audited("calendar")[-1] == ("calendar.removed", "admin", "office")


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"name": "hr"}, 400, "Croatia"),
        ({"country": "XX"}, 400, "not a code"),
        ({"working_days": "2026-03-01 to 2026-03-08"}, 400, "2026-03-04 is among the days off"),
        ({"days_off": "2026-01-01\nsoon"}, 400, "days_off: Line 2"),
        ({"days_off": "", "seen": {"days_off": "2026-03-05"}}, 409, "meanwhile"),
    ],
)
def test_a_bad_change_is_refused(admin, office, change, status, words):
    assert words in admin.refused("patch", office, change, status)["message"]
    assert admin.ok("get", "calendars/")[0]["days_off"] == "2026-03-04 Outing"


def test_a_year_at_a_glance(admin, office):
    assert admin.ok("patch", office, {"weekend": ["sun", "fri"]})["weekend"] == ["fri", "sun"]
    days = admin.ok("get", "calendar-grid/", {"calendar": "office", "year": 2026})["days"]
    assert [day["kind"] for day in days[:4]] == ["holiday", "weekend", "working", "weekend"]
    assert (len(days), days[62]["name"], days[62]["working"]) == (365, "Outing", False)
    assert "2060" in admin.ok("get", "calendar-grid/", {"calendar": "CN", "year": 2060})["gap"]
    assert {"code": "US-NY", "name": "United States: New York"} in admin.ok("get", "/countries/")


def test_a_backfill_preview_offers_the_right_date(site, admin):
    workflow = site.publish("nodes: {a: {type: virtual, schedule: {cycle: hour, calendar: CN}}}")

    def preview(first, last):
        form = {"workflows": [workflow.pk], "data_date_from": first, "data_date_to": last}
        return admin.ok("post", "backfills/preview/", form)

    [node] = preview("2025-09-30", "2025-09-30")["nodes"]
    assert node["off_day_cause"] == "National Day, a public holiday"
    assert (node["previous_real_data_date"], node["next_real_data_date"]) == (
        "2025-09-29",
        "2025-10-08",
    )
    [node] = preview("2025-09-28", "2025-09-30")["nodes"]
    assert (node["instance_count"], node["off_day_count"], node["real_date_count"]) == (72, 24, 2)
    assert "2060" in preview("2060-01-01", "2060-01-01")["calendar_gaps"][0]


def test_an_hourly_nodes_off_day_delays_nothing_and_the_next_day_runs(site, office):
    site.publish("""
        nodes:
          prices: {type: virtual, schedule: {cycle: hour, hours: [8, 20], calendar: office}}
          report: {type: virtual, after: prices, schedule: {cycle: day, at: "01:00"}}
    """)
    site.move_to("01:00")
    site.work()
    assert site.states("report")[0] == "succeeded"
    site.move_to("2026-03-05T09:00")
    site.work()
    assert site.states("prices")[:4] == [*["dry_run:off_day"] * 2, "succeeded", "waiting"]
    assert site.states("report")[1] == "waiting"
