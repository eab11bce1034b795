"""Where each SQL dialect's strings, quoted names and comments begin and end.

sqlglot's tokenizer decodes literals and refuses unfinished code; here the text must stay as it is.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from orchestration.rules.placeholders import PATTERN

POSTGRES_LIKE = ("postgresql", "duckdb")
KNOWN_DIALECTS = (*POSTGRES_LIKE, "mysql", "sqlite")


class Token(NamedTuple):
    # placeholder, comment, word, symbol, or a quoted kind: `plain` doubles its quote,
    # `backslash` also has escapes, `unicode` is U&'...', `dollar` and `bracket` escape nothing.
    kind: str
    text: str
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def _plain(quote: str) -> str:
    return f"{quote}(?:[^{quote}]++|{quote}{quote})*+{quote}?"


def _backslash(quote: str) -> str:
    return rf"{quote}(?:[^{quote}\\]++|\\.|{quote}{quote})*+{quote}?"


_SINGLE, _DOUBLE, _BACKTICK = "'", '"', "`"
_BLOCK_COMMENT = r"/\*.*?(?:\*/|\Z)"
_LETTER = r"A-Z_a-z\x80-\U0010ffff"
_COMMENT_MARK = re.compile(r"/\*|\*/")
# After a line break, a second string continues the first, and keeps its backslash escapes.
_CONTINUATION = re.compile(r"[ \t\f]*+(?:(?:--[^\r\n]*+)?[\r\n][ \t\f\v]*+)++(?=')")
_CONTINUED = re.compile(_backslash(_SINGLE), re.DOTALL)


@cache
def _pattern(dialect: str) -> re.Pattern[str]:
    kinds = {"comment": rf"--[^\n]*|{_BLOCK_COMMENT}", "plain": _plain(_SINGLE)}
    if dialect == "mysql":
        kinds = {
            # The server runs what stands in /*! ... */.
            "comment": rf"(?:#|--(?=[\x00-\x20]|\Z))[^\n]*|(?!/\*M?!){_BLOCK_COMMENT}",
            "backslash": f"{_backslash(_SINGLE)}|{_backslash(_DOUBLE)}",
            "plain": _plain(_BACKTICK),
        }
    elif dialect in POSTGRES_LIKE:
        kinds = {
            "comment": r"--[^\r\n]*|/\*",
            "backslash": f"[eE]{_backslash(_SINGLE)}",
            "unicode": f"[uU]&(?:{_plain(_SINGLE)}|{_plain(_DOUBLE)})",
            "plain": f"{_plain(_SINGLE)}|{_plain(_DOUBLE)}",
            "dollar": rf"(?P<tag>\$(?:[{_LETTER}][0-9{_LETTER}]*)?\$).*?(?:(?P=tag)(?!\{{)|\Z)",
        }
    else:
        kinds["plain"] += f"|{_plain(_DOUBLE)}|{_plain(_BACKTICK)}"
        if dialect in ("sqlite", "mssql"):
            kinds["bracket"] = rf"\[(?:{re.sub(r'[?]P<[a-z]+>', '?:', PATTERN)}|[^\]])*+\]?"
    kinds["word"] = rf"[{_LETTER}](?:[0-9{_LETTER}]|\$(?!\{{))*+"
    kinds = {"placeholder": PATTERN, **kinds, "symbol": r"\S"}
    return re.compile("|".join(f"(?P<{kind}>{text})" for kind, text in kinds.items()), re.DOTALL)


def tokens(code: str, dialect: str, start: int = 0, end: int | None = None) -> Iterator[Token]:
    pattern = _pattern(dialect)
    end = len(code) if end is None else end
    while match := pattern.search(code, start, end):
        kind, start = match.lastgroup or "", match.end()
        if match[0] == "/*" and dialect in POSTGRES_LIKE:
            start = _end_of_nested_comment(code, start, end)
        yield Token(kind, code[match.start() : start], match.start())
        while (
            kind == "backslash"
            and dialect == "postgresql"
            and (gap := _CONTINUATION.match(code, start, end))
            and (more := _CONTINUED.match(code, gap.end(), end))
        ):
            yield Token(kind, more[0], more.start())
            start = more.end()


def _end_of_nested_comment(code: str, start: int, end: int) -> int:
    depth = 1
    for mark in _COMMENT_MARK.finditer(code, start, end):
        depth += 1 if mark[0] == "/*" else -1
        if not depth:
            return mark.end()
    return end
