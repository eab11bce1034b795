"""Branch nodes."""

from orchestration.rules.conditions import decide
from orchestration.runners.execution import Execution, Failure, Product


def run(execution: Execution) -> Product:
    verdicts = decide(execution.job.node.branches, execution.scope)
    execution.code = "\n".join(f"{verdict.branch}: {verdict.account}" for verdict in verdicts)
    execution.say(execution.code)
    for verdict in verdicts:
        if verdict.error:
            raise Failure(f"The condition of '{verdict.branch}' has no result. {verdict.error}")
    chosen = [verdict.branch for verdict in verdicts if verdict.holds]
    execution.say(f"Chosen: {', '.join(chosen)}." if chosen else "No branch was chosen.")
    return Product(branches=chosen)
