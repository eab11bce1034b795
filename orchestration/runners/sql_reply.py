"""Reading the answer of a SQL process, which code of the same user could have overwritten."""

from dataclasses import dataclass, field

from pydantic import BaseModel, ValidationError

from orchestration.runners.execution import Failure
from orchestration.runners.interface import Sample

# Well over the largest result, with every character escaped, and a sample of a very wide table.
_MAX_BYTES = 64 * 1024 * 1024


@dataclass(frozen=True)
class Reply:
    error: str | None = None
    rows: list[list[str | None]] = field(default_factory=list)
    sample: Sample | None = None


class _SampleShape(BaseModel):
    columns: list[str]
    rows: list[list[str | None]]
    row_count: int


class _Shape(BaseModel):
    error: str | None = None
    rows: list[list[str | None]] = []
    sample: _SampleShape | None = None


def read_reply(path: str) -> Reply:
    with open(path, "rb") as file:
        text = file.read(_MAX_BYTES)
    try:
        return Reply(**_Shape.model_validate_json(text).model_dump())
    except ValidationError:
        raise Failure("The process that ran the SQL left no answer that can be read.") from None
