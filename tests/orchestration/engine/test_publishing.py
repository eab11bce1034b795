import pytest

from orchestration.engine import attempts, logs
from orchestration.models import Instance, Node, Version
from orchestration.spec.problems import InvalidDocument
from tests.support.engine import Site
from workspaces.models import User, Workspace
from workspaces.refusals import Refusal

pytestmark = pytest.mark.django_db

EXPIRED = "dry_run:expired"
LATE_CHILD = """
    nodes:
      early: {type: virtual, schedule: {cycle: day, at: "01:00"}}
      late: {type: merge, schedule: {cycle: day, at: "20:00"}, after: early}
      alone: {type: virtual, schedule: {cycle: day, at: "20:00"}}
"""


def one(schedule, keys=""):
    return f"nodes: {{a: {{type: virtual, schedule: {{{schedule}}}, {keys}}}}}"


def test_what_is_past_when_published_expires_with_what_depends_on_it_alone(site):
    site.move_to("12:00")
    assert [span.node for span in site.preview(LATE_CHILD).expired] == ["flow/early", "flow/late"]
    assert (Instance.objects.count(), Version.objects.count(), Node.objects.count()) == (0, 0, 0)
    site.publish(LATE_CHILD)
    site.move_to("20:00")
    site.work()
    assert [*map(site.states, ["early", "late", "alone"])] == [[EXPIRED], [EXPIRED], ["succeeded"]]


def test_publishing_can_run_what_would_expire(site):
    site.move_to("12:00")
    site.publish(LATE_CHILD, run_expired=True)
    site.work()
    assert (site.states("early"), site.states("late")) == (["succeeded"], ["waiting"])
    site.move_to("20:00")
    assert site.states("late") == ["queued"]


def test_an_instance_runs_the_code_that_is_published_when_it_starts(site):
    site.publish("nodes: {a: {type: shell, code: echo old}}")
    site.publish("nodes: {a: {type: shell, code: echo new}}")
    site.work()
    assert logs.read_all(site.instance("a").attempts.get().pk) == "new\n"


def test_a_daily_instance_that_ran_does_not_run_again_at_its_new_time(site):
    site.publish(one("cycle: day"))
    site.work()
    site.publish(one("cycle: day, at: 15:00"))
    site.move_to("15:00")
    assert (site.times("a"), site.states("a")) == (["03-04 00:00"], ["succeeded"])


def test_a_daily_instance_that_is_now_overdue_runs_at_once(site):
    site.publish(one("cycle: day, at: 15:00"))
    before = site.instance("a").pk
    site.move_to("12:00")
    site.publish(one("cycle: day, at: 9:00"))
    assert (site.instance("a", "09:00").pk, site.states("a")) == (before, ["queued"])


@pytest.mark.parametrize("before", ["cycle: day, at: 1:00", "cycle: week, days: mon, at: 15:00"])
def test_a_dry_run_that_moves_to_a_time_still_to_come_runs_then(site, before):
    site.move_to("12:00")
    site.publish(one(before))
    assert site.instance("a").state == "dry_run"
    site.publish(one("cycle: day, at: 15:00"))
    assert site.states("a") == ["waiting"]
    site.move_to("15:00")
    assert site.states("a") == ["queued"]


def test_removed_times_are_deleted_and_their_dependants_paired_again(site):
    site.publish(one("cycle: hour, hours: [0, 8, 16]"), "ingest")
    site.publish("nodes: {mart: {type: virtual, after: ingest/a}}")
    site.work()
    site.move_to("07:00")
    site.publish(one("cycle: hour, hours: [4, 12]"), "ingest")
    assert site.states("a") == ["succeeded", EXPIRED, "waiting"]
    assert site.waits(site.instance("mart")) == ["a 03-04 00:00", "a 03-04 04:00", "a 03-04 12:00"]


def test_a_self_dependent_node_still_waits_for_what_runs_at_an_old_time(site):
    site.publish(one("cycle: hour, hours: [0, 1]", "previous_cycle: self"))
    site.start(site.instance("a"))
    site.publish(one("cycle: hour, hours: [0, 1], minute: 30", "previous_cycle: self"))
    assert site.waits(site.instance("a", "00:30")) == ["a 03-04 00:00"]


def test_a_daily_node_that_becomes_hourly_does_not_repeat_the_time_that_ran(site):
    site.publish(one("cycle: day"))
    site.work()
    site.publish(one("cycle: hour, hours: [0, 6]"))
    assert site.states("a") == ["succeeded", "waiting"]


def test_a_new_edge_takes_back_a_slot_that_was_not_yet_used(site):
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual}}")
    withdrawn = site.instance("b").attempts.get().pk
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual, after: a}}")
    assert site.states("b") == ["waiting"]
    assert attempts.claim(withdrawn, "late delivery", site.now) is None


def test_earlier_days_keep_their_edges_but_lose_those_to_a_removed_node(site):
    site.publish(
        "nodes: {a: {type: virtual}, b: {type: virtual, after: a}, c: {type: virtual, after: b}}"
    )
    site.end(site.instance("a"), "error")
    site.move_to("2026-03-05T00:00")
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual}, c: {type: virtual, after: b}}")
    assert site.states("b") == ["waiting", "queued"]
    site.publish("nodes: {a: {type: virtual}, c: {type: virtual}}")
    assert (site.states("b"), site.states("c")) == ([], ["queued", "queued"])


def test_a_rerun_after_an_edge_was_reversed_does_not_deadlock(site):
    site.publish("nodes: {a: {type: virtual}, b: {type: virtual, after: a}}")
    site.end(site.instance("a"), "error")
    site.move_to("2026-03-05T00:00")
    site.publish("nodes: {a: {type: virtual, after: b}, b: {type: virtual}}")
    site.act("rerun", site.instance("a"))
    site.work()
    assert site.states("a") + site.states("b") == ["succeeded"] * 4


def test_an_instance_at_an_old_time_closes_no_circle_among_the_new_ones(site):
    flow = """
        nodes:
          a: {type: virtual, schedule: {cycle: hour, hours: A}, previous_cycle: children}
          b: {type: virtual, schedule: {cycle: hour, hours: B}, after: a}
    """
    site.publish(flow.replace("A", "0").replace("B", "5"))
    site.work()
    site.publish(flow.replace("A", "2").replace("B", "1"))
    site.move_to("02:00")
    assert [site.local(each) for each in site.work()] == ["03-04 02:00", "03-04 01:00"]


def test_an_id_keeps_history_and_edges_through_a_rename(site):
    site.publish("nodes: {old: {type: virtual, id: x}}", "ingest")
    site.publish("nodes: {mart: {type: virtual, after: ingest/old}}")
    site.work()
    site.publish("nodes: {new: {type: virtual, id: x}}", "ingest")
    site.move_to("2026-03-05T00:00")
    assert site.states("new") == ["succeeded", "queued"]
    assert site.waits(site.instance("mart", "03-05 00:00")) == ["new 03-05 00:00"]


@pytest.mark.parametrize(("choice", "past"), [("run", "succeeded"), ("expire", EXPIRED)])
def test_unfreezing_asks_whether_the_past_runs_or_expires(site, choice, past):
    hours = "cycle: hour, hours: [1, 2, 20]"
    site.publish(one(hours, "mode: frozen"), "ingest")
    site.publish("nodes: {mart: {type: virtual, after: ingest/a}}")
    site.move_to("12:00")
    assert (site.states("a"), site.states("mart")) == (["frozen"] * 3, ["waiting"])
    assert site.preview(one(hours), "ingest").unfrozen[0].count == 2
    with pytest.raises(Refusal, match="run or expire"):
        site.publish(one(hours), "ingest")
    site.publish(one(hours), "ingest", unfrozen=choice)
    site.work()
    assert site.states("a") == [past, past, "waiting"]


@pytest.mark.parametrize(
    ("ingest", "code"),
    [
        ("nodes: {}", "has_dependants"),
        ("nodes: {a: {type: virtual}}", "breaks_dependant"),
        ("timezone: Asia/Tokyo\nnodes: {a: {type: virtual, outputs: {n: 1}}}", "breaks_dependant"),
        ("nodes: {a: {type: virtual, outputs: {n: 1}, after: flow/mart}}", "circle"),
        (
            "nodes: {a: {type: virtual, outputs: {n: 1}, resource_group: x}}",
            "unknown_resource_group",
        ),
    ],
)
def test_a_version_that_would_break_another_workflow_is_refused_whole(site, ingest, code):
    site.publish("nodes: {a: {type: virtual, outputs: {n: 1}}}", "ingest")
    site.publish("nodes: {mart: {type: virtual, inputs: {n: ingest/a.n}}}")
    before = list(Instance.objects.order_by("id").values())
    with pytest.raises(InvalidDocument) as error:
        site.publish(ingest, "ingest")
    assert [problem.code for problem in error.value.problems] == [code]
    assert (Version.objects.count(), list(Instance.objects.order_by("id").values())) == (2, before)


def test_an_edge_into_another_workspace_needs_the_node_to_be_shared(site):
    other = Workspace.objects.create(name="finance")
    site.publish("nodes: {ledger: {type: virtual, previous_cycle: children}}", "books", other)
    author = User.objects.create_user("analyst")
    mart = "nodes: {mart: {type: virtual, after: finance/books/ledger}}"
    with pytest.raises(InvalidDocument, match="is shared with this workspace"):
        site.publish(mart, author=author)
    site.share("ledger", site.workspace)
    site.publish(mart, author=author)
    site.move_to("2026-03-05T00:00")
    assert site.waits(site.instance("mart")) == ["ledger 03-04 00:00"]
    assert site.waits(site.instance("ledger", "03-05 00:00")) == []


def test_a_version_cannot_be_changed():
    version = Site().publish("nodes: {a: {type: virtual}}").version
    with pytest.raises(TypeError, match="cannot be changed"):
        version.save()


def test_what_expires_on_unfreezing_takes_along_children_that_were_once_asked_to_run(site):
    flow = "nodes: {a: {type: virtual, mode: MODE}, b: {type: virtual, after: a}}"
    site.move_to("12:00")
    site.publish(flow.replace("MODE", "frozen"), run_expired=True)
    site.publish(flow.replace("MODE", "normal"), unfrozen="expire")
    assert (site.states("a"), site.states("b")) == ([EXPIRED], [EXPIRED])


def in_zone(zone):
    return f"""
        timezone: {zone}
        nodes:
          load: {{type: virtual, schedule: {{cycle: day, at: "20:00"}}}}
          mart: {{type: virtual, schedule: {{cycle: day, at: "0:30"}}, after: load}}
          early: {{type: virtual, schedule: {{cycle: day, at: "0:30"}}}}
    """


def dates_run(site, node):
    return [each.data_date.day for each in site.instances(node).filter(state="succeeded")]


@pytest.mark.parametrize(
    "zones",
    [
        ["UTC", "Asia/Shanghai"],
        ["UTC", "Asia/Shanghai", "UTC"],
        ["UTC", "Pacific/Kiritimati", "Pacific/Pago_Pago"],
        ["UTC", "America/Los_Angeles", "Asia/Kolkata"],
    ],
)
@pytest.mark.parametrize("at", ["03:00", "17:00", "23:30"])
def test_a_change_of_zone_neither_loses_nor_doubles_a_date(site, zones, at):
    site.publish(in_zone(zones[0]))
    site.move_to(at)
    for zone in zones[1:]:
        site.work()
        site.publish(in_zone(zone))
    site.move_to("2026-03-08T12:00")
    site.work()
    for node in ("load", "mart", "early"):
        assert sorted(dates_run(site, node))[:4] == [3, 4, 5, 6], node
