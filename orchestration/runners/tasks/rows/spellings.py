"""From numbers and truth values as people write them to exact text."""

from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc

from orchestration.runners.tasks.rows.model import Array, Kind, texts

_TRUTHS = {
    **dict.fromkeys(["1", "true", "t", "yes", "y"], "1"),
    **dict.fromkeys(["0", "false", "f", "no", "n"], "0"),
}
_SPACES = " '’\u00a0\u202f\u2009"
_GROUPING = {".": f"[,{_SPACES}]", ",": f"[.{_SPACES}]"}
_NUMBER = {
    mark: rf"^[-+−]?(([0-9]+|[1-9][0-9]{{0,2}}({group}[0-9]{{3}})+)(\{mark}[0-9]*)?|\{mark}[0-9]+)"
    r"([eE][-+]?[0-9]{1,3})?$"
    for mark, group in _GROUPING.items()
}
_MARK_WORDS = {".": "point", ",": "comma"}


class Unreadable(Exception):
    """The cell at `index` cannot be read. `why` follows its text in a sentence."""

    def __init__(self, index: int, why: str) -> None:
        self.index, self.why = index, why


class Style:
    """Which of several ways a column is written in, such as its decimal mark.

    Its own cells decide. Where they cannot, the file's other columns do, if those agree.
    """

    def __init__(self, given: str | None, of_the_file: set[str], usual: str | None = None) -> None:
        self.settled, self.is_given = given, given is not None
        self._of_the_file, self._usual = of_the_file, usual

    def settle(self, way: str) -> None:
        self.settled = way
        self._of_the_file.add(way)

    def decide(self) -> str | None:
        """For a cell that could be read either way. From here on, the column must keep to it."""
        if self.settled is None:
            shown = self._of_the_file
            self.settled = None if len(shown) > 1 else next(iter(shown), self._usual)
        return self.settled


def casts(array: Array, to: object) -> Array | None:
    with suppress(pa.ArrowInvalid):
        return array.cast(to)
    return None


def first_where(flags: Array) -> int | None:
    index: int = pc.index(flags, True).as_py()
    return None if index < 0 else index


def each_distinct(array: Array, read: Callable[[str], str]) -> Array:
    """`read` raises a ValueError that says why not."""
    encoded = array.dictionary_encode()
    results = []
    for text in encoded.dictionary.to_pylist():
        try:
            results.append(read(text))
        except ValueError as error:
            raise Unreadable(pc.index(array, text).as_py(), str(error)) from None
    return texts(results).take(encoded.indices)


def read_truths(array: Array) -> Array:
    def read(text: str) -> str:
        if text.lower() not in _TRUTHS:
            raise ValueError("is not true or false.")
        return _TRUTHS[text.lower()]

    return each_distinct(array, read)


def _sign_first(array: Array) -> Array:
    """Accounts write -5 as (5) or as 5-."""
    return pc.replace_substring_regex(array, r"^\((.+)\)$|^(.+)-$", r"-\1\2")


def observe_numbers(array: Array, style: Style) -> None:
    if style.settled or casts(array, pa.int64()) is not None:
        return
    array = _sign_first(array)
    point, comma = (pc.match_substring_regex(array, _NUMBER[mark]) for mark in ".,")
    shown = {".": first_where(pc.and_not(point, comma)), ",": first_where(pc.and_not(comma, point))}
    if found := sorted((index, mark) for mark, index in shown.items() if index is not None):
        style.settle(found[0][1])


def read_numbers(array: Array, kind: Kind, style: Style) -> Array:
    if (whole := casts(array, pa.int64())) is not None:
        return whole.cast(pa.string())
    floats = casts(array, pa.float64()) if style.settled == "." else None
    if floats is None or pc.is_finite(floats).false_count:
        array = _with_a_point(_sign_first(array), kind, style)
    return each_distinct(array, _whole_number) if kind == "integer" else array


def _with_a_point(array: Array, kind: Kind, style: Style) -> Array:
    if kind == "integer":
        # MySQL and SQLite keep truth values in such columns.
        for word in ("true", "false"):
            array = pc.if_else(pc.equal(pc.utf8_lower(array), word), _TRUTHS[word], array)
    marked = pc.and_(
        pc.match_substring_regex(array, "[.,]"), pc.match_substring_regex(array, _NUMBER["."])
    )
    if (index := None if style.settled else first_where(marked)) is not None and not style.decide():
        raise Unreadable(index, "could have a decimal mark or a thousands mark. Set 'decimal'.")
    mark = style.settled or "."
    if (
        index := first_where(pc.invert(pc.match_substring_regex(array, _NUMBER[mark])))
    ) is not None:
        other = pc.match_substring_regex(array[index], _NUMBER["," if mark == "." else "."])
        how = f" with a decimal {_MARK_WORDS[mark]}." if other.as_py() else "."
        raise Unreadable(index, f"is not a number{how}")
    array = pc.replace_substring_regex(array, _GROUPING[mark], "")
    return pc.replace_substring(pc.replace_substring(array, ",", "."), "−", "-")


def _whole_number(text: str) -> str:
    number = Decimal(text)
    if "e" in text.lower() and number.as_tuple().exponent != 0:
        raise ValueError("has lost digits, as when a spreadsheet shortens a long number.")
    if number != number.to_integral_value():
        raise ValueError("is not a whole number.")
    return str(int(number))
