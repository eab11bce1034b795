"""One look of a sensor, in a child process: see `tasks.looking`. The engine keeps the time."""

from typing import Any

from orchestration.rules.sensing import Look
from orchestration.rules.substitution.text import pattern
from orchestration.rules.values import MAX_RESULT_BYTES
from orchestration.runners.asking import ask, one_query, path_within
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.runners.request import request_keys

_MINUTES = 5


def run(execution: Execution) -> Product:
    wait = execution.job.node.wait_for
    if wait is None:
        raise Failure("The node does not say what to wait for.")
    request: dict[str, Any] = {"connection": wait.connection, "limit": MAX_RESULT_BYTES}
    if wait.files:
        execution.code = path_within(pattern(wait.files, execution.scope))
        request |= {"files": execution.code, "at_least": wait.at_least}
    elif wait.query:
        request["query"] = one_query(execution, wait.query, wait.connection, "The query")
    else:
        request |= request_keys(execution, wait) | {"method": "GET", "body": ""}
        execution.code = f"GET {request['url']}"
    with execution.at_most(_MINUTES, "One look"):
        reply = ask(execution, "looking", request)
    look = Look(reply.found, reply.words, reply.fingerprint)
    return Product(reply.result, look=look, progress=reply.words)
