"""Shell nodes, run by bash."""

import shlex

from orchestration.rules.substitution.shell import VARIABLE, substitute
from orchestration.runners.environment import MAX_STRING_BYTES, arguments, exported_values, fit
from orchestration.runners.execution import Execution, Product
from orchestration.runners.programs import find_program
from orchestration.runners.sandbox import Sandbox
from orchestration.runners.script import run_script


def run(execution: Execution) -> Product:
    execution.code, generated = substitute(execution.job.node.code, execution.scope)
    variables, too_large = fit({**generated, **exported_values(execution)})
    with Sandbox() as sandbox:
        if too_large:
            variables["BASH_ENV"] = _loader(sandbox, too_large)
        # Writing a file would add a tenth to a short node, so only a long script gets one.
        if len(execution.code.encode()) <= MAX_STRING_BYTES:
            script = ["-c", "--", execution.code, "bash"]
        else:
            script = [sandbox.write("node.sh", execution.code)]
        command = [find_program("bash"), *script, *arguments(execution)]
        return run_script(execution, sandbox, command, variables)


def _loader(sandbox: Sandbox, values: dict[str, str]) -> str:
    """A file that bash reads before the script, so that the script's lines keep their numbers."""
    lines = ["unset BASH_ENV"]
    for number, (name, text) in enumerate(values.items()):
        if VARIABLE.fullmatch(name):
            path = sandbox.write(f"value-{number}", f"{text}\0")
            lines.append(f"IFS= read -r -d '' {name} < {shlex.quote(path)}")
    return sandbox.write("values.sh", "\n".join(lines))
