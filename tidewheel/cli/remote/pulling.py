"""`pull` and `diff`."""

import json
from difflib import unified_diff
from os.path import lexists
from pathlib import Path
from typing import Annotated, Any

import typer

from orchestration.spec.files import InvalidFile, WorkflowFile, read_file
from orchestration.spec.patching import patch_yaml
from orchestration.spec.validation import validate
from orchestration.spec.writing import write_yaml
from tidewheel.cli.inputs import Json
from tidewheel.cli.output import CONFLICT, DID_NOT_SUCCEED, note, plain, print_json, refuse
from tidewheel.cli.remote.bases import Base
from tidewheel.cli.remote.client import Server, WorkspaceName, connect
from tidewheel.cli.remote.content import (
    Document,
    content_of,
    ids_of,
    layout_of,
    marks_of,
    with_layout,
    without_ids,
)
from tidewheel.cli.remote.folders import Paths, files_in, read_all, write_file
from tidewheel.cli.remote.pairs import WORDS, Pair, fetch

_RECENT_VERSIONS = 10
_TAKE_IT = "Compare them with 'tidewheel diff'; --force takes the draft."


def pull(
    workflows: Annotated[
        list[str] | None, typer.Argument(metavar="WORKFLOW", help="Default: all.")
    ] = None,
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="DIR", file_okay=False, help="The folder.")
    ] = Path(),
    force: Annotated[bool, typer.Option("--force", help="Overwrite local edits.")] = False,
    workspace: WorkspaceName = None,
    as_json: Json = False,
) -> None:
    """Write the server's drafts to files. Local edits are kept."""
    with connect(workspace) as server:
        names = [server.workflow(name)["name"] for name in workflows or server.workflows]
        files = _files_by_workflow(out)
        if not workflows:
            names += sorted(files.keys() - set(names))
        rows = []
        for name in dict.fromkeys(names):
            if name in files:
                path = Path(files[name].name)
                result, message = _update(Pair(server, files[name]), force)
            else:
                path, result, message = _create(server, name, out, force)
            rows.append({"workflow": name, "file": str(path), "result": result, "message": message})
            if result == "conflict":
                note(f"{path}: {message}")
            elif not as_json:
                print(plain(f"{path}: {result}. {message}".rstrip()))
        if not rows:
            note(f"The workspace '{server.workspace['name']}' has no workflows.")
    if as_json:
        print_json(rows)
    if any(row["result"] == "conflict" for row in rows):
        raise typer.Exit(CONFLICT)


def _files_by_workflow(folder: Path) -> dict[str, WorkflowFile]:
    files: dict[str, WorkflowFile] = {}
    for path in files_in(folder):
        try:
            file = read_file(path)
        except InvalidFile as error:
            note(error.problems[0])
            continue
        if (first := files.setdefault(file.spec.workflow, file)) is not file:
            refuse(f"{first.name} and {path} both hold the workflow '{file.spec.workflow}'.")
    return files


def _text(path: Path, document: Document) -> bytes:
    if path.suffix.lower() == ".json":
        return f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode()
    return write_yaml(document).encode()


def _create(server: Server, name: str, folder: Path, force: bool) -> tuple[Path, str, str]:
    document = fetch(server, f"workflows/{server.workflows[name]['id']}/")["document"]
    # Validation has seen to it that this name holds no separator and no dot.
    path = folder / f"{document['workflow']}.yaml"
    if lexists(path):
        try:
            other = read_file(path).spec.workflow
        except InvalidFile:
            if not force:
                return path, "conflict", "This is no valid workflow file. --force replaces it."
        else:
            return path, "conflict", f"It holds '{other}'. Rename it to make room for '{name}'."
    write_file(path, _text(path, document))
    Base(server, name, path).record(marks_of(document))
    return path, "created", ""


def _update(pair: Pair, force: bool) -> tuple[str, str]:
    if not pair.draft:
        return "kept", WORDS[pair.standing]
    path, draft = Path(pair.file.name), pair.draft["document"]
    if not force and pair.standing == "ahead":
        return "kept", WORDS["ahead"]
    if not force and pair.standing in ("diverged", "unrelated") and not _went_live(pair):
        return "conflict", f"{WORDS[pair.standing]} {_TAKE_IT}"
    wanted = draft if force else pair.laid_out(draft)
    result = "unchanged"
    if marks_of(wanted) != pair.marks:
        # A hand-written file is not strewn with ids.
        bare = pair.document.get("nodes", {}).keys() - ids_of(pair.document).keys()
        wanted = validate(without_ids(wanted, bare)).document()
        old = path.read_bytes()
        new = patch_yaml(old, wanted)
        if new is None and not force and path.suffix.lower() != ".json":
            message = "The draft's changes cannot be fitted into this file. --force writes it anew."
            return "conflict", message
        write_file(path, new or _text(path, wanted))
        result = "updated"
    pair.base.record(marks_of(draft))
    return result, ""


def _went_live(pair: Pair) -> bool:
    """Whether the file's changes are committed and were published, as happens through CI."""
    if next(pair.base.committed_since(), None) != pair.marks.content:
        return False
    numbers = range(pair.draft["published_version"] or 0, 0, -1)[:_RECENT_VERSIONS]
    return any(marks_of(pair.version(n)).content == pair.marks.content for n in numbers)


def diff(
    paths: Paths = None,
    published: Annotated[
        bool, typer.Option("--published", help="Compare with what is live, not with the drafts.")
    ] = False,
    workspace: WorkspaceName = None,
    as_json: Json = False,
) -> None:
    """Show how files differ from the server's drafts. Exits with 1 if they do."""
    files = read_all(paths)
    with connect(workspace) as server:
        rows = [_compare(Pair(server, file), published) for file in files]
    different = [row for row in rows if row["diff"]]
    if as_json:
        print_json(rows)
    else:
        for row in different:
            note(f"{row['file']}: {WORDS[row['standing']]}")
            print(plain(row["diff"]), end="", flush=True)
    if different:
        raise typer.Exit(DID_NOT_SUCCEED)


def _compare(pair: Pair, published: bool) -> dict[str, Any]:
    theirs = pair.draft.get("document", {})
    if published:
        theirs = pair.version(pair.draft.get("published_version"))

    def lines(document: Document) -> list[str]:
        if not document:
            return []
        shown = with_layout(content_of(document), {} if published else layout_of(document))
        return [f"{line}\n" for line in write_yaml(shown).removesuffix("\n").split("\n")]

    source = f"{pair.name} ({'published' if published else 'draft'})"
    found = unified_diff(lines(theirs), lines(pair.laid_out(pair.document)), source, pair.file.name)
    return {
        "workflow": pair.name,
        "file": pair.file.name,
        "standing": pair.standing,
        "diff": "".join(found),
    }
