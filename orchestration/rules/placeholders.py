"""`${name}`, `${name[0]}` and `${name[0][1]}`, as code, conditions and outputs write them."""

import re
import unicodedata
from dataclasses import dataclass

# Wider than a valid name, so that `${secret.A}` is found too. `${1}` is never a name.
PATTERN = (
    r"\$\{(?![0-9]+\})(?P<name>[-.0-9A-Z_a-z\x80-\U0010ffff]+)"
    r"(?P<indexes>(?:\[ *-?[0-9]{1,9} *\])*)\}"
)
PLACEHOLDER = re.compile(PATTERN)
SECRET_PREFIX = "secret."


class UnusableValue(ValueError):
    """A value that is missing, or that cannot go where the code puts it."""


@dataclass(frozen=True, slots=True)
class Placeholder:
    name: str
    indexes: tuple[int, ...]
    start: int
    end: int

    @classmethod
    def of(cls, match: re.Match[str]) -> "Placeholder":
        indexes = tuple(int(index) for index in re.findall(r"-?\d+", match["indexes"]))
        return cls(unicodedata.normalize("NFC", match["name"]), indexes, *match.span())

    def __str__(self) -> str:
        return f"${{{self.name}{''.join(f'[{index}]' for index in self.indexes)}}}"


def find_placeholders(text: str) -> list[Placeholder]:
    return [Placeholder.of(match) for match in PLACEHOLDER.finditer(text)]


def shorten(text: str, length: int = 60) -> str:
    return text if len(text) <= length else f"{text[:length]}…"
