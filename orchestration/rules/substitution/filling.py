"""What Python and SQL share: text inside a literal, and only numbers outside one."""

import re
from collections.abc import Callable

from orchestration.rules.placeholders import Placeholder, UnusableValue, shorten
from orchestration.rules.values import NUMBER, Scope

MAX_INSERTED_CHARACTERS = 32_000_000

# Gives a placeholder's text. If it is quoted (the flag), the language's module escapes that text.
Fill = Callable[[Placeholder, bool], str]
# Reads code of one language, and calls `Fill` for each placeholder outside a comment.
Rewrite = Callable[[str, Fill], str]


def live_placeholders(code: str, rewrite: Rewrite) -> list[tuple[Placeholder, bool]]:
    """The placeholders that would be filled, each with whether it is inside a literal."""
    found = []

    def note(placeholder: Placeholder, quoted: bool) -> str:
        found.append((placeholder, quoted))
        return "0"

    rewrite(code, note)
    return found


def insert_published(code: str, scope: Scope, rewrite: Rewrite) -> str:
    """Write out the published parameters that stand outside literals.

    They are code, and may open a string or a comment. So they go in first, and the place of
    every other value is judged from the result.
    """
    if "${" not in code:
        return code
    fill = bounded(lambda placeholder, _: scope.text(placeholder))
    pieces, position = [], 0
    for placeholder, quoted in live_placeholders(code, rewrite):
        if not quoted and placeholder.name not in scope.data:
            pieces += [code[position : placeholder.start], fill(placeholder, quoted)]
            position = placeholder.end
    return "".join([*pieces, code[position:]])


def as_data(scope: Scope, spell: Callable[[Placeholder, list[str], bool], str]) -> Fill:
    """`spell` writes checked numbers. Its flag says that the value was a list in brackets."""

    def fill(placeholder: Placeholder, quoted: bool) -> str:
        text = scope.text(placeholder)
        if quoted:
            return text
        trimmed = text.strip()
        bracketed = trimmed.startswith("[") and trimmed.endswith("]")
        numbers = [
            item.strip() for item in re.split("[,\n]", trimmed[1:-1] if bracketed else trimmed)
        ]
        if not all(NUMBER.fullmatch(number) for number in numbers):
            raise UnusableValue(
                f"{placeholder} stands outside a string, so it must be a number or a list of "
                f"numbers, but it is {shorten(text)!r}. Put it in quotes to use it as text."
            )
        return spell(placeholder, numbers, bracketed)

    return bounded(fill)


def join_numbers(numbers: list[str]) -> str:
    # Without brackets, `5-${n}` would start a SQL comment and `${n}**2` would keep its sign.
    return ",".join(f"({number})" if number[0] == "-" else number.lstrip("+") for number in numbers)


def bounded(fill: Fill, limit: int = MAX_INSERTED_CHARACTERS) -> Fill:
    total = 0

    def counted(placeholder: Placeholder, quoted: bool) -> str:
        nonlocal total
        text = fill(placeholder, quoted)
        total += len(text)
        if total > limit:
            raise UnusableValue(f"With {placeholder}, the values pass {limit:,} characters.")
        return text

    return counted
