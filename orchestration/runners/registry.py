"""Which module runs each node type, and what every type does before and after."""

import errno
import time
from collections.abc import Callable
from dataclasses import replace

from orchestration.rules.placeholders import UnusableValue, shorten
from orchestration.rules.time_expressions import ExpressionError
from orchestration.rules.values import Scope, make_outputs, output_text
from orchestration.runners import (
    assignment,
    branch,
    check,
    copy,
    loop,
    python,
    report,
    request,
    sensor,
    shell,
    sql,
    virtual,
)
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.runners.interface import Control, Job, Outcome

RUNNERS: dict[str | None, Callable[[Execution], Product]] = {
    "shell": shell.run,
    "python": python.run,
    "sql": sql.run,
    "assignment": assignment.run,
    "branch": branch.run,
    # What sets a merge apart is when it may start, and that is the rules' business.
    "merge": virtual.run,
    "virtual": virtual.run,
    "copy": copy.run,
    "report": report.run,
    "sensor": sensor.run,
    "http": request.run,
    "check": check.run,
    "for_each": loop.for_each,
    "do_while": loop.do_while,
}
# The outcome's code and parameters are for reading, and are stored with every attempt.
_SHOWN_CODE_LENGTH = 500_000
_SHOWN_VALUE_LENGTH = 2000


def run_node(job: Job, control: Control) -> Outcome:
    execution = Execution(job, control, Scope({}), job.node.code)
    product, outputs, failure = Product(), {}, None
    try:
        execution.scope = _scope(job)
        if job.node.type not in RUNNERS:
            raise Failure("The node has no type.")
        # A merge succeeds however many of its upstreams were dry runs, and so made no outputs.
        if job.node.type != "merge":
            execution.scope.require_inputs()
        made = _once_there_is_room(execution)
        goes_on = made.items is not None or (made.look and not made.look.found)
        outputs = {} if goes_on else make_outputs(job.node, execution.scope, made.result)
        product = made
    except Failure as error:
        failure, product = error, error.product or product
    except (UnusableValue, ExpressionError) as error:
        failure = Failure(str(error))
    except OSError as error:
        failure = Failure(f"The worker could not run the code: {error}.")
    if failure:
        execution.say(str(failure))
    execution.end_log()
    mask = execution.mask
    shown_outputs, shown_items = mask(outputs), mask(product.items)
    return Outcome(
        failure=failure.reason if failure else None,
        message=mask(str(failure or "")),
        outputs=shown_outputs,
        real_outputs=None if shown_outputs == outputs else outputs,
        branches=product.branches,
        sample=mask(product.sample),
        report=mask(product.report),
        progress=mask(product.progress),
        look=product.look and replace(product.look, seen=mask(product.look.seen)),
        items=shown_items,
        real_items=None if shown_items == product.items else product.items,
        verdicts=[replace(each, message=mask(each.message)) for each in product.verdicts],
        code=shorten(mask(execution.code), _SHOWN_CODE_LENGTH).replace("\0", "\ufffd"),
        parameters={
            name: shorten(mask(output_text(value)), _SHOWN_VALUE_LENGTH)
            for name, value in execution.scope.values.items()
        },
    )


def _once_there_is_room(execution: Execution) -> Product:
    """A full disk is not the node's fault, and before its code has started, waiting is harmless."""
    has_said = False
    while True:
        try:
            return RUNNERS[execution.job.node.type](execution)
        except OSError as error:
            if execution.code_has_started or error.errno not in (errno.ENOSPC, errno.EDQUOT):
                raise
        if not has_said:
            execution.say("The worker's temporary folder is full. Waiting for room.")
            has_said = True
        time.sleep(0.5)
        if failure := execution.interruption():
            raise failure


def _scope(job: Job) -> Scope:
    return Scope.build(
        job.scheduled_at,
        job.run_kind,
        given=job.given,
        inputs=job.inputs,
        missing_inputs=job.missing_inputs,
        parameters={**job.workspace_parameters, **job.workflow_parameters, **job.node.parameters},
        secrets=job.secrets,
    )
