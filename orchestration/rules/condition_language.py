"""The part of Python that a condition may use, and an interpreter for it with a bounded cost."""

import ast
import operator
from collections.abc import Callable
from typing import Any

from orchestration.rules.placeholders import shorten

MAX_DEPTH = 100
MAX_TEXT_LENGTH = 8_000_000
MAX_INTEGER_BITS = 4096
# Roughly, characters read or written. An item of a list costs as much as `_ITEM` of them.
MAX_WORK = 50_000_000
_ITEM = 50

FUNCTIONS: dict[str, Callable[..., Any]] = {
    function.__name__: function for function in (len, int, float, str, abs, min, max)
}
_PADDING = {"zfill", "ljust", "rjust", "center"}
# At worst these compare each character of the text with each of their argument.
_QUADRATIC = {"strip", "lstrip", "rstrip", "rfind", "rindex", "rsplit", "rpartition"}
METHODS = {
    *_PADDING,
    *_QUADRATIC,
    *("lower", "upper", "title", "capitalize", "casefold", "swapcase", "startswith", "endswith"),
    *("find", "index", "count", "replace", "removeprefix", "removesuffix", "join", "partition"),
    *("split", "splitlines", "isdigit", "isdecimal", "isnumeric", "isalpha", "isalnum"),
    *("isascii", "isspace", "islower", "isupper", "istitle"),
}
_OPERATORS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: operator.pow,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    ast.Not: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_COLLECTIONS: dict[type[ast.AST], Callable[..., Any]] = {
    ast.Tuple: tuple,
    ast.List: list,
    ast.Set: set,
}
_STRUCTURE = (ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.Subscript, ast.Slice)
_ALLOWED = {*_STRUCTURE, *_OPERATORS, *_COLLECTIONS, ast.And, ast.Or, ast.Load}
_REFUSED: dict[type[ast.AST], str] = {
    ast.Attribute: "An attribute",
    ast.Is: "'is' (write ==)",
    ast.IsNot: "'is not' (write !=)",
    ast.BitAnd: "'&' (write and)",
    ast.BitOr: "'|' (write or)",
    ast.JoinedStr: "An f-string",
    ast.IfExp: "'if ... else'",
    ast.NamedExpr: "An assignment",
    ast.keyword: "A named argument",
    **dict.fromkeys((ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp), "A loop"),
    **dict.fromkeys((ast.LShift, ast.RShift, ast.BitXor, ast.Invert), "An operator on bits"),
}


class ConditionError(ValueError):
    """A condition that is not allowed, or that has no result."""


def check_tree(node: ast.AST, depth: int = 0) -> None:
    if depth > MAX_DEPTH:
        raise ConditionError("The condition is nested too deeply.")
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Constant(value=str() | int() | float() | None):
            pass
        case ast.Call(func=ast.Name(id=name)):
            if name not in FUNCTIONS:
                raise ConditionError(f"A condition can call {', '.join(FUNCTIONS)}, not '{name}'.")
            children.remove(node.func)
        case ast.Call(func=ast.Attribute(value=text, attr=name)):
            if name not in METHODS:
                raise ConditionError(f"'{name}' is not a string method that a condition can call.")
            children[0] = text
        case ast.Call():
            raise ConditionError("An operator is missing between two values.")
        case ast.Name(id=name):
            meant = (
                name.title() if name.lower() in ("true", "false") else f"${{{name}}} or '{name}'"
            )
            raise ConditionError(f"The bare word {name} means nothing here. Write {meant}.")
        case _ if type(node) not in _ALLOWED:
            what = _REFUSED.get(type(node), f"This kind of expression ({type(node).__name__})")
            raise ConditionError(f"{what} is not allowed in a condition.")
    for child in children:
        check_tree(child, depth + 1)


def evaluate(tree: ast.expr) -> object:
    """The value of a tree that has passed `check_tree`."""
    try:
        return _Interpreter().value(tree)
    except ConditionError:
        raise
    except OverflowError:
        raise ConditionError("A number in the condition grows too large.") from None
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise ConditionError(f"{type(error).__name__}: {shorten(str(error), 200)}.") from None


class _Interpreter:
    def __init__(self) -> None:
        self.work = 0

    def value(self, node: ast.expr | None) -> Any:
        value = self._compute(node) if node else None
        if isinstance(value, complex):
            raise ConditionError("A negative number has no fractional power.")
        if isinstance(value, int) and value.bit_length() > MAX_INTEGER_BITS:
            raise OverflowError
        self._charge_for(value)
        return value

    def _compute(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant():
                return node.value
            case ast.Tuple() | ast.List() | ast.Set():
                return _COLLECTIONS[type(node)](self.value(item) for item in node.elts)
            case ast.BoolOp():
                for operand in node.values:
                    value = self.value(operand)
                    if bool(value) == isinstance(node.op, ast.Or):
                        break
                return value
            case ast.UnaryOp():
                return _OPERATORS[type(node.op)](self.value(node.operand))
            case ast.BinOp():
                return self._arithmetic(node.op, self.value(node.left), self.value(node.right))
            case ast.Compare():
                left = self.value(node.left)
                for comparison, operand in zip(node.ops, node.comparators, strict=True):
                    right = self.value(operand)
                    if not _OPERATORS[type(comparison)](left, right):
                        return False
                    left = right
                return True
            case ast.Subscript():
                return self.value(node.value)[self.value(node.slice)]
            case ast.Slice():
                return slice(self.value(node.lower), self.value(node.upper), self.value(node.step))
            case ast.Call(func=ast.Name(id=name)):
                return FUNCTIONS[name](*[self.value(argument) for argument in node.args])
            case ast.Call(func=ast.Attribute(value=text, attr=name)):
                return self._method(self.value(text), name, [self.value(a) for a in node.args])
        raise AssertionError(f"{node} passed the allow-list")

    def _arithmetic(self, operation: ast.operator, left: Any, right: Any) -> Any:
        match operation, left, right:
            case ast.Pow(), int(), int() if (abs(left).bit_length() - 1) * right > MAX_INTEGER_BITS:
                if right > 0:
                    raise OverflowError
            case (ast.Mult(), str() as text, int() as n) | (ast.Mult(), int() as n, str() as text):
                _limit_length(len(text) * n)
            case (ast.Mult(), list() | tuple(), _) | (ast.Mult(), _, list() | tuple()):
                raise ConditionError("A condition cannot repeat a list.")
            case ast.Mod(), str(), _:
                raise ConditionError(f"% needs a number, but {shorten(left)!r} is text.")
        return _OPERATORS[type(operation)](left, right)

    def _method(self, text: Any, name: str, arguments: list[Any]) -> Any:
        if not isinstance(text, str):
            raise ConditionError(
                f".{name}() works on text, but {shorten(repr(text))} is not text. "
                "A value in quotes, as in '${name}', is always text."
            )
        match name, arguments:
            case _, [int() as width, *_] if name in _PADDING:
                _limit_length(width)
            case _, [str() as other, *_] if name in _QUADRATIC:
                self._charge(len(text) * len(other) // 10)
            case "replace", [str() as old, str() as new, *_]:
                _limit_length(len(text) + text.count(old) * (len(new) - len(old)))
            case "join", [str() | list() | tuple() | set() as items]:
                _limit_length(len(text) * len(items))
        return getattr(text, name)(*arguments)

    def _charge_for(self, value: object) -> None:
        if isinstance(value, str):
            _limit_length(len(value))
            self._charge(len(value))
        elif isinstance(value, list | tuple | set):
            self._charge(len(value) * _ITEM)
            for item in value:
                self._charge_for(item)

    def _charge(self, work: int) -> None:
        self.work += work
        if self.work > MAX_WORK:
            raise ConditionError("The condition takes too much work. Use an assignment node.")


def _limit_length(length: int) -> None:
    if length > MAX_TEXT_LENGTH:
        raise ConditionError(f"A text in the condition grows past {MAX_TEXT_LENGTH:,} characters.")
