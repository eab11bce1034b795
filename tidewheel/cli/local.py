"""The commands that read workflow files or expressions, and run nothing."""

import json
import re
from collections import defaultdict
from dataclasses import asdict
from datetime import UTC, datetime
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import typer

from orchestration.rules import schedules, simulation
from orchestration.rules.pairing import by_the_clock
from orchestration.rules.selection import check_size
from orchestration.rules.time_expressions import ExpressionError, expand
from orchestration.rules.values import resolve_parameters
from orchestration.spec.fields import check_time_zone, parse_date
from orchestration.spec.json_schema import file_schema
from tidewheel.cli.inputs import (
    DataDate,
    Files,
    Json,
    LastDate,
    date_range,
    load,
    note_calendar_gaps,
    reading,
)
from tidewheel.cli.output import print_json, print_table, refuse


def check(files: Files, as_json: Json = False) -> None:
    """Make the checks that publishing makes."""
    loaded = load(files, parse_sql=True)
    if as_json:
        print_json({"file": p.file, "line": p.line, **asdict(p.problem)} for p in loaded.problems)
    loaded.report()
    if not as_json:
        rows = []
        for file in loaded.files:
            warnings = sum(problem.file == file.name for problem in loaded.problems)
            rows.append([file.name, file.spec.workflow, str(len(file.spec.nodes)), str(warnings)])
        print_table(["File", "Workflow", "Nodes", "Warnings"], rows)


def schema(_: Annotated[bool, typer.Option("--json", hidden=True)] = False) -> None:
    """Print the workflow file's JSON Schema, for editors."""
    print(json.dumps(file_schema(), indent=2))


def eval_(
    expressions: Annotated[list[str], typer.Argument(metavar="EXPR", help="In single quotes.")],
    at: Annotated[str, typer.Option(metavar="TIME", help="The scheduled time: 2026-03-01T02:30.")],
    timezone: Annotated[
        str | None, typer.Option(metavar="ZONE", help="Default: the offset in --at, or UTC.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Print each time expression's value."""
    with reading("--timezone"):
        zone = ZoneInfo(check_time_zone(timezone)) if timezone is not None else None
    with reading("--at"):
        moment = _moment(at, zone)
    try:
        values = [expand(expression, moment) for expression in expressions]
    except ExpressionError as error:
        refuse(str(error))
    if as_json:
        print_json(values)
    else:
        print(*values, sep="\n")


def _moment(text: str, zone: ZoneInfo | None) -> datetime:
    try:
        typed = datetime.fromisoformat(re.sub(r"(?<=[T ])(?=\d:)", "0", text.strip()))
    except ValueError:
        raise ValueError(f"{text!r} is not a time. Write it as 2026-03-01T02:30.") from None
    parse_date(typed.date())
    local = zone or typed.tzinfo or UTC
    # Through UTC, so that a time which a clock change skips lands where a schedule's would.
    return typed.replace(tzinfo=typed.tzinfo or local).astimezone(UTC).astimezone(local)


def simulate(files: Files, data_date: DataDate, to: LastDate = None, as_json: Json = False) -> None:
    """List the instances of a data date, as if the nodes had always existed. Runs nothing."""
    days = [schedules.scheduled_date_of(day) for day in schedules.dates(*date_range(data_date, to))]
    loaded = load(files)
    loaded.report()
    with reading("--to"):
        check_size(sum(len(by_the_clock(n, days[0])) for n in loaded.graph.values()) * len(days))
    note_calendar_gaps(loaded.graph.values(), days)
    instances = (_row(each) for day in days for each in simulation.simulate(loaded.graph, day))
    with reading("--data-date"):
        if as_json:
            print_json(instances)
        else:
            headings = ["Node", "Data date", "Scheduled time", "Dry run", "Parameters", "Waits for"]
            print_table(headings, map(_cells, instances))


def _row(instance: simulation.SimulatedInstance) -> dict[str, Any]:
    node = instance.node
    at = instance.scheduled_at.astimezone(ZoneInfo(node.timezone))
    parameters = node.definition.workflow_parameters | node.spec.parameters
    return {
        "node": node.label,
        "scheduled_at": at.isoformat(),
        "data_date": schedules.data_date_of(instance.day).isoformat(),
        "dry_run": instance.dry_run,
        "parameters": resolve_parameters(parameters, at, "scheduled"),
        "waits_for": [
            {
                "node": wait.edge.upstream.label,
                "scheduled_at": wait.scheduled_at
                and schedules.local_iso(wait.scheduled_at, node.timezone),
                "previous_cycle": wait.edge.previous_cycle,
            }
            for wait in instance.waits_for
        ],
    }


def _cells(row: dict[str, Any]) -> list[str]:
    times = defaultdict(list)
    for wait in row["waits_for"]:
        at = wait["scheduled_at"] or ""
        short = at[:16].replace("T", " ").removeprefix(row["scheduled_at"][:10]).strip()
        # On the night when clocks change, the offset tells two 02:00s apart.
        short += at[19:] if at[19:] != row["scheduled_at"][19:] else ""
        name = wait["node"] + " (previous cycle)" * wait["previous_cycle"]
        times[name].append(short or "(no instance that day)")
    waits = [f"{name} {_briefly(found, row['scheduled_at'][:10])}" for name, found in times.items()]
    parameters = " ".join(f"{name}={value}" for name, value in row["parameters"].items())
    identity = [row["node"], row["data_date"], row["scheduled_at"]]
    return [*identity, row["dry_run"] or "", parameters, "; ".join(waits)]


def _briefly(times: list[str], day: str) -> str:
    # Beside those of other days, a time of its own day needs its date too.
    if any(each[4:5] == "-" for each in times):
        times = [each if each[4:5] == "-" else f"{day} {each}" for each in times]
    return ", ".join(times) if len(times) < 4 else f"{times[0]} to {times[-1]} ({len(times)})"
