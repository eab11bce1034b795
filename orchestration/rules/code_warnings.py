"""Code that may be published, but is unlikely to do what its author meant."""

import re
from collections.abc import Iterator
from functools import lru_cache

from orchestration.rules.placeholders import PLACEHOLDER
from orchestration.rules.python_syntax import parse
from orchestration.rules.time_expressions import BUILT_INS, is_expression
from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Problem

_SCHEDULED_TIME = re.compile(r"\$\[[^\]\n]{1,200}\]")
_BARE_BUILT_IN = re.compile(rf"\$({'|'.join(BUILT_INS)})\b")


def code_warnings(node: NodeSpec) -> Iterator[Problem]:
    code, language = node.code, node.code_language
    if language is None:
        return

    def warning(kind: str, message: str, line: int | None) -> Problem:
        return Problem(kind, message, ("code",), "warning", line)

    def line_of(match: re.Match[str]) -> int:
        return code.count("\n", 0, match.start()) + 1

    if found := next((m for m in _SCHEDULED_TIME.finditer(code) if is_expression(m[0])), None):
        message = (
            f"{found[0]} is not expanded in code. Make it a parameter, such as "
            f"at: {found[0]}, and write ${{at}} here."
        )
        yield warning("not_expanded", message, line_of(found))
    # Bash finds the built-ins in its environment, with or without braces.
    if language != "shell" and (found := _BARE_BUILT_IN.search(code)):
        message = f"{found[0]} is not expanded in code. Write ${{{found[1]}}}."
        yield warning("not_expanded", message, line_of(found))
    if language == "python" and (error := _syntax_error(code)):
        yield warning(
            "python_syntax",
            f"Python cannot read this: {error.msg}{'.' * (error.msg[-1:] != '?')}",
            error.lineno,
        )


@lru_cache(maxsize=2048)
def _syntax_error(code: str) -> SyntaxError | None:
    try:
        parse(PLACEHOLDER.sub("_", code), "exec")
    except SyntaxError as error:
        return error.with_traceback(None)
    except (RecursionError, MemoryError):
        return SyntaxError("it is nested too deeply")
    return None
