"""Splitting a SQL script at the semicolons that really end a statement."""

import re
from dataclasses import dataclass

from orchestration.rules.substitution.sql_tokens import Token, tokens

_QUERIES = {"SELECT", "VALUES", "TABLE", "FROM", "PIVOT", "UNPIVOT"}
_CHANGES = {"INSERT", "UPDATE", "DELETE", "MERGE"}
_PROGRAMS = {"TRIGGER", "PROCEDURE", "FUNCTION", "EVENT"}
_OTHER_OBJECTS = {"TABLE", "VIEW", "INDEX", "MACRO", "SCHEMA", "TYPE", "AS"}
_CONTROL = {"IF", "CASE", "LOOP", "WHILE", "REPEAT", "FOR"}
_DELIMITER = re.compile(r"DELIMITER[ \t]+(\S+)[^\n]*", re.IGNORECASE)


@dataclass(frozen=True)
class Statement:
    text: str
    line: int
    # Its rows may be the node's result.
    is_query: bool
    # A query that stores nothing, so it needs no write lock and can be read through a cursor.
    only_reads: bool
    # `BEGIN`, `COMMIT` or `ROLLBACK` if it does that to the whole transaction.
    transaction_verb: str | None


def split(code: str, dialect: str) -> list[Statement]:
    statements = []
    position, line, counted = 0, 1, 0
    delimiter = ";"
    while position < len(code):
        if dialect == "mysql" and (command := _delimiter_command(code, position)):
            delimiter, position = command[1], command.end()
            continue
        if delimiter == ";":
            found, position = _to_semicolon(code, dialect, position)
        else:
            found, position = _to_delimiter(code, dialect, position, delimiter)
        if found:
            line += code.count("\n", counted, found[0].start)
            counted = found[0].start
            statements.append(_describe(code[counted : found[-1].end], line, found))
    return statements


def _delimiter_command(code: str, position: int) -> re.Match[str] | None:
    first = next((t for t in tokens(code, "mysql", position) if t.kind != "comment"), None)
    return _DELIMITER.match(code, first.start) if first else None


def _to_delimiter(code: str, dialect: str, start: int, delimiter: str) -> tuple[list[Token], int]:
    found: list[Token] = []
    for token in tokens(code, dialect, start):
        # `$` may be part of a word, so `END$$` is one token.
        if token.kind in ("word", "symbol"):
            at = code.find(delimiter, token.start, token.end + len(delimiter) - 1)
            if at >= 0:
                if at > token.start:
                    found.append(token._replace(text=code[token.start : at]))
                return found, at + len(delimiter)
        if token.kind != "comment":
            found.append(token)
    return found, len(code)


def _to_semicolon(code: str, dialect: str, start: int) -> tuple[list[Token], int]:
    found: list[Token] = []
    blocks = _Blocks(dialect)
    for token in tokens(code, dialect, start):
        if token.kind == "comment":
            continue
        if blocks.ends_at(_word(token), code[token.end : token.end + 1]):
            return found, token.end
        found.append(token)
    return found, len(code)


def _word(token: Token) -> str:
    return token.text.upper() if token.kind in ("word", "symbol") else "'"


class _Blocks:
    """Follows the brackets and BEGIN ... END blocks of one statement, in which `;` ends nothing."""

    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.first = ""
        self.previous = ""
        self.is_program: bool | None = None
        self.brackets = 0
        self.open: list[str] = []
        self.closing = False

    def ends_at(self, word: str, following: str) -> bool:
        self.first = self.first or word
        self.brackets += (word == "(") - (word == ")")
        if self.closing:
            # Only now is it known whether that was the END of a block, or an END IF within it.
            self.closing = False
            if self.open[-1:] == [word if word in _CONTROL else "BEGIN"]:
                self.open.pop()
        elif word == "END" and self.previous in (";", "BEGIN", "ATOMIC"):
            self.closing = True
        elif self.brackets <= 0 and (block := self._opened_by(word, following)):
            self.open.append(block)
        self.previous = word
        return word == ";" and self.brackets <= 0 and not self.open

    def _opened_by(self, word: str, following: str) -> str | None:
        if self.is_program is None and word in _PROGRAMS | _OTHER_OBJECTS:
            self.is_program = self.first in ("CREATE", "ALTER") and word in _PROGRAMS
        if self.dialect == "postgresql":
            return "BEGIN" if (self.previous, word) == ("BEGIN", "ATOMIC") else None
        if self.dialect == "sqlite":
            return word if word == "BEGIN" and self.is_program and not self.open else None
        if not self.open and (self.first, self.previous, word) == ("BEGIN", "NOT", "ATOMIC"):
            return "BEGIN"
        if word == "BEGIN" and (self.is_program or self.open) and self.previous not in (".", "@"):
            return word
        # Inside a BEGIN, its END is all that matters. Outside one, a body may be a bare IF.
        if word == "IF" and self.dialect == "mysql" and "BEGIN" not in self.open:
            nested = self.open and self.previous in ("THEN", "ELSE") and following != "("
            return word if nested or self.previous in ("", "ROW", ";") else None
        return None


def _describe(text: str, line: int, found: list[Token]) -> Statement:
    words = [_word(token) for token in found]
    is_query = _verb(words) in _QUERIES
    only_reads = is_query and not {"INTO", *_CHANGES} & set(words)
    return Statement(text, line, is_query, only_reads, _transaction_verb(words))


def _verb(words: list[str]) -> str:
    first = next((word for word in words if word != "("), "")
    if first != "WITH":
        return first
    depth = 0
    for word in words[words.index("WITH") :]:
        depth += (word == "(") - (word == ")")
        if not depth and word in _QUERIES | _CHANGES | {"REPLACE"}:
            return word
    return "SELECT"


def _transaction_verb(words: list[str]) -> str | None:
    if words[:2] == ["START", "TRANSACTION"] or (words[0] == "BEGIN" and ";" not in words):
        return "BEGIN"
    if words[0] in ("COMMIT", "END"):
        return "COMMIT"
    return "ROLLBACK" if words[0] in ("ROLLBACK", "ABORT") and "TO" not in words else None
