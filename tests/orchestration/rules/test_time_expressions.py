import json
import re
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestration.rules.time_expressions import ExpressionError, expand

CASES = json.loads((Path(__file__).parents[2] / "cases/parameters.json").read_text())
BERLIN = ZoneInfo("Europe/Berlin")
AT = datetime(2026, 3, 4, 14, 5, 9, tzinfo=BERLIN)
ZONES = st.sampled_from(["UTC", "Europe/Berlin", "America/Nuuk", "Australia/Lord_Howe"]).map(
    ZoneInfo
)
MOMENTS = st.builds(
    lambda at, zone: at.replace(tzinfo=UTC, microsecond=0).astimezone(zone),
    st.datetimes(datetime(2000, 1, 1), datetime(2100, 1, 1)),
    ZONES,
)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['expression']} {case['at']}")
def test_documented_case(case):
    at = datetime.fromisoformat(case["at"]).replace(tzinfo=ZoneInfo("Asia/Shanghai"))
    assert expand(case["expression"], at) == case["value"]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("dt=${yyyy-mm-dd}/h=$[hh24]", "dt=2026-03-03/h=14"),
        ("${bizdate}_$gmtdate.csv", "20260303_20260304.csv"),
        ("$scheduled_at ${run_kind}", "2026-03-04T14:05:09+01:00 backfill"),
        ("$bizdates cost $5 and $HOME", "$bizdates cost $5 and $HOME"),
        ("$[yyyy-mm-ddThh24:mi:ss]", "2026-03-04T14:05:09"),
        ("$[yyyy-mm-dd 00:00:00-1]", "2026-03-03 00:00:00"),
        ("${yyyy年mm月dd日}", "2026年03月03日"),
        ("${ yyyy/mm/dd - 1 }", "2026/03/02"),
        ("$[ddhh24-1-1/24]", "0313"),
        ("$[hh24-0.5]", "02"),
        ("$[hh24miss+1/7+6/7]", "140509"),
        ("$[hh12-2/24]", "12"),
        ("$[add_months(yyyy-mm-dd, 1)-1]", "2026-04-03"),
        ("$[first_day(yyyy-mm-dd,month,-1)]", "2026-02-01"),
        ("$[last_day(yyyy-mm-dd,month,-1)]", "2026-02-28"),
        ("$[first_day(yyyy-mm-dd,week,0)]", "2026-03-02"),
        ("$[last_day(yyyy-mm-dd,week)]", "2026-03-08"),
        ("$[first_day(yyyy-mm-dd,quarter,1)]", "2026-04-01"),
        ("$[last_day(yyyy-mm-dd,quarter,-1)]", "2025-12-31"),
        ("$[last_day(yyyy-mm-dd hh24,year,-2)]", "2024-12-31 14"),
    ],
)
def test_value(text, value):
    assert expand(text, AT, "backfill") == value


@pytest.mark.parametrize(
    ("at", "offset", "value"),
    [
        (datetime(2026, 3, 29, 12), "-1", "28 12:00"),
        (datetime(2026, 3, 29, 12), "-24/24", "28 11:00"),
        (datetime(2026, 3, 29, 3), "-1/24", "29 01:00"),
        (datetime(2026, 3, 30, 2, 30), "-1", "29 03:30"),
        (datetime(2026, 3, 30, 2, 30), "-1-1", "28 02:30"),
        (datetime(2026, 3, 30, 3), "-1-1/24", "29 01:00"),
        (datetime(2026, 10, 25, 2, 30, fold=1), "-1/24", "25 02:30"),
        (datetime(2026, 10, 25, 2, 30, fold=0), "-1/24", "25 01:30"),
    ],
)
def test_days_move_the_calendar_and_fractions_elapse(at, offset, value):
    assert expand(f"$[dd hh24:mi{offset}]", at.replace(tzinfo=BERLIN)) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("${yyyymmdd", "closing '}'"),
        ("$[yyyymmdd", "closing ']'"),
        ("${}", "not a time expression"),
        ("${region}", "not a time expression"),
        ("${bizdat}", "Did you mean 'bizdate'"),
        ("$[bizdate]", "Write ${bizdate}"),
        ("${YYYYMMDD}", "lower case"),
        ("${yyyymmd}", "'d' is not a token"),
        ("${yyyymmddhh24}", "no time of day"),
        ("${yyyymmdd-1/24}", "whole number"),
        ("${add_months(yyyymm,1)}", "write $[add_months"),
        ("$[yyyymmdd-1/0]", "divides by zero"),
        ("$[yyyymmdd-]", "not an offset"),
        ("$[yyyymmdd-9**9**9]", "not an offset"),
        ("$[yyyymmdd+99999999999999999999]", "outside the years"),
        ("${yyyy-2026}", "outside the years"),
        ("$[add_months(yyyy,99999999999999999999999)]", "outside the years"),
        ("$[add_month(yyyy,1)]", "Did you mean 'add_months'"),
        ("$[add_months(yyyy)]", "Write it like"),
        ("$[add_months(yyyy,1/2)]", "whole number"),
        ("$[first_day(yyyy,decade,1)]", "not week, month"),
        ("${secret.TOKEN}", "cannot hold a secret"),
        pytest.param(f"$[dd{'+1' * 100_000}]", "at most 200", id="long"),
    ],
)
def test_error_names_its_cause(text, cause):
    with pytest.raises(ExpressionError, match=re.escape(cause)):
        expand(text, AT)


@given(MOMENTS, st.integers(-4000, 4000))
def test_both_forms_agree_on_days(at, days):
    wanted = at.date() + timedelta(days=days)
    assert date.fromisoformat(expand(f"$[yyyy-mm-dd{days:+}]", at)) == wanted
    assert date.fromisoformat(expand(f"${{yyyy-mm-dd{days + 1:+}}}", at)) == wanted


@given(MOMENTS, st.integers(-500_000, 500_000))
def test_minutes_are_exact(at, minutes):
    wanted = (at.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(at.tzinfo)
    assert expand(f"$[yyyymmddhh24miss{minutes:+}/24/60]", at) == f"{wanted:%Y%m%d%H%M%S}"


@given(st.lists(st.sampled_from([*"${}[]()+-*/,. 09", "$[", "${", "dd", "add_months(", "year"])))
def test_any_text_gives_a_value_or_a_clear_error(pieces):
    try:
        value = expand("".join(pieces), AT)
    except ExpressionError as error:
        value = None
        complaint = str(error)
    assert complaint.startswith("$") if value is None else "$[" not in value
