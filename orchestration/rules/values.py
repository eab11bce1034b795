"""What a name stands for in one attempt, and how results are read and passed on."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import cast

from orchestration.rules.placeholders import (
    PLACEHOLDER,
    SECRET_PREFIX,
    Placeholder,
    UnusableValue,
    find_placeholders,
    shorten,
)
from orchestration.rules.reserved_names import is_reserved, refusal
from orchestration.rules.time_expressions import ExpressionError, built_ins, expand
from orchestration.rules.uses import templates
from orchestration.spec.fields import check_name, storable
from orchestration.spec.node import ASSIGNMENT_OUTPUT, NodeSpec

Row = list[str | None]
# Text, the rows of a query with None for NULL, or one of those rows. Stored as JSON.
Output = str | list[Row] | Row

RESULT = "result"
MAX_RESULT_BYTES = 2 * 1024 * 1024
NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")


def resolve_parameters(
    parameters: Mapping[str, str], at: datetime, run_kind: str = "scheduled"
) -> dict[str, str]:
    resolved = {}
    for name, text in parameters.items():
        try:
            resolved[name] = expand(text, at, run_kind)
        except ExpressionError as error:
            raise ExpressionError(f"Parameter '{name}': {error}") from None
    return resolved


def output_text(output: Output) -> str:
    """Text as it is, one cell as that cell, and other rows as lines of CSV."""
    if isinstance(output, str):
        return output
    rows = cast(list[Row], [output] if _is_row(output) else output)
    if len(rows) == 1 and len(rows[0]) == 1:
        return rows[0][0] or ""
    lines = io.StringIO()
    csv.writer(lines, lineterminator="\n").writerows(rows)
    return lines.getvalue().removesuffix("\n")


def _is_row(output: list[Row] | Row) -> bool:
    return bool(output) and not isinstance(output[0], list)


def check_given(name: str, value: str) -> None:
    """Refuse a value given for a run whose name or text cannot be used."""
    if check_name(name) != name:
        raise ValueError(f"{name!r} is not a valid name. Write it as '{check_name(name)}'.")
    if name.isdecimal():
        raise ValueError(f"'{name}' cannot name a value: ${{{name}}} is a shell argument.")
    if is_reserved(name):
        raise ValueError(refusal(name))
    if len(storable(value).encode()) > MAX_RESULT_BYTES:
        raise ValueError(f"The value of '{name}' is larger than 2 MB.")


def unassigned(placeholder: Placeholder) -> str:
    if placeholder.name.startswith(SECRET_PREFIX):
        return f"There is no secret '{placeholder.name.removeprefix(SECRET_PREFIX)}'."
    return f"Nothing assigns {placeholder}: no parameter or input is named '{placeholder.name}'."


@dataclass(frozen=True)
class Scope:
    """The values that one attempt can name."""

    values: Mapping[str, Output]
    # Names whose value is an input, a secret or given for the run: it must never become syntax.
    data: frozenset[str] = frozenset()
    built_in: Mapping[str, str] = field(default_factory=dict)
    # Why an input that has no value, and nothing to fall back on, has none.
    missing: Mapping[str, str] = field(default_factory=dict)
    # By their whole names. Apart from `values`, which are all exported and shown.
    secrets: Mapping[str, str] = field(default_factory=dict, repr=False)

    @classmethod
    def build(
        cls,
        at: datetime,
        run_kind: str,
        *,
        given: Mapping[str, str],
        inputs: Mapping[str, Output],
        missing_inputs: Mapping[str, str],
        parameters: Mapping[str, str],
        secrets: Mapping[str, str] | None = None,
    ) -> "Scope":
        """`parameters` are the workspace's, overlaid with the workflow's and then the node's."""
        data = {**inputs, **given}
        in_force = {name: text for name, text in parameters.items() if name not in data}
        values = {**resolve_parameters(in_force, at, run_kind), **data}
        missing = {name: why for name, why in missing_inputs.items() if name not in values}
        named = {SECRET_PREFIX + name: value for name, value in (secrets or {}).items()}
        return cls(values, frozenset((*data, *named)), built_ins(at, run_kind), missing, named)

    def __contains__(self, name: str) -> bool:
        return any(
            name in each for each in (self.values, self.built_in, self.missing, self.secrets)
        )

    def __getitem__(self, name: str) -> Output:
        if name in self.values:
            return self.values[name]
        return self.secrets[name] if name in self.secrets else self.built_in[name]

    def require_inputs(self) -> None:
        for name in self.missing:
            raise self._no_value(name)

    def select(self, placeholder: Placeholder) -> Output:
        name = placeholder.name
        if name in self.missing:
            raise self._no_value(name)
        if name not in self:
            raise UnusableValue(unassigned(placeholder))
        value = self[name]
        return _indexed(value, placeholder) if placeholder.indexes else value

    def text(self, placeholder: Placeholder) -> str:
        return output_text(self.select(placeholder))

    def _no_value(self, name: str) -> UnusableValue:
        return UnusableValue(
            f"The input '{name}' has no value, and no parameter of that name stands in for it: "
            f"{self.missing[name].rstrip('.')}."
        )


def _indexed(value: Output, placeholder: Placeholder) -> Output:
    def pick(count: int, index: int, what: str) -> int:
        if -count <= index < count:
            return index
        raise UnusableValue(
            f"{placeholder} does not exist: {what} {index} was asked for, counting from 0, and "
            f"there {'is' if count == 1 else 'are'} {count} in {shorten(output_text(value))!r}."
        )

    first, *rest = placeholder.indexes
    if len(rest) > 1:
        raise UnusableValue(f"{placeholder} has too many indexes: a cell needs only two.")
    if isinstance(value, str) or _is_row(value):
        fields = cast(Row, value.split(",") if isinstance(value, str) else value)
        row = [fields[pick(len(fields), first, "field")]]
    else:
        row = cast(Row, value[pick(len(value), first, "row")])
    if rest:
        row = [row[pick(len(row), rest[0], "cell")]]
    # A row stays a row, so that a comma inside one of its cells never parts it.
    return row if len(row) > 1 else output_text([row])


def _texts(node: NodeSpec) -> list[str]:
    return [
        *(node.code, node.repeat_while, *node.outputs.values()),
        *(branch.when or "" for branch in node.branches.values()),
        *(template.text for template in templates(node)),
        *(f"${{{SECRET_PREFIX}{name}}}" for name in node.secrets),
        *(text for inner in node.body.values() for text in _texts(inner)),
    ]


def secrets_named(node: NodeSpec) -> set[str]:
    texts = (text for text in _texts(node) if SECRET_PREFIX in text)
    names = (placeholder.name for text in texts for placeholder in find_placeholders(text))
    return {name.removeprefix(SECRET_PREFIX) for name in names if name.startswith(SECRET_PREFIX)}


def reads(node: NodeSpec, name: str) -> bool:
    """Whether a value of this name, given for a run, could make a difference to the node."""
    word = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
    return (
        name in node.parameters
        or name in node.inputs
        # What a file reads is not known here.
        or any(each.file for each in (node, *node.body.values()))
        or any(map(word.search, _texts(node)))
    )


def unread(nodes: Iterable[NodeSpec], names: Iterable[str]) -> list[str]:
    """The names whose values, given for a run, could make a difference to none of the nodes."""
    left = list(names)
    for node in nodes:
        left = [name for name in left if not reads(node, name)]
    return left


def needs_result(node: NodeSpec) -> bool:
    return node.gives_result or any(
        placeholder.name == RESULT
        for template in node.outputs.values()
        for placeholder in find_placeholders(template)
    )


def make_outputs(node: NodeSpec, scope: Scope, result: Output) -> dict[str, Output]:
    outputs = {ASSIGNMENT_OUTPUT: result} if node.gives_result else {}
    if node.outputs:
        scope = replace(scope, values={**scope.values, RESULT: result})
    for name, template in node.outputs.items():
        try:
            outputs[name] = _fill_template(template, scope)
        except UnusableValue as error:
            raise UnusableValue(f"The output '{name}' cannot be made. {error}") from None
    return outputs


def _fill_template(template: str, scope: Scope) -> Output:
    # A template that is one name alone passes rows on as rows.
    if alone := PLACEHOLDER.fullmatch(template):
        return scope.select(Placeholder.of(alone))
    size = 0

    def value(match: re.Match[str]) -> str:
        nonlocal size
        text = scope.text(Placeholder.of(match))
        size += len(text.encode())
        if size > MAX_RESULT_BYTES:
            raise UnusableValue("It is larger than 2 MB.")
        return text

    return PLACEHOLDER.sub(value, template)
