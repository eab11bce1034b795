"""The arguments that the local commands share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated

import typer

from orchestration.rules import calendars
from orchestration.rules.binding import Surroundings
from orchestration.rules.checks import check
from orchestration.rules.graph import Graph, GraphNode
from orchestration.rules.selection import check_range
from orchestration.spec.fields import check_name, parse_date
from orchestration.spec.files import FileProblem, InvalidFile, WorkflowFile, read_file
from orchestration.spec.problems import Problem
from tidewheel.cli.output import BAD_INPUT, note, refuse

Files = Annotated[list[Path], typer.Argument(metavar="FILE", help="Workflow files.")]
DataDate = Annotated[
    str, typer.Option(metavar="DATE", help="The data date: the day before the scheduled date.")
]
LastDate = Annotated[
    str | None, typer.Option(metavar="DATE", help="The last data date of a range.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, and nothing else.")]


@contextmanager
def reading(option: str) -> Iterator[None]:
    """Reports a `ValueError` as a mistake in this option."""
    try:
        yield
    except ValueError as error:
        refuse(f"{option}: {error}")


def pairs(options: list[str] | None, form: str) -> dict[str, str]:
    found = {}
    for option in options or ():
        name, equals, value = option.partition("=")
        # A URL given without its name must not be echoed: it may hold a password.
        if not equals or "://" in name:
            raise ValueError(f"Write it as {form}.")
        if (name := check_name(name)) in found:
            raise ValueError(f"'{name}' is given twice.")
        found[name] = value
    return found


def date_range(data_date: str, to: str | None) -> tuple[date, date]:
    with reading("--data-date"):
        first = parse_date(data_date)
    with reading("--to"):
        last = first if to is None else parse_date(to)
        check_range(first, last)
    return first, last


@dataclass(frozen=True)
class Loaded:
    files: list[WorkflowFile]
    graph: Graph
    problems: list[FileProblem]

    @property
    def has_errors(self) -> bool:
        return any(found.problem.severity == "error" for found in self.problems)

    def report(self) -> None:
        """Print the problems, and exit if any is an error."""
        for problem in self.problems:
            note(problem)
        if self.has_errors:
            raise typer.Exit(BAD_INPUT)


def note_calendar_gaps(nodes: Iterable[GraphNode], days: Sequence[date]) -> None:
    for gap in calendars.gaps((node.schedule for node in nodes), days):
        note(f"warning: {gap}")


def read(paths: list[Path]) -> Loaded:
    """The files, not yet checked; or none, if any cannot be read."""
    files: dict[str, WorkflowFile] = {}
    problems: list[FileProblem] = []
    for path in {path.absolute(): path for path in paths}.values():
        try:
            file = read_file(path)
        except InvalidFile as error:
            problems += error.problems
            continue
        first = files.setdefault(file.spec.workflow, file)
        if first is not file:
            message = f"{first.name} also holds a workflow called '{file.spec.workflow}'."
            problems.append(file.locate(Problem("repeated_workflow", message, ("workflow",))))
    return Loaded([] if problems else list(files.values()), Graph([]), problems)


def load(
    paths: list[Path], surroundings: Surroundings | None = None, parse_sql: bool = False
) -> Loaded:
    """`parse_sql` adds the editor's warnings about SQL and the edges that follow from it."""
    unchecked = read(paths)
    if unchecked.problems:
        return unchecked
    files = {file.spec.workflow: file for file in unchecked.files}
    specs = {name: file.spec for name, file in files.items()}
    alone = replace(surroundings or Surroundings(), files_only=True)
    checked = check(specs, alone, datetime.now(UTC).date())
    if parse_sql:
        # sqlglot is slow to import, and most commands have no use for it.
        from studio.lineage.edges import parse_edges

        for name, parsed in parse_edges(specs, alone, dialects={}).items():
            checked.problems[name] += parsed.problems
    problems: list[FileProblem] = []
    for name, file in files.items():
        problems += sorted(map(file.locate, checked.problems[name]), key=lambda found: found.line)
    return Loaded(list(files.values()), checked.graph, problems)
