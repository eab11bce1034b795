"""The workflow file's JSON Schema. It follows the models, and admits what their validators take."""

from datetime import date
from types import NoneType, UnionType
from typing import Annotated, Any, ForwardRef, Literal, Union, get_args, get_origin

from pydantic import BaseModel, BeforeValidator

from orchestration.spec.checking import OTHER_KEYS, SPELLINGS, CheckRule
from orchestration.spec.deadlines import Deadline
from orchestration.spec.key_descriptions import DESCRIPTIONS
from orchestration.spec.node import NodeSpec, PreviousCycle
from orchestration.spec.reports import ReportQuery
from orchestration.spec.windows import Window
from orchestration.spec.workflow import FORMAT, WorkflowSpec

Schema = dict[str, Any]

# Tidewheel reads every scalar as the text that was typed, but an editor does not.
_TEXT: Schema = {"type": ["string", "number", "boolean", "null"]}
_SEVERAL: Schema = {"type": ["string", "number", "array"], "items": _TEXT}
_NOTHING: Schema = {"type": "null"}
_SHORT_FORMS: dict[type, Schema] = {
    Window: {"type": "string"},
    Deadline: {"type": ["string", "number"]},
    CheckRule: {"type": "string"},
    ReportQuery: {"type": "string"},
    PreviousCycle: {"enum": ["self", "children"]},
}
# The keys whose own validators take more than their types say.
_AS_TYPED: dict[str, Schema] = {
    "WorkflowSpec.format": {"enum": [FORMAT, str(FORMAT)]},
    **{f"Schedule.{key}": _SEVERAL for key in ("hours", "months", "days", "working_days")},
    "Schedule.calendar": {"type": ["string", "integer"]},
    "NodeSpec.items": {"type": [*_TEXT["type"], "array"]},
}
_OTHER_WORDS = {**SPELLINGS, "xlsx": "excel"}
_BOUNDS = {"ge": "minimum", "le": "maximum", "min_length": "minItems", "max_length": "maxItems"}


def file_schema() -> Schema:
    definitions: Schema = {}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "Tidewheel workflow",
        **_keys(WorkflowSpec, definitions),
        "definitions": definitions,
    }


def _keys(model: type[BaseModel], definitions: Schema) -> Schema:
    properties = {}
    for key, field in model.model_fields.items():
        shape = _AS_TYPED.get(f"{model.__name__}.{key}") or _shape(
            field.annotation, field.metadata, definitions
        )
        holder = next(each for each in model.__mro__ if key in DESCRIPTIONS.get(each.__name__, ()))
        properties[key] = {
            "description": DESCRIPTIONS[holder.__name__][key],
            **(shape if field.is_required() else _either(shape, _NOTHING)),
        }
    if model is CheckRule:
        properties |= {key: properties[meant] for key, meant in OTHER_KEYS.items()}
    return {
        "type": "object",
        "properties": properties,
        "required": [key for key, field in model.model_fields.items() if field.is_required()],
        "additionalProperties": False,
    }


def _either(*shapes: Schema) -> Schema:
    if shapes == (_TEXT, _NOTHING):
        return _TEXT
    return {"anyOf": [each for shape in shapes for each in shape.get("anyOf", [shape])]}


def _words(words: list[str]) -> Schema:
    """The `enum` is for completion. The pattern admits any case, and `dry-run` for `dry_run`."""

    def letter(character: str) -> str:
        return "[-_ ]" if character == "_" else f"[{character.lower()}{character.upper()}]"

    spellings = [*words, *(other for other, meant in _OTHER_WORDS.items() if meant in words)]
    pattern = "|".join("".join(map(letter, word)) for word in spellings)
    return _either({"enum": words}, {"type": "string", "pattern": f"^ *({pattern}) *$"})


def _shape(annotation: Any, metadata: list[Any], definitions: Schema) -> Schema:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _shape(arguments[0], [*metadata, *arguments[1:]], definitions)
    if origin in (Union, UnionType):
        [only] = (each for each in arguments if each is not NoneType)
        return _shape(only, metadata, definitions)
    if origin is Literal:
        return _words(list(arguments))
    if origin is dict:
        return {"type": "object", "additionalProperties": _shape(arguments[1], [], definitions)}
    lenient = any(isinstance(each, BeforeValidator) for each in metadata)
    bounds = {
        keyword: getattr(limit, name)
        for each in metadata
        for limit in getattr(each, "metadata", [each])
        for name, keyword in _BOUNDS.items()
        if hasattr(limit, name)
    }
    if origin is list:
        item = _shape(arguments[0], [], definitions)
        array = {"type": "array", "items": item, **bounds}
        with_commas = {"type": "string", "pattern": ","}
        return _either(array, item, with_commas) if lenient else array
    if annotation is bool:
        return _either({"type": "boolean"}, {"enum": [0, 1]}, _FLAG)
    if annotation in (int, float):
        number = {"type": "integer" if annotation is int else "number", **bounds}
        return _either(number, {"type": "string", "pattern": r"^ *[-+]?[0-9][0-9_.]* *$"})
    if annotation in (str, date):
        return _TEXT
    model = NodeSpec if isinstance(annotation, ForwardRef) else annotation
    if model.__name__ not in definitions:
        # Reserved first, since a loop's body holds nodes.
        definitions[model.__name__] = {}
        definitions[model.__name__] = _keys(model, definitions)
    forms = [{"$ref": f"#/definitions/{model.__name__}"}, _SHORT_FORMS.get(model)]
    return _either(*filter(None, forms), *[_NOTHING] * lenient)


_FLAG = _words(["true", "false", "yes", "no", "on", "off", "y", "n", "t", "f", "0", "1"])["anyOf"][
    1
]
