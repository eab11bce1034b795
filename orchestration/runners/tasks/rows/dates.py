"""From dates and times as people write them to exact text."""

import re
from contextlib import suppress
from datetime import date, datetime, time
from zoneinfo import ZoneInfo

import pyarrow as pa
import pyarrow.compute as pc

from orchestration.runners.tasks.rows.model import Array, Kind
from orchestration.runners.tasks.rows.spellings import Style, casts, each_distinct

_IN_FIGURES = re.compile(r"(\d{1,4}) ?([-/.年]) ?(\d{1,2}) ?[-/.月] ?(\d{1,4})[.日]?")
_CLOCK = re.compile(
    r"[T ,]+(\d\d?):(\d\d)(?::(\d\d)([.,]\d+)?)? ?([AP]M)? ?(Z|UTC|GMT|[-+]\d\d(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_IN_WORDS = [
    f"{weekday}{order}"
    for month in ("%b", "%B")
    for order in (f"%d {month} %Y", f"{month} %d %Y", f"%d {month} %y", f"%Y {month} %d")
    for weekday in ("", "%a ", "%A ")
]
_ORDER_WORDS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}


def observe_dates(array: Array, style: Style) -> None:
    if style.settled or casts(array, pa.timestamp("us")) is not None:
        return
    for text in array.drop_null().unique().to_pylist():
        found = _IN_FIGURES.match(text)
        if found and len(found[4]) == 4 and max(int(found[1]), int(found[3])) > 12:
            style.settle("dmy" if int(found[1]) > 12 else "mdy")
            return


def read_dates(array: Array, kind: Kind, style: Style, zone: ZoneInfo) -> Array:
    """A time with an offset is moved to `zone`, and one without is taken to be in it."""
    if kind == "date" and casts(array, pa.date32()) is not None:
        return array
    if kind == "timestamp" and (moments := casts(array, pa.timestamp("us"))) is not None:
        return pc.replace_substring(moments.cast(pa.string()), ".000000", "")

    def read(text: str) -> str:
        moment = _moment(text, style)
        if kind == "timestamptz":
            return str(moment if moment.tzinfo else moment.replace(tzinfo=zone))
        if kind == "timestamp":
            return str(moment.astimezone(zone).replace(tzinfo=None) if moment.tzinfo else moment)
        if moment.time() != time():
            raise ValueError("has a time of day, and the column holds only dates.")
        return str(moment.date())

    return each_distinct(array, read)


def _moment(text: str, style: Style) -> datetime:
    if not (text.isdigit() and (len(text) != 8 or style.is_given)):
        with suppress(ValueError):
            return datetime.fromisoformat(text)
    clock = _CLOCK.search(text)
    day = _day(text[: clock.start()] if clock else text, style)
    if clock is None:
        return datetime.combine(day, time())
    hour, minute, second, fraction, half, offset = clock.groups("")
    hours = int(hour) % 12 + 12 * (half.upper() == "PM") if half else int(hour)
    offset = "Z" if offset.isalpha() else offset
    try:
        return datetime.fromisoformat(
            f"{day} {hours:02}:{minute}:{second or '00'}{fraction}{offset}"
        )
    except ValueError:
        raise ValueError("has no such time of day.") from None


def _day(text: str, style: Style) -> date:
    if re.fullmatch(r"\d{8}", text):
        cuts = (4, 6) if style.settled in (None, "ymd") or not style.is_given else (2, 4)
        text = f"{text[: cuts[0]]}/{text[cuts[0] : cuts[1]]}/{text[cuts[1] :]}"
    if found := _IN_FIGURES.fullmatch(text):
        return _in_figures(found[1], found[3], found[4], found[2], style)
    words = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b|[-,./]", " ", text)
    for form in _IN_WORDS:
        with suppress(ValueError):
            return datetime.strptime(" ".join(words.split()), form).date()  # noqa: DTZ007
    raise ValueError("is not a date.")


def _in_figures(first: str, middle: str, last: str, mark: str, style: Style) -> date:
    order: str | None
    if len(first) == 4:
        order = "ymd"
    elif style.is_given:
        order = style.settled
    elif len(last) != 4:
        raise ValueError("does not show which part is the year. Set 'date_order'.")
    elif int(first) == int(middle) or (mark == "." and not style.settled):
        order = "dmy"
    else:
        order = style.decide()
    if order is None:
        raise ValueError("could have the day or the month first. Set 'date_order'.")
    parts = dict(zip(order, (first, middle, last), strict=True))
    year = int(parts["y"])
    if len(parts["y"]) == 2:
        year += 2000 if year < 69 else 1900
    with suppress(ValueError):
        if len(parts["y"]) in (2, 4):
            return date(year, int(parts["m"]), int(parts["d"]))
    raise ValueError(f"is not a date with the {_ORDER_WORDS[order]}.")
