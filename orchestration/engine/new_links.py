"""Dependencies that are about to be stored."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple


class Target(NamedTuple):
    id: int
    node_id: int
    scheduled_at: datetime
    left_out: bool
    expires: bool


@dataclass
class Link:
    """A `Dependency` that is still to be stored. A model takes ten times as long to make."""

    downstream_id: int
    upstream_node_id: int
    kind: str
    branches: list[str] | None
    need: str | None = None
    upstream_id: int | None = None
    met: bool = False
    released: bool = False
    supplied: bool = False
    unchosen: bool = False
