import re

import pytest

from orchestration.rules.placeholders import UnusableValue, find_placeholders
from orchestration.rules.time_expressions import ExpressionError
from orchestration.rules.values import check_given, make_outputs, output_text, resolve_parameters
from orchestration.spec.node import NodeSpec
from tests.support.jobs import AT, scope

ROWS = [["1", "a,b"], ["2", None]]


def read(reference, value):
    return scope(x=value).text(find_placeholders(reference)[0])


def test_parameters_keep_their_order_and_an_error_names_one():
    resolved = resolve_parameters({"b": "${yyyymm}", "a": "007"}, AT, "manual")
    assert list(resolved.items()) == [("b", "202603"), ("a", "007")]
    with pytest.raises(ExpressionError, match="Parameter 'day'"):
        resolve_parameters({"day": "${nope}"}, AT, "manual")


@pytest.mark.parametrize(
    ("output", "text"),
    [("a,b", "a,b"), ([['a,"b']], 'a,"b'), ([[None]], ""), ([], ""), (ROWS, '1,"a,b"\n2,')],
)
def test_output_text(output, text):
    assert output_text(output) == text


@pytest.mark.parametrize(
    ("reference", "value", "text"),
    [
        ("${x[0]}", "1,2,3", "1"),
        ("${x[-1]}", "1,2,3", "3"),
        ("${x[1]}", "1,,3", ""),
        ("${x[1]}", ROWS, "2,"),
        ("${x[0][1]}", ROWS, "a,b"),
        ("${x[1][1]}", ROWS, ""),
        ("${x[0]}", [["a,b"]], "a,b"),
        ("${x[0][0]}", [["7"]], "7"),
    ],
)
def test_indexing(reference, value, text):
    assert read(reference, value) == text


@pytest.mark.parametrize(
    ("reference", "value", "cause"),
    [
        ("${x[3]}", "1,2,3", "field 3 was asked for"),
        ("${x[0]}", [], "row 0 was asked for"),
        ("${x[0][2]}", ROWS, "cell 2 was asked for"),
        ("${x[0][0][0]}", ROWS, "too many indexes"),
        ("${y}", "", "Nothing assigns ${y}"),
        ("${secret.A}", "", "no secret 'A'"),
    ],
)
def test_a_reference_without_a_value_says_why(reference, value, cause):
    with pytest.raises(UnusableValue, match=re.escape(cause)):
        read(reference, value)


def test_outputs_are_templates_over_the_result():
    templates = {"rows": "${result}", "label": "${result[0][1]} on ${bizdate} in ${region}"}
    node = NodeSpec(type="assignment", outputs=templates)
    assert make_outputs(node, scope({"region": "eu"}), ROWS) == {
        "outputs": ROWS,
        "rows": ROWS,
        "label": "a,b on 20260303 in eu",
    }


def test_an_output_cannot_grow_past_the_limit():
    node = NodeSpec(type="shell", outputs={"twice": "${result}${result}"})
    with pytest.raises(UnusableValue, match=r"'twice'.*2 MB"):
        make_outputs(node, scope(), "x" * 1_500_000)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("PATH", "x", "meaning of its own"),
        ("LD_PRELOAD", "x", "meaning of its own"),
        ("a b", "x", "not a valid name"),
        ("", "x", "empty"),
        ("1", "x", "shell argument"),
        ("a", "x\0", "NUL"),
        ("a", "\udcff", "surrogate"),
        pytest.param("a", "x" * 3_000_000, "2 MB", id="large"),
    ],
)
def test_a_given_value_is_checked(name, value, cause):
    with pytest.raises(ValueError, match=cause):
        check_given(name, value)


def test_a_row_that_is_passed_on_keeps_a_comma_inside_its_cell():
    node = NodeSpec(type="sql", outputs={"row": "${result[0]}"})
    row = make_outputs(node, scope(), [["Smith, Ann", "7"]])["row"]
    assert [read(text, row) for text in ("${x}", "${x[0]}", "${x[1]}")] == [
        *('"Smith, Ann",7', "Smith, Ann", "7")
    ]
