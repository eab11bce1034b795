"""Field types that accept what people type and keep one spelling of it."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, timedelta
from difflib import get_close_matches
from functools import cache
from typing import Annotated, Any
from zoneinfo import available_timezones

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, model_validator

from orchestration.spec import limits


class Blank(str):
    """An unquoted `null`, `~` or nothing: an absent key, but still text as a parameter's value."""


def is_blank(value: object) -> bool:
    return value is None or isinstance(value, Blank)


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _drop_blanks(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return {
            key: value
            for key, value in data.items()
            if not (is_blank(value) and key in cls.model_fields)
        }


def nearest(word: str, known: Iterable[str]) -> str | None:
    by_lower_case = {name.lower(): name for name in known}
    near = get_close_matches(word.lower(), by_lower_case, n=1)
    return by_lower_case[near[0]] if near else None


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest of `known`, or nothing when none is near."""
    near = nearest(word, known)
    return f" Did you mean '{near}'?" if near else ""


def as_text(value: Any) -> Any:
    """JSON callers may send a number or a boolean where the document keeps text."""
    if isinstance(value, bool):
        return str(value).lower()
    if value is None:
        return ""
    return str(value) if isinstance(value, int | float | str) else value


def storable(text: str) -> str:
    if "\0" in text:
        raise ValueError("Text cannot hold a NUL character.")
    if re.search("[\ud800-\udfff]", text):
        raise ValueError("Text cannot hold half of a Unicode surrogate pair.")
    return text


def check_name(name: str) -> str:
    name = unicodedata.normalize("NFC", name.strip())
    if not name:
        raise ValueError("A name cannot be empty.")
    if len(name) > limits.MAX_NAME_LENGTH:
        raise ValueError(f"A name has at most {limits.MAX_NAME_LENGTH} characters.")
    for character in re.sub("[-0-9A-Z_a-z]+", "", name):
        # Marks count as letters: Devanagari and Thai words cannot be written without them.
        if unicodedata.category(character)[0] not in "LMN":
            raise ValueError(
                f"{name!r} is not a valid name because of {character!r}. "
                "Use letters, digits, '_' and '-'."
            )
    return name


def _variable_name(name: str) -> str:
    if name.isdecimal():
        raise ValueError(f"'{name}' cannot name a value: ${{{name}}} is a shell argument.")
    return name


def as_list(value: Any) -> Any:
    """One item, or several with commas between them, where a list is expected."""
    if isinstance(value, str):
        return [item.strip() for item in value.split(",") if item.strip()]
    return [value] if isinstance(value, int) else value


def as_word(value: Any) -> Any:
    """`Dry-run` for `dry_run`."""
    return re.sub(r"[-\s]", "_", value.strip().lower()) if isinstance(value, str) else value


def without_repeats(items: list[Any]) -> list[Any]:
    return list(dict.fromkeys(items))


_SECONDS = {"d": 86400, "h": 3600, "m": 60, "s": 1, "ms": 0.001}
_DURATION_PART = re.compile(
    r"(\d{1,12}(?:\.\d{1,6})?) *(ms|d(?:ays?)?|h(?:(?:ou)?rs?)?|m(?:in(?:ute)?s?)?"
    r"|s(?:ec(?:ond)?s?)?) *"
)


def _duration_parts(text: str) -> list[tuple[str, str]]:
    return [
        (number, unit if unit == "ms" else unit[0]) for number, unit in _DURATION_PART.findall(text)
    ]


def parse_duration(text: str) -> timedelta:
    seconds = sum(float(number) * _SECONDS[unit] for number, unit in _duration_parts(text))
    if seconds > limits.MAX_DURATION_DAYS * _SECONDS["d"]:
        raise ValueError(f"A duration is at most {limits.MAX_DURATION_DAYS} days.")
    return timedelta(seconds=seconds)


def _duration(text: str) -> str:
    typed = text.strip().lower()
    if typed == "0":
        return "0s"
    if not typed or _DURATION_PART.sub("", typed):
        raise ValueError(f"{text!r} is not a duration. Give a unit, as in 30s, 5m or 2h.")
    parse_duration(typed)
    return "".join(number + unit for number, unit in _duration_parts(typed))


def parse_date(value: Any) -> date:
    """A date with its year first. Other orders are ambiguous, so they are refused."""
    text = str(value).strip()
    match = re.fullmatch(
        r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]00:00(?::00)?)?", text
    ) or re.fullmatch(r"(\d{4})(\d\d)(\d\d)", text)
    if not match:
        raise ValueError(f"{text!r} is not a date. Write it with the year first: 2026-03-01.")
    try:
        day = date(*map(int, match.groups()))
    except ValueError as error:
        raise ValueError(f"{text!r} is not a date: {error}.") from None
    if not limits.MIN_YEAR <= day.year <= limits.MAX_YEAR:
        raise ValueError(f"{text!r} is outside the years {limits.MIN_YEAR} to {limits.MAX_YEAR}.")
    return day


@cache
def time_zones() -> dict[str, str]:
    # `localtime` is whatever the machine is set to, so workers could disagree about it.
    return {zone.lower(): zone for zone in available_timezones() - {"localtime", "Factory"}}


def check_time_zone(name: str) -> str:
    zone = time_zones().get(name.strip().lower().replace(" ", "_"))
    if zone is None:
        hint = suggest(name, time_zones().values()) or " Use a name such as Europe/Berlin."
        raise ValueError(f"{name!r} is not a time zone.{hint}")
    return zone


Text = Annotated[str, BeforeValidator(as_text), AfterValidator(storable)]
Code = Annotated[Text, AfterValidator(lambda code: code.replace("\r\n", "\n"))]
Name = Annotated[Text, AfterValidator(check_name)]
VariableName = Annotated[Name, AfterValidator(_variable_name)]
Duration = Annotated[Text, AfterValidator(_duration)]
Date = Annotated[date, BeforeValidator(parse_date)]
TimeZone = Annotated[Text, AfterValidator(check_time_zone)]
Word = BeforeValidator(as_word)
Several = BeforeValidator(as_list)
