"""Plain data to a `WorkflowSpec`, with Pydantic's errors put in a user's words."""

from difflib import get_close_matches
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from orchestration.spec.fields import suggest
from orchestration.spec.problems import InvalidDocument, Path, Problem
from orchestration.spec.workflow import FORMAT, WorkflowSpec

MAX_REPORTED = 100

_A_MAP = "a map of keys and values"
_EXPECTED = {
    "bool_parsing": "true or false",
    "bool_type": "true or false",
    "dict_type": _A_MAP,
    "model_type": _A_MAP,
    "finite_number": "a number",
    "float_parsing": "a number",
    "float_type": "a number",
    "int_from_float": "a whole number",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "list_type": "a list",
    "string_type": "text",
}

# What people who know other schedulers write, for keys and for values.
_SYNONYMS = {
    **dict.fromkeys(["script", "command", "cmd", "sql", "query", "run"], "code"),
    **dict.fromkeys(["depends_on", "dependencies", "needs", "upstream", "upstreams"], "after"),
    **dict.fromkeys(["tasks", "steps", "jobs"], "nodes"),
    **dict.fromkeys(["bash", "sh"], "shell"),
    **dict.fromkeys(["dummy", "empty", "noop"], "virtual"),
    **{"join": "merge", "daily": "day", "name": "workflow", "condition": "when"},
    **{"trigger_rule": "continue_when", "window": "windows", "sla": "deadline"},
    **{"all_done": "all_ended", "one_success": "any_succeeded", "one_failed": "any_failed"},
}
_A_SCHEDULE = ' Write it like {cycle: day, at: "02:00"}. Studio can read a cron expression.'


def _hint(word: str, known: list[str]) -> str:
    meant = _SYNONYMS.get(word.lower())
    return suggest(meant if meant in known else word, known)


def validate(data: Any) -> WorkflowSpec:
    try:
        return WorkflowSpec.model_validate(data)
    except ValidationError as error:
        details = error.errors(include_url=False)[:MAX_REPORTED]
        raise InvalidDocument([_problem(detail) for detail in details]) from None


def _problem(error: ErrorDetails) -> Problem:
    path = tuple(key for key in error["loc"] if key != "[key]")
    kind, context = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        return Problem("unknown_key", _unknown_key(path), path)
    if kind == "missing":
        hint = f" Start the file with 'format: {FORMAT}'." if path == ("format",) else ""
        return Problem("missing_key", f"The key '{path[-1]}' is missing.{hint}", path)

    found = _describe(error["input"])
    if kind == "value_error":
        message = str(context["error"])
    elif kind == "literal_error":
        choices = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        hint = _hint(str(error["input"])[:50], choices)
        message = f"Expected {context['expected']}, not {found}.{hint}"
    elif kind in _EXPECTED:
        hint = " Put it in quotes." if kind == "string_type" else ""
        hint += _A_SCHEDULE if kind == "model_type" and path[-1:] == ("schedule",) else ""
        message = f"Expected {_EXPECTED[kind]}, not {found}.{hint}"
    else:
        message = f"{error['msg'].replace('Input', 'The value')}; it is {found}."
    return Problem("invalid_value", message, path)


def _describe(value: Any) -> str:
    if isinstance(value, dict):
        return "a map"
    if isinstance(value, list):
        return f"a list of {len(value)}"
    return "empty" if value in (None, "") else repr(str(value)[:60])


def _unknown_key(path: Path) -> str:
    key, known = str(path[-1])[:60], _keys_at(WorkflowSpec, path[:-1])
    if hint := _hint(key, known):
        return f"Unknown key {key!r}.{hint}"
    nearest = get_close_matches(key.lower(), known, n=1, cutoff=0)[0]
    return f"Unknown key {key!r}. The nearest is '{nearest}'; the keys are {', '.join(known)}."


def _keys_at(annotation: Any, path: Path) -> list[str]:
    if get_origin(annotation) in (dict, list):
        return _keys_at(get_args(annotation)[-1], path[1:])
    if not (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return _keys_at(get_args(annotation)[0], path)
    if not path:
        return list(annotation.model_fields)
    return _keys_at(annotation.model_fields[str(path[0])].annotation, path[1:])
