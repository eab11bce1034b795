"""A file beside the draft of its workflow."""

from functools import cached_property
from pathlib import Path
from typing import Any, Literal

from orchestration.spec.files import WorkflowFile
from orchestration.spec.problems import InvalidDocument
from orchestration.spec.validation import validate
from tidewheel.cli.remote.bases import Base
from tidewheel.cli.remote.client import Refused, Server
from tidewheel.cli.remote.content import (
    Document,
    ids_of,
    marks_of,
    merged_layout,
    with_layout,
    without_ids,
)

Standing = Literal["new", "gone", "same", "ahead", "behind", "diverged", "unrelated"]

WORDS: dict[Standing, str] = {
    "new": "The server has no such workflow.",
    "gone": "The workflow has been deleted or renamed on the server since the pull.",
    "same": "The file and the draft agree.",
    "ahead": "The file has changes that are not pushed.",
    "behind": "The draft has changed since the pull, and the file has not.",
    "diverged": "The draft and the file have both changed since the pull.",
    "unrelated": "The server has a different draft, and this file was not pulled from it.",
}


def fetch(server: Server, path: str) -> dict[str, Any]:
    """A draft or a version, with its document spelled as a file's is."""
    found: dict[str, Any] = server.get(path)
    try:
        return found | {"document": validate(found["document"]).document()}
    except InvalidDocument as error:
        message = f"This version of tidewheel cannot read what the server has: {error}"
        raise Refused(message) from None


class Pair:
    def __init__(self, server: Server, file: WorkflowFile) -> None:
        self.server, self.file, self.name = server, file, file.spec.workflow
        self.document = file.spec.document()
        self.marks = marks_of(self.document)
        self.base = Base(server, self.name, Path(file.name))
        self.draft: dict[str, Any] = {}
        if listed := server.workflows.get(self.name):
            self.draft = fetch(server, f"workflows/{listed['id']}/")

    @property
    def route(self) -> str:
        return f"workflows/{self.draft['id']}/"

    @cached_property
    def standing(self) -> Standing:
        base = self.base.marks
        if not self.draft:
            return "gone" if base else "new"
        theirs = marks_of(self.draft["document"]).content
        if theirs == self.marks.content:
            return "same"
        if (base and theirs == base.content) or theirs in self.base.committed_since():
            return "ahead"
        if base is None:
            return "unrelated"
        return "behind" if self.marks.content == base.content else "diverged"

    def version(self, number: int | None) -> Document:
        return fetch(self.server, f"{self.route}versions/{number}/")["document"] if number else {}

    def laid_out(self, document: Document) -> Document:
        layout = merged_layout(self.document, self.draft.get("document", {}), self.base.marks)
        return with_layout(document, layout)

    @cached_property
    def outgoing(self) -> Document:
        """The file as a push saves it. A node whose id means nothing here goes by its name."""
        own, drafted = ids_of(self.document), ids_of(self.draft.get("document", {}))
        known = set(drafted.values())
        strange = {name for name, node_id in own.items() if node_id not in known}
        if strange:
            published = ids_of(self.version(self.draft.get("published_version")))
            known |= set(published.values())
            strange = {n for n in strange & {*drafted, *published} if own[n] not in known}
        return without_ids(self.laid_out(self.document), strange)

    @cached_property
    def changes_draft(self) -> bool:
        if self.standing != "same":
            return True
        draft = self.draft["document"]
        same_ids = ids_of(self.outgoing).items() <= ids_of(draft).items()
        return not same_ids or marks_of(self.outgoing) != marks_of(draft)
