"""Having one of the programs in `tasks` do a node's work, contained as node code is."""

import json
import os
import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from orchestration.rules.placeholders import shorten
from orchestration.rules.substitution.sql import substitute
from orchestration.rules.substitution.sql_statements import Statement
from orchestration.rules.substitution.text import plain
from orchestration.rules.uses import KIND_WORDS, connections_used, kind_of
from orchestration.runners.connections import dialect_name
from orchestration.runners.containment import choose_user, require_own_python
from orchestration.runners.execution import Execution, Failure
from orchestration.runners.memory import naming_limit
from orchestration.runners.own_process import own_command
from orchestration.runners.process import run_process
from orchestration.runners.replies import Reply
from orchestration.runners.sandbox import sandbox_for
from orchestration.runners.script import describe_exit
from orchestration.spec.repository import inside

_MAX_REPLY_BYTES = 64 * 1024 * 1024
_PROGRESS = re.compile(rb"So far: ([\w ,%]{1,60})\n")


def ask(execution: Execution, task: str, request: Mapping[str, Any]) -> Reply:
    job = execution.job
    _require_suited_connections(execution)
    if user := choose_user(job.confinement.user):
        require_own_python(user)

    def listen(chunk: bytes) -> None:
        for words in _PROGRESS.findall(chunk)[-1:]:
            execution.progress(words.decode())

    with sandbox_for(user) as sandbox:
        reply_path = sandbox.write("reply.json", "")
        text = json.dumps({**request, "folder": os.getcwd()})
        command = [*own_command("orchestration.runners.tasks.program"), task]
        command += [sandbox.write("request.json", text), reply_path]
        # Any user can read a process's arguments, but only its owner can read its environment.
        urls = {"CONNECTION_URLS": json.dumps(dict(job.connections))}
        if status := run_process(execution, sandbox, command, urls, (listen, None)):
            message = f"The process that did the work {describe_exit(status)}."
            raise Failure(naming_limit(message, job.confinement.memory_mb))
        with open(reply_path, "rb") as file:
            answer = file.read(_MAX_REPLY_BYTES)
    try:
        reply = Reply.model_validate_json(answer)
    except ValidationError:
        raise Failure("The process that did the work left no answer that can be read.") from None
    if reply.error is not None:
        raise Failure(shorten(execution.mask(reply.error), 1000))
    return reply


def _dialect(execution: Execution, connection: str | None) -> str:
    if connection is None or connection not in execution.job.connections:
        raise Failure(f"There is no connection '{connection}'.")
    return dialect_name(execution.job.connections[connection])


def _require_suited_connections(execution: Execution) -> None:
    """A connection may have been pointed elsewhere since the node was published."""
    for _, name, kind in connections_used(execution.job.node):
        if kind and (found := kind_of(_dialect(execution, name))) != kind:
            raise Failure(f"'{name}' is {KIND_WORDS[found]}, and this needs {KIND_WORDS[kind]}.")


def one_statement(execution: Execution, sql: str, connection: str | None, what: str) -> Statement:
    statements = substitute(sql, execution.scope, _dialect(execution, connection))
    if len(statements) != 1:
        raise Failure(f"{what} must be one statement, but it is {len(statements)}.")
    return statements[0]


def one_query(execution: Execution, sql: str, connection: str | None, what: str) -> str:
    statement = one_statement(execution, sql, connection, what)
    if not statement.is_query:
        raise Failure(f"{what} gives no rows. Write a SELECT.")
    execution.code += f"{statement.text};\n"
    return statement.text


def path_within(path: str) -> str:
    try:
        return inside(path, "the connection's folder")
    except ValueError as error:
        raise Failure(str(error)) from None


def filled(execution: Execution, templates: Mapping[str, str]) -> dict[str, str]:
    return {name: plain(text, execution.scope) for name, text in templates.items()}
