"""A worker's part in a loop: finding its items, and evaluating its condition after a round."""

from orchestration.rules import loops
from orchestration.rules.conditions import decide
from orchestration.rules.placeholders import PLACEHOLDER, Placeholder
from orchestration.rules.substitution.text import in_json, plain
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.spec.node import Branch


def for_each(execution: Execution) -> Product:
    node, scope = execution.job.node, execution.scope
    template = node.items.strip()
    if alone := PLACEHOLDER.fullmatch(template):
        items = loops.items_of(scope.select(Placeholder.of(alone)))
    else:
        items = loops.items_of((in_json if template.startswith("[") else plain)(template, scope))
    if len(items) > (most := loops.most_rounds(node)):
        raise Failure(f"There are {len(items):,} items, and 'max_rounds' allows {most:,}.")
    if items:
        execution.say(f"Items: {len(items):,}, taken {node.parallel or 1} at a time.")
    else:
        execution.say("The list is empty, so there is no round to run.")
    return Product(items=items)


def do_while(execution: Execution) -> Product:
    node = execution.job.node
    if not loops.is_condition(node):
        execution.say(f"It repeats while: {node.repeat_while}")
        return Product(items=[])
    [verdict] = decide({loops.AGAIN: Branch(when=node.repeat_while)}, execution.scope)
    execution.code = verdict.account
    execution.say(verdict.account)
    if verdict.error:
        raise Failure(f"The loop's condition has no result. {verdict.error}")
    return Product(branches=[loops.AGAIN] if verdict.holds else [])
