"""Finding the programs that run node code."""

import os
import shutil
from functools import lru_cache

from orchestration.runners.execution import Failure


def find_program(name: str) -> str:
    """Its absolute path. Links are kept, since a virtual environment's Python is one."""
    return _find_program(name, os.environ.get("PATH", os.defpath))


@lru_cache(maxsize=64)
def _find_program(name: str, path: str) -> str:
    if found := shutil.which(name, path=path):
        return os.path.abspath(found)
    raise Failure(f"{name} is not installed on the worker, or is not on its PATH.")
