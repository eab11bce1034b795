"""What shell and Python nodes share: a program whose last line is its result."""

import signal
import subprocess
from collections.abc import Mapping

from orchestration.rules.placeholders import shorten
from orchestration.rules.values import MAX_RESULT_BYTES, needs_result
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.runners.last_line import LastLine
from orchestration.runners.memory import naming_limit
from orchestration.runners.process import run_process
from orchestration.runners.sandbox import Sandbox

_COMPLAINT_BYTES = 10_000


def run_script(
    execution: Execution, sandbox: Sandbox, command: list[str], variables: Mapping[str, str]
) -> Product:
    output, errors = LastLine(MAX_RESULT_BYTES), LastLine(_COMPLAINT_BYTES)
    status = run_process(execution, sandbox, command, variables, (output.feed, errors.feed))
    if status:
        complaint = (errors.text() or "").strip()
        ending = f": {shorten(complaint, 300)}" if complaint else "."
        message = f"The code {describe_exit(status)}{ending}"
        raise Failure(naming_limit(message, execution.job.confinement.memory_mb))
    result = output.text()
    if result is None and needs_result(execution.job.node):
        raise Failure("The result, which is the last line of standard output, is over 2 MB.")
    return Product(result or "")


def run_tool(
    execution: Execution,
    sandbox: Sandbox,
    command: list[str],
    variables: Mapping[str, str],
    stdin: int = subprocess.DEVNULL,
) -> str | None:
    """For a step before the node's code. None if it worked, or else the end of its complaints."""
    errors = bytearray()

    def keep(chunk: bytes) -> None:
        errors[:] = (errors + chunk)[-_COMPLAINT_BYTES:]

    if status := run_process(execution, sandbox, command, variables, (None, keep), stdin):
        return errors.decode(errors="replace").replace("\0", "") or f"It {describe_exit(status)}."
    return None


def describe_exit(status: int) -> str:
    if status >= 0:
        return f"exited with status {status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"
