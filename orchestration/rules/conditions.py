"""A branch node's conditions: reading them, and deciding which hold."""

import ast
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

from orchestration.rules.condition_language import ConditionError, check_tree, evaluate
from orchestration.rules.placeholders import Placeholder, UnusableValue, shorten
from orchestration.rules.python_syntax import parse
from orchestration.rules.substitution.filling import bounded
from orchestration.rules.substitution.python import rewrite
from orchestration.rules.values import NUMBER, Scope
from orchestration.spec.node import Branch

MAX_CONDITION_LENGTH = 10_000
_MAX_INSERTED_CHARACTERS = 8_000_000
_MAX_DIGITS = 1000


@dataclass(frozen=True)
class Verdict:
    branch: str
    holds: bool
    # For the log: the condition, then the same with its values, then the result.
    account: str
    error: str | None = None


@lru_cache(maxsize=4096)
def check_condition(condition: str) -> None:
    """Raise `ConditionError` for a condition that no values could make valid."""
    if not condition.strip():
        raise ConditionError("The condition is empty.")
    if len(condition) > MAX_CONDITION_LENGTH:
        raise ConditionError(f"A condition has at most {MAX_CONDITION_LENGTH:,} characters.")
    try:
        _parse(rewrite(condition, lambda _, quoted: "" if quoted else "('')"))
    except UnusableValue as error:
        raise ConditionError(str(error)) from None


def holds(condition: str, scope: Scope) -> bool:
    check_condition(condition)

    def fill(placeholder: Placeholder, quoted: bool) -> str:
        text = scope.text(placeholder)
        return text if quoted else f"({_number_or_text(text)!r})"

    return bool(evaluate(_parse(rewrite(condition, bounded(fill, _MAX_INSERTED_CHARACTERS)))))


def decide(branches: Mapping[str, Branch], scope: Scope) -> list[Verdict]:
    """A verdict for each branch, in order. Each condition is evaluated on its own."""
    verdicts = {
        name: _judge(name, branch.when or "", scope)
        for name, branch in branches.items()
        if not branch.otherwise
    }
    is_left = not any(verdict.holds or verdict.error for verdict in verdicts.values())
    return [
        verdicts.get(name) or Verdict(name, is_left, f"otherwise → {is_left}") for name in branches
    ]


def _judge(name: str, condition: str, scope: Scope) -> Verdict:
    def show(placeholder: Placeholder, quoted: bool) -> str:
        text = shorten(scope.text(placeholder), 200)
        return text if quoted else repr(_number_or_text(text))

    account = shorten(condition.strip(), MAX_CONDITION_LENGTH)
    try:
        check_condition(condition)
        if "${" in condition:
            account += f" → {rewrite(condition.strip(), show)}"
        result = holds(condition, scope)
    except (ConditionError, UnusableValue) as error:
        return Verdict(name, False, f"{account} → cannot be evaluated", str(error))
    return Verdict(name, result, f"{account} → {result}")


def _number_or_text(text: str) -> int | float | str:
    trimmed = text.strip()
    if len(trimmed) > _MAX_DIGITS or not NUMBER.fullmatch(trimmed):
        return text
    if trimmed.lstrip("+-").isdigit():
        return int(trimmed)
    return float(trimmed) if math.isfinite(float(trimmed)) else text


def _parse(source: str) -> ast.expr:
    source = source.strip()
    try:
        tree = cast(
            ast.Expression, parse(f"({source}\n)" if "\n" in source else source, "eval")
        ).body
    except SyntaxError as error:
        raise ConditionError(
            f"The condition is not a Python expression: {error.msg.rstrip('.')}. "
            "Compare with ==, and combine with and, or and not."
        ) from None
    except (RecursionError, MemoryError):
        raise ConditionError("The condition is nested too deeply.") from None
    check_tree(tree)
    return tree
