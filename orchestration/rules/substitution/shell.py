"""Values in shell code. None enters the script: bash reads each from a variable."""

import re

from orchestration.rules.placeholders import SECRET_PREFIX, UnusableValue, shorten
from orchestration.rules.reserved_names import GENERATED_PREFIX
from orchestration.rules.substitution.shell_contexts import shell_placeholders
from orchestration.rules.values import NUMBER, Scope, output_text

VARIABLE = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")

# Where bash computes: (( )), $[ ], let, declare -i, [[ -eq ]], an index or a substring's bounds.
_ARITHMETIC = re.compile(
    r"\(\(|\$\[|\blet\s|\b(?:declare|typeset|local)\s+-\w*i"
    r"|\[\[[^\n]{0,500}\s-(?:eq|ne|[lg][te])\s|\w\[[$A-Za-z_]|\$\{\w+:[^-=?+}]{0,20}[$A-Za-z_]"
)


def substitute(code: str, scope: Scope) -> tuple[str, dict[str, str]]:
    """The script, and the variables that stand for references which bash cannot read."""
    pieces, position = [], 0
    names: dict[str, str] = {}
    variables: dict[str, str] = {}
    for placeholder, context in shell_placeholders(code):
        is_ours = placeholder.name in scope or placeholder.name.startswith(SECRET_PREFIX)
        if context == "single_quoted" or not is_ours:
            continue
        text = scope.text(placeholder)
        is_data = placeholder.name in scope.data
        if context == "arithmetic" and is_data and not NUMBER.fullmatch(text.strip()):
            raise UnusableValue(
                f"{placeholder} stands in arithmetic, so it must be a number, "
                f"but it is {shorten(text)!r}."
            )
        if placeholder.indexes or not VARIABLE.fullmatch(placeholder.name):
            name = names.setdefault(str(placeholder), f"{GENERATED_PREFIX}{len(names) + 1}")
            variables[name] = text
            pieces += [code[position : placeholder.start], f"${{{name}}}"]
            position = placeholder.end
    refuse_hidden_commands(code, scope)
    return "".join([*pieces, code[position:]]), variables


def refuse_hidden_commands(code: str, scope: Scope) -> None:
    """Bash runs the command in `a[$(command)]` when it computes with a variable that holds it.

    A script can copy a value to any variable, so one that computes at all is not given such text.
    """
    for name in scope.data:
        text = output_text(scope[name])
        index = re.search(r"\w\[", text)
        if index and re.search("[$`]", text[index.end() :]) and _ARITHMETIC.search(code):
            raise UnusableValue(
                f"The value of '{name}', {shorten(text)!r}, would be run as a command if it "
                "reached this script's arithmetic, so the script was not started."
            )
