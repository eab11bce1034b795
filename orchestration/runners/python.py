"""Python nodes, run by their resource group's interpreter or else by Tidewheel's own."""

import os

from orchestration.rules.substitution.python import substitute
from orchestration.runners.containment import choose_user, require_usable
from orchestration.runners.environment import arguments, exported_values, fit
from orchestration.runners.execution import Execution, Product
from orchestration.runners.sandbox import sandbox_for
from orchestration.runners.script import run_script
from orchestration.runners.surroundings import group_python, named_values, prepare

# Runs the script as `python -P script arguments…` would, on versions that have no -P too, and with
# the arguments and variables read from a file. It leaves no name of its own in `__main__`.
_LAUNCHER = """
def launch():
    import sys
    del globals()["launch"], sys.path[0]
    import os, time
    _, script, values, count = sys.argv
    with open(values, "rb") as file:
        texts = [os.fsdecode(text) for text in file.read().split(b"\\0")[:-1]]
    sys.argv = [script] + texts[: int(count)]
    os.environ.update(text.split("=", 1) for text in texts[int(count) :])
    time.tzset()
    globals()["__file__"] = script
    with open(script, "rb") as file:
        source = file.read()
    try:
        exec(compile(source, script, "exec"), globals())
    except Exception as error:
        error.__traceback__ = error.__traceback__.tb_next
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)
launch()
"""


def run(execution: Execution) -> Product:
    execution.code = substitute(execution.job.node.code, execution.scope)
    variables, too_large = fit(exported_values(execution) | named_values(execution))
    for name in too_large:
        execution.say(f"'{name}' is too large for the environment. Read it as '${{{name}}}'.")
    confinement, given = execution.job.confinement, arguments(execution)
    python, file = group_python(execution), execution.job.node.file
    if user := choose_user(confinement.user):
        require_usable(user, python)
    with sandbox_for(user) as sandbox:
        prepared = prepare(execution, sandbox)
        python, variables = prepared.python or python, variables | prepared.variables
        if file and prepared.checkout:
            execution.code = prepared.checkout.read(file).decode("utf-8-sig", "replace")
            script = os.path.join(sandbox.work, file)
        else:
            script = sandbox.write("node.py", execution.code)
        folders = [os.path.dirname(script)] * bool(file) + [sandbox.work]
        imports = {"PYTHONPATH": os.pathsep.join(folders)} if prepared.checkout else {}
        if not user and not confinement.python:
            # -P: the script lies in the shared temporary folder, and must import nothing there.
            command = [python, "-P", "-X", "utf8", script, *given]
            return run_script(execution, sandbox, command, variables | imports)
        texts = [*given, *(f"{name}={text}" for name, text in variables.items())]
        values = sandbox.write("values", "".join(f"{text}\0" for text in texts))
        command = [python, "-X", "utf8", "-c", _LAUNCHER, script, values, str(len(given))]
        return run_script(execution, sandbox, command, imports)
