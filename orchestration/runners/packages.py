"""The Python environment of a list of requirements, which uv builds once a worker."""

import os
import re
from pathlib import Path

from uv import find_uv_bin

from orchestration.rules.placeholders import shorten
from orchestration.runners.cache import Shelf
from orchestration.runners.containment import require_usable
from orchestration.runners.environment import worker_settings
from orchestration.runners.execution import Execution, Failure
from orchestration.runners.sandbox import sandbox_for
from orchestration.runners.script import run_tool
from orchestration.runners.task_user import TaskUser

_MINUTES = 30


def environment_for(
    execution: Execution, requirements: list[str], python: str, user: TaskUser | None
) -> Path:
    """It is built as the user that will run it, since installing runs the packages' own code."""
    shelf = Shelf("python", user)

    def build(folder: Path) -> None:
        uv = find_uv_bin()
        if user:
            require_usable(user, uv)
        variables = {
            "UV_CACHE_DIR": str(shelf.folder / "downloads"),
            "UV_PYTHON_DOWNLOADS": "never",
            **worker_settings("UV_"),
            "NO_COLOR": "1",
        }
        execution.say("Building the Python environment. This worker does so once for this list.")
        with sandbox_for(user) as sandbox, execution.at_most(_MINUTES, "Installing"):
            listed = sandbox.write("requirements.txt", "\n".join(requirements))
            for arguments in (
                ["venv", "--quiet", "--no-project", "--python", python, str(folder)],
                ["pip", "install", "--compile-bytecode", "--python", str(folder), "-r", listed],
            ):
                if (
                    errors := run_tool(execution, sandbox, [uv, *arguments], variables)
                ) is not None:
                    raise Failure(f"The requirements cannot be installed. {_complaint(errors)}")

    # A new interpreter at the same path makes a new environment.
    identity = [os.path.realpath(python), str(os.stat(python).st_mtime), *requirements]
    return shelf.get(execution, "\n".join(identity), build)


def _complaint(errors: str) -> str:
    # The log has the whole traceback of a package that could not be built.
    errors = re.sub(r"(?ms)Traceback \(most.*?^\s*(?=[\w.]+: )", "", errors)
    start = re.search(r"^\s*(?:×|error:)", errors, re.MULTILINE)
    words = re.sub(r"[×│├╰─▶\s]+", " ", errors[start.start() if start else 0 :])
    return shorten(words.strip(), 700)
