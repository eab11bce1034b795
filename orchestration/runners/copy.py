"""Copy nodes. The rows move in a child process: see `tasks.copying`."""

from typing import Any, cast

from orchestration.rules.states import RunKind
from orchestration.rules.substitution.text import plain
from orchestration.runners.asking import ask, filled, one_query, one_statement, path_within
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.runners.interface import Sample
from orchestration.spec.copying import Source, Target, format_of


def run(execution: Execution) -> Product:
    """With no target, it only reads the first rows. That is how the form previews a file."""
    source, target = execution.job.node.source, execution.job.node.target
    if source is None:
        raise Failure("The node has no source.")
    request = {
        "source": _source(execution, source),
        "target": target and _target(execution, target),
        "timezone": str(execution.job.scheduled_at.tzinfo),
    }
    reply = ask(execution, "copying", request)
    sample = reply.sample if execution.job.run_kind == RunKind.TEST else None
    shown = cast(Sample, sample.model_dump()) if sample else None
    return Product(reply.result, sample=shown, progress=reply.words)


def _source(execution: Execution, source: Source) -> dict[str, Any]:
    keys = source.model_dump()
    if not source.query:
        return keys | _file(execution, source)
    query = one_query(execution, source.query, source.connection, "The source's query")
    return keys | {"query": query}


def _target(execution: Execution, target: Target) -> dict[str, Any]:
    keys = target.model_dump() | {"values": filled(execution, target.values)}
    if not target.table:
        return keys | _file(execution, target)
    keys["table"] = plain(target.table, execution.scope)
    if target.write == "delete_insert":
        keys["where"] = one_statement(execution, target.where, target.connection, "'where'").text
        execution.code += f"DELETE FROM {keys['table']} WHERE {keys['where']};\n"
    return keys


def _file(execution: Execution, end: Source | Target) -> dict[str, Any]:
    path = path_within(plain(end.path, execution.scope))
    kind = end.format or format_of(path)
    # A preview takes the format of the first file that matches.
    if kind is None and (execution.job.node.target or "*" not in path):
        old = " The old .xls cannot be read: save it as .xlsx." * path.lower().endswith(".xls")
        advice = old or " Give a 'format': csv, excel or parquet."
        raise Failure(f"The name {path!r} does not say what the file is.{advice}")
    return {"path": path, "format": kind, "sheet": plain(end.sheet, execution.scope)}
