import pytest
from hypothesis import given

from orchestration.rules.cron_reading import read_cron
from orchestration.rules.schedules import cron
from orchestration.spec.schedule import Schedule
from tests.support import graphs


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("30 2 * * *", {"cycle": "day", "at": "02:30"}),
        (' "00 30 02 * * ?" ', {"cycle": "day", "at": "02:30"}),
        ("* * * * *", {"cycle": "minute", "every": 1}),
        ("5/15 6-8 * * *", {"cycle": "minute", "every": 15, "minute": 5, "hours": [6, 7, 8]}),
        ("00 */5 00-23 * * ? *", {"cycle": "minute", "every": 5}),
        ("0 */8 * * *", {"cycle": "hour", "hours": [0, 8, 16]}),
        ("0 5-5 * * *", {"cycle": "day", "at": "05:00"}),
        ("00 00 05-05/1 * * ?", {"cycle": "day", "at": "05:00"}),
        ("0 9 * * 7,1", {"cycle": "week", "days": ["mon", "sun"], "at": "09:00"}),
        ("0 0 9 ? * THU-FRI", {"cycle": "week", "days": ["thu", "fri"], "at": "09:00"}),
        ("0 0 1,L * *", {"cycle": "month", "days": [1, "last"], "at": "00:00"}),
        ("0 0 1 */6 *", {"cycle": "year", "months": [1, 7], "days": [1], "at": "00:00"}),
        ("@hourly", {"cycle": "hour"}),
    ],
)
def test_a_cron_expression_fills_a_schedule(text, keys):
    assert read_cron(text).model_dump(exclude_unset=True) == keys


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("every day", "five fields"),
        ("61 * * * *", "not a cron expression"),
        ("@reboot", "not a cron expression"),
        ("0,10,45 * * * *", "evenly spaced"),
        ("0 * * * mon", "runs every day"),
        ("0 0 1 * mon", "not both"),
        ("0 0 * * mon#2", "nth"),
        ("0 0 15W * *", "nearest weekday"),
        ("30 0 0 * * ?", "second"),
        ("0 0 0 ? * 2", "Name the weekdays"),
        ("0 0 0 * * ? 2027", "no year"),
        ("R R * * *", "same time"),
    ],
)
def test_what_no_schedule_means_is_refused_with_the_cause(text, words):
    with pytest.raises(ValueError, match=words):
        read_cron(text)


@given(graphs.schedules)
def test_our_own_cron_reads_back_as_itself(keys):
    written = cron(Schedule.model_validate(keys))
    assert cron(read_cron(written)) == written
