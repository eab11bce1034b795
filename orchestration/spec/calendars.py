"""What a calendar holds. `rules.calendars` turns it into working days."""

from datetime import date
from typing import NamedTuple

from pydantic import BaseModel, ConfigDict


class Span(NamedTuple):
    """Both dates are included."""

    first: date
    last: date
    name: str = ""


class Calendar(BaseModel):
    model_config = ConfigDict(frozen=True)

    name: str
    # Such as `CN` or `US-NY`. Without one, no day is a public holiday.
    country: str = ""
    # Monday is 0. None leaves it to the country.
    weekend: tuple[int, ...] | None = None
    days_off: tuple[Span, ...] = ()
    working_days: tuple[Span, ...] = ()
