"""Values in SQL. They are escaped rather than bound, since DDL and procedures take no bindings."""

import re
from dataclasses import replace
from functools import partial

from orchestration.rules.placeholders import PATTERN, PLACEHOLDER, Placeholder, UnusableValue
from orchestration.rules.substitution.filling import Fill, as_data, insert_published, join_numbers
from orchestration.rules.substitution.sql_statements import Statement, split
from orchestration.rules.substitution.sql_tokens import KNOWN_DIALECTS, Token, tokens
from orchestration.rules.values import Scope

_AFTER_BACKSLASHES = re.compile(rf"{PATTERN}|\\[0-7]{{1,3}}|\\[^$]|\\", re.DOTALL)
_HARMLESS_IN_A_BODY = re.compile(r"(?!.*--)[-+.,: \w]*")
_MAX_NESTING = 20


def substitute(code: str, scope: Scope, dialect: str) -> list[Statement]:
    """The statements of `code`. It is split before data goes in, so data cannot move a split."""
    code = insert_published(code, scope, partial(rewrite, dialect=dialect))
    fill = as_data(scope, lambda _placeholder, numbers, _bracketed: join_numbers(numbers))
    return [
        replace(statement, text=rewrite(statement.text, fill, dialect))
        for statement in split(code, dialect)
    ]


def rewrite(code: str, fill: Fill, dialect: str) -> str:
    return _Writer(code, fill, dialect).code(0, len(code), depth=0) if "${" in code else code


class _Writer:
    def __init__(self, source: str, fill: Fill, dialect: str) -> None:
        self.source = source
        self.fill = fill
        self.dialect = dialect

    def code(self, start: int, end: int, depth: int) -> str:
        if depth > _MAX_NESTING:
            raise UnusableValue("The dollar quotes are nested too deeply.")
        pieces = []
        before = ["", "", ""]
        for token in tokens(self.source, self.dialect, start, end):
            if token.kind == "comment":
                continue
            if "${" in token.text or token.kind == "backslash":
                # The string after DO or a function's AS is a program, not a text.
                is_body = self.dialect == "postgresql" and (
                    before[-1] in ("DO", "AS") or before[:2] == ["DO", "LANGUAGE"]
                )
                pieces += [self.source[start : token.start], self._token(token, is_body, depth)]
                start = token.end
            before = [*before[1:], token.text.upper() if token.kind == "word" else ""]
        return "".join([*pieces, self.source[start:end]])

    def _token(self, token: Token, is_body: bool, depth: int) -> str:
        if token.kind == "placeholder":
            match = PLACEHOLDER.match(self.source, token.start)
            assert match
            return self.fill(Placeholder.of(match), False)
        if token.kind == "dollar":
            return self._dollar_quoted(token, is_body, depth)
        return self._quoted(token, token.start, token.end, is_body)

    def _dollar_quoted(self, token: Token, is_body: bool, depth: int) -> str:
        tag = token.text[: token.text.index("$", 1) + 1]
        if not token.text[len(tag) :].endswith(tag):
            raise UnusableValue(f"The quote {tag} is never closed.")
        start, end = token.start + len(tag), token.end - len(tag)
        body = self.code(start, end, depth + 1) if is_body else self._quoted(token, start, end)
        # Nothing can be escaped here, so the tag gives way to one that the text does not hold.
        if tag in f"{body}$":
            taken = set(re.findall(r"\$v([0-9]+)", body))
            tag = next(
                f"$v{number}$" for number in range(len(taken) + 1) if f"{number}" not in taken
            )
        return tag + body + tag

    def _quoted(self, token: Token, start: int, end: int, is_body: bool = False) -> str:
        pattern = _AFTER_BACKSLASHES if token.kind == "backslash" else PLACEHOLDER
        pieces = []
        for match in pattern.finditer(self.source, start, end):
            text = match[0]
            if match["name"]:
                text = self._escaped(Placeholder.of(match), token, is_body)
            elif text == "\\" and PLACEHOLDER.match(self.source, match.end()):
                # Left alone, it would undo the escaping of the value's first character.
                text = r"\\"
            elif text == r"\'" and self.dialect == "duckdb":
                # DuckDB loses track of strings at \', and then alters the Unicode spaces in them.
                text = "''"
            elif text[1:].isdigit() and text[1] in "01234567" and self.dialect == "postgresql":
                text = f"\\{text[1:]:0>3}"
            pieces += [self.source[start : match.start()], text]
            start = match.end()
        return "".join([*pieces, self.source[start:end]])

    def _escaped(self, placeholder: Placeholder, token: Token, is_body: bool) -> str:
        text = self.fill(placeholder, True)
        if token.kind == "dollar":
            return text
        if token.kind == "bracket":
            if "]" in text:
                raise UnusableValue(f"{placeholder} holds ']'. Quote the name with \" instead.")
            return text
        quote = token.text.lstrip("eEuU&")[0]
        if is_body and quote == "'" and not _HARMLESS_IN_A_BODY.fullmatch(text):
            raise UnusableValue(
                f"{placeholder} cannot be escaped in a program that is in single quotes. "
                "Put the program between $$ and $$."
            )
        if "\\" in text and self.dialect not in KNOWN_DIALECTS:
            raise UnusableValue(
                f"{placeholder} holds a backslash, and how {self.dialect} reads one is not known."
            )
        if token.kind in ("backslash", "unicode"):
            text = text.replace("\\", r"\\")
        return text.replace(quote, quote * 2)
