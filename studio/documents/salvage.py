"""Reading a document that is being typed, so that one half-typed value does not cost the rest."""

from copy import deepcopy
from typing import Any

from orchestration.spec.problems import InvalidDocument, Path, Problem
from orchestration.spec.validation import validate
from orchestration.spec.workflow import WorkflowSpec

_SETTINGS = ("description", "timezone", "schedule", "parameters", "repository", "defaults")


def salvage(document: Any, earlier: dict[str, Any]) -> tuple[WorkflowSpec, list[Problem]]:
    """The document with `earlier`'s value for each key that cannot be read, and their problems."""
    try:
        return validate(document), []
    except InvalidDocument as error:
        problems = error.problems
    mended = deepcopy(document)
    earlier_nodes = {node["id"]: node for node in earlier.get("nodes", {}).values()}
    for problem in problems:
        _put_back(mended, problem.path, earlier, earlier_nodes)
    try:
        return validate(mended), problems
    except InvalidDocument:
        raise InvalidDocument(problems) from None


def _put_back(
    document: Any, path: Path, earlier: dict[str, Any], earlier_nodes: dict[str, Any]
) -> None:
    match path:
        case ("nodes", str(name), str(key), *_) if name in document["nodes"]:
            holder = document["nodes"][name]
            earlier = earlier_nodes.get(str(holder.get("id")), {})
        case (str(key), *_) if key in _SETTINGS:
            holder = document
        case _:
            return
    if key in earlier:
        holder[key] = earlier[key]
    else:
        holder.pop(key, None)
