"""Values in what is not code: a path, a subject, a URL, a request's body."""

import glob
import json
import re
from urllib.parse import quote

from orchestration.rules.placeholders import (
    PATTERN,
    PLACEHOLDER,
    Placeholder,
    UnusableValue,
    shorten,
)
from orchestration.rules.substitution.filling import Fill, bounded
from orchestration.rules.values import Scope

_IN_JSON = re.compile(rf'{PATTERN}|\\.|"', re.DOTALL)


def _filled(template: str, fill: Fill) -> str:
    counted = bounded(fill)
    return PLACEHOLDER.sub(lambda match: counted(Placeholder.of(match), True), template)


def plain(template: str, scope: Scope) -> str:
    return _filled(template, lambda placeholder, _: scope.text(placeholder))


def pattern(template: str, scope: Scope) -> str:
    """In a pattern of file names, data matches only itself."""

    def fill(placeholder: Placeholder, _: bool) -> str:
        text = scope.text(placeholder)
        return glob.escape(text) if placeholder.name in scope.data else text

    return _filled(template, fill)


def url(template: str, scope: Scope) -> str:
    """Data is one part of a URL, unless the URL starts with it."""

    def fill(placeholder: Placeholder, _: bool) -> str:
        text = scope.text(placeholder)
        is_a_part = placeholder.name in scope.data and placeholder.start > 0
        return quote(text, safe="") if is_a_part else text

    return _filled(template.strip(), fill)


def form(template: str, scope: Scope) -> str:
    return _filled(template, lambda placeholder, _: quote(scope.text(placeholder), safe=""))


def in_json(template: str, scope: Scope) -> str:
    """Inside a string a value is escaped. Outside one it must be JSON by itself."""
    value = bounded(lambda placeholder, _: scope.text(placeholder))
    quoted = False

    def piece(match: re.Match[str]) -> str:
        nonlocal quoted
        if not match["name"]:
            quoted ^= match[0] == '"'
            return match[0]
        placeholder = Placeholder.of(match)
        text = value(placeholder, quoted)
        if quoted:
            return json.dumps(text, ensure_ascii=False)[1:-1]
        try:
            json.loads(text)
        except (ValueError, RecursionError):
            raise UnusableValue(
                f"{placeholder} stands outside a string, so it must be JSON, but it is "
                f"{shorten(text)!r}. Put it in quotes to use it as text."
            ) from None
        return text

    return _IN_JSON.sub(piece, template)
