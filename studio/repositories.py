"""Which commit a workflow's repository is pinned to."""

from dataclasses import replace

from orchestration.runners import git
from orchestration.runners.execution import Failure
from orchestration.spec.problems import InvalidDocument, Problem
from orchestration.spec.repository import Repository
from studio.documents.by_id import ById
from studio.documents.references import Document
from workspaces.encryption import WrongKey
from workspaces.models import Workspace


def latest_commit(workspace: Workspace, document: Document, development: bool = False) -> str:
    """Where the document's ref stands now. It asks over the network, so hold no lock.

    Empty if it names no git connection, which the checks report.
    """
    repository = Repository.model_validate(document.get("repository", {}))
    found = workspace.connections.filter(name=repository.connection, dialect="git").first()
    if found is None:
        return ""
    try:
        return git.resolve((development and found.development_url) or found.url, repository.ref)
    except Failure as failure:
        message = str(failure)
    except WrongKey:
        message = f"'{found.name}' was saved under another secret key. Enter its URL again."
    raise InvalidDocument([Problem("repository", message, ("repository",))])


def pinned(side: ById, commit: str) -> ById:
    """For comparing: as if the commit were a key of the document."""
    if not commit or "repository" not in side.settings:
        return side
    repository = side.settings["repository"] | {"commit": commit}
    return replace(side, settings=side.settings | {"repository": repository})
