"""What publishing says about parameters, placeholders, conditions and outputs."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from functools import lru_cache, partial
from itertools import islice, product

from orchestration.rules import loops
from orchestration.rules.code_warnings import code_warnings
from orchestration.rules.condition_language import ConditionError
from orchestration.rules.conditions import check_condition
from orchestration.rules.placeholders import (
    SECRET_PREFIX,
    Placeholder,
    UnusableValue,
    find_placeholders,
)
from orchestration.rules.reserved_names import is_reserved, refusal
from orchestration.rules.substitution import python, sql
from orchestration.rules.substitution.filling import Rewrite, live_placeholders
from orchestration.rules.substitution.shell_contexts import shell_placeholders
from orchestration.rules.time_expressions import BUILT_INS, ExpressionError, expand, is_expression
from orchestration.rules.uses import CONNECTION_PARTS, connection_prefix, templates
from orchestration.rules.values import RESULT, unassigned
from orchestration.spec.fields import suggest
from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Fix, Path, Problem

# Any time will do: only an offset of thousands of years fails at one time and not at another.
_SAMPLE_TIME = datetime(2026, 1, 1, tzinfo=UTC)
_DAY_OR_OFFSET = re.compile(r"\$[{\[]yy(?:yy)?(?:-mm)?(-0[0-9])+[}\]]")
# For one text. More would help nobody, and finding each one's line and hint is not free.
_MOST_PROBLEMS = 50
# A fix holds a copy of the code.
_LONGEST_MENDED = 50_000
# The dialect belongs to the connection, which may change after publishing.
_SQL_READINGS = [partial(sql.rewrite, dialect=name) for name in ("postgresql", "mysql", "sqlite")]


def parameter_problems(parameters: Mapping[str, str]) -> list[Problem]:
    """For the parameters of a workflow or a workspace. Each path is the parameter's name."""
    return [*_name_problems(parameters, ()), *_expression_problems(parameters, ())]


def value_problems(
    node: NodeSpec,
    workflow_parameters: Mapping[str, str],
    workspace_parameters: Mapping[str, str],
    secrets: Iterable[str] = (),
) -> list[Problem]:
    """For an effective node. Paths start at the node."""
    problems = list(_expression_problems(node.parameters, ("parameters",)))
    if node.code_language in ("shell", "python"):
        problems += _name_problems(node.parameters, ("parameters",))
        problems += _name_problems(node.inputs, ("inputs",))
    known = frozenset(
        (*BUILT_INS, *workspace_parameters, *workflow_parameters, *node.parameters, *node.inputs)
    ).union(SECRET_PREFIX + name for name in secrets)
    problems += [*_code_problems(node, known), *code_warnings(node), *_key_problems(node, known)]
    for name, text in node.parameters.items():
        if not text and name not in node.inputs:
            message = f"The parameter '{name}' is empty. That is fine if each run gives it a value."
            problems.append(Problem("empty_parameter", message, ("parameters", name), "warning"))
    for name, branch in node.branches.items():
        if branch.when and branch.when.strip():
            problems += _condition_problems(branch.when, known, ("branches", name, "when"))
    for name, template in node.outputs.items():
        if not template.strip():
            message = f"The output '{name}' is always empty. Give it a value, such as ${{result}}."
            problems.append(Problem("empty_output", message, ("outputs", name), "warning"))
        found = find_placeholders(template)
        problems += _reference_problems(template, found, known | {RESULT}, ("outputs", name))
        if node.type in ("branch", "merge", "virtual", "report", "check") and any(
            p.name == RESULT for p in found
        ):
            message = f"A {node.type} node gives no result, so this is empty."
            problems.append(Problem("no_result", message, ("outputs", name), "warning"))
    return problems


def _name_problems(names: Iterable[str], path: Path) -> list[Problem]:
    return [Problem("reserved_name", refusal(n), (*path, n)) for n in names if is_reserved(n)]


def _expression_problems(parameters: Mapping[str, str], path: Path) -> Iterator[Problem]:
    for name, text in parameters.items():
        try:
            expand(text, _SAMPLE_TIME)
        except ExpressionError as error:
            message = str(error)
            for other in find_placeholders(text):
                if other.name in parameters:
                    message = f"A parameter cannot refer to another, as {other} does."
            yield Problem("bad_time_expression", message, (*path, name))
        if unclear := _DAY_OR_OFFSET.search(text):
            message = (
                f"In {unclear[0]}, {unclear[1]} is an offset. "
                "For a fixed day, write it after the bracket: ${yyyy-mm}-01."
            )
            yield Problem("offset_looks_like_a_day", message, (*path, name), "warning")


def _key_problems(node: NodeSpec, known: frozenset[str]) -> Iterator[Problem]:
    for path, text, runs_on in templates(node):
        readings: list[Rewrite] = [] if runs_on is None else [*_SQL_READINGS]
        yield from _text_problems(text, readings, known, path)
    if node.repeat_while.strip():
        in_a_round = known.union(loops.variable_names(node), loops.body_outputs(node))
        yield from _condition_problems(node.repeat_while, in_a_round, ("repeat_while",))
    for index, name in enumerate(node.secrets):
        yield from _text_problems(f"${{{SECRET_PREFIX}{name}}}", [], known, ("secrets", index))


def _code_problems(node: NodeSpec, known: frozenset[str]) -> list[Problem]:
    code, language = node.code, node.code_language
    if language is None or "${" not in code:
        return []
    if language == "shell":
        parts = product(map(connection_prefix, node.connections), CONNECTION_PARTS)
        return _shell_problems(code, known.union(map("".join, parts), node.secrets))
    readings: list[Rewrite] = [python.rewrite] if language == "python" else [*_SQL_READINGS]
    return _text_problems(code, readings, known, ("code",))


def _text_problems(
    code: str, readings: list[Rewrite], known: frozenset[str], path: Path
) -> list[Problem]:
    # Reading the code is slow, and needed only to excuse what stands in a comment.
    problems = _reference_problems(code, find_placeholders(code), known, path)
    if not problems or not readings or not re.search(r"#|--|/\*", code):
        return problems
    try:
        found = set.intersection(*({p for p, _ in live_placeholders(code, r)} for r in readings))
    except UnusableValue as error:
        return [Problem("unreadable_code", str(error), path)]
    return _reference_problems(code, sorted(found, key=lambda p: p.start), known, path)


def _shell_problems(code: str, known: frozenset[str]) -> list[Problem]:
    ours = []
    warnings: dict[tuple[str, str], Placeholder] = {}
    for placeholder, context in shell_placeholders(code):
        name = placeholder.name
        if context == "single_quoted":
            if name in known:
                warnings.setdefault(("not_expanded", name), placeholder)
        elif name in known or name.startswith(SECRET_PREFIX):
            ours.append(placeholder)
        elif not is_reserved(name):
            warnings.setdefault(("unassigned_name", name), placeholder)
    problems = _reference_problems(code, ours, known, ("code",))
    for (kind, name), placeholder in islice(warnings.items(), _MOST_PROBLEMS):
        if kind == "not_expanded":
            fix = _double_quotes(code, name)
            message = (
                f"Bash does not expand {placeholder} in single quotes or in a quoted "
                "here-document. Use double quotes."
            )
        else:
            hint = _hint(name, known) or " That is fine if it is the script's own variable."
            message, fix = unassigned(placeholder) + hint, _add_parameter(name)
        problems.append(Problem(kind, message, ("code",), "warning", _line(code, placeholder), fix))
    return problems


def _double_quotes(code: str, name: str) -> Fix | None:
    """Step out of the single quotes for the value alone, so that the rest reads as it did."""

    def unexpanded(text: str) -> list[Placeholder]:
        found = shell_placeholders(text)
        return [p for p, context in found if context == "single_quoted" and p.name == name]

    if len(code) >= _LONGEST_MENDED:
        return None
    for placeholder in reversed(unexpanded(code)):
        start, end = placeholder.start, placeholder.end
        before, written, after = code[:start], code[start:end], code[end:]
        if before.endswith("'") and after.startswith("'") and not before.endswith("$'"):
            code = f'{before[:-1]}"{written}"{after[1:]}'
        else:
            code = f"""{before}'"{written}"'{after}"""
    # In a here-document, quotes change nothing.
    return None if unexpanded(code) else Fix.setting("Use double quotes", code=code)


def _add_parameter(name: str) -> Fix | None:
    if "." in name or name == RESULT:
        return None
    value = f"${{{name}}}" if is_expression(f"${{{name}}}") else ""
    return Fix.setting("Add the parameter", ("parameters",), **{name: value})


def _condition_problems(condition: str, known: frozenset[str], path: Path) -> list[Problem]:
    try:
        check_condition(condition)
    except ConditionError as error:
        return [Problem("bad_condition", str(error), path)]
    found = [placeholder for placeholder, _ in live_placeholders(condition, python.rewrite)]
    return _reference_problems(condition, found, known, path)


def _reference_problems(
    text: str, found: Iterable[Placeholder], known: frozenset[str], path: Path
) -> list[Problem]:
    problems: dict[str, Problem] = {}
    for placeholder in found:
        name = placeholder.name
        if name in problems or len(problems) == _MOST_PROBLEMS:
            continue
        if name not in known and name.startswith(SECRET_PREFIX):
            hint = suggest(name, known) or " An admin can add it in Settings."
            kind, message = "unknown_secret", unassigned(placeholder) + hint
        elif name not in known and path == ("repeat_while",) and "." in name.removeprefix("dag."):
            kind, message = (
                "unknown_output",
                f"The body has no output '{name}'.{suggest(name, known)}",
            )
        elif name not in known:
            kind, message = "unassigned_name", unassigned(placeholder) + _hint(name, known)
        elif len(placeholder.indexes) > 2:
            kind, message = "bad_index", f"{placeholder} has too many indexes: a cell needs two."
        else:
            continue
        fix = _add_parameter(name) if kind == "unassigned_name" else None
        problems[name] = Problem(kind, message, path, text_line=_line(text, placeholder), fix=fix)
    return list(problems.values())


@lru_cache(maxsize=1024)
def _hint(name: str, known: frozenset[str]) -> str:
    if name == RESULT:
        return " A node's result can be used only in its outputs."
    if name in (loops.CURRENT, loops.OFFSET, loops.TIMES):
        return f" It is set inside a {'for_each' if name == loops.CURRENT else 'loop'}."
    if not is_expression(f"${{{name}}}"):
        return suggest(name, known)
    return f" A time expression belongs in a parameter, such as day: ${{{name}}}."


def _line(text: str, placeholder: Placeholder) -> int:
    return text.count("\n", 0, placeholder.start) + 1
