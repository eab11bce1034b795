"""Check nodes. A child process measures, see `tasks.measuring`, and the verdicts are made here."""

from typing import Any

from orchestration.rules import quality
from orchestration.rules.masking import MASK
from orchestration.rules.placeholders import shorten
from orchestration.rules.quality import Baseline, Reading
from orchestration.rules.substitution.text import plain
from orchestration.runners.asking import ask, one_statement
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.runners.replies import Measured
from orchestration.spec.checking import CheckRule

_MINUTES = 60


def run(execution: Execution) -> Product:
    job = execution.job
    rules, readings, asked = dict(job.node.rules), {}, {}
    for name, rule in job.node.rules.items():
        try:
            rules[name] = _with_bounds(execution, rule)
            asked[name] = _question(execution, rules[name])
        except (Failure, ValueError) as error:
            readings[name] = Reading(error=str(error))
    if asked:
        readings |= _measure(execution, asked)
    verdicts = [
        quality.judge(name, rule, readings[name], job.baselines.get(name, Baseline()))
        for name, rule in rules.items()
    ]
    for each in verdicts:
        execution.say(f"{each.word.upper()}  {each.rule}: {each.message}")
    product = Product(progress=quality.progress_of(verdicts), verdicts=verdicts)
    if failure := quality.failure_of(verdicts):
        raise Failure(failure, product=product)
    return product


def _with_bounds(execution: Execution, rule: CheckRule) -> CheckRule:
    bounds = {}
    for key, template in (("min", rule.min), ("max", rule.max)):
        if template:
            bounds[key] = quality.with_iso_date(plain(template, execution.scope).strip())
            quality.check_bound(rule, bounds[key])
    return rule.model_copy(update=bounds)


def _question(execution: Execution, rule: CheckRule) -> dict[str, Any]:
    question: dict[str, Any] = {"measure": rule.measure, "columns": rule.column}
    if not rule.reads_table:
        statement = one_statement(execution, rule.query, execution.job.node.connection, "The query")
        if not statement.only_reads:
            raise Failure("A check only reads. Write the query as a SELECT that stores nothing.")
        return question | {"query": statement.text}
    # They have been checked to be numbers or dates, so they need no escaping.
    limits = [
        (sign, bound, quality.number(bound) is not None)
        for sign, bound in (("<", rule.min), (">", rule.max))
        if bound
    ]
    return question | {"limits": limits}


def _measure(execution: Execution, asked: dict[str, Any]) -> dict[str, Reading]:
    node = execution.job.node
    request = {"connection": node.connection, "rules": asked, "where": ""}
    request["table"] = plain(node.table, execution.scope)
    if node.where.strip():
        request["where"] = one_statement(execution, node.where, node.connection, "'where'").text
    with execution.at_most(_MINUTES, "Measuring"):
        reply = ask(execution, "measuring", request)
    if reply.measured.keys() != asked.keys():
        raise Failure("The process that did the work left no measurements.")
    execution.code = "".join(f"{statement};\n" for statement in reply.statements)
    return {
        name: _reading(execution, each, is_own="query" in asked[name])
        for name, each in reply.measured.items()
    }


def _reading(execution: Execution, measured: Measured, *, is_own: bool) -> Reading:
    def shown(text: str, length: int = 60) -> str:
        return shorten(execution.mask(text), length)

    if measured.error:
        return Reading(error=shown(measured.error, 1000))
    if measured.value is None:
        return Reading(error="The value is NULL; expected a number.")
    value = quality.number(measured.value.strip())
    # A query can select a secret that is a number, and the value is stored.
    if value is None or (is_own and shown(measured.value.strip()) == MASK):
        return Reading(error=f"The value is {shown(measured.value)!r}; expected a number.")
    return Reading(value, rows=measured.rows, extremes=[*map(shown, measured.extremes)])
