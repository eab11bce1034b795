"""How one node names another: `[[workspace/]workflow/]node[.branch-or-output]`."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from orchestration.spec.fields import Text, check_name


@dataclass(frozen=True, slots=True)
class Reference:
    node: str
    workflow: str | None = None
    workspace: str | None = None
    member: str | None = None

    @classmethod
    @lru_cache(maxsize=20_000)
    def parse(cls, text: str) -> "Reference":
        path, dot, member = text.partition(".")
        parts = path.split("/")
        if len(parts) > 3 or not all(parts) or (dot and not member):
            raise ValueError(
                f"{text!r} is not a reference. "
                "Write node, workflow/node or workspace/workflow/node."
            )
        node, *outer = (check_name(part) for part in reversed(parts))
        return cls(node, *outer, member=check_name(member) if dot else None)  # type: ignore[misc]

    @property
    def path(self) -> str:
        return "/".join(part for part in (self.workspace, self.workflow, self.node) if part)

    def __str__(self) -> str:
        return f"{self.path}.{self.member}" if self.member else self.path


def _node(text: str) -> str:
    reference = Reference.parse(text)
    if reference.member:
        raise ValueError(f"Name the node alone here: '{reference.path}'.")
    return str(reference)


def _output(text: str) -> str:
    if not text.strip():
        raise ValueError("Choose the output that this input reads, such as 'node.outputs'.")
    reference = Reference.parse(text)
    if not reference.member:
        raise ValueError(f"Name an output of the node too: '{reference.path}.<output>'.")
    return str(reference)


NodeReference = Annotated[Text, AfterValidator(_node)]
BranchReference = Annotated[Text, AfterValidator(lambda text: str(Reference.parse(text)))]
OutputReference = Annotated[Text, AfterValidator(_output)]
