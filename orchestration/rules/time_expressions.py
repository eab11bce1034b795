"""Time expressions: `${yyyymmdd-1}`, `$[hh24-1/24]`, `$[add_months(yyyymm,-1)]`, `$bizdate`."""

import math
import re
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from orchestration.spec.fields import suggest

BUILT_INS = ("bizdate", "cyctime", "gmtdate", "bizmonth", "scheduled_at", "run_kind")
MAX_EXPRESSION_LENGTH = 200

_EXPRESSION = re.compile(
    rf"\$(?:\{{[^}}]*\}}?|\[[^\]]*\]?|(?:{'|'.join(BUILT_INS)})(?![A-Za-z0-9_]))"
)
# Longer tokens come first, so that `hh24` is not read as `hh` and a number.
_TOKENS: dict[str, Callable[[datetime], str]] = {
    "yyyy": lambda at: f"{at.year:04}",
    "yy": lambda at: f"{at.year % 100:02}",
    "mm": lambda at: f"{at.month:02}",
    "dd": lambda at: f"{at.day:02}",
    "hh24": lambda at: f"{at.hour:02}",
    "hh12": lambda at: f"{at.hour % 12 or 12:02}",
    "hh": lambda at: f"{at.hour % 12 or 12:02}",
    "mi": lambda at: f"{at.minute:02}",
    "ss": lambda at: f"{at.second:02}",
}
_TOKEN = re.compile("|".join(_TOKENS))
_DATE_TOKENS = {"yyyy", "yy", "mm", "dd"}
_NUMBER = r"\s*(?:[0-9]+(?:\.[0-9]+)?|\.[0-9]+)\s*"
_TERM = re.compile(rf"([-+])({_NUMBER}(?:[*/]{_NUMBER})*)")
_CALL = re.compile(r"(\w+)\s*\(([^()]*)\)(.*)", re.DOTALL)
_MONTHS_IN = {"month": 1, "quarter": 3, "year": 12}
_USAGE = {
    "add_months": "add_months(yyyymmdd,-1)",
    "first_day": "first_day(yyyymmdd,month,-1)",
    "last_day": "last_day(yyyymmdd,month,-1)",
}


class ExpressionError(ValueError):
    """A time expression that cannot be read, or that has no value at the given time."""


class _Term(NamedTuple):
    amount: Fraction
    # Written as a fraction, so `24/24` is 24 hours, between `23/24` and `25/24`.
    elapsed: bool


def expand(text: str, at: datetime, run_kind: str = "scheduled") -> str:
    """`text` with each time expression replaced by its value for the scheduled time `at`."""
    if "$" not in text:
        return text

    def value(match: re.Match[str]) -> str:
        written = match[0]
        shown = written if len(written) <= 60 else f"{written[:60]}…"
        try:
            name = written[2:-1].strip() if written[1] + written[-1] == "{}" else written[1:]
            return built_ins(at, run_kind)[name] if name in BUILT_INS else _compile(written)(at)
        except ExpressionError as error:
            raise ExpressionError(f"{shown}: {error}") from None
        except (OverflowError, ValueError):
            raise ExpressionError(f"{shown}: The result is outside the years 1 to 9999.") from None

    return _EXPRESSION.sub(value, text)


def is_expression(written: str) -> bool:
    """Whether `${...}` or `$[...]` is a time expression."""
    try:
        _compile(written)
    except ExpressionError:
        return False
    return True


def built_ins(at: datetime, run_kind: str) -> dict[str, str]:
    day = at.date()
    gmtdate = day.isoformat().replace("-", "")
    return {
        "bizdate": (day - timedelta(days=1)).isoformat().replace("-", ""),
        "cyctime": f"{gmtdate}{at.hour:02}{at.minute:02}{at.second:02}",
        "gmtdate": gmtdate,
        "bizmonth": (day - timedelta(days=day.day)).isoformat()[:7].replace("-", ""),
        "scheduled_at": at.isoformat(timespec="seconds"),
        "run_kind": run_kind,
    }


@lru_cache(maxsize=4096)
def _compile(written: str) -> Callable[[datetime], str]:
    closing = "}" if written[1] == "{" else "]"
    if not written.endswith(closing):
        raise ExpressionError(f"The closing '{closing}' is missing.")
    if len(written) > MAX_EXPRESSION_LENGTH:
        raise ExpressionError(f"An expression has at most {MAX_EXPRESSION_LENGTH} characters.")
    body = written[2:-1].strip()
    call = _CALL.fullmatch(body)
    if closing == "}":
        if call:
            raise ExpressionError(f"Functions work on the scheduled time: write $[{body}].")
        return _on_data_date(body)
    if call:
        pattern, jump = _function(call[1], [word.strip() for word in call[2].split(",")])
        terms = _terms(call[3])
        return lambda at: _format(pattern, _shift(jump(at), terms))
    pattern, offset = _split(body)
    terms = _terms(offset)
    return lambda at: _format(pattern, _shift(at, terms))


def _on_data_date(body: str) -> Callable[[datetime], str]:
    pattern, offset = _split(body)
    tokens = set(_TOKEN.findall(pattern))
    if not tokens <= _DATE_TOKENS:
        raise ExpressionError(f"A data date has no time of day. Write $[{body}].")
    count = _whole(offset, "An offset from the data date is a whole number. For hours, use $[...].")
    if "dd" in tokens:
        step = relativedelta(days=count)
    else:
        step = relativedelta(months=count if "mm" in tokens else 12 * count)
    return lambda at: _format(pattern, at - timedelta(days=1) + step)


def _function(name: str, arguments: list[str]) -> tuple[str, Callable[[datetime], datetime]]:
    if name not in _USAGE:
        hint = suggest(name, _USAGE) or f" There are {', '.join(_USAGE)}."
        raise ExpressionError(f"'{name}' is not a function.{hint}")
    if name != "add_months" and len(arguments) == 2:
        arguments = [*arguments, "0"]
    if len(arguments) != _USAGE[name].count(",") + 1 or not all(arguments):
        raise ExpressionError(f"Write it like {_USAGE[name]}.")
    pattern, offset = _split(arguments[0])
    if offset:
        raise ExpressionError(f"Put the offset '{offset}' after the closing bracket.")
    signed = arguments[-1] if arguments[-1][0] in "+-" else f"+{arguments[-1]}"
    count = _whole(signed, f"The last argument of {name} is a whole number.")
    if name == "add_months":
        return pattern, lambda at: at + relativedelta(months=count) if count else at
    unit = arguments[1].lower()
    if unit != "week" and unit not in _MONTHS_IN:
        raise ExpressionError(f"'{arguments[1]}' is not week, month, quarter or year.")
    if name == "first_day":
        return pattern, lambda at: _first_day(at, unit, count)
    return pattern, lambda at: _first_day(at, unit, count + 1) - timedelta(days=1)


def _first_day(at: datetime, unit: str, away: int) -> datetime:
    if unit == "week":
        return at + timedelta(days=7 * away - at.weekday())
    months = _MONTHS_IN[unit]
    return at + relativedelta(day=1, months=months * away - (at.month - 1) % months)


def _split(body: str) -> tuple[str, str]:
    """The pattern, and the offset: whatever follows the first sign after the last token."""
    tokens = list(_TOKEN.finditer(body))
    sign = re.compile("[-+]").search(body, tokens[-1].end() if tokens else 0)
    pattern, offset = (body[: sign.start()].rstrip(), body[sign.start() :]) if sign else (body, "")
    # T and Z are let through for ISO 8601. Any other letter is likelier a slip than a wish.
    stray = re.search(r"[A-SU-Ya-z]+|[$*(){}\[\]]", _TOKEN.sub(" ", pattern))
    if tokens and not stray:
        return pattern, offset
    if body in BUILT_INS:
        raise ExpressionError(f"Write ${{{body}}}.")
    if pattern.startswith("secret."):
        raise ExpressionError(
            "A parameter is shown, so it cannot hold a secret. Name it in the code."
        )
    cause = f"'{stray[0]}' is not a token" if stray and tokens else "This is not a time expression"
    raise ExpressionError(
        f"{cause}. The tokens are {' '.join(_TOKENS)}, in lower case.{suggest(body, BUILT_INS)}"
    )


def _terms(offset: str) -> list[_Term]:
    if _TERM.sub("", offset).strip():
        raise ExpressionError(
            f"'{offset.strip()}' is not an offset. Write numbers, as in -1, +7*2 or -1-1/24."
        )
    terms = []
    for sign, product in _TERM.findall(offset):
        amount = Fraction(f"{sign}1")
        for operator, number in re.findall(rf"([*/]?)({_NUMBER})", product):
            factor = Fraction(number.strip())
            if operator == "/" and not factor:
                raise ExpressionError("The offset divides by zero.")
            amount = amount / factor if operator == "/" else amount * factor
        terms.append(_Term(amount, "/" in product or amount.denominator != 1))
    return terms


def _whole(offset: str, complaint: str) -> int:
    total = sum((term.amount for term in _terms(offset)), Fraction())
    if total.denominator != 1:
        raise ExpressionError(complaint)
    return int(total)


def _shift(at: datetime, terms: list[_Term]) -> datetime:
    for elapsed, run in groupby(terms, key=lambda term: term.elapsed):
        days = sum(term.amount for term in run)
        if elapsed:
            passed = timedelta(seconds=math.floor(days * 86400))
            at = (at.astimezone(UTC) + passed).astimezone(at.tzinfo)
        elif days:
            at += timedelta(days=int(days))
    # A time that the clocks skipped reads as the time at which a node would have run, 03:30 for
    # 02:30, unless that would carry it into another day.
    real = at.astimezone(UTC).astimezone(at.tzinfo)
    return real if real.date() == at.date() else at


def _format(pattern: str, at: datetime) -> str:
    return _TOKEN.sub(lambda token: _TOKENS[token[0]](at), pattern)
