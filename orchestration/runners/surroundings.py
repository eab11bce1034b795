"""What a shell or Python node asks to start with: its repository, packages and connections."""

import os
import sys
from dataclasses import dataclass, field
from urllib.parse import unquote

from orchestration.rules import loops
from orchestration.rules.type_checks import REQUIREMENTS_FILE
from orchestration.rules.uses import CONNECTION_PARTS, connection_prefix
from orchestration.rules.values import output_text
from orchestration.runners.checkout import Checkout
from orchestration.runners.connections import FILE_DIALECTS
from orchestration.runners.environment import inherited_environment
from orchestration.runners.execution import Execution, Failure
from orchestration.runners.packages import environment_for
from orchestration.runners.programs import find_program
from orchestration.runners.sandbox import Sandbox
from orchestration.runners.urls import Url

# Bash cannot read a name with a dot, and nothing is filled into a file.
_ROUND_VARIABLES = {
    loops.CURRENT: "DAG_FOREACH_CURRENT",
    loops.OFFSET: "DAG_OFFSET",
    loops.TIMES: "DAG_LOOP_TIMES",
}


@dataclass
class Prepared:
    # The interpreter of its own environment.
    python: str | None = None
    checkout: Checkout | None = None
    variables: dict[str, str] = field(default_factory=dict)


def named_values(execution: Execution) -> dict[str, str]:
    """The variables of its connections, its secrets and its round."""
    job, values = execution.job, execution.scope.values
    variables = {to: output_text(values[n]) for n, to in _ROUND_VARIABLES.items() if n in values}
    for name in job.node.secrets:
        if name not in job.secrets:
            raise Failure(f"There is no secret '{name}'.")
        variables[name] = job.secrets[name]
    for name in job.node.connections:
        if name not in job.connections:
            raise Failure(f"There is no connection '{name}'.")
        parts = zip(CONNECTION_PARTS, _parts(job.connections[name]), strict=True)
        variables |= {connection_prefix(name) + part: text for part, text in parts}
    return variables


def _parts(text: str) -> tuple[str, ...]:
    url = Url.parse(text)
    path = unquote(url.path)
    database = path.removeprefix("/")
    if url.dialect in FILE_DIALECTS and database and not database.startswith(":memory:"):
        # Code starts in another folder than the worker.
        path = database = os.path.abspath(os.path.expanduser(database))
        text = f"{url.scheme}:///{path}" + (f"?{url.query}" if url.query else "")
    return text.strip(), url.hostname, url.port, url.user, url.password, database, path


def group_python(execution: Execution) -> str:
    named = execution.job.confinement.python
    return find_program(named) if named else sys.executable


def prepare(execution: Execution, sandbox: Sandbox) -> Prepared:
    job, prepared = execution.job, Prepared()
    if job.repository or job.node.file:
        prepared.checkout = Checkout(execution)
        prepared.checkout.copy_into(sandbox)
    if job.node.requirements:
        lines = [line for each in job.node.requirements for line in _lines(execution, each)]
        folder = environment_for(execution, lines, group_python(execution), sandbox.user)
        path = inherited_environment(sandbox.user)["PATH"]
        prepared.python = str(folder / "bin/python")
        prepared.variables = {"VIRTUAL_ENV": str(folder), "PATH": f"{folder}/bin:{path}"}
    return prepared


def _lines(execution: Execution, requirement: str) -> list[str]:
    if listed := REQUIREMENTS_FILE.fullmatch(requirement):
        return Checkout(execution).text(os.path.normpath(listed[1].strip())).splitlines()
    return [requirement]
