"""Which earlier cycles a check compares with. The test gives the values in place of a database."""

from decimal import Decimal

import pytest

from orchestration.engine import retention
from orchestration.engine.jobs import job_for
from orchestration.engine.measurements import with_baselines
from orchestration.models import Instance, Measurement
from orchestration.rules import quality
from workspaces.encryption import encrypt

pytestmark = pytest.mark.django_db

CHANGE = "type: change, down: 50%"


def node(**rules):
    written = ", ".join(f"{name}: {{{keys}}}" for name, keys in rules.items())
    return f"{{type: check, connection: db, table: t, rules: {{{written}}}}}"


@pytest.fixture(autouse=True)
def database(site):
    site.switch(False)
    url = encrypt("sqlite://")
    return site.workspace.connections.create(name="db", dialect="sqlite", encrypted_url=url)


def measure(site, value, instance=None):
    """Ends the next attempt as if each rule had measured this. Returns what they compared with."""
    claim = site.start(instance or site.admitted()[0])
    job = with_baselines(job_for(claim), claim.instance_id)
    reading = quality.Reading(None if value is None else Decimal(value))
    verdicts = [
        quality.judge(name, rule, reading, job.baselines.get(name, quality.Baseline()))
        for name, rule in job.node.rules.items()
    ]
    site.finish(claim, quality.failure_of(verdicts) and "error", verdicts=verdicts)
    return [each.value for each in job.baselines.values()]


def on(site, flow, day, value, **options):
    site.backfill(flow, f"2026-02-{day:02}", **options)
    return measure(site, value)


def test_a_cycle_is_compared_with_the_latest_values_of_those_before_it(site):
    rules = node(
        previous=CHANGE,
        week=f"{CHANGE}, against: 7 days ago",
        cycles=f"{CHANGE}, against: average of 3 cycles",
        days=f"{CHANGE}, against: average of 3 days",
    )
    flow = site.publish(f"nodes: {{c: {rules}}}")
    assert on(site, flow, 1, 100) == [None] * 4
    assert on(site, flow, 6, 110) == [100, None, 100, None]
    assert on(site, flow, 7, 120) == [110, None, 105, 110]
    assert on(site, flow, 8, 130) == [120, 100, 110, 115]
    # A backfill sees neither later cycles nor its own, and then stands for its cycle.
    assert on(site, flow, 7, 150) == [110, None, 105, 110]
    site.act("rerun", Instance.objects.get(data_date="2026-02-08"))
    assert measure(site, 130) == [150, 100, 120, 130]
    assert Measurement.objects.filter(rule="previous").latest("id").message == (
        "The row count is 130, down 13.33% from 150 (data date 2026-02-07); "
        "expected at most 50% down."
    )


def test_a_value_that_failed_is_no_standard_until_it_is_marked_a_success(site):
    flow = site.publish(f"nodes: {{c: {node(volume=CHANGE)}}}")
    for day, value in enumerate([100, 10, None], start=1):
        on(site, flow, day, value)
    assert on(site, flow, 4, 11) == [100]
    assert [m.passed for m in Measurement.objects.order_by("id")] == [True, False, False, False]
    site.act("mark_succeeded", Instance.objects.get(data_date="2026-02-04"))
    assert on(site, flow, 5, 12) == [11]


def test_a_new_rule_has_the_history_of_whichever_measured_the_same(site):
    on(site, site.publish(f"nodes: {{c: {node(rows='type: row_count')}}}"), 1, 100)
    rules = node(volume=CHANGE, rows=f"{CHANGE}, of: sum, column: n")
    assert on(site, site.publish(f"nodes: {{c: {rules}}}"), 2, 100) == [100, None]


def test_yesterday_is_the_same_hour_on_the_clock_when_summer_time_begins(site):
    site.move_to("2026-04-05T00:00")
    flow = site.publish(f"""
        timezone: Europe/Berlin
        schedule: {{cycle: hour, hours: [8, 9]}}
        nodes: {{c: {node(hour=CHANGE, day=f"{CHANGE}, against: yesterday")}}}""")
    site.backfill(flow, "2026-03-27", "2026-03-28")
    ordered = Instance.objects.filter(backfill__isnull=False).order_by("scheduled_at")
    assert [measure(site, 10 + n, each) for n, each in enumerate(ordered)] == [
        *([None, None], [10, None]),
        *([11, 10], [12, 11]),
    ]


def test_runs_with_other_given_values_have_their_own_history(site):
    rules = node(volume=CHANGE).replace("table: t", "table: '${of}', parameters: {of: t}")
    flow = site.publish(f"nodes: {{c: {rules}}}")
    on(site, flow, 1, 100)
    assert on(site, flow, 2, 5, parameters={"of": "small"}) == [None]
    assert on(site, flow, 3, 100, parameters={"unread": "1"}) == [100]
    assert on(site, flow, 4, 5, parameters={"of": "small"}) == [5]


def test_a_test_run_reads_the_history_and_adds_nothing_to_it(site, admin, database):
    flow = site.publish(f"nodes: {{c: {node(volume=CHANGE)}}}")
    on(site, flow, 1, 100)
    request = {"workflow": flow.pk, "data_date": "2026-02-02"}
    admin.ok("post", "test-runs/", request)
    assert measure(site, 90) == [100]
    assert on(site, flow, 3, 100) == [100]

    database.encrypted_development_url = encrypt("sqlite:///other.db")
    database.save()
    admin.ok("post", "test-runs/", request)
    assert measure(site, 3) == [None]
    assert "a development database is not compared" in Measurement.objects.latest("id").message


def test_in_a_loop_each_item_has_a_history_that_outlasts_a_new_version(site):
    def rounds(day, items, values):
        loop = f"{{type: for_each, items: '{','.join(items)}', body: {{c: {node(volume=CHANGE)}}}}}"
        site.backfill(site.publish(f"nodes: {{each: {loop}}}"), day)
        site.execute(site.start(site.admitted()[0]))
        return [measure(site, value) for value in values]

    assert rounds("2026-02-01", "ab", [100, 5]) == [[None], [None]]
    assert rounds("2026-02-02", "cba", [1, 5, 100]) == [[None], [5], [100]]


def test_the_api_gives_one_value_a_cycle_until_retention_takes_it(site, admin):
    flow = site.publish(f"nodes: {{c: {node(volume=CHANGE)}}}")
    for day, value in [(1, 100), (2, 10), (3, 20), (2, 80)]:
        on(site, flow, day, value)

    def plotted(path):
        [rule] = admin.ok("get", f"{path}/measurements/")["rules"]
        return [(each["value"], each["low"], each["passed"]) for each in rule["history"]]

    failed = Instance.objects.filter(data_date="2026-02-02").earliest("id")
    first = (100, None, True)
    assert plotted(f"instances/{failed.pk}") == [first, (10, 50, False)]
    assert plotted(f"nodes/{failed.node_id}") == [first, (80, 50, True), (20, 50, False)]

    site.workspace.keep_instances_days = 3
    site.workspace.save()
    site.wait(days=4)
    retention.purge(site.now)
    assert admin.ok("get", f"nodes/{failed.node_id}/measurements/") == {
        "attempt": None,
        "rules": [],
    }
    assert not Measurement.objects.exists()
