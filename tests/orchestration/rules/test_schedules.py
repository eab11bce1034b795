from calendar import monthrange
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestration.rules import schedule_words, schedules
from orchestration.spec.schedule import Schedule
from tests.support import graphs

FORWARD, BACK = date(2026, 3, 29), date(2026, 10, 25)


def berlin(day, **keys):
    times = schedules.scheduled_times(Schedule(**keys), "Europe/Berlin", day)
    return [schedules.local_iso(moment, "Europe/Berlin")[11:] for moment in times]


@pytest.mark.parametrize(
    ("keys", "cron", "sentence"),
    [
        ({"cycle": "minute", "every": 1}, "* * * * *", "Every minute"),
        (
            {"cycle": "minute", "every": 15, "hours": "6-22"},
            "*/15 6-22 * * *",
            "Every 15 minutes, 06:00 to 22:45",
        ),
        (
            {"cycle": "minute", "every": 25, "minute": 5, "hours": "5-5"},
            "5-55/25 5 * * *",
            "Every 25 minutes from :05 of each hour, 05:05 to 05:55",
        ),
        ({"cycle": "hour"}, "0 * * * *", "Every hour at :00"),
        (
            {"cycle": "hour", "minute": 30, "hours": "6-22", "every": 4},
            "30 6-22/4 * * *",
            "Every 4 hours from 06:30 to 22:30",
        ),
        (
            {"cycle": "hour", "hours": [1, 2, 9]},
            "0 1-2,9 * * *",
            "Every day at 01:00, 02:00 and 09:00",
        ),
        ({"cycle": "day", "at": "00:30"}, "30 0 * * *", "Every day at 00:30"),
        (
            {"cycle": "week", "days": ["fri", "mon"]},
            "0 0 * * mon,fri",
            "Every Mon and Fri at 00:00",
        ),
        (
            {"cycle": "month", "days": ["last", 1, 22]},
            "0 0 1,22,L * *",
            "On the 1st, 22nd and last day of every month at 00:00",
        ),
        (
            {"cycle": "year", "months": [1, 7], "days": [11], "valid_to": "2030-01-01"},
            "0 0 11 1,7 *",
            "On the 11th of January and July at 00:00, until 2030-01-01",
        ),
        ({"cycle": "manual"}, None, "Only when someone runs it"),
    ],
)
def test_cron_and_sentence(keys, cron, sentence):
    schedule = Schedule(**keys)
    assert (schedules.cron(schedule), schedule_words.sentence(schedule)) == (cron, sentence)


def test_an_hourly_node_has_23_or_25_instances_when_clocks_change():
    assert len(berlin(FORWARD, cycle="hour")) == 23
    assert berlin(BACK, cycle="hour")[1:5] == [
        *("01:00:00+02:00", "02:00:00+02:00", "02:00:00+01:00", "03:00:00+01:00")
    ]


def test_a_daily_node_runs_exactly_once_when_clocks_change():
    assert berlin(FORWARD, cycle="day", at="02:30") == ["03:30:00+02:00"]
    assert berlin(BACK, cycle="day", at="02:30") == ["02:30:00+02:00"]


def test_validity_is_inclusive_and_a_manual_node_has_no_times():
    keys = {"cycle": "day", "valid_from": "2026-03-04", "valid_to": "2026-03-05"}
    assert [len(berlin(date(2026, 3, day), **keys)) for day in (3, 4, 5, 6)] == [0, 1, 1, 0]
    assert berlin(BACK, cycle="manual") == []


def test_next_times_skip_off_days_and_end_with_the_validity():
    now = datetime(2025, 1, 1, tzinfo=UTC)
    leap = Schedule(cycle="year", months=[2], days=[29], valid_to="2033-01-01")
    assert [moment.year for moment in schedules.next_times(leap, "UTC", now, 5)] == [2028, 2032]
    assert schedules.next_times(Schedule(cycle="year", months=[2], days=[30]), "UTC", now, 5) == []


some_hours = st.lists(st.integers(0, 23), min_size=1, unique=True)
some_dates = st.dates(date(2019, 1, 1), date(2032, 12, 31))


@given(
    st.integers(1, 60),
    st.integers(0, 59),
    some_hours,
    st.sampled_from(graphs.ZONES),
    st.sampled_from([*graphs.DAYS, date(2026, 4, 4), date(2026, 4, 5), date(2026, 9, 6)]),
)
def test_a_minute_node_runs_at_every_real_moment_that_matches(every, first, hours, zone, day):
    schedule = Schedule(cycle="minute", every=every, minute=first, hours=hours)
    start = datetime(day.year, day.month, day.day, tzinfo=UTC) - timedelta(hours=14)
    moments = (start + timedelta(minutes=minute) for minute in range(50 * 60))
    expected = [
        moment
        for moment in moments
        if (local := moment.astimezone(ZoneInfo(zone))).date() == day
        and local.hour in hours
        and local.minute in range(first, 60, every)
    ]
    assert list(schedules.scheduled_times(schedule, zone, day)) == expected


@given(
    st.lists(st.sampled_from([*range(1, 32), "last"]), min_size=1, unique=True),
    st.lists(st.integers(1, 12), min_size=1, unique=True),
    some_dates,
)
def test_off_days_are_the_days_not_named(days, months, start):
    schedule = Schedule(cycle="year", months=months, days=days)
    for day in schedules.dates(start, start + timedelta(days=32)):
        last = "last" in days and day.day == monthrange(day.year, day.month)[1]
        named = day.month in months and (day.day in days or last)
        assert schedules.is_off_day(schedule, day) != named


@given(
    st.lists(st.sampled_from(["mon", "tue", "wed", "thu", "fri", "sat", "sun"]), min_size=1),
    some_dates,
)
def test_a_weekly_node_runs_on_its_weekdays(days, day):
    named = f"{day:%a}".lower() in days
    assert schedules.is_off_day(Schedule(cycle="week", days=days), day) != named
