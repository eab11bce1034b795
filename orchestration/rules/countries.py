"""Countries' holidays, from the `holidays` library. It is loaded only once a calendar is used."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from holidays import HolidayBase

# Their governments move days off, and name make-up working days, one year at a time.
_ANNOUNCED_YEARLY = ("BY", "CN", "HU", "RU", "VN")
# The library knows India's lunar holidays for fewer years than it claims for the country.
_YEARS = {"IN": range(2001, 2036)}
# As in "Day off (substituted from 01/04/2026)".
_US_DATE = re.compile(r"(\d\d)/(\d\d)/(\d{4})")


@dataclass(frozen=True)
class CountryYear:
    holidays: dict[date, str]
    weekend: frozenset[date]
    make_up_days: frozenset[date]


@cache
def country_names() -> dict[str, str]:
    from holidays.registry import COUNTRIES

    return {code: re.sub("(?<=[a-z])(?=[A-Z])", " ", name) for name, code, *_ in COUNTRIES.values()}


def _load(code: str, years: range = range(0)) -> "HolidayBase":
    from holidays import country_holidays

    country, _, subdivision = code.partition("-")
    subdivision = subdivision.replace("_", " ")
    return country_holidays(country, subdivision or None, years, expand=False, language="en_US")


@cache
def subdivisions(country: str) -> dict[str, str]:
    """Their names, by codes such as `US-NY` and `CH-Stadt_Zurich`."""
    found = _load(country)
    aliases = found.get_subdivision_aliases()
    return {
        f"{country}-{code}".replace(" ", "_"): max(aliases.get(code) or [code], key=len)
        for code in found.subdivisions
    }


def country_of(text: str) -> str | None:
    """The country that a code such as `us-ny` starts with, whatever follows."""
    found = re.match(r"([A-Z]{2})(?:[-_]|$)", text.upper())
    country = found and found[1].replace("UK", "GB")
    return country if country and country in country_names() else None


def country_code(text: str) -> str | None:
    """The usual spelling of a country's or a subdivision's code, if it is one."""
    country = country_of(text)
    if country is None or len(text) == 2:
        return country
    typed = f"{country}-{text[3:]}".upper()
    return next((code for code in subdivisions(country) if code.upper() == typed), None)


@lru_cache(maxsize=256)
def _years(code: str) -> range:
    found = _load(code)
    return _YEARS.get(code[:2], range(found.start_year, found.end_year + 1))


@lru_cache(maxsize=512)
def country_year(code: str, year: int) -> CountryYear:
    known = _years(code)
    # A holiday at the turn of the year may be observed, or made up for, on its other side.
    found = _load(code, range(max(year - 1, known.start), min(year + 2, known.stop)))
    numbers = range(date(year, 1, 1).toordinal(), date(year, 12, 31).toordinal() + 1)
    return CountryYear(
        {day: _US_DATE.sub(r"\3-\1-\2", name) for day, name in found.items() if day.year == year},
        frozenset(filter(found.is_weekend, map(date.fromordinal, numbers))),
        frozenset(found.weekend_workdays),
    )


@lru_cache(maxsize=512)
def what_is_missing(code: str, year: int) -> str | None:
    name, known = country_names()[code[:2]], _years(code)
    if year not in known:
        return (
            f"The holidays of {name} are known for {known[0]} to {known[-1]}, so none is counted "
            f"in {year}."
        )
    if code[:2] in _ANNOUNCED_YEARLY and year > max(vars(_load(code))["special_public_holidays"]):
        return (
            f"{name} announces its moved days off and make-up working days year by year, and "
            f"those of {year} are not known here yet. Only the holidays fixed by law are counted."
        )
    return None
