"""Files and archives to plain data, within limits. Nothing is unpacked to disk."""

import io
import json
import re
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from orchestration.spec import limits
from orchestration.spec.fields import storable
from orchestration.spec.yaml_tree import YamlError, read_tree
from studio.flowspec.report import LeftOut, Unreadable

MAX_BYTES = 20_000_000
MAX_UNPACKED_BYTES = 50_000_000
MAX_ENTRIES = 10_000
MAX_ARCHIVE_DEPTH = 2
MAX_NESTING = 40

_SUFFIXES = (".json", ".yaml", ".yml", ".flow")
_TOO_DEEP = f"Values nest at most {MAX_NESTING} deep."


class Archive:
    """The files beside the exports in a zip, where scripts are looked for."""

    def __init__(self) -> None:
        self.unclaimed: dict[PurePosixPath, None] = {}
        self._files: dict[PurePosixPath, bytes] = {}
        self._by_name: dict[str, list[PurePosixPath]] = defaultdict(list)

    def add(self, path: PurePosixPath, content: bytes) -> None:
        self._files[path], self.unclaimed[path] = content, None
        for name in {path.name, path.name.partition(".")[0], path.stem}:
            self._by_name[name].append(path)

    def script(self, written: str, export: str) -> str | None:
        """The file at that path, which may lack its extension; or else the one by the export."""
        wanted, home = _path(written.strip("/")), PurePosixPath(export).parent
        named = self._by_name.get(wanted.name, [])
        folders = (f"/{wanted.parent}".removesuffix("/."), f"/{wanted}")
        at_path = [path for path in named if str(path.parent).endswith(folders)]
        for found in (
            [path for path in at_path if path.parent in (home, home / wanted.parent)],
            at_path,
            [path for path in named if path.parent == home],
        ):
            found = [path for path in found if path.name == wanted.name] or found
            if len(found) == 1:
                text = self._files[found[0]].decode("utf-8-sig")
                self.unclaimed.pop(found[0], None)
                return storable(text)
        return None


@dataclass
class Upload:
    exports: dict[str, dict[str, Any]] = field(default_factory=dict)
    archive: Archive = field(default_factory=Archive)
    left_out: list[LeftOut] = field(default_factory=list)


def read_upload(name: str, content: bytes) -> Upload:
    if len(content) > MAX_BYTES:
        raise Unreadable(f"A file or an archive has at most {MAX_BYTES:,} bytes.")
    if not _is_zip(name, content):
        data = _parse(name, content)
        if not _is_export(data):
            ours = isinstance(data, dict) and "workflow" in data and "format" in data
            raise Unreadable(
                "This is a Tidewheel workflow file already, and needs no converting."
                if ours
                else "This is not a DataWorks FlowSpec export, which has a 'version', a 'kind', "
                "and 'nodes' or 'workflows' under 'spec'."
            )
        return Upload({name: data})
    upload = Upload()
    for path, member in list(_members(PurePosixPath(name), content, Counter(), 1)):
        # Data sync tasks are JSON too, so only what mentions these keys is taken for an export.
        if path.suffix.lower() in _SUFFIXES and re.search(
            rb"""\b(kind|spec)["']? *:""", member.replace(b"\0", b"")
        ):
            try:
                if _is_export(data := _parse(path.name, member)):
                    upload.exports[str(path)] = data
                    continue
            except Unreadable as error:
                upload.left_out.append(LeftOut(str(path), str(error)))
                continue
        upload.archive.add(path, member)
    if not upload.exports and not upload.left_out:
        raise Unreadable("The archive holds no DataWorks FlowSpec export in JSON or YAML.")
    return upload


def _is_zip(name: str, content: bytes) -> bool:
    return name.lower().endswith(".zip") or content.startswith(b"PK\x03\x04")


def _path(text: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", text.replace("\\", "/")))


def _members(
    place: PurePosixPath, content: bytes, spent: Counter[str], depth: int
) -> Iterator[tuple[PurePosixPath, bytes]]:
    if depth > MAX_ARCHIVE_DEPTH:
        raise Unreadable(f"Archives nest at most {MAX_ARCHIVE_DEPTH} deep.")
    try:
        with ZipFile(io.BytesIO(content), metadata_encoding="utf-8") as archive:
            entries = archive.infolist()
            spent.update(entries=len(entries), bytes=sum(entry.file_size for entry in entries))
            if spent["entries"] > MAX_ENTRIES:
                raise Unreadable(f"An archive has at most {MAX_ENTRIES:,} entries.")
            if spent["bytes"] > MAX_UNPACKED_BYTES:
                raise Unreadable(f"An archive unpacks to at most {MAX_UNPACKED_BYTES:,} bytes.")
            for entry in entries:
                path = place / _path(entry.filename.lstrip("/\\"))
                if entry.is_dir() or "__MACOSX" in path.parts or path.name == ".DS_Store":
                    continue
                # The other methods cannot be stopped at the size that the entry declares.
                if entry.flag_bits & 1 or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                    raise Unreadable("Zip it again with no password and the usual compression.")
                with archive.open(entry) as stream:
                    member = stream.read(entry.file_size + 1)
                if path.suffix.lower() == ".zip":
                    yield from _members(path, member, spent, depth + 1)
                else:
                    yield path, member
    except UnicodeDecodeError:
        raise Unreadable("The names in the archive are not UTF-8. Zip it again so.") from None
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
        raise Unreadable(f"The zip archive cannot be read: {error}.") from None


def _is_export(data: Any) -> bool:
    if not isinstance(data, dict):
        return False
    spec = data.get("spec", data)
    return (
        isinstance(spec, dict)
        and ("kind" in data or "version" in data)
        and "apiVersion" not in data
        and bool({"nodes", "workflows", "scripts", "fileResources", "functions"} & set(spec))
    )


def _parse(name: str, content: bytes) -> Any:
    if name.lower().endswith((".json", ".flow")):
        data = _json(content)
    elif len(content) > limits.MAX_FILE_BYTES:
        raise Unreadable(f"A YAML file has at most {limits.MAX_FILE_BYTES:,} bytes.")
    else:
        try:
            data = read_tree(content).data
        except YamlError as error:
            raise Unreadable(f"Line {error.line}: {error}") from None
    level = [data]
    for _ in range(MAX_NESTING):
        try:
            storable("".join(each for each in level if isinstance(each, str)))
        except ValueError as error:
            raise Unreadable(str(error)) from None
        level = [inner for each in level for inner in _inside(each)]
    if level:
        raise Unreadable(_TOO_DEEP)
    return data


def _inside(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    return value if isinstance(value, list) else []


def _json(content: bytes) -> Any:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(data := dict(pairs)) < len(pairs):
            [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
            raise Unreadable(f"The key {key!r} is repeated.")
        return data

    try:
        # Numbers stay as they were typed, as they do in YAML.
        return json.loads(
            content, parse_int=str, parse_float=str, object_pairs_hook=without_repeats
        )
    except json.JSONDecodeError as error:
        raise Unreadable(f"Line {error.lineno}: This is not valid JSON: {error.msg}.") from None
    except UnicodeDecodeError:
        raise Unreadable("This is not UTF-8 text. Save the file as UTF-8.") from None
    except RecursionError:
        raise Unreadable(_TOO_DEEP) from None
