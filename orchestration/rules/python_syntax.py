"""Parsing Python from any thread."""

import ast
import threading
from typing import Literal

# Some releases of Python 3.11 and 3.12 raise SystemError when two threads parse at once.
_PARSING = threading.Lock()


def parse(source: str, mode: Literal["exec", "eval"]) -> ast.AST:
    with _PARSING:
        return ast.parse(source, mode=mode)
