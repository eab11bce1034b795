import json
from dataclasses import replace
from datetime import date
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from orchestration.rules.pairing import by_the_clock, waits_for
from orchestration.rules.schedules import DAY
from orchestration.rules.simulation import simulate
from tests.support import graphs

CASES = json.loads((Path(__file__).parents[2] / "cases" / "pairing.json").read_text())
MARCH_4 = date(2026, 3, 4)
HOURLY = {"cycle": "hour", "hours": [0, 8, 16]}


def waits_of_down(nodes, day=MARCH_4, **keys):
    found = graphs.checked(graphs.workflow(nodes, **keys))
    assert found.errors == []
    return {
        f"{instance.scheduled_at:%H:%M}": [
            wait.scheduled_at and f"{(wait.day - day).days} {wait.scheduled_at:%H:%M}"
            for wait in instance.waits_for
            if wait.edge.upstream.name == "up"
        ]
        for instance in simulate(found.graph, day)
        if instance.node.name == "down"
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_known_pairings(case):
    assert waits_of_down(case["nodes"]) == case["waits_for"]


def test_hour_on_minute_takes_the_nearest_when_its_hour_has_none():
    up = {"schedule": {"cycle": "minute", "every": 30, "hours": [3, 8]}}
    assert waits_of_down({"up": up, "down": {"schedule": HOURLY, "after": "up"}}) == {
        "00:00": ["0 03:00"],
        "08:00": ["0 08:00", "0 08:30"],
        "16:00": ["0 08:30"],
    }


def test_the_clock_hour_is_local():
    nodes = {
        "up": {"schedule": {"cycle": "minute", "every": 30, "hours": [8, 9]}},
        "down": {"schedule": {"cycle": "hour", "hours": [9]}, "after": "up"},
    }
    assert waits_of_down(nodes, timezone="Asia/Kolkata") == {"03:30": ["0 03:30", "0 04:00"]}


def test_the_two_hours_of_a_repeated_time_are_paired_apart():
    nodes = {
        "up": {"schedule": {"cycle": "minute", "every": 30, "hours": [2]}},
        "down": {"schedule": {"cycle": "hour", "hours": [2]}, "after": "up"},
    }
    assert waits_of_down(nodes, date(2026, 10, 25), timezone="Europe/Berlin") == {
        "00:00": ["0 00:00", "0 00:30"],
        "01:00": ["0 01:00", "0 01:30"],
    }


def test_an_upstream_with_no_instance_that_day_is_a_wait_without_a_time():
    up = {"schedule": {"cycle": "day", "valid_to": "2026-03-03"}}
    assert waits_of_down({"up": up, "down": {"after": "up"}}) == {"00:00": [None]}


def test_an_earlier_instance_that_never_existed_is_not_waited_for():
    up = {"schedule": {"cycle": "day", "valid_from": "2026-03-04"}}
    assert waits_of_down({"up": up, "down": {"previous_cycle": {"nodes": "up"}}}) == {"00:00": []}


def test_previous_cycle_between_unequal_frequencies_is_the_latest_before():
    nodes = {
        "up": {"schedule": {"cycle": "hour", "hours": [0, 6, 12, 18]}},
        "down": {"schedule": HOURLY, "previous_cycle": {"nodes": "up"}},
    }
    assert waits_of_down(nodes) == {
        "00:00": ["-1 18:00"],
        "08:00": ["0 06:00"],
        "16:00": ["0 12:00"],
    }


def test_a_pair_joined_by_both_kinds_of_edge_is_listed_twice():
    nodes = {
        "up": {"schedule": {"cycle": "hour", "hours": [0, 6]}},
        "down": {
            "schedule": {"cycle": "hour", "hours": [8]},
            "after": "up",
            "previous_cycle": {"nodes": "up"},
        },
    }
    assert waits_of_down(nodes) == {"08:00": ["0 00:00", "0 06:00", "0 06:00"]}


@given(graphs.workflows(), st.sampled_from(graphs.DAYS))
def test_what_is_accepted_waits_only_for_real_instances_and_never_in_a_circle(workflow, day):
    found = graphs.checked(workflow)
    assume(not found.errors)
    yesterday, today = (list(simulate(found.graph, each)) for each in (day - DAY, day))
    existing = {(each.node.key, each.scheduled_at) for each in yesterday + today}

    def new(node, on):
        return by_the_clock(node, on) if on == day else ()

    first_day = [
        replace(
            each, waits_for=list(waits_for(found.graph, each.node, day, each.scheduled_at, new))
        )
        for each in today
    ]
    for instances in (today, first_day):
        waits = waits_by_instance(instances)
        assert set().union(*waits.values()) <= existing
        TopologicalSorter(waits).prepare()


def waits_by_instance(instances):
    return {
        (each.node.key, each.scheduled_at): {
            (wait.edge.upstream.key, wait.scheduled_at)
            for wait in each.waits_for
            if wait.scheduled_at
        }
        for each in instances
    }


hours = st.lists(st.integers(0, 23), min_size=1, max_size=8, unique=True)


@given(hours, hours)
def test_between_hourly_nodes_no_upstream_instance_goes_unwaited_for(up, down):
    nodes = {
        "up": {"schedule": {"cycle": "hour", "hours": up}},
        "down": {"schedule": {"cycle": "hour", "hours": down}, "after": "up"},
    }
    waited = {wait[-5:] for waits in waits_of_down(nodes).values() for wait in waits}
    assert waited == {f"{hour:02}:00" for hour in up}
