"""A check node's `rules`."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, model_validator

from orchestration.spec.copying import ColumnName
from orchestration.spec.fields import Code, Model, Several, Text, as_word, without_repeats

MAX_RULES = 200
MAX_LOOK_BACK = 366

RuleType = Literal["row_count", "not_null", "unique", "range", "change", "sql"]
Aggregate = Literal["row_count", "sum", "average", "distinct"]

SPELLINGS = {
    **dict.fromkeys(["rows", "count", "rowcount"], "row_count"),
    **dict.fromkeys(["avg", "mean"], "average"),
    **dict.fromkeys(["custom", "custom_sql", "query"], "sql"),
    **dict.fromkeys(["previous", "last_cycle"], "previous_cycle"),
    **{"notnull": "not_null", "between": "range", "yesterday": "1_day_ago"},
}
OTHER_KEYS = {"columns": "column", "sql": "query"}
_SHARE = re.compile(r"[-+]?(\d{1,9}(?:\.\d{1,9})?|\.\d{1,9})\s*%")
_DAYS_AGO = re.compile(r"(?P<count>\d{1,9})_(?P<unit>day)s?_ago")
_AVERAGE = re.compile(r"average_of_(?:(?:the_)?last_)?(?P<count>\d{1,9})_(?P<unit>day|cycle)s?")


def _usual_word(value: Any) -> Any:
    word = as_word(value)
    return SPELLINGS.get(word, word) if isinstance(word, str) else word


def _percentage(text: str) -> str:
    if not (found := _SHARE.fullmatch(text.strip())):
        raise ValueError(f"{text[:60]!r} is not a percentage. Write it like 20% or 0.5%.")
    return f"{found[1]}%"


def _allowance(text: str) -> str:
    if re.fullmatch(r"[0-9]{1,15}", text.strip()):
        return text.strip()
    if "%" not in text or "-" in text:
        raise ValueError("Allow a number of rows, such as 10, or a share, such as 0.5%.")
    return _percentage(text)


def _earlier(text: str) -> str:
    word = _usual_word(text)
    if word == "previous_cycle":
        return "previous_cycle"
    if not (found := _DAYS_AGO.fullmatch(word) or _AVERAGE.fullmatch(word)):
        raise ValueError(
            f"{text[:60]!r} names no earlier cycle. Write it like previous_cycle, 7_days_ago, "
            "average_of_7_days or average_of_7_cycles."
        )
    if not 1 <= (count := int(found["count"])) <= MAX_LOOK_BACK:
        raise ValueError(f"A rule looks back 1 to {MAX_LOOK_BACK} {found['unit']}s.")
    span = f"{count}_{found['unit']}{'s' * (count > 1)}"
    return f"{span}_ago" if found.re is _DAYS_AGO else f"average_of_{span}"


Bound = Annotated[Text, AfterValidator(str.strip)]
Percentage = Annotated[Text, AfterValidator(_percentage)]


class CheckRule(Model):
    type: Annotated[RuleType, BeforeValidator(_usual_word)] | None = None
    of: Annotated[Aggregate, BeforeValidator(_usual_word)] | None = None
    column: Annotated[list[ColumnName], Several, AfterValidator(without_repeats)] = []
    query: Code = ""
    # Text, since they may hold ${parameters}, and a range's may be dates.
    min: Bound = ""
    max: Bound = ""
    # How many rows may break the rule, or what share of them.
    allow: Annotated[Text, AfterValidator(_allowance)] | None = None
    up: Percentage | None = None
    down: Percentage | None = None
    against: Annotated[Text, AfterValidator(_earlier)] | None = None
    blocking: bool = True

    @model_validator(mode="before")
    @classmethod
    def _as_people_write_it(cls, data: Any) -> Any:
        if isinstance(data, str):
            return {"type": data}
        if not isinstance(data, dict):
            return data
        usual = {key: meant for key, meant in OTHER_KEYS.items() if meant not in data}
        return {usual.get(key, key): value for key, value in data.items()}

    @property
    def reads_table(self) -> bool:
        return self.type != "sql" and not (self.type == "change" and self.query.strip())

    @property
    def measure(self) -> str:
        """What the database is asked for: `query`, an aggregate, or the rule's own type."""
        if not self.reads_table:
            return "query"
        return (self.of or "row_count") if self.type == "change" else str(self.type)

    @property
    def days_back(self) -> range:
        """The days whose same cycle it is compared with. Empty if it counts in cycles."""
        if found := _DAYS_AGO.fullmatch(self.against or ""):
            return range(int(found["count"]), int(found["count"]) + 1)
        found = _AVERAGE.fullmatch(self.against or "")
        return range(1, int(found["count"]) + 1 if found and found["unit"] == "day" else 1)

    @property
    def cycles_compared(self) -> int:
        found = _AVERAGE.fullmatch(self.against or "")
        return int(found["count"]) if found else 1
