"""Assignment nodes: code in any of the languages, whose result becomes an output."""

from orchestration.runners import python, shell, sql
from orchestration.runners.execution import Execution, Failure, Product

_LANGUAGES = {"shell": shell.run, "python": python.run, "sql": sql.run}


def run(execution: Execution) -> Product:
    language = execution.job.node.language
    if language is None:
        raise Failure("An assignment node needs a language: shell, python or sql.")
    return _LANGUAGES[language](execution)
