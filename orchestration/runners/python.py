"""Python nodes, run by the interpreter that runs Tidewheel."""

import sys

from orchestration.rules.substitution.python import substitute
from orchestration.runners.environment import arguments, exported_values, fit
from orchestration.runners.execution import Execution, Product
from orchestration.runners.sandbox import Sandbox
from orchestration.runners.script import run_script


def run(execution: Execution) -> Product:
    execution.code = substitute(execution.job.node.code, execution.scope)
    variables, too_large = fit(exported_values(execution))
    for name in too_large:
        execution.say(f"'{name}' is too large for the environment. Read it as '${{{name}}}'.")
    with Sandbox() as sandbox:
        # -P: the script lies in the shared temporary folder, and must import nothing from there.
        command = [sys.executable, "-P", "-X", "utf8", sandbox.write("node.py", execution.code)]
        return run_script(execution, sandbox, [*command, *arguments(execution)], variables)
