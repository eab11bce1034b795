import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestration.rules.condition_language import ConditionError
from orchestration.rules.conditions import check_condition, decide, holds
from orchestration.spec.node import Branch
from tests.support.jobs import scope
from tests.support.texts import AWKWARD_TEXT

VALUES = scope(n="007", minus="-2", ratio=" 1.5", word="Paris", row="a,3", rows=[["x", "2"]])


@pytest.mark.parametrize(
    "condition",
    [
        "${n} == 7 and '${n}' == '007'",
        "${minus} ** 2 == 4 and 1-${minus} == 3",
        "1 < ${ratio} <= 1.5",
        "${word} == 'Paris' and not ${word} == 'paris'",
        "${word}.lower().startswith(('pa', 'lo'))",
        "'in ${word}!' == 'in Paris!'",
        "${n} in (1, 7) and ${n} not in [2] and ${word} in {'Paris'}",
        "${row[1]} + ${rows[0][1]} == 5",
        "${word}[0] + ${word}[-2:] == 'Pis'",
        "'${bizdate}'[4:6] == '03' and ${bizdate} % 2 == 1",
        "max(len(${word}), abs(${minus})) == int('5') and min([float(1), 2]) == 1",
        "str(${n}).zfill(2) == '07' and '-'.join(${row}.split(',')) == 'a-3'",
        "${n} == 7 or 1 / 0",
        "  ${n} == 7\nand 7 // 2 == 3  # ${nobody}",
    ],
)
def test_holds(condition):
    assert holds(condition, VALUES) is True
    assert holds(f"not ({condition}\n)", VALUES) is False


@pytest.mark.parametrize("text", ["nan", "inf", "1e999", "1_000", "0x10", "٣", "", "9" * 5000])
def test_only_plain_numbers_read_as_numbers(text):
    assert holds("${x} == '${x}'", scope(x=text))


@given(AWKWARD_TEXT)
def test_a_value_stays_data(text):
    condition = f"len('${{x}}') == {len(text)} and \"${{x}}\" == r'${{x}}' and ${{y}} == 'y${{x}}'"
    assert holds(condition, scope(x=text, y=f"y{text}"))


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        (" ", "empty"),
        ("${n} = 1", "Compare with =="),
        ("${n} ${n}", "operator is missing"),
        ("${word} == Paris", "Write ${Paris} or 'Paris'"),
        ("${n} == true", "Write True"),
        ("__import__('os')", "not '__import__'"),
        ("''.__class__", "An attribute"),
        ("'{:999999999}'.format(1)", "'format' is not a string method"),
        ("f'{1:999999999}'", "f-string"),
        ("[x for x in 'ab']", "A loop"),
        ("1 << 9999999999", "bits"),
        ("max(*'ab')", "not allowed"),
        ("max('ab', key=len)", "named argument"),
        ("(lambda: 1)", "not allowed"),
        pytest.param("-" * 5000 + "1", "nested too deeply", id="signs"),
        pytest.param("+".join("1" * 4000), "nested too deeply", id="sum"),
        pytest.param("(" * 1000 + "1" + ")" * 1000, "too many nested", id="brackets"),
        pytest.param("f'{" * 1000 + "${n}", "nested too deeply", id="fields"),
        pytest.param("1 or " * 5000 + "1", "at most 10,000", id="long"),
    ],
)
def test_refused_before_it_runs(condition, cause):
    with pytest.raises(ConditionError, match=re.escape(cause)):
        check_condition(condition)


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("9**9**9", "too large"),
        ("2**4000 * 2**4000", "too large"),
        ("9.0**9999", "too large"),
        ("'a' * 10**9", "grows past"),
        ("10**9 * 'a'", "grows past"),
        ("[1] * 10**9", "repeat a list"),
        ("'%999999999d' % 1", "needs a number"),
        ("'a'.ljust(10**10)", "grows past"),
        ("('a' * 10**6).replace('', 'b' * 10**6)", "grows past"),
        ("('a' * 10**6).join('b' * 10**6)", "grows past"),
        ("('a' * 10**6).rfind('ab' + 'a' * 10**5)", "too much work"),
        ("(',' * 2 * 10**6).split(',')", "too much work"),
        ("('a' * 7 * 10**6)" + ".lower()" * 20, "too much work"),
        ("int('9' * 10**6)", "ValueError"),
        ("(-8) ** 0.5", "fractional power"),
        ("1 / 0", "ZeroDivisionError"),
        ("${word} > 1", "TypeError"),
        ("${word}[9]", "IndexError"),
        ("${n}.strip()", "7 is not text"),
    ],
)
def test_fails_when_it_runs(condition, cause):
    with pytest.raises(ConditionError, match=re.escape(cause)):
        holds(condition, VALUES)


@given(
    st.recursive(
        st.integers(-9, 9).map("({})".format),
        lambda inner: st.builds(
            "({} {} {})".format,
            inner,
            st.sampled_from(["+", "-", "*", "<", "==", ">=", "and", "or", "and not"]),
            inner,
        ),
    )
)
def test_agrees_with_python(expression):
    assert holds(f"{expression} == {eval(expression)}", VALUES)


def chosen(**conditions):
    branches = {"rest": Branch(otherwise=True)} | {n: Branch(when=c) for n, c in conditions.items()}
    return [verdict.branch for verdict in decide(branches, VALUES) if verdict.holds]


def test_several_may_hold_and_otherwise_holds_when_none_does():
    assert chosen(a="${n} > 1", b="${n} > 2", c="${n} > 9") == ["a", "b"]
    assert chosen(c="${n} > 9") == ["rest"]
    assert chosen(broken="1 / 0") == []
