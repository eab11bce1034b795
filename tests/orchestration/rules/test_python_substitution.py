import re

import pytest
from hypothesis import given, settings

from orchestration.rules.placeholders import UnusableValue
from orchestration.rules.substitution.python import substitute
from tests.support.jobs import scope
from tests.support.texts import AWKWARD_TEXT

pytestmark = pytest.mark.filterwarnings("ignore:.*invalid escape sequence")

# Each literal, and its value with @ for the inserted text.
LITERALS = {
    "'a${x}b'": "a@b",
    'U"${x}${x}"': "@@",
    "'${x}''b'": "@b",
    "'''it's\n''${x}'z'''": "it's\n''@'z",
    '"""${x}"""': "@",
    r"'C:\${x}'": "C:\\@",
    r"'\\${x}\'\1${x}'": "\\@'\1@",
    r"r'\d\'\N{a}\${x}\\'": r"\d\'\N{a}\@\\",
    "R'''a\\\n${x}'''": "a\\\n@",
    "b'${x}'.decode()": "@",
    r"Rb'\n${x}'.decode()": r"\n@",
    "f'{{${x}}}{1 + 1}${x}'": "{@}2@",
    r"f'\N{BULLET}{1:>{2}}{2!r}${x}'": "• 12@",
    r"rf'\d{1}\{2}${x}'": r"\d1\2@",
    "f\"{'<${x}>'.join('ab')}\"": "a<@>b",
    "f\"{ {'k': b'${x}'}['k'].decode()}\"": "@",
    "f'''{f\"{1}${x}{'${x}'}\"}'''": "1@@",
    "f'{Echo():${x}}'": "@",
    "('a' # it's ${nobody}\n '${x}')": "a@",
    "'#' if'${x}#'else''": "#",
}


class Echo:
    def __format__(self, text):
        return text


@pytest.mark.parametrize("literal", LITERALS)
@settings(max_examples=60)
@given(AWKWARD_TEXT)
def test_text_survives_in_every_kind_of_literal(literal, text):
    code = substitute(literal, scope(x=text))
    assert eval(code) == LITERALS[literal].replace("@", text)
    assert code.count("\n") == literal.count("\n")


@pytest.mark.parametrize(
    ("code", "value", "result"),
    [
        ("${x} ** 2", "-3", 9),
        ("${x} + 1", " 007 ", 8),
        ("1.${x}", "05", 1.05),
        ("${x}", "1.5e3", 1500),
        ("[${x}]", "1, -2,3", [1, -2, 3]),
        ("${x}", "[1, 2]", [1, 2]),
        ("[${x}]", [["1"], ["2"]], [1, 2]),
        ("f'{${x} + 1:0${x}d}'", "3", "004"),
    ],
)
def test_numbers_may_stand_outside_a_literal(code, value, result):
    assert eval(substitute(code, scope(x=value))) == result


@pytest.mark.parametrize("code", ["print(${x})", "f'{${x}}'"])
@pytest.mark.parametrize("value", ["exit()", "1+1", "", "1,", "nan", "٣", [[None]]])
def test_other_data_may_not(code, value):
    with pytest.raises(UnusableValue, match=re.escape("${x} stands outside a string")):
        substitute(code, scope(x=value))


def test_a_published_parameter_is_code_outside_a_literal_and_text_inside():
    assert eval(substitute("(${p}, '${p}')", scope({"p": "len('ab')"}))) == (2, "len('ab')")


def test_a_quote_that_a_parameter_opens_is_followed():
    assert eval(substitute("${q}${x}${q}", scope({"q": "'"}, x="7"))) == "7"
    with pytest.raises(UnusableValue, match="outside a string"):
        substitute("${q}'${x}'${q}", scope({"q": "'"}, x="+exit()+"))


def test_code_without_values_is_untouched():
    code = "r'\\d' + f'${1:.2f} ${ n }'  # ${nobody}\n'unfinished"
    assert substitute(code, scope()) == code
