"""An export, read through views that remember which values were taken.

What was never taken is reported, so a key that the converter does not know, or a value that it
cannot read, cannot be dropped in silence.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from orchestration.spec.fields import as_text, is_blank
from orchestration.spec.problems import Path
from studio.flowspec.reading import MAX_NESTING, MAX_UNPACKED_BYTES, Archive
from studio.flowspec.report import Unreadable

_REFERENCE = re.compile(r"\s*\{\{([^{}]+)\}\}\s*")
_MAY_BE_SECRET = re.compile(r"(?i)passw|pwd|secret|token|access_?key|credential|://[^/@ ]{1,200}@")
_COST_OF_A_PART = 20


def _is_empty(value: Any) -> bool:
    return is_blank(value) or value in ("", [], {})


def _children(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict):
        yield from value.items()
    elif isinstance(value, list):
        yield from enumerate(value)


def _holds_nothing(value: Any) -> bool:
    if isinstance(value, dict | list):
        return all(_holds_nothing(inner) for _, inner in _children(value))
    return _is_empty(value)


class Allowance:
    """Bounds what references can unfold one file or archive into."""

    def __init__(self) -> None:
        self._left = 2 * MAX_UNPACKED_BYTES

    def spend(self, characters: int) -> None:
        self._left -= characters
        if self._left < 0:
            raise Unreadable(
                f"With its references followed, this is over {2 * MAX_UNPACKED_BYTES:,} characters."
            )


class Export:
    def __init__(
        self, name: str, data: dict[str, Any], archive: Archive, allowance: Allowance
    ) -> None:
        self.name, self.archive, self.allowance = name, archive, allowance
        self.root = Part(self, data, (), ())
        # Who hears of a value that is left over at or below a path.
        self.listeners: dict[Path, Callable[[str], None]] = {}
        self._taken: set[Path] = set()
        self._entered: set[Path] = set()
        self._by_id: dict[str, list[tuple[Path, dict[str, Any]]]] = {}
        self._index(data, ())

    def _index(self, value: Any, path: Path) -> None:
        if isinstance(value, dict) and isinstance(value.get("id"), str):
            self._by_id.setdefault(value["id"], []).append((path, value))
        for key, inner in _children(value):
            self._index(inner, (*path, key))

    def find(self, reference: str, section: str) -> tuple[Path, dict[str, Any]] | None:
        """For `id` or `section.id`. Things of different sections may have the same id."""
        if reference not in self._by_id:
            section, _, reference = reference.partition(".")
        found = self._by_id.get(reference, [])
        self.allowance.spend(len(found))
        return min(found, key=lambda each: (section not in each[0], len(each[0])), default=None)

    def take(self, path: Path) -> None:
        self._taken.add(path)
        while path and (path := path[:-1]) not in self._entered:
            self._entered.add(path)

    def tell_leftovers(self) -> None:
        def walk(value: Any, path: Path, owner: Path) -> None:
            if path in self._taken or _is_empty(value):
                return
            owner = path if path in self.listeners else owner
            if path in self._entered or path == owner:
                for key, inner in _children(value):
                    walk(inner, (*path, key), owner)
                return
            if _holds_nothing(value):
                return
            place = ".".join(str(key) for key in path[len(owner) :] if isinstance(key, str))
            shown = json.dumps(value, ensure_ascii=False)
            if _MAY_BE_SECRET.search(place + shown):
                shown = "(not shown, as it may hold a secret)"
            self.listeners[owner](
                f"Not carried over: {place} = {shown[:200]}{'…' * (len(shown) > 200)}"
            )

        walk(self.root.data, (), ())


@dataclass(frozen=True, eq=False)
class Part:
    """One map of an export. A missing one is empty, and false."""

    export: Export
    data: dict[str, Any]
    path: Path
    # The maps that led here, through references too.
    trail: tuple[Path, ...]

    def __bool__(self) -> bool:
        return bool(self.data)

    def has(self, key: str) -> bool:
        return not _is_empty(self.data.get(key))

    def peek(self, key: str) -> str:
        """A value's text, without taking it."""
        value = as_text(self.data[key]) if self.has(key) else ""
        return value if isinstance(value, str) else ""

    def take(self, *keys: str) -> None:
        """For keys that were carried over, or that say nothing of what runs, or when."""
        for key in keys:
            if key in self.data:
                self.export.take((*self.path, key))

    def text(self, key: str) -> str:
        if value := self.peek(key):
            self.export.allowance.spend(len(value))
            self.take(key)
        return value

    def number(self, key: str) -> int | None:
        readable = re.fullmatch(r"\s*\d{1,15}(\.0*)?\s*", self.peek(key))
        return int(float(self.text(key))) if readable else None

    def choice(self, key: str, meanings: Mapping[str, Any]) -> Any:
        """What the value means, by its lower case. One with no meaning is not taken."""
        word = self.peek(key).strip().lower()
        if word in meanings:
            self.take(key)
        return meanings.get(word)

    def source(self) -> str:
        """The whole map as text, for a node that keeps it."""
        self.export.take(self.path)
        text = json.dumps(self.data, ensure_ascii=False, indent=2)
        self.export.allowance.spend(len(text))
        return text

    def identifier(self, key: str) -> str:
        """A node's id, given plainly, as a reference, or as the node itself."""
        if isinstance(self.data.get(key), dict):
            return self.part(key).text("id")
        text = self.text(key)
        found = _REFERENCE.fullmatch(text)
        return found[1].strip().removeprefix("nodes.") if found else text

    def part(self, key: str, section: str = "") -> "Part":
        return self._enter(self.data.get(key), (*self.path, key), section or f"{key}s")

    def parts(self, *keys: str, section: str = "") -> list["Part"]:
        found = []
        for key in keys:
            value, path = self.data.get(key), (*self.path, key)
            if isinstance(value, list):
                found += [self._enter(v, (*path, n), section or key) for n, v in enumerate(value)]
            else:
                found.append(self._enter(value, path, section or key))
        return [part for part in found if part]

    def _enter(self, value: Any, path: Path, section: str) -> "Part":
        reference = _REFERENCE.fullmatch(value) if isinstance(value, str) else None
        if reference and (found := self.export.find(reference[1].strip(), section)):
            self.export.take(path)
            if found[0] in (*self.trail, self.path):
                raise Unreadable(f"The reference {value} leads back to itself.")
            if len(self.trail) > MAX_NESTING:
                raise Unreadable(f"References nest at most {MAX_NESTING} deep.")
            path, value = found
        data = value if isinstance(value, dict) else {}
        part = Part(self.export, data, path, (*self.trail, self.path))
        if data:
            self.export.allowance.spend(_COST_OF_A_PART)
            # These only name the map and its kind.
            part.take("id", "uuid", "artifactType")
        return part
