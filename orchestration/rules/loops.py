"""A loop's items, the variables of its rounds, and its body as a graph."""

import csv
import io
import json
from collections.abc import Callable
from graphlib import TopologicalSorter

from orchestration.rules.graph import Definition
from orchestration.rules.placeholders import UnusableValue, find_placeholders
from orchestration.rules.values import Output, Row
from orchestration.spec.node import NodeSpec
from orchestration.spec.references import Reference

DEFAULT_MAX_ROUNDS = 1000
CURRENT, OFFSET, TIMES = "dag.foreach.current", "dag.offset", "dag.loopTimes"
# The last node of each round of a `do_while`, which evaluates its condition; and its branch.
CONDITION, AGAIN = "repeat_while", "again"


def most_rounds(loop: NodeSpec) -> int:
    return loop.max_rounds or DEFAULT_MAX_ROUNDS


def variable_names(loop: NodeSpec) -> list[str]:
    return [OFFSET, TIMES, *([CURRENT] if loop.type == "for_each" else [])]


def variables(offset: int, item: Output | None) -> dict[str, Output]:
    return {
        OFFSET: str(offset),
        TIMES: str(offset + 1),
        **({} if item is None else {CURRENT: item}),
    }


def items_of(value: Output) -> list[Output]:
    """A query's rows; or of a text, the elements of a JSON array, its lines, or its fields."""
    if not isinstance(value, str):
        rows: list[Row] = [each if isinstance(each, list) else [each] for each in value]
        return [row if len(row) > 1 else row[0] or "" for row in rows]
    text = value.strip()
    if text.startswith("[") and text.endswith("]"):
        return [_element(each) for each in _array(text)]
    try:
        fields = text.splitlines() if "\n" in text else _fields(text)
    except csv.Error as error:
        raise UnusableValue(f"The items cannot be read: {error}.") from None
    return [field.strip() for field in fields if field.strip()]


def _fields(line: str) -> list[str]:
    return next(csv.reader(io.StringIO(line), skipinitialspace=True), [])


def _array(text: str) -> list[object]:
    try:
        elements: list[object] = json.loads(text)
    except (ValueError, RecursionError):
        raise UnusableValue(
            "The items are in brackets, but are no JSON array. In Python, print json.dumps(items)."
        ) from None
    return elements


def _element(value: object) -> Output:
    def text(cell: object) -> str:
        written = cell if isinstance(cell, str) else json.dumps(cell, ensure_ascii=False)
        return written.replace("\0", "\ufffd").encode(errors="replace").decode()

    if isinstance(value, list) and value:
        cells: Row = [None if cell is None else text(cell) for cell in value]
        return cells
    return text(value)


def body_outputs(loop: NodeSpec) -> list[str]:
    return [f"{name}.{output}" for name, node in loop.body.items() for output in node.output_names]


def is_condition(node: NodeSpec) -> bool:
    return node.type == "do_while" and not node.body


def body_of(loop: Definition, key_of: Callable[[str], str]) -> dict[str, Definition]:
    """The nodes of one round by their names, each after those that it waits for."""
    spec = loop.spec
    nodes = dict(spec.body)
    read = {name: dict(node.inputs) for name, node in nodes.items()}
    if spec.type == "do_while":
        nodes[CONDITION] = NodeSpec(
            type="do_while",
            repeat_while=spec.repeat_while,
            after=list(spec.body),
            resource_group=spec.resource_group,
            priority=spec.priority,
        )
        named = {placeholder.name for placeholder in find_placeholders(spec.repeat_while)}
        read[CONDITION] = {each: each for each in body_outputs(spec) if each in named}

    after: dict[str, dict[str, list[str]]] = {name: {} for name in nodes}
    inputs: dict[str, dict[str, tuple[str, str]]] = {name: {} for name in nodes}
    for name, node in nodes.items():
        for reference in map(Reference.parse, node.after):
            after[name].setdefault(reference.node, []).extend(filter(None, [reference.member]))
        for input_name, text in read[name].items():
            reference = Reference.parse(text)
            after[name].setdefault(reference.node, [])
            inputs[name][input_name] = (key_of(reference.node), str(reference.member))
    return {
        name: Definition(
            spec=nodes[name],
            timezone=loop.timezone,
            workflow_parameters=loop.workflow_parameters | spec.parameters,
            after={key_of(upstream): branches for upstream, branches in after[name].items()},
            inputs=inputs[name],
            checkout=loop.checkout,
        )
        for name in TopologicalSorter(after).static_order()
    }
