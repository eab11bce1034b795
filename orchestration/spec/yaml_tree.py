"""YAML to maps, lists and text, remembering the line of each value.

Every scalar stays the text that was typed, so `007` and `10:30` survive; the models convert the
few that are numbers or flags. Working from parser events lets the limits apply while reading.
"""

import unicodedata
import warnings
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError, YAMLWarning
from ruamel.yaml.reader import ReaderError

from orchestration.spec import limits
from orchestration.spec.fields import Blank
from orchestration.spec.problems import Path

_BLANKS = ("", "~", "null", "Null", "NULL")


class YamlError(Exception):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Tree:
    data: Any = None
    lines: dict[Path, int] = field(default_factory=dict)
    # Where the text of a `|` block begins, so that a line of code can be found in the file.
    text_lines: dict[Path, int] = field(default_factory=dict)


def read_tree(content: bytes) -> Tree:
    try:
        with warnings.catch_warnings(action="ignore", category=YAMLWarning):
            return _Builder(content).build()
    except ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        if error.encoding == "unicode":
            raise YamlError(
                line, f"Remove the control character U+{error.character:04X}."
            ) from None
        raise YamlError(line, "This is not UTF-8 text. Save the file as UTF-8.") from None
    except MarkedYAMLError as error:
        raise _syntax_error(error, content) from None
    except (AssertionError, OverflowError, ValueError) as error:
        # The parser's way to refuse a `%YAML` version or a `\U` escape that does not exist.
        raise YamlError(1, f"This is not valid YAML: {error}.") from None


def _syntax_error(error: MarkedYAMLError, content: bytes) -> YamlError:
    problem, line = str(error.problem), error.problem_mark.line + 1
    if "'\\t'" in problem:
        return YamlError(line, "YAML does not allow a tab here. Use spaces.")
    # The parser often notices one line after the mistake.
    for number, text in list(enumerate(content.split(b"\n", line), start=1))[:line][-2:]:
        if "\N{NO-BREAK SPACE}".encode() in text:
            return YamlError(number, "This line has a no-break space. Type a plain one.")
    message = f"This is not valid YAML: {problem}"
    if error.context_mark and error.context_mark.line + 1 != line:
        message += f" ({error.context} from line {error.context_mark.line + 1})"
    needs_quotes = "but got '{'" in problem or "but got '['" in problem or "mapping val" in problem
    hint = " Check the indentation, and quote text that holds ': ', '{' or '['." * needs_quotes
    return YamlError(line, f"{message}.{hint}")


class _Builder:
    def __init__(self, content: bytes) -> None:
        self.events = YAML(typ="safe", pure=True).parse(content)
        self.tree = Tree()
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.values = self.characters = 0

    def build(self) -> Tree:
        for event in self.events:
            if not isinstance(event, events.NodeEvent):
                continue
            if self.tree.data is None:
                value = self.value(event, ())
                self.tree.data = None if isinstance(value, Blank) else value
                self.tree.lines[()] = _line(event)
            elif getattr(event, "value", None) != "":
                raise YamlError(_line(event), "A file holds one workflow. Move this to another.")
        return self.tree

    def value(self, event: Any, path: Path) -> Any:
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise YamlError(
                    _line(event),
                    f"No anchor &{event.anchor} is complete before this. Quote text that starts "
                    "with '*'.",
                )
            value, values, characters = self.anchors[event.anchor]
            self.count(event, values, characters)
            return value
        if len(path) > limits.MAX_NESTING:
            raise YamlError(_line(event), f"Values nest at most {limits.MAX_NESTING} deep.")
        if event.tag and not event.tag.startswith("tag:yaml.org,2002:"):
            raise YamlError(_line(event), "Quote text that starts with '!'.")

        values, characters = self.values, self.characters
        self.count(event, 1, len(getattr(event, "value", "")))
        if isinstance(event, events.ScalarEvent):
            value = self.scalar(event, path)
        elif isinstance(event, events.SequenceStartEvent):
            value = self.sequence(path)
        else:
            value = self.mapping(path)
        if event.anchor:
            self.anchors[event.anchor] = (value, self.values - values, self.characters - characters)
        return value

    def count(self, event: Any, values: int, characters: int) -> None:
        self.values += values
        self.characters += characters
        if self.values > limits.MAX_VALUES or self.characters > limits.MAX_EXPANDED_CHARACTERS:
            raise YamlError(
                _line(event),
                f"A file holds at most {limits.MAX_VALUES:,} values and "
                f"{limits.MAX_EXPANDED_CHARACTERS:,} characters, with its aliases expanded.",
            )

    def scalar(self, event: Any, path: Path) -> str:
        text: str = event.value
        if event.style == "|":
            self.tree.text_lines[path] = _line(event) + 1
        elif event.style == ">":
            # The parser marks each fold with a bell, for its own writer.
            return text.replace("\a", "")
        elif event.style == '"' and not text.isascii():
            # JSON writes an emoji as two escapes, which the parser leaves apart.
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
        return Blank(text) if not event.style and text in _BLANKS else text

    def sequence(self, path: Path) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), events.SequenceEndEvent):
            self.tree.lines[*path, len(items)] = _line(event)
            items.append(self.value(event, (*path, len(items))))
        return items

    def mapping(self, path: Path) -> dict[str, Any]:
        own: dict[str, Any] = {}
        while not isinstance(event := next(self.events), events.MappingEndEvent):
            if len(own) == limits.MAX_NODES and path == ("nodes",):
                raise YamlError(_line(event), f"A workflow has at most {limits.MAX_NODES:,} nodes.")
            typed = self.value(event, (*path, "?"))
            if not isinstance(typed, str):
                raise YamlError(
                    _line(event), "A key must be text. Quote text that starts with '{'."
                )
            key = unicodedata.normalize("NFC", typed.strip())
            if key in own:
                first = self.tree.lines[*path, key]
                raise YamlError(_line(event), f"The key {key!r} is repeated; see line {first}.")
            self.tree.lines[*path, key] = _line(event)
            own[key] = self.value(next(self.events), (*path, key))
        return self.merged(own, path) if "<<" in own else own

    def merged(self, own: dict[str, Any], path: Path) -> dict[str, Any]:
        sources = own.pop("<<")
        inherited: dict[str, Any] = {}
        for source in sources if isinstance(sources, list) else [sources]:
            if not isinstance(source, dict):
                raise YamlError(
                    self.tree.lines[*path, "<<"], "'<<' takes a map, or a list of maps."
                )
            inherited |= {key: value for key, value in source.items() if key not in inherited}
        return inherited | own


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1
