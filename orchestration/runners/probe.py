"""Testing a connection. The driver runs in a child process: see `probe_process`."""

import os
import subprocess

from orchestration.runners import git
from orchestration.runners.connections import dialect_name
from orchestration.runners.containment import choose_user, require_own_python
from orchestration.runners.environment import inherited_environment
from orchestration.runners.execution import Failure
from orchestration.runners.own_process import own_command
from orchestration.runners.sandbox import sandbox_for
from orchestration.runners.script import describe_exit
from orchestration.runners.task_user import obstacle_to_switching

PATIENCE_SECONDS = 10.0


def probe(url: str) -> str | None:
    """None if it works; otherwise the cause, in one line that holds no password."""
    try:
        if dialect_name(url) == "git":
            git.require_reachable(url)
            return None
        done = _run(url)
    except subprocess.TimeoutExpired:
        return f"It did not answer within {PATIENCE_SECONDS:g} seconds."
    except (Failure, ValueError) as failure:
        return str(failure)
    except OSError as error:
        return f"The test could not be started: {error}."
    if done.returncode:
        return f"The process that tested the connection {describe_exit(done.returncode)}."
    return done.stdout.decode(errors="replace").strip() or None


def _run(url: str) -> subprocess.CompletedProcess[bytes]:
    # A cluster's web server has no privileges. What it runs here is no node's code.
    user = None if obstacle_to_switching() else choose_user()
    if user:
        require_own_python(user)
    with sandbox_for(user) as sandbox:
        return subprocess.run(
            sandbox.command([*own_command("orchestration.runners.probe_process"), os.getcwd()]),
            input=url.encode(errors="surrogatepass"),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=sandbox.work,
            env=inherited_environment(user),
            start_new_session=True,
            timeout=PATIENCE_SECONDS,
        )
