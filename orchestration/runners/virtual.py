"""Virtual and merge nodes, which run nothing and succeed."""

from orchestration.runners.execution import Execution, Product


def run(execution: Execution) -> Product:
    return Product()
