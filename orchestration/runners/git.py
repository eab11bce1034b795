"""Asking a git repository, with credentials that no argument shows."""

import os
import re
import signal
import subprocess
import tempfile
from base64 import b64encode
from urllib.parse import unquote

from orchestration.runners.environment import inherited_environment, worker_settings
from orchestration.runners.execution import Failure
from orchestration.runners.programs import find_program
from orchestration.runners.urls import Url

PATIENCE_SECONDS = 20.0
_COMMIT = re.compile("[0-9a-f]{40}")


def remote(text: str) -> tuple[str, dict[str, str]]:
    """The address for git's arguments, and the environment that goes with it."""
    url = Url.parse(text)
    if url.dialect != "git":
        raise Failure("The connection is not a git repository.")
    scheme = url.scheme.removeprefix("git+")
    settings = {"credential.helper": "", "http.lowSpeedLimit": "1", "http.lowSpeedTime": "60"}
    if url.user and scheme != "ssh":
        secret = b64encode(f"{url.user}:{url.password}".encode()).decode()
        settings["http.extraHeader"] = f"Authorization: Basic {secret}"
    environment = {
        "GIT_SSH_COMMAND": "ssh -o BatchMode=yes -o ConnectTimeout=30",
        **worker_settings("GIT_SS", "SSH_AUTH_SOCK"),
        "GIT_TERMINAL_PROMPT": "0",
        "GIT_ALLOW_PROTOCOL": scheme if scheme != "http" else "http:https",
        "GIT_CONFIG_COUNT": str(len(settings)),
        "LC_ALL": "C",
    }
    for number, (key, value) in enumerate(settings.items()):
        environment |= {f"GIT_CONFIG_KEY_{number}": key, f"GIT_CONFIG_VALUE_{number}": value}
    user = f"{url.user}@" if url.user and scheme == "ssh" else ""
    path = unquote(url.path) if scheme == "file" else url.path
    return f"{scheme}://{user}{url.place}{path}", environment


def complaint(errors: str) -> str:
    if "terminal prompts disabled" in errors:
        return "it asks for a user and a token, or refused those in the connection."
    lines = (line.strip().removeprefix("fatal: ") for line in errors.splitlines())
    return next(filter(None, lines), "git gave no cause.")[:500]


def resolve(url: str, ref: str) -> str:
    """The commit that a branch or a tag stands at now."""
    if _COMMIT.fullmatch(ref.lower()):
        return ref.lower()
    names = [ref, f"{ref}^{{}}"]
    listed = (line.split("\t") for line in _list_refs(url, names).splitlines())
    commits = {name: commit for commit, name in listed}
    for place in ("", "refs/heads/", "refs/tags/"):
        # A tag with a message is an object of its own, and the second name is its commit.
        for name in reversed(names):
            if _COMMIT.fullmatch(commit := commits.get(place + name, "")):
                return commit
    if ref == "HEAD":
        raise Failure("The repository has no default branch. Name a branch or a tag as 'ref'.")
    whole = " Write a commit with all 40 digits." * bool(re.fullmatch("[0-9a-f]{7,}", ref))
    raise Failure(f"The repository has no branch or tag '{ref}'.{whole}")


def require_reachable(url: str) -> None:
    _list_refs(url, ["HEAD"])


def _list_refs(url: str, names: list[str]) -> str:
    address, environment = remote(url)
    with subprocess.Popen(
        [find_program("git"), "ls-remote", "--", address, *names],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        cwd=tempfile.gettempdir(),
        env=inherited_environment(None) | environment | {"GIT_DIR": os.devnull},
        start_new_session=True,
        errors="replace",
    ) as process:
        try:
            output, errors = process.communicate(timeout=PATIENCE_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            message = f"The repository did not answer within {PATIENCE_SECONDS:g} seconds."
            raise Failure(message) from None
    if process.returncode:
        raise Failure(f"The repository cannot be reached: {complaint(errors)}")
    return output
