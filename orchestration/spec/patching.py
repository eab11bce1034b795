"""Changing a file's text into another document, and leaving every other line as it was typed."""

import json
import re
from textwrap import indent
from typing import Any

from orchestration.spec.files import InvalidFile, parse_file
from orchestration.spec.problems import Path
from orchestration.spec.writing import write_yaml

_REMARK = re.compile(r"""\s+#[^"']*$""")


def patch_yaml(content: bytes, document: dict[str, Any]) -> bytes | None:
    """None if the result would not read back as `document`, as anchors can bring about."""
    try:
        file, text = parse_file(content, ""), content.decode()
        lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
        patcher = _Patcher(lines, file.tree.lines)
        patched = patcher.entries((), file.spec.document(), document, 0, len(lines))
        if patched is None:
            return None
        result = ("\r\n" if "\r\n" in text else "\n").join([*patched, ""]).encode()
        read = parse_file(result, "").spec.document()
    except (InvalidFile, UnicodeDecodeError):
        return None
    return result if _same({"nodes": {}} | read, {"nodes": {}} | document) else None


def _same(a: Any, b: Any) -> bool:
    return json.dumps(a) == json.dumps(b)


def _depth(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


class _Patcher:
    def __init__(self, lines: list[str], numbers: dict[Path, int]) -> None:
        self.lines, self.numbers = lines, numbers

    def entries(self, path: Path, old: Any, new: Any, start: int, stop: int) -> list[str] | None:
        """These lines with `new` for `old`, if they are a map in block style."""
        if not (isinstance(old, dict) and isinstance(new, dict) and old and new):
            return None
        starts = {key: self.numbers.get((*path, key), 0) - 1 for key in old}
        if len(set(starts.values())) < len(old) or min(starts.values()) < start:
            return None
        typed = sorted(old, key=starts.__getitem__)
        depth = _depth(self.lines[starts[typed[0]]])
        # Each entry takes the comments above it along.
        blocks, done = {}, starts[typed[0]]
        for key, limit in zip(typed, [*(starts[key] for key in typed[1:]), stop], strict=True):
            end = self._end(starts[key], limit, depth)
            if key in new:
                entry = self._entry((*path, key), old[key], new[key], starts[key], end)
                blocks[key] = self.lines[done : starts[key]] + entry
            done = end
        order = [key for key in typed if key in new]
        if [key for key in old if key in new] != [key for key in new if key in old]:
            order = [key for key in new if key in old]
        for previous, key in zip([None, *new], new, strict=False):
            if key not in old:
                blocks[key] = _written((*path, key), new[key], depth)
                order.insert(order.index(previous) + 1 if previous else 0, key)
        body = [line for key in order for line in blocks[key]]
        return self.lines[start : starts[typed[0]]] + body + self.lines[done:stop]

    def _end(self, start: int, limit: int, depth: int) -> int:
        """Before the blank lines and comments that belong to what follows."""
        while limit > start + 1:
            line = self.lines[limit - 1]
            if line.strip() and not (line.lstrip().startswith("#") and _depth(line) <= depth):
                break
            limit -= 1
        return limit

    def _entry(self, path: Path, old: Any, new: Any, start: int, stop: int) -> list[str]:
        if _same(old, new):
            return self.lines[start:stop]
        first = self.lines[start]
        opens_a_block = _REMARK.sub("", first).rstrip().endswith(":")
        if opens_a_block and (inner := self.entries(path, old, new, start + 1, stop)):
            return [first, *inner]
        written = _written(path, new, _depth(first))
        remark = _REMARK.search(first)
        return [written[0] + (remark[0] if remark else ""), *written[1:]]


def _written(path: Path, value: Any, depth: int) -> list[str]:
    # Under its own keys, since they decide its style.
    for key in reversed(path):
        value = {key: value}
    lines = write_yaml(value, block_depth=len(path)).removesuffix("\n").split("\n")[len(path) - 1 :]
    own = "\n".join(line[2 * (len(path) - 1) :] for line in lines)
    return indent(own, " " * depth, lambda line: line != "\n").split("\n")
