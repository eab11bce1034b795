"""SQL nodes. The statements run in a child process: see `sql_process`."""

import json
import os
import re
from dataclasses import asdict

from orchestration.rules.states import RunKind
from orchestration.rules.substitution.sql import substitute
from orchestration.rules.substitution.sql_statements import Statement
from orchestration.rules.values import MAX_RESULT_BYTES, needs_result
from orchestration.runners.checkout import Checkout
from orchestration.runners.connections import dialect_name
from orchestration.runners.containment import choose_user, require_own_python
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.runners.memory import naming_limit
from orchestration.runners.own_process import own_command
from orchestration.runners.process import run_process
from orchestration.runners.sandbox import sandbox_for
from orchestration.runners.script import describe_exit
from orchestration.runners.sql_reply import Reply, read_reply

# How drivers and the loader say that they were refused memory, or a thread's stack.
_SHORTAGE = re.compile("memory|alloc|thread|failed to map|temporarily unavailable", re.IGNORECASE)


def run(execution: Execution) -> Product:
    node, url = execution.job.node, execution.job.connection_url
    if not url:
        named = f"The connection '{node.connection}' does not exist."
        raise Failure(named if node.connection else "The node names no connection.")
    try:
        dialect = dialect_name(url)
    except ValueError as error:
        raise Failure(str(error)) from None
    code = Checkout(execution).text(node.file) if node.file else node.code
    if node.file and execution.job.repository:
        execution.say(f"Running {node.file} of commit {execution.job.repository.commit[:12]}.")
    statements = substitute(code, execution.scope, dialect)
    execution.code = "".join(f"{statement.text};\n" for statement in statements)
    numbered = list(enumerate(statements, start=1))
    request = {
        "statements": [
            {"number": number, **asdict(statement)}
            for number, statement in (numbered if node.autocommit else _one_transaction(numbered))
        ],
        "autocommit": node.autocommit,
        "result_limit": MAX_RESULT_BYTES if needs_result(node) else None,
        "sampled": execution.job.run_kind == RunKind.TEST,
        "folder": os.getcwd(),
    }
    reply = _ask(execution, url, json.dumps(request))
    if reply.error is None:
        return Product(reply.rows, sample=reply.sample)
    megabytes = execution.job.confinement.memory_mb
    raise Failure(naming_limit(reply.error, megabytes if _SHORTAGE.search(reply.error) else None))


def _ask(execution: Execution, url: str, request: str) -> Reply:
    confinement = execution.job.confinement
    if user := choose_user(confinement.user):
        require_own_python(user)
    with sandbox_for(user) as sandbox:
        reply_path = sandbox.write("reply.json", "")
        files = [sandbox.write("request.json", request), reply_path]
        # Any user can read a process's arguments, but only its owner can read its environment.
        command = [*own_command("orchestration.runners.sql_process"), *files]
        if status := run_process(execution, sandbox, command, {"CONNECTION_URL": url}):
            message = f"The process that ran the SQL {describe_exit(status)}."
            raise Failure(naming_limit(message, confinement.memory_mb))
        return read_reply(reply_path)


def _one_transaction(numbered: list[tuple[int, Statement]]) -> list[tuple[int, Statement]]:
    """Drop a plain BEGIN and COMMIT around the whole script, and refuse any others."""
    verbs = [statement.transaction_verb for _, statement in numbered]
    if verbs[-1:] == ["COMMIT"]:
        numbered = numbered[:-1]
    if verbs[:1] == ["BEGIN"] and len(numbered[0][1].text.split()) <= 2:
        numbered = numbered[1:]
    for number, statement in numbered:
        if statement.transaction_verb:
            raise Failure(
                f"Statement {number} (line {statement.line}) is a {statement.transaction_verb}, "
                "but the node's statements are one transaction. To manage transactions in the "
                "code, set autocommit: true."
            )
    return numbered
