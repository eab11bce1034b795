"""A list of dates as people type it, or paste it from a spreadsheet or a notice."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from datetime import date

from orchestration.spec.calendars import Span
from orchestration.spec.fields import parse_date
from orchestration.spec.schedule import MONTHS, WEEKDAYS

MAX_CHARACTERS = 100_000
MAX_SPANS = 1000
MAX_SPAN_DAYS = 366
_MAX_LINE = 2000
_MAX_NAME = 100

_MONTH = "|".join([*MONTHS, "sept", *(month[:3] for month in MONTHS)])
_WEEKDAY = "|".join([*WEEKDAYS, *(day[:3] for day in WEEKDAYS)])
_DAY = r"(\d\d?)(?:st|nd|rd|th|\.)?"
_DATE = re.compile(
    rf"""(?:\b(?:{_WEEKDAY})\b\.?,?\ )?(?<!\d)(?:
        (\d{{4}})\ ?[-/.年]\ ?(\d\d?)\ ?[-/.月]\ ?(\d\d?)日?
      | (\d{{4}})(\d\d)(\d\d)
      | (\d\d?)([-/.])(\d\d?)[-/.](\d{{4}})
      | {_DAY}[-\ ](?:of\ )?({_MONTH})\.?,?[-\ ](\d{{4}})
      | \b({_MONTH})\.?\ {_DAY},?\ (\d{{4}})
    )(?:[T\ ]0?0:00(?::00(?:\.0+)?)?Z?|\ 12:00(?::00)?\ AM)?(?!\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_THROUGH = re.compile(r" *(?:-+|–|—|~|\.\.+|to|until|through|至|到) *", re.IGNORECASE)
_PART_OF_A_DATE = re.compile(
    rf"\d[-/.]\d|\d[月日]|\b(?:{_MONTH})\.? \d\d?\b|\b{_DAY}[- ](?:{_MONTH})\b"
    r"|^\W*\d+(?:\W+\d+)*\W*(?:to|and|$)|^ ?(?:[-–—~至到&]|to|and) ?\d\d?\b|^[,、] ?\d\d?[,、]",
    re.IGNORECASE,
)
_FROM_AND_TO = re.compile(
    r"(?:start|from|first|开始)[^\t,;|]{0,20}[\t,;|].{0,20}(?:end|\bto\b|until|last|结束)", re.I
)
_AROUND_A_NAME = " \t,;:|\"'-–—*•`、。\ufeff"
_HOW = "Write it as 2026-12-24, or 2026-12-24 to 2026-12-31."


def read_spans(text: str) -> tuple[Span, ...]:
    """Raises `ValueError`, naming the line."""
    lines = unicodedata.normalize("NFKC", text).splitlines()
    order = _order_shown(text)
    spans: dict[tuple[date, date], Span] = {}
    in_columns = False
    for number, typed in enumerate(lines, start=1):
        line = re.sub(" +", " ", typed).strip(_AROUND_A_NAME)
        if not line or line.startswith("#"):
            continue
        if len(line) > _MAX_LINE:
            raise ValueError(f"Line {number} has more than {_MAX_LINE:,} characters.")
        # A title or a header, which may name a year.
        if not spans and not re.search(r"\d", re.sub(r"(?<!\d)\d{4}(?!\d)", "", line)):
            in_columns = bool(_FROM_AND_TO.search(line))
            continue
        try:
            spans |= {span[:2]: span for span in _spans_in(line, order, in_columns)}
        except ValueError as error:
            raise ValueError(f"Line {number}: {error}") from None
        if len(spans) > MAX_SPANS:
            raise ValueError(f"A list has at most {MAX_SPANS:,} dates or ranges.")
    if not spans and any(line.strip(_AROUND_A_NAME)[:1] not in ("", "#") for line in lines):
        raise ValueError(f"There is no date here. {_HOW}")
    return tuple(sorted(spans.values()))


def write_spans(spans: Iterable[Span]) -> str:
    return "\n".join(
        f"{first}{f' to {last}' if last != first else ''} {name}".rstrip()
        for first, last, name in spans
    )


def _order_shown(text: str) -> str | None:
    """Whether dates such as 01/02/2026 have the day or the month first, if the others show it."""
    pairs = [(int(found[7]), int(found[9])) for found in _DATE.finditer(text) if found[7]]
    orders = {"dm" if a > 12 else "md" for a, b in pairs if max(a, b) > 12}
    return orders.pop() if len(orders) == 1 else None


def _spans_in(line: str, order: str | None, in_columns: bool) -> Iterator[Span]:
    found = list(_DATE.finditer(line))
    if not found:
        raise ValueError(f"{line[:60]!r} has no date with its year. {_HOW}")
    edges = [0, *(edge for each in found for edge in each.span()), len(line)]
    gaps = [line[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    words = [gap.strip(_AROUND_A_NAME) for gap in gaps if not _THROUGH.fullmatch(gap)]
    if partial := next(filter(_PART_OF_A_DATE.search, gaps), None):
        raise ValueError(f"{partial.strip()[:60]!r} looks like part of a date. {_HOW}")
    name = " ".join(re.sub(r'[\t;,"]+', " ", " ".join(words)).split())[:_MAX_NAME]

    ranges: list[list[date]] = []
    for gap, each in zip(gaps, found, strict=False):
        if ranges and (_THROUGH.fullmatch(gap) or in_columns):
            ranges[-1].append(_date(each, order))
        else:
            ranges.append([_date(each, order)])
    for days in ranges:
        first, last = days[0], days[-1]
        if days[2:]:
            raise ValueError(f"A range has two dates, and this has {len(days)}. {_HOW}")
        if last < first:
            raise ValueError(f"The range {first} to {last} runs backwards.")
        if (last - first).days >= MAX_SPAN_DAYS:
            raise ValueError(f"The range {first} to {last} is longer than a year.")
        yield Span(first, last, name)


def _date(found: re.Match[str], order: str | None) -> date:
    parts = [part for part in found.groups() if part]
    if found[7]:
        day, mark, month, year = parts
        if mark != "." and int(day) != int(month) and max(int(day), int(month)) <= 12 and not order:
            raise ValueError(f"{found[0]!r} could have the day or the month first. {_HOW}")
        if int(month) > 12 or (order == "md" and mark != "."):
            day, month = month, day
    elif found[1] or found[4]:
        year, month, day = parts
    else:
        day, word, year = parts if found[11] else (parts[1], parts[0], parts[2])
        month = str([name[:3] for name in MONTHS].index(word[:3].casefold()) + 1)
    return parse_date(f"{year}-{month}-{day}")
