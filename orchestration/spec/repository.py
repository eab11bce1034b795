"""A team's own code: its git repository, the files in it, and the packages that it needs."""

import posixpath
import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from orchestration.spec.fields import Model, Name, Text, without_repeats

_REF = re.compile(r"(?![-/])(?!.*\.\.)(?!.*@\{)[^\x00-\x20\x7f~^:?*\[\\]{1,250}")


def _ref(text: str) -> str:
    if not _REF.fullmatch(text := text.strip()):
        raise ValueError(f"{text[:60]!r} is not the name of a branch, a tag or a commit.")
    return text


def inside(path: str, place: str) -> str:
    """A relative path in one spelling. It cannot lead out of the place that it starts from."""
    normal = posixpath.normpath(path.strip())
    if posixpath.isabs(normal) or normal.split("/")[0] == "..":
        raise ValueError(f"{path!r} leads out of {place}. Write a path that starts inside it.")
    return normal


def _file(path: str) -> str:
    return inside(path.replace("\\", "/"), "the repository") if path.strip() else ""


def _lines(value: Any) -> Any:
    return value.splitlines() if isinstance(value, str) else value


def _requirements(items: list[str]) -> list[str]:
    joined: list[str] = []
    for item in filter(None, map(str.strip, items)):
        # YAML parts `[pandas>=2,<3]` at its comma.
        if joined and re.match("[<>=!~]", item):
            joined[-1] += f",{item}"
        else:
            joined.append(item)
    return without_repeats(joined)


RepositoryFile = Annotated[Text, Field(max_length=1000), AfterValidator(_file)]
Requirements = Annotated[
    list[Annotated[Text, Field(max_length=2000)]],
    BeforeValidator(_lines),
    Field(max_length=1000),
    AfterValidator(_requirements),
]


class Repository(Model):
    connection: Name | None = None
    # The default is the repository's own default branch.
    ref: Annotated[Text, AfterValidator(_ref)] = "HEAD"
