"""Starting one of this package's modules as a program."""

import os
import sys

ROOT = os.path.dirname(os.path.dirname(os.path.dirname(os.path.abspath(__file__))))
# Appended, so that the code is found in a checkout that was never installed, and shadows nothing.
_START = (
    "import sys, importlib; sys.path.append(sys.argv[1]); "
    "importlib.import_module(sys.argv[2]).main(*sys.argv[3:])"
)


def own_command(module: str, *options: str) -> list[str]:
    """Calls the module's `main` with whatever arguments are added to the command."""
    return [sys.executable, "-P", "-X", "utf8", *options, "-c", _START, ROOT, module]
