"""HTTP nodes. The request is made in a child process: see `tasks.requesting`."""

from typing import Any

from orchestration.rules.substitution import text
from orchestration.rules.values import MAX_RESULT_BYTES
from orchestration.runners.asking import ask, filled
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.spec.requests import Request, WaitFor

_MINUTES = 10


def run(execution: Execution) -> Product:
    request = execution.job.node.request or Request()
    keys = request_keys(execution, request)
    headers = keys["headers"]
    kind = next((value for name, value in headers.items() if name.lower() == "content-type"), "")
    if not kind and request.body.lstrip().startswith(("{", "[")):
        kind = headers["Content-Type"] = "application/json"
    fill = text.in_json if "json" in kind else text.form if "urlencoded" in kind else text.plain
    body = fill(request.body, execution.scope)
    execution.code = f"{request.method} {keys['url']}\n\n{body}".strip()
    keys |= {"method": request.method, "body": body, "limit": MAX_RESULT_BYTES}
    with execution.at_most(_MINUTES, "The request"):
        reply = ask(execution, "requesting", keys)
    return Product(reply.result, progress=reply.words)


def request_keys(execution: Execution, keys: Request | WaitFor) -> dict[str, Any]:
    headers = {name: value.strip() for name, value in filled(execution, keys.headers).items()}
    for name, value in headers.items():
        if not value.isprintable():
            raise Failure(f"The header '{name}' holds a line break or another control character.")
    return {
        "connection": keys.connection,
        "url": text.url(keys.url, execution.scope),
        "headers": headers,
        "status": keys.status,
    }
