"""Workflows and nodes while they are being converted."""

import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from studio.flowspec.parts import Part
from studio.flowspec.report import Notes

# Short enough for a file's name in any script.
_LONGEST_NAME = 58


def valid_name(text: str, fallback: str = "unnamed") -> str:
    def is_allowed(character: str) -> bool:
        return character in "-_" or unicodedata.category(character)[0] in "LMN"

    typed = unicodedata.normalize("NFC", text)
    return "_".join("".join(c if is_allowed(c) else " " for c in typed).split()) or fallback


class Names:
    """Gives out names that differ by more than case, since some become files."""

    def __init__(self, taken: Iterable[str] = ()) -> None:
        self._last = {name.casefold(): 1 for name in taken}

    def claim(self, wanted: str) -> str:
        name = stem = valid_name(wanted)[:_LONGEST_NAME]
        while name.casefold() in self._last:
            self._last[stem.casefold()] += 1
            name = f"{stem}_{self._last[stem.casefold()]}"
        self._last[name.casefold()] = 1
        return name


@dataclass(eq=False)
class Flow:
    name: str
    part: Part
    manual: bool
    keys: dict[str, Any] = field(default_factory=dict)
    parameters: dict[str, str] = field(default_factory=dict)
    tasks: list["Task"] = field(default_factory=list)
    names: Names = field(default_factory=Names)
    approximated: Notes = field(default_factory=Notes)
    needs_person: Notes = field(default_factory=Notes)

    def every_task(self) -> Iterator["Task"]:
        for task in self.tasks:
            yield task
            yield from task.body

    def add_marker(self, name: str, was: str, outer: list[Part]) -> "Task":
        """A virtual node that the export does not have."""
        nothing = Part(self.part.export, {}, (), ())
        task = Task(self.names.claim(name), self, nothing, outer, was=was)
        self.tasks.append(task)
        return task


@dataclass(eq=False)
class Task:
    name: str
    flow: Flow
    part: Part
    # The groups and workflows around it, nearest first, whose settings it inherits.
    outer: list[Part]
    loop: "Task | None" = None
    was: str = ""
    keys: dict[str, Any] = field(default_factory=dict)
    body: list["Task"] = field(default_factory=list)
    body_names: Names = field(default_factory=lambda: Names(["repeat_while"]))
    # For the end of a group of nodes: the group's start, which takes its upstreams.
    entry: "Task | None" = None
    is_condition: bool = False

    @property
    def label(self) -> str:
        return f"{self.loop.name}/{self.name}" if self.loop else self.name

    @property
    def script(self) -> Part:
        return self.part.part("script")

    @property
    def command(self) -> str:
        command = self.script.part("runtime").text("command").strip()
        if command in ("", self.part.peek("type")):
            command = self.part.text("type")
        return command.upper()

    def approximate(self, message: str) -> None:
        self.flow.approximated.add(message, self.label)

    def ask(self, message: str) -> None:
        self.flow.needs_person.add(message, self.label)

    def freeze(self, why: str = "") -> None:
        """A node of a body cannot be frozen alone, so its loop is."""
        (self.loop or self).keys["mode"] = "frozen"
        if why:
            self.ask(f"{why} {'Its loop' if self.loop else 'The node'} is frozen.")

    def put(self, key: str, name: str, value: Any) -> None:
        self.keys.setdefault(key, {})[name] = value

    def append(self, key: str, value: str) -> None:
        self.keys.setdefault(key, []).append(value)

    def value_names(self) -> list[str]:
        return [*self.keys.get("parameters", ()), *self.keys.get("inputs", ())]
