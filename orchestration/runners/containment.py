"""Which user an attempt runs as, and the checks that this user is both harmless and able to run."""

import os
import sys
import sysconfig
import tempfile
from functools import cache

from orchestration.runners import own_process
from orchestration.runners.execution import Failure
from orchestration.runners.task_user import TaskUser, default_name, look_up

_PACKAGES = sysconfig.get_path("purelib")
_private_folders: set[str] = set()


def keep_private(folder: str) -> None:
    """From now on, refuse every user that could get into this folder."""
    _private_folders.add(folder)


def choose_user(name: str = "") -> TaskUser | None:
    """The named user, or else the worker's default. None only if neither is set."""
    if not (name := name or default_name()):
        return None
    user = look_up(name)
    _check(user, tempfile.gettempdir(), frozenset(_private_folders))
    return user


# Only a check that passes is remembered, so a mended mistake needs no restart.
@cache
def _check(user: TaskUser, temporary: str, private: frozenset[str]) -> None:
    refusal = f"Code cannot run as the system user '{user.name}'"
    if not user.succeeds("true"):
        raise Failure(f"{refusal}: the system does not let the worker switch to it.")
    if not user.succeeds('test -x "$1"', temporary):
        raise Failure(f"{refusal}: it cannot enter the temporary folder {temporary}.")
    for folder in private:
        if not user.succeeds('for way in r w x O; do test ! -$way "$1" || exit; done', folder):
            raise Failure(
                f"{refusal}: it could read the data folder {folder}. "
                "Give the folder another owner and the mode 700."
            )


@cache
def require_usable(user: TaskUser, path: str) -> None:
    """For a program or a folder. Without this, Python's own complaint would name no cause."""
    if not user.succeeds('test -r "$1" && test -x "$1"', path):
        raise Failure(
            f"The system user '{user.name}' cannot use {os.path.realpath(path)}. "
            "Install it in a place that this user can read, such as /opt."
        )


def require_own_python(user: TaskUser) -> None:
    """That the user can run Tidewheel's interpreter, with its packages and its modules."""
    for path in (sys.executable, _PACKAGES, own_process.ROOT):
        require_usable(user, path)
