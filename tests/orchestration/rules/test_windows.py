from datetime import date
from zoneinfo import ZoneInfo

import pytest

from orchestration.rules.pairing import by_the_clock, waits_for
from orchestration.spec.problems import InvalidDocument
from tests.support.graphs import checked, workflow

DAILY, HOURLY = {"cycle": "day", "at": "09:00"}, {"cycle": "hour"}
THIRD = {"cycle": "month", "days": [3]}


def pair(up, window, down=None, zone="UTC"):
    down = {"schedule": down or {"cycle": "day", "at": "06:00"}, "windows": {"u/up": window}}
    return checked(
        workflow({"up": {"schedule": up}}, timezone=zone).model_copy(update={"workflow": "u"}),
        workflow({"down": down}),
    )


def span(up, window, day=date(2026, 3, 5), **more):
    found = pair(up, window, **more)
    assert found.errors == []
    node = found.graph["w/down"]
    waits = waits_for(found.graph, node, day, by_the_clock(node, day)[0], by_the_clock)
    zone = ZoneInfo(found.graph["u/up"].timezone)
    times = [w.scheduled_at and f"{w.scheduled_at.astimezone(zone):%m-%d %H}" for w in waits]
    return len(times), times[0], times[-1]


def by_data(over):
    return {"over": over, "dates": "data"}


@pytest.mark.parametrize(
    ("up", "window", "expected"),
    [
        (HOURLY, "yesterday", (24, "03-04 00", "03-04 23")),
        (HOURLY, by_data("yesterday"), (24, "03-04 00", "03-04 23")),
        (HOURLY, "Last 7 days", (168, "02-26 00", "03-04 23")),
        (HOURLY, "month_so_far", (103, "03-01 00", "03-05 06")),
        (HOURLY, by_data("month_so_far"), (96, "03-01 00", "03-04 23")),
        (HOURLY, "previous_month", (672, "02-01 00", "02-28 23")),
        (HOURLY, "latest_run", (1, "03-05 06", "03-05 06")),
        (DAILY, "yesterday", (1, "03-04 09", "03-04 09")),
        (DAILY, by_data("yesterday"), (1, "03-05 09", "03-05 09")),
        (DAILY, "last_7_days", (7, "02-27 09", "03-05 09")),
        (DAILY, by_data("last_7_days"), (7, "02-27 09", "03-05 09")),
        (DAILY, "month-so-far", (5, "03-01 09", "03-05 09")),
        (DAILY, by_data("month_so_far"), (4, "03-02 09", "03-05 09")),
        (DAILY, "previous_month", (28, "02-01 09", "02-28 09")),
        (DAILY, by_data("previous_month"), (28, "02-02 09", "03-01 09")),
        (DAILY, "latest_run", (1, "03-05 09", "03-05 09")),
        (DAILY | {"valid_from": "2026-03-04"}, "last_7_days", (2, "03-04 09", "03-05 09")),
        (DAILY | {"valid_to": "2026-01-04"}, "latest_run", (1, "01-04 09", "01-04 09")),
        (THIRD, "latest_run", (1, "03-03 00", "03-03 00")),
        (THIRD, "month_so_far", (1, "03-03 00", "03-03 00")),
        (THIRD, "yesterday", (1, None, None)),
    ],
)
def test_what_a_window_holds(up, window, expected):
    assert span(up, window) == expected


def test_on_the_first_the_month_so_far_by_data_date_is_the_whole_month_before():
    assert span(DAILY, by_data("month_so_far"), date(2026, 3, 1)) == (28, "02-02 09", "03-01 09")


@pytest.mark.parametrize(
    ("up", "window", "expected"),
    [
        (HOURLY, "yesterday", (24, "03-03 19", "03-04 18")),
        (DAILY, "latest_run", (1, "03-04 09", "03-04 09")),
        (DAILY, "last_7_days", (7, "02-26 09", "03-04 09")),
    ],
)
def test_across_zones_the_days_are_the_downstreams_and_nothing_later_counts(up, window, expected):
    assert span(up, window, zone="America/New_York") == expected


@pytest.mark.parametrize(
    ("up", "window", "down", "codes"),
    [
        (DAILY, "previous_month", None, ["window_misses_last_day"]),
        (DAILY, {"over": "previous_month", "dates": "scheduled"}, None, []),
        (THIRD, "latest_run", {"cycle": "month", "days": [5]}, []),
        ({"cycle": "minute", "every": 1}, "last_7_days", HOURLY, ["window_too_large"]),
    ],
)
def test_problems_of_a_window(up, window, down, codes):
    assert [problem.code for problem in pair(up, window, down).problems["w"]] == codes


@pytest.mark.parametrize(
    ("window", "words"),
    [("yesteday", "Did you mean 'yesterday'"), ("last_400_days", "1 to 92 days"), ("", "Use ")],
)
def test_a_window_that_is_none_is_named(window, words):
    with pytest.raises(InvalidDocument) as raised:
        pair(DAILY, window)
    assert words in raised.value.problems[0].message


def test_a_merge_condition_needs_an_upstream():
    found = checked(workflow({"join": {"type": "merge", "continue_when": "Any failed"}}))
    assert [error.code for error in found.errors] == ["no_upstream"]
