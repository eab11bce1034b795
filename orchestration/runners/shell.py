"""Shell nodes, run by bash."""

import shlex
from collections.abc import Mapping, Sequence

from orchestration.rules.substitution.shell import VARIABLE, refuse_hidden_commands, substitute
from orchestration.runners.containment import choose_user
from orchestration.runners.environment import MAX_STRING_BYTES, arguments, exported_values, fit
from orchestration.runners.execution import Execution, Product
from orchestration.runners.programs import find_program
from orchestration.runners.sandbox import Sandbox, sandbox_for
from orchestration.runners.script import run_script
from orchestration.runners.surroundings import named_values, prepare


def run(execution: Execution) -> Product:
    file = execution.job.node.file
    execution.code, generated = substitute(execution.job.node.code, execution.scope)
    variables, too_large = fit(generated | exported_values(execution) | named_values(execution))
    given = arguments(execution)
    with sandbox_for(choose_user(execution.job.confinement.user)) as sandbox:
        prepared = prepare(execution, sandbox)
        variables |= prepared.variables
        is_as_committed = False
        if file and prepared.checkout:
            execution.code = prepared.checkout.text(file)
            refuse_hidden_commands(execution.code, execution.scope)
            is_as_committed = prepared.checkout.read(file) == execution.code.encode()
        preamble = _reading(sandbox, too_large)
        if sandbox.user:
            # Every user can read a process's arguments, and its environment first reaches a
            # program that is still root. Names that bash cannot set mean nothing to that one.
            preamble += _setting(variables, given)
            variables = {n: text for n, text in variables.items() if not VARIABLE.fullmatch(n)}
            given = []
        if preamble:
            # Bash reads it before the script, so the script's lines keep their numbers.
            lines = "\n".join(["unset BASH_ENV", *preamble])
            variables["BASH_ENV"] = sandbox.write("values.sh", lines)
        # Writing a file would add a tenth to a short node, so not every script gets one.
        if is_as_committed:
            script = [f"./{file}"]
        elif sandbox.user or len(execution.code.encode()) > MAX_STRING_BYTES:
            script = [sandbox.write("node.sh", execution.code)]
        else:
            script = ["-c", "--", execution.code, f"./{file}" if file else "bash"]
        return run_script(execution, sandbox, [find_program("bash"), *script, *given], variables)


def _reading(sandbox: Sandbox, values: Mapping[str, str]) -> list[str]:
    lines = []
    for number, (name, text) in enumerate(values.items()):
        if VARIABLE.fullmatch(name):
            path = sandbox.write(f"value-{number}", f"{text}\0")
            lines.append(f"IFS= read -r -d '' {name} < {shlex.quote(path)}")
    return lines


def _setting(variables: Mapping[str, str], given: Sequence[str]) -> list[str]:
    exports = [f"{name}={text}" for name, text in variables.items() if VARIABLE.fullmatch(name)]
    return [shlex.join(["export", *exports]), shlex.join(["set", "--", *given])]
