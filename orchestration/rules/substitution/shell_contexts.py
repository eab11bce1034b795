"""Whether bash would expand each placeholder of a script.

Values reach a script through the environment, so a misreading here can spoil a warning or a
rewritten index, but cannot turn a value into code.
"""

import re
from functools import lru_cache
from typing import Literal

from orchestration.rules.placeholders import PATTERN, PLACEHOLDER, Placeholder

Context = Literal["expanded", "arithmetic", "single_quoted"]

_TOKEN = re.compile(
    rf"{PATTERN}|\\.|\$\$|\$?\(\(|\$[({{']|<<<|[\n'\"`#()}}]"
    r"|<<-?[ \t]*(?P<delimiter>(?:'[^'\n]*'|\"[^\"\n]*\"|\\.|[^\s;&|<>()'\"\\])+)",
    re.DOTALL,
)
_SINGLE_QUOTED = {"'": re.compile(r"[^']*+'?"), "$'": re.compile(r"(?s:[^'\\]|\\.)*+'?")}
_COMMENT = re.compile(r"(?<![^\s;&|(])#[^\n]*")
_COMMAND = ("script", "(", "`")


@lru_cache(maxsize=512)
def shell_placeholders(code: str) -> tuple[tuple[Placeholder, Context], ...]:
    """Every placeholder that is neither in a comment nor behind a backslash."""
    return tuple(_scan(code, 0, len(code), "script")) if "${" in code else ()


def _scan(code: str, position: int, end: int, outermost: str) -> list[tuple[Placeholder, Context]]:
    found: list[tuple[Placeholder, Context]] = []
    stack = [outermost]
    documents: list[str] = []
    while token := _TOKEN.search(code, position, end):
        text, position, inside = token[0], token.end(), stack[-1]
        if token["name"]:
            found.append((Placeholder.of(token), "arithmetic" if inside == "((" else "expanded"))
        elif text in _SINGLE_QUOTED and inside in _COMMAND:
            quoted = _SINGLE_QUOTED[text].match(code, position, end)
            assert quoted
            found += _unexpanded(code, position, quoted.end())
            position = quoted.end()
        elif text == "#" and inside in _COMMAND:
            if comment := _COMMENT.match(code, token.start(), end):
                position = comment.end()
        elif token["delimiter"]:
            if inside in _COMMAND and outermost == "script":
                documents.append(token["delimiter"])
            else:
                position = token.start() + 2
        elif text == "\n" and inside in _COMMAND:
            for delimiter in documents:
                position = _here_document(code, position, delimiter, found)
            documents = []
        else:
            _follow_nesting(stack, text)
    return found


def _follow_nesting(stack: list[str], text: str) -> None:
    inside = stack[-1]
    if (inside, text) in (('"', '"'), ("`", "`"), ("${", "}"), ("(", ")"), ("((", ")")):
        stack.pop()
    elif text == "$((" or (text == "((" and inside in (*_COMMAND, "((")):
        stack += ["((", "(("]
    elif text == "(" and inside in (*_COMMAND, "(("):
        stack.append("((" if inside == "((" else "(")
    elif text in ("$(", "${", "`") or (text == '"' and inside != "document"):
        stack.append("(" if text == "$(" else text)


def _here_document(
    code: str, start: int, delimiter: str, found: list[tuple[Placeholder, Context]]
) -> int:
    word = re.sub(r"['\"\\]", "", delimiter)
    last_line = re.compile(rf"^\t*{re.escape(word)}$", re.MULTILINE).search(code, start)
    end = last_line.start() if last_line else len(code)
    found += (
        _scan(code, start, end, "document") if word == delimiter else _unexpanded(code, start, end)
    )
    return last_line.end() if last_line else end


def _unexpanded(code: str, start: int, end: int) -> list[tuple[Placeholder, Context]]:
    return [(Placeholder.of(m), "single_quoted") for m in PLACEHOLDER.finditer(code, start, end)]
