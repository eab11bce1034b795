"""Taking secrets out of text, in the spellings that programs commonly give them."""

import json
from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar, cast
from urllib.parse import quote, quote_plus

from orchestration.rules.substitution import python

MASK = "***"
# Anything shorter would be found all over ordinary text.
MIN_SECRET_LENGTH = 4
# Of a secret with several lines, such as a key file.
_MIN_LINE_LENGTH = 8
# Where Tidewheel shortens a text, it ends it with this. What stands before may be half a secret.
_CUT = "…"
_MIN_BEFORE_CUT = 3
_MOST_HELD_BACK = 1_000_000

T = TypeVar("T")


def _in_base64(secret: str) -> Iterator[str]:
    """What stays the same whatever surrounds it, as in a header with `user:password`."""
    data = secret.encode()
    yield b64encode(data).decode()
    for offset in range(3):
        text = b64encode(b"\0" * offset + data).decode()
        inner = text[-(-offset * 4 // 3) : (offset + len(data)) * 4 // 3]
        if len(inner) >= _MIN_LINE_LENGTH:
            yield inner


def _spellings(secret: str) -> set[str]:
    in_sql = [
        text.replace(mark, mark * 2)
        for text in (secret, secret.replace("\\", "\\\\"))
        for mark in "'\"`"
    ]
    lines = (line.strip() for text in (secret, *in_sql) for line in text.splitlines())
    return {
        *(secret, secret.strip(), repr(secret)[1:-1], secret.replace("'", "'\\''")),
        *(quote(secret), quote(secret, safe=""), quote_plus(secret)),
        *(json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (True, False)),
        *(spelling for text in in_sql for spelling in (text, " ".join(text.split()))),
        *(line for line in lines if len(line) >= _MIN_LINE_LENGTH),
        *python.spellings(secret),
        *_in_base64(secret),
    }


class Masker:
    def __init__(self, secrets: Iterable[str]) -> None:
        long_enough = (secret for secret in secrets if len(secret) >= MIN_SECRET_LENGTH)
        found = {spelling for secret in long_enough for spelling in _spellings(secret)}
        self._spellings = [each for each in found if len(each) >= MIN_SECRET_LENGTH]

    def __call__(self, value: T) -> T:
        """Text, or lists and maps of it."""
        masked: Any = value
        if self._spellings and isinstance(value, str):
            masked = _blanked(value, self._spans(value))
        elif self._spellings and isinstance(value, list):
            masked = [self(item) for item in value]
        elif self._spellings and isinstance(value, dict):
            masked = {key: self(item) for key, item in value.items()}
        return cast(T, masked)

    def split(self, text: str) -> tuple[str, str]:
        """Of text that goes on: what can be shown now, and what may yet turn into a secret."""
        if not self._spellings:
            return text, ""
        spans, end = self._spans(text), len(text) - self._begun(text, len(text))
        end = next((start for start, stop in spans if start < end < stop), end)
        if len(text) - end > _MOST_HELD_BACK:
            end = len(text)
        return _blanked(text[:end], [span for span in spans if span[0] < end]), text[end:]

    def _begun(self, text: str, end: int) -> int:
        """How many characters before `end` are the start of a secret."""
        longest = 0
        for spelling in self._spellings:
            at = text.find(spelling[0], max(end - len(spelling) + 1, 0), end - longest)
            while at >= 0 and not spelling.startswith(text[at:end]):
                at = text.find(spelling[0], at + 1, end - longest)
            longest = end - at if at >= 0 else longest
        return longest

    def _spans(self, text: str) -> list[tuple[int, int]]:
        """In order, with those that overlap joined."""
        found = [(at, at + len(each)) for each in self._spellings for at in _places(text, each)]
        for cut in _places(text, _CUT):
            if (length := self._begun(text, cut)) >= _MIN_BEFORE_CUT:
                found.append((cut - length, cut))
        spans: list[tuple[int, int]] = []
        for start, stop in sorted(found):
            if spans and start < spans[-1][1]:
                spans[-1] = (spans[-1][0], max(spans[-1][1], stop))
            else:
                spans.append((start, stop))
        return spans


@lru_cache(maxsize=64)
def masker_for(secrets: frozenset[str]) -> Masker:
    return Masker(secrets)


def _places(text: str, part: str) -> Iterator[int]:
    at = text.find(part)
    while at >= 0:
        yield at
        at = text.find(part, at + len(part))


def _blanked(text: str, spans: list[tuple[int, int]]) -> str:
    edges = [0, *(edge for span in spans for edge in span), len(text)]
    return MASK.join(text[start:stop] for start, stop in zip(edges[::2], edges[1::2], strict=True))
