"""A repository's files at one commit: fetched once a worker, and copied for each attempt."""

import tarfile
from pathlib import Path

from orchestration.runners import git
from orchestration.runners.cache import Shelf
from orchestration.runners.execution import Execution, Failure
from orchestration.runners.programs import find_program
from orchestration.runners.sandbox import Sandbox
from orchestration.runners.script import run_tool
from orchestration.spec.fields import suggest

_MINUTES = 10
_MAX_READ_BYTES = 5_000_000
# `git archive` would otherwise leave out, or rewrite, what the repository marks for releases.
_FETCH = """
git init --quiet --bare --template= . && mkdir info &&
echo '* -export-ignore -export-subst' > info/attributes &&
git --git-dir=. fetch --quiet --depth=1 --no-tags -- "$1" "$2" &&
git --git-dir=. archive --format=tar --output="$3" "$2"
"""


class Checkout:
    def __init__(self, execution: Execution) -> None:
        repository = execution.job.repository
        if repository is None:
            raise Failure("The node names a file, but its workflow has no repository.")
        self._execution, self._repository = execution, repository
        self._name = f"commit {repository.commit[:12]}"
        # With the URL's credentials, so that nobody gets another's files by knowing their commit.
        identity = f"{repository.url} {repository.commit}"
        self._archive = Shelf("git").get(execution, identity, self._fetch)

    def _fetch(self, archive: Path) -> None:
        """As the worker's own user: node code must not be able to change the cache."""
        execution = self._execution
        find_program("git")
        address, environment = git.remote(self._repository.url)
        execution.say(f"Fetching {self._name}.")
        command = ["/bin/sh", "-c", _FETCH, "sh", address, self._repository.commit, str(archive)]
        with Sandbox() as sandbox, execution.at_most(_MINUTES, f"Fetching {self._name}"):
            if (errors := run_tool(execution, sandbox, command, environment)) is not None:
                raise Failure(
                    f"The repository's {self._name} cannot be fetched: {git.complaint(errors)}"
                )

    def copy_into(self, sandbox: Sandbox) -> None:
        self._execution.say(f"Starting in a copy of {self._name}.")
        command = [find_program("tar"), "-x", "-m", "--no-same-owner", "-f", "-"]
        with open(self._archive, "rb") as archive:
            errors = run_tool(self._execution, sandbox, command, {}, archive.fileno())
        if errors is not None:
            raise Failure(f"The repository cannot be copied: {git.complaint(errors)}")

    def read(self, path: str) -> bytes:
        with tarfile.open(self._archive) as archive:
            try:
                file = archive.extractfile(path)
            except (KeyError, RecursionError):
                file = None
            if file is None:
                hint = suggest(path, archive.getnames()[:5000])
                raise Failure(f"The repository has no file '{path}' at {self._name}.{hint}")
            content = file.read(_MAX_READ_BYTES + 1)
        if len(content) > _MAX_READ_BYTES:
            raise Failure(f"The file '{path}' is over 5 MB.")
        return content

    def text(self, path: str) -> str:
        try:
            return self.read(path).decode("utf-8-sig").replace("\r\n", "\n")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            raise Failure(
                f"Line {line} of '{path}' is not UTF-8. Save the file as UTF-8."
            ) from None
