from datetime import UTC, date, datetime

import pytest

from orchestration.rules import calendars, schedule_words, schedules
from orchestration.rules.binding import Surroundings
from orchestration.rules.checks import check
from orchestration.spec.calendars import Calendar
from orchestration.spec.date_lists import read_spans, write_spans
from orchestration.spec.files import InvalidFile
from orchestration.spec.schedule import Schedule
from tests.support.engine import spec

day = date.fromisoformat
OFFICE = Calendar(
    name="office",
    country="DE",
    weekend=(6,),
    days_off=read_spans("2026-10-02 Outing"),
    working_days=read_spans("2026-10-03"),
)


def schedule(keys):
    return calendars.bind(spec(f"schedule: {{{keys}}}").schedule, {"office": OFFICE})


def problems(keys, today="2026-03-04", **around):
    drafts = {"1": spec(f"schedule: {{{keys}}}\nnodes: {{a: {{type: virtual}}}}")}
    return check(drafts, Surroundings(resource_groups=["default"], **around), day(today)).problems[
        "1"
    ]


@pytest.mark.parametrize(
    ("keys", "start", "expected"),
    [
        # National Day lasts a week, and Saturday the 10th makes up for it.
        ("cycle: day, calendar: CN", "2026-10-01", "10-08 10-09 10-10 10-12"),
        ("cycle: hour, hours: 9, calendar: cn", "2026-10-01", "10-08 10-09 10-10 10-12"),
        ("cycle: week, days: [mon, sat], calendar: CN", "2026-10-01", "10-10 10-12 10-19"),
        ("cycle: month, working_days: [3, last], calendar: CN", "2026-10-01", "10-10 10-30 11-04"),
        (
            "cycle: month, working_days: [Last, -2, 1st], calendar: US",
            "2026-05-02",
            "05-28 05-29 06-01",
        ),
        (
            "cycle: year, months: [1, 7], working_days: 1, calendar: UK",
            "2026-01-01",
            "01-02 07-01 01-04",
        ),
        ("cycle: month, days: 1, calendar: DE", "2026-04-01", "04-01 06-01 07-01 09-01"),
        ("cycle: day, calendar: US", "2026-02-11", "02-11 02-12 02-13 02-17"),
        ("cycle: day, calendar: us_ny", "2026-02-11", "02-11 02-13 02-17"),
        # New Year's Day of 2028 is observed in 2027.
        ("cycle: month, working_days: last, calendar: US", "2027-12-01", "12-30"),
        ("cycle: day, calendar: ch-stadt_zurich", "2026-04-30", "04-30 05-04"),
        ("cycle: day, calendar: SA", "2026-07-02", "07-02 07-05"),
        ("cycle: day, calendar: NO", "2026-05-13", "05-13 05-15"),
        ("cycle: day, calendar: office", "2026-10-01", "10-01 10-03 10-05"),
    ],
)
def test_the_days_that_a_schedule_names(keys, start, expected):
    found, expected = schedule(keys), expected.split()
    now = datetime.fromisoformat(f"{start}T00:00Z") - schedules.DAY / 100
    days = [at.date() for at in schedules.next_times(found, "UTC", now, len(expected))]
    assert [f"{each:%m-%d}" for each in days] == expected
    between = schedules.dates(day(start), days[-1])
    assert [each for each in between if not schedules.is_off_day(found, each)] == days
    assert [schedules.last_named_day(found, each) for each in days[1:]] == days[:-1]


@pytest.mark.parametrize(
    ("keys", "sentence", "summary", "cron"),
    [
        (
            "cycle: day, at: 2:00, calendar: CN",
            "Every working day at 02:00 (calendar CN)",
            "Workdays 02:00",
            "0 2 * * * # only working days (CN)",
        ),
        (
            "cycle: hour, calendar: office",
            "Every hour at :00, on working days only (calendar office)",
            "Hourly at :00, workdays",
            "0 * * * * # only working days (office)",
        ),
        (
            "cycle: month, working_days: last, calendar: CN",
            "On the last working day of every month at 00:00 (calendar CN)",
            "Last working day",
            "0 0 * * * # only working day last of the month (CN)",
        ),
        (
            "cycle: year, months: 3, working_days: [-2, 2], calendar: CN",
            "On the 2nd and 2nd-last working day of March at 00:00 (calendar CN)",
            "Yearly, workdays",
            "0 0 * 3 * # only working day 2,-2 of the month (CN)",
        ),
    ],
)
def test_its_words(keys, sentence, summary, cron):
    found = schedule(keys)
    assert schedule_words.sentence(found) == sentence
    assert (schedule_words.summary(found), schedules.cron(found)) == (summary, cron)


@pytest.mark.parametrize(
    ("keys", "on", "words"),
    [
        (
            "cycle: day, calendar: CN",
            "2026-10-01",
            "off day: National Day, a public holiday. Every",
        ),
        ("cycle: day, calendar: CN", "2026-10-01", "Its next day is 2026-10-08."),
        ("cycle: day, calendar: CN", "2026-01-02", "substituted from 2026-01-04"),
        ("cycle: day, calendar: office", "2026-10-02", "Outing, a day off"),
        ("cycle: day, calendar: office", "2026-10-04", "a Sunday"),
        ("cycle: month, working_days: 1, calendar: CN", "2026-10-10", "3rd of the month's 18"),
        ("cycle: day, calendar: CN", "2060-10-01", "those of 2060 are not known"),
        ("cycle: week, days: mon", "2026-10-01", "is an off day. Every Mon at 00:00."),
    ],
)
def test_an_off_day_is_explained(keys, on, words):
    assert words in schedule_words.off_day_words(schedule(keys), day(on))


def test_off_days_are_compared_across_calendars():
    daily, working = schedule("cycle: day"), schedule("cycle: hour, calendar: CN")
    first, third = (schedule(f"cycle: month, working_days: {n}, calendar: CN") for n in (1, 3))
    pairs = [(working, daily), (daily, working), (first, working), (third, first)]
    assert [schedules.off_days_among(*pair) for pair in pairs] == ["none", "some", "none", "all"]


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("cycle: manual, calendar: CN", "has no 'calendar'"),
        ("cycle: day, calendar: {name: x, country: CN}", "Give a country's code"),
        ("cycle: day, calendar: CN, working_days: true", "'calendar' is enough"),
        ("cycle: month, working_days: 1", "needs a 'calendar'"),
        ("cycle: month, calendar: CN, working_days: 0", "not a working day's number"),
        ("cycle: month, calendar: CN, working_days: 1, days: 1", "not both"),
    ],
)
def test_bad_keys_are_named(keys, words):
    with pytest.raises(InvalidFile, match=words):
        schedule(keys)


@pytest.mark.parametrize(
    ("keys", "today", "code", "words"),
    [
        ("cycle: day, calendar: offise", "2026-03-04", "unknown_calendar", "mean 'office'"),
        ("cycle: day, calendar: China", "2026-03-04", "unknown_calendar", "mean 'CN'"),
        ("cycle: day, calendar: US-XX", "2026-03-04", "unknown_calendar", "US-NY"),
        ("cycle: day, calendar: CN", "2060-03-04", "calendar_gap", "those of 2060"),
        ("cycle: day, calendar: IN", "2035-12-04", "calendar_gap", "none is counted in 2036"),
        ("cycle: month, days: 5, calendar: CN", "2026-03-04", "day_may_be_skipped", "not moved"),
        (
            "cycle: month, working_days: 20, calendar: CN",
            "2026-03-04",
            "too_few_working_days",
            "2026-05 has only 19",
        ),
        ("cycle: week, days: sun, calendar: office", "2026-03-04", "never_runs", "never"),
    ],
)
def test_problems(keys, today, code, words):
    [found] = problems(keys, today, calendars={"office": OFFICE})
    assert (found.code, words in found.message) == (code, True), found
    assert (found.severity == "error") == (code == "unknown_calendar")


def test_a_local_command_knows_countries_and_warns_of_other_calendars():
    assert problems("cycle: day, calendar: US-NY", files_only=True) == []
    [found] = problems("cycle: day, calendar: office", files_only=True)
    assert (found.severity, "Monday to Friday" in found.message) == ("warning", True)
    unknown = Schedule(cycle="day", calendar="office")
    friday = datetime(2026, 12, 25, 1, tzinfo=UTC)
    assert schedules.next_times(unknown, "UTC", friday, 1)[0].date() == day("2026-12-28")


def test_a_year_entered_by_hand_is_no_gap():
    entered = Calendar(
        name="x",
        country="CN",
        days_off=read_spans("2060-10-04"),
        working_days=read_spans("2060-10-09"),
    )
    assert calendars.gap(entered, day("2060-01-01"), day("2060-12-31")) is None
    assert "2061" in calendars.gap(entered, day("2060-01-01"), day("2061-01-01"))


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-24 to 2026-12-26 Winter break\n2026-05-04 Outing",
        "\ufeffOur days off 2026\r\n\r\n# agreed\r\n2026/5/4\tOuting\r\n"
        "2026/12/24 - 2026/12/26\tWinter break\r\n",
        'Name,Start,End\nOuting,5/4/2026,5/4/2026\n"Winter break",12/24/2026,12/26/2026',
        "04/05/2026;Outing;;\n24/12/2026–26/12/2026;Winter break;;",
        "- Monday, 4th May 2026: Outing\n- Dec 24, 2026 to Dec. 26, 2026: Winter break",
        "4.5.2026 Outing\n24-Dec-2026..26-Dec-2026 Winter break",
        "２０２６年5月4日，Outing\n2026年12月24日至2026年12月26日 Winter\u00a0break",
        "2026-05-04 00:00:00 Outing\n20260504 Outing\n20261224~20261226 Winter break",
    ],
)
def test_dates_as_people_write_them(text):
    clean = "2026-05-04 Outing\n2026-12-24 to 2026-12-26 Winter break"
    assert write_spans(read_spans(text)) == clean


def test_several_dates_on_a_line_are_no_range():
    text = "Days off from May to June\n2026-05-04, 2026-05-08\n2026-06-01,25 years of us"
    assert write_spans(read_spans(text)) == "2026-05-04\n2026-05-08\n2026-06-01 25 years of us"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2026-01-02\n01/02/2026", "Line 2: '01/02/2026' could have the day or the month first"),
        ("13/01/2026\n01/13/2026\n01/02/2026", "Line 3"),
        ("2026-02-30", "not a date"),
        ("2026-01-02\nChristmas", "Line 2"),
        ("Christmas", "no date here"),
        ("Dec 25", "no date with its year"),
        ("24-26 Dec 2026", "part of a date"),
        ("Dec 24 to Dec 26 2026", "part of a date"),
        ("2026-10-01~07 National Day", "part of a date"),
        ("2026年10月1日至7日", "part of a date"),
        ("2026-10-01, 02, 03 National Day", "part of a date"),
        ("From,To,Back\n2026-01-01,2026-01-02,2026-01-05", "this has 3"),
        ("2026-01-02 to 2026-01-01", "backwards"),
        ("2026-01-02 to 2062-01-03", "longer than a year"),
        ("\n".join(map(str, schedules.dates(day("2026-01-01"), day("2029-01-01")))), "at most"),
    ],
    ids=lambda value: value[:20],
)
def test_dates_that_could_be_misread_are_refused(text, words):
    with pytest.raises(ValueError, match=words):
        read_spans(text)
