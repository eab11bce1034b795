"""What a check's rules expect, and their verdicts on what was measured."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal

from orchestration.rules.placeholders import shorten
from orchestration.rules.values import NUMBER
from orchestration.spec.checking import CheckRule

_MOST_NAMED = 5
_LARGEST = Decimal("1e200")
_VAST_EXPONENT = re.compile(r"[eE][-+]?[0-9]{4}")
_DATE = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:[T ][0-9:.]+(?:Z|[-+][0-9:]+)?)?")
_YEAR_FIRST = re.compile(r"^([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
_AGGREGATES = {"sum": "sum of", "average": "average of", "distinct": "number of different"}


@dataclass(frozen=True)
class Reading:
    """What the database gave for one rule."""

    value: Decimal | None = None
    # Why there is no value.
    error: str = ""
    # Of the table or partition.
    rows: int = 0
    # A range's lowest and highest.
    extremes: Sequence[str] = ()


@dataclass(frozen=True)
class Baseline:
    """What a `change` rule compares with."""

    value: float | None = None
    # Where the value is from, or why there is none.
    words: str = "there is no earlier cycle to compare with"


@dataclass(frozen=True)
class Verdict:
    rule: str
    subject: str
    blocking: bool
    passed: bool
    message: str
    value: float | None = None
    # The least and the most that the value could have been.
    low: float | None = None
    high: float | None = None

    @property
    def word(self) -> str:
        return "passed" if self.passed else "failed" if self.blocking else "warned"


def number(text: str) -> Decimal | None:
    """None unless it is a number that can be stored."""
    if len(text) > 400 or not NUMBER.fullmatch(text) or _VAST_EXPONENT.search(text):
        return None
    return Decimal(text) if abs(Decimal(text)) <= _LARGEST else None


def with_iso_date(bound: str) -> str:
    """`2026/3/1` as every database reads it."""
    return _YEAR_FIRST.sub(lambda day: f"{day[1]}-{day[2]:0>2}-{day[3]:0>2}", bound)


def check_bound(rule: CheckRule, text: str) -> Decimal | datetime:
    if (found := number(text)) is not None:
        return found
    if rule.type != "range":
        raise ValueError(f"{shorten(text)!r} is not a number. Write it like 1000 or 0.5.")
    try:
        iso = with_iso_date(text)
        return datetime.fromisoformat(iso if _DATE.fullmatch(iso) else "").replace(tzinfo=None)
    except ValueError:
        advice = "Write it like 1000, 0.5, 2026-03-01 or 2026-03-01 08:00:00."
        raise ValueError(f"{shorten(text)!r} is neither a number nor a date. {advice}") from None


def subject_of(name: str, rule: CheckRule) -> str:
    """Values of one subject can be compared, whichever rule measured them."""
    return f"query {name}" if rule.measure == "query" else " ".join([rule.measure, *rule.column])


def expectation(rule: CheckRule) -> str:
    """What must hold, for someone who reads it before the check has run."""
    columns, bounds = ", ".join(rule.column), _between(*_bounds(rule))
    if rule.type == "change":
        against = (rule.against or "previous_cycle").replace("_", " ")
        the = "" if against.endswith("ago") else "the "
        return f"the {_noun(rule)} goes {_leeway(rule)} against {the}{against}"
    words = {"not_null": f"no NULL in {columns}", "unique": f"no {columns} twice"}
    words["range"] = f"{columns} is {bounds}"
    but = f", with {rule.allow} of the rows allowed to break that" if rule.allow else ""
    return words.get(str(rule.type), f"the {_noun(rule)} is {bounds}") + but


def judge(name: str, rule: CheckRule, reading: Reading, baseline: Baseline) -> Verdict:
    """The rule's bounds have been filled in and checked."""
    subject, value = subject_of(name, rule), reading.value
    if value is None:
        return Verdict(name, subject, rule.blocking, False, reading.error)
    if rule.type == "change":
        # As exact as the earlier values were stored.
        value = Decimal(repr(float(value)))
        low, high, message = _change(rule, value, baseline)
    elif rule.type in ("row_count", "sql"):
        low, high = map(number, _bounds(rule))
        expected = _between(*("" if each is None else _shown(each) for each in (low, high)))
        message = f"The {_noun(rule)} is {_shown(value)}; expected {expected}."
    else:
        low, (high, message) = None, _bad_rows(rule, value, reading)
    passed = (low is None or value >= low) and (high is None or value <= high)
    numbers = (None if each is None else float(each) for each in (value, low, high))
    return Verdict(name, subject, rule.blocking, passed, message, *numbers)


def _bounds(rule: CheckRule) -> tuple[str, str]:
    is_bare = rule.type == "row_count" and not (rule.min or rule.max)
    return ("1", "") if is_bare else (rule.min, rule.max)


def _bad_rows(rule: CheckRule, count: Decimal, reading: Reading) -> tuple[Decimal, str]:
    allow = rule.allow or "0"
    most = reading.rows * _share(allow) if allow.endswith("%") else Decimal(allow)
    expected = f"at most {allow}" if Decimal(allow.removesuffix("%")) else "none"
    rows = f"{count:,f} of {reading.rows:,} {'row' if reading.rows == 1 else 'rows'}"
    if count and allow.endswith("%"):
        rows += f" ({_shown(count / reading.rows * 100, 2)}%)"
    has = "has" if 1 in (count, reading.rows) else "have"
    if rule.type == "not_null":
        fault = f"{has} NULL in {' or '.join(rule.column)}"
    elif rule.type == "unique":
        fault = f"{has} the same {' and '.join(rule.column)} as an earlier row"
    else:
        sides = [f"{side} {at}" for side, at in (("below", rule.min), ("above", rule.max)) if at]
        fault = f"{has} {rule.column[0]} {' or '.join(sides)}"
        if reading.extremes:
            fault += f" (it runs from {' to '.join(reading.extremes)})"
    return most, f"{rows} {fault}; expected {expected}."


def _change(
    rule: CheckRule, value: Decimal, baseline: Baseline
) -> tuple[Decimal | None, Decimal | None, str]:
    found = f"The {_noun(rule)} is {_shown(value)}"
    if baseline.value is None:
        return None, None, f"{found}; {baseline.words}."
    # In decimal, so that a change of exactly the limit passes.
    before = Decimal(repr(baseline.value))
    low = before - abs(before) * _share(rule.down) if rule.down else None
    high = before + abs(before) * _share(rule.up) if rule.up else None
    percent = f" {_shown(abs((value - before) / before) * 100, 2)}%" if before else ""
    moved = "unchanged" if value == before else f"{'up' if value > before else 'down'}{percent}"
    since = f"from {_shown(before, 2 if abs(before) >= 100 else 6)} ({baseline.words})"
    return low, high, f"{found}, {moved} {since}; expected {_leeway(rule)}."


def _share(percentage: str) -> Decimal:
    return Decimal(percentage.removesuffix("%")) / 100


def _leeway(rule: CheckRule) -> str:
    ways = [f"{most} {way}" for way, most in (("down", rule.down), ("up", rule.up)) if most]
    return f"at most {' or '.join(ways)}"


def _noun(rule: CheckRule) -> str:
    if rule.measure in _AGGREGATES:
        return f"{_AGGREGATES[rule.measure]} {', '.join(rule.column)}"
    return "query's value" if rule.measure == "query" else "row count"


def _between(low: str, high: str) -> str:
    if low and high:
        return low if low == high else f"{low} to {high}"
    return f"at least {low}" if low else f"at most {high}"


def _shown(value: Decimal, places: int = 6) -> str:
    if value and not Decimal(10) ** -places <= abs(value) < Decimal("1e21"):
        return f"{float(value):.3g}"
    return f"{value:,.{places}f}".rstrip("0").removesuffix(".")


def progress_of(verdicts: Sequence[Verdict]) -> str:
    """Short enough for a card, where the badge of a success leaves room for two words."""
    words = Counter(each.word for each in verdicts)
    if failed := words["failed"]:
        some = f"{failed} of " * (failed < len(verdicts))
        return f"{some}{len(verdicts)} {'rule' if len(verdicts) == 1 else 'rules'} failed"
    if warned := words["warned"]:
        return f"{warned} {'warning' if warned == 1 else 'warnings'}"
    return f"{len(verdicts)} passed"


def failure_of(verdicts: Sequence[Verdict]) -> str | None:
    """Rules that failed for one cause, such as a missing table, are named together."""
    by_cause: dict[str, list[str]] = {}
    for each in verdicts:
        if each.word == "failed":
            by_cause.setdefault(each.message, []).append(each.rule)
    if not by_cause:
        return None
    named = [f"{_some(names)}: {shorten(cause, 400)}" for cause, names in by_cause.items()]
    rest = " The log has the others." * (len(named) > _MOST_NAMED)
    return f"{progress_of(verdicts)}. {' '.join(named[:_MOST_NAMED])}{rest}"


def _some(names: Sequence[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")


def baseline_of(rule: CheckRule, earlier: Mapping[str, float]) -> Baseline:
    """`earlier` has the values that the rule compares with, by their cycles in words."""
    if rule.cycles_compared == 1 and earlier:
        [(cycle, value)] = earlier.items()
        return Baseline(value, cycle)
    if earlier:
        average = sum(Decimal(repr(value)) for value in earlier.values()) / len(earlier)
        cycles = f"{len(earlier)} earlier {'cycle' if len(earlier) == 1 else 'cycles'}"
        return Baseline(float(average), f"the average of {cycles}")
    if not (days := rule.days_back):
        return Baseline()
    span = f"{days[-1]} {'day' if days[-1] == 1 else 'days'}"
    when = f"the last {span}" if len(days) > 1 else f"{span} ago"
    return Baseline(None, f"there is no value from {when} to compare with")
