from datetime import date

import pytest

from orchestration.rules.deadline_checks import deadline_problems
from orchestration.rules.deadlines import promised_at
from orchestration.rules.schedules import local_iso, times_on
from orchestration.spec.files import InvalidFile
from tests.support.engine import spec


def node(deadline, schedule="{cycle: day, at: '02:30'}"):
    nodes = f"nodes:\n  a:\n    type: virtual\n    schedule: {schedule}\n    deadline: {deadline}"
    return spec(nodes).effective("a")


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        *((t, {"by": "08:00"}) for t in ["08:00", "8:00", "8", "8am", "By 8 a.m.", "0800", "8.00"]),
        ("{by: 8:30 PM, margin: 30 minutes}", {"by": "20:30", "margin": "30m"}),
        ("24:00", {"by": "00:00"}),
        ("noon", {"by": "12:00"}),
        ("20m", {"within": "20m"}),
        ("Within 1 hour 30 min", {"within": "1h30m"}),
    ],
)
def test_a_deadline_is_read_as_people_type_it(typed, keys):
    assert node(typed).deadline.model_dump(exclude_unset=True) == keys


@pytest.mark.parametrize("typed", ["25:00", "13pm", "8:5", "soon", "{by: 20m}", "{within: 20}"])
def test_what_is_no_time_is_refused_with_an_example(typed):
    with pytest.raises(InvalidFile, match=r"such as 08:00|as in 30s"):
        node(typed)


@pytest.mark.parametrize(
    ("deadline", "day", "promised"),
    [
        ("08:00", "2026-03-04", "03-04T08:00:00+01:00"),
        ("02:30", "2026-03-04", "03-05T02:30:00+01:00"),
        ("{by: '08:00', days_later: 2}", "2026-03-04", "03-06T08:00:00+01:00"),
        ("08:00", "2026-03-29", "03-29T08:00:00+02:00"),
        ("02:00", "2026-03-28", "03-29T03:00:00+02:00"),
        # The missing hour moves its start to 03:30, and it keeps its half hour.
        ("03:00", "2026-03-29", "03-29T04:00:00+02:00"),
        ("02:45", "2026-10-25", "10-25T02:45:00+02:00"),
        ("1h", "2026-10-25", "10-25T02:30:00+01:00"),
    ],
)
def test_the_promised_moment_across_midnight_and_clock_changes(deadline, day, promised):
    found, zone = node(deadline), "Europe/Berlin"
    [scheduled] = times_on(found.schedule, zone, date.fromisoformat(day))
    assert local_iso(promised_at(found, zone, scheduled), zone) == f"2026-{promised}"


@pytest.mark.parametrize(
    ("deadline", "schedule", "expected"),
    [
        ("06:00", "{cycle: day, at: '22:00'}", []),
        ("20m", "{cycle: hour}", []),
        ("08:00", "{cycle: hour}", [("error", "deadline.by")]),
        ("{margin: 5m}", "{cycle: day}", [("error", "deadline")]),
        ("{by: '08:00', within: 5m}", "{cycle: day}", [("error", "deadline.by")]),
        ("{within: 0s}", "{cycle: day}", [("error", "deadline.within")]),
        ("{by: '08:00', days_later: 0}", "{cycle: day, at: '09:00'}", [("error", "deadline.by")]),
        ("08:00", "{cycle: day, at: '09:00'}", [("warning", "deadline.by")]),
        ("{by: '08:00', days_later: 1}", "{cycle: day, at: '09:00'}", []),
        ("{within: 20m, margin: 30m}", "{cycle: hour}", [("warning", "deadline.margin")]),
        ("08:00", "{cycle: manual}", [("warning", "deadline")]),
    ],
)
def test_problems(deadline, schedule, expected):
    found = deadline_problems(node(deadline, schedule))
    assert [(problem.severity, problem.place) for problem in found] == expected
