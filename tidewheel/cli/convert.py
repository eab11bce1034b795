"""Workflow files from another scheduler's exports."""

import io
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from orchestration.rules.binding import Surroundings
from studio.flowspec.reading import MAX_BYTES
from studio.flowspec.report import ConvertedWorkflow, LeftOut
from tidewheel.cli.inputs import Json
from tidewheel.cli.output import BAD_INPUT, note, plain, print_table, refuse


def convert(
    files: Annotated[
        list[Path],
        typer.Argument(metavar="FILE", help="DataWorks FlowSpec exports: JSON, YAML or zip."),
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write the files to.")],
    force: Annotated[bool, typer.Option("--force", help="Replace files that are there.")] = False,
    as_json: Json = False,
) -> None:
    """Convert DataWorks exports to workflow files, and report what needs a person.

    Example: tidewheel convert export.zip --out workflows
    """
    # It imports sqlglot, which is slow, and which most commands have no use for.
    from studio.flowspec import converting

    unread: list[LeftOut] = []
    today = datetime.now(UTC).date()
    result = converting.convert(_contents(files, unread), Surroundings(files_only=True), today)
    left_out = [*unread, *result.left_out]
    targets = {out / f"{workflow.name}.yaml": workflow for workflow in result.workflows}
    if targets:
        _write(targets, out, force)
    if as_json:
        workflows = [_as_json(*each) for each in targets.items()]
        print(json.dumps({"workflows": workflows, "left_out": [*map(asdict, left_out)]}, indent=2))
    elif targets:
        _print_report(targets, left_out)
    if not targets:
        for each in left_out:
            note(f"{each.file}: {each.message}")
        raise typer.Exit(BAD_INPUT)


def _contents(files: list[Path], unread: list[LeftOut]) -> Iterator[tuple[str, bytes]]:
    for path in {path.absolute(): path for path in files}.values():
        try:
            with path.open("rb") as stream:
                yield str(path), stream.read(MAX_BYTES + 1)
        except OSError as error:
            unread.append(LeftOut(str(path), f"Cannot read the file: {error.strerror}."))


def _write(targets: dict[Path, ConvertedWorkflow], out: Path, force: bool) -> None:
    try:
        changed = {
            path: content
            for path, content in ((path, each.text.encode()) for path, each in targets.items())
            if not (path.is_file() and path.read_bytes() == content)
        }
        in_the_way = [str(path) for path in changed if path.exists() or path.is_symlink()]
        if in_the_way and not force:
            refuse(
                f"Nothing was written, because it would replace {', '.join(in_the_way)}. "
                "Choose another --out, or add --force."
            )
        out.mkdir(parents=True, exist_ok=True)
        for path, content in changed.items():
            # A link is replaced, not followed out of the folder.
            path.unlink(missing_ok=True)
            path.write_bytes(content)
    except OSError as error:
        refuse(f"--out: Cannot write {error.filename}: {error.strerror}.")
    except UnicodeEncodeError as error:
        refuse(f"--out: This system's locale cannot name {error.object}. Use a UTF-8 locale.")


def _as_json(path: Path, workflow: ConvertedWorkflow) -> dict[str, Any]:
    lists = {
        key: [*map(asdict, getattr(workflow, key))]
        for key in ("converted", "approximated", "needs_person")
    }
    return {"name": workflow.name, "source": workflow.source, "file": str(path), **lists}


def _print_report(targets: dict[Path, ConvertedWorkflow], left_out: list[LeftOut]) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for path, workflow in targets.items():
        print(plain(f"{path}, from {workflow.source}\n\nConverted"))
        rows = ([n.name, n.was, n.type, n.mode] for n in workflow.converted)
        print_table(["Node", "Was", "Is", "Mode"], rows)
        for heading, notes in (
            ("Approximated", workflow.approximated),
            ("Needs a person", workflow.needs_person),
        ):
            if notes:
                print(f"\n{heading}")
            for each in notes:
                print(plain(f"- {', '.join(each.nodes)}{': ' * bool(each.nodes)}{each.message}"))
        print()
    if left_out:
        print("Left out", *(plain(f"- {e.file}: {e.message}") for e in left_out), "", sep="\n")
    open_points = sum(len(workflow.needs_person) for workflow in targets.values())
    print(f"Workflows written: {len(targets)}. Points that need a person: {open_points}.")
