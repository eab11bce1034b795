"""Table names, and the `${...}` in and around them."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress

from orchestration.rules.placeholders import PLACEHOLDER, Placeholder, UnusableValue
from orchestration.rules.substitution.filling import bounded
from orchestration.rules.substitution.sql import rewrite
from orchestration.rules.time_expressions import BUILT_INS

MAX_CHARACTERS = 200_000

_TIME = re.compile(rf"\$(?:\{{[^}}$]*\}}|\[[^\]$]*\]|(?:{'|'.join(BUILT_INS)})\b)")
_MASK = re.compile(r"_tw((?:[0-9a-f]{2})+)_")
_INERT = re.compile(r"[\w.]{0,200}")
_DEFAULT_SCHEMA = re.compile(r"^(?:public|main|dbo)\.(?=[^.]+$)")
_QUOTES = re.compile(r'["`]|(?:^|(?<=\.))\[|\](?=\.|$)')


def _mask(written: str) -> str:
    # A word parses as a value, as a name and as part of one, and this word can be read back.
    return f"_tw{written.encode().hex()}_"


def unmask(text: str) -> str:
    return _MASK.sub(lambda found: bytes.fromhex(found[1]).decode(errors="replace"), text)


def mask(code: str, parameters: Mapping[str, str]) -> str:
    """`code` with its parameters written out, and a word for whatever differs from run to run."""
    if "${" not in code:
        return code

    def value(placeholder: Placeholder, _quoted: bool = False) -> str:
        text = parameters.get(placeholder.name)
        if text is None or placeholder.indexes or _TIME.fullmatch(text):
            return _mask(str(placeholder))
        # On one line, so that a warning's line is still the line in the editor.
        return _TIME.sub(lambda found: _mask(found[0]), text).replace("\n", " ")

    distinct = {found[0]: found for found in PLACEHOLDER.finditer(code)}
    values = {written: value(Placeholder.of(found)) for written, found in distinct.items()}
    if all(map(_INERT.fullmatch, values.values())):
        return PLACEHOLDER.sub(lambda found: values[found[0]], code)
    # Finding the strings is slow, and needed only for a value that could end one.
    return rewrite(code, bounded(value, MAX_CHARACTERS), "mysql" if "\\'" in code else "sqlite")


def declared_name(written: str, parameters: Mapping[str, str]) -> str:
    """A name from `reads` or `writes`, spelt as it would be if it had been found in SQL."""
    name = _QUOTES.sub("", written)
    with suppress(UnusableValue):
        name = unmask(mask(name, parameters))
    return name.lower()


def identity(table: str) -> str:
    """What two spellings of one table share: `orders` is `public.orders`."""
    return _DEFAULT_SCHEMA.sub("", table)


def identities(tables: Iterable[str]) -> list[str]:
    return sorted(set(map(identity, tables)))
