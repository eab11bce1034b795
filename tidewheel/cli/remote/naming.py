"""From what people type to instances."""

import re
from itertools import islice
from typing import Annotated, Any

import typer

from orchestration.rules.states import RunKind
from orchestration.spec.fields import parse_date
from tidewheel.cli.inputs import reading
from tidewheel.cli.output import BAD_INPUT, note, refuse
from tidewheel.cli.remote.client import Refused, Server

Row = dict[str, Any]

Instance = Annotated[
    str, typer.Argument(metavar="INSTANCE", help="An id, or WORKFLOW/NODE with --data-date.")
]
OnDate = Annotated[
    str | None,
    typer.Option("--data-date", metavar="DATE", help="The day before the scheduled date."),
]
At = Annotated[
    str | None, typer.Option(metavar="HH:MM", help="The scheduled time, if the date has several.")
]
Kind = Annotated[RunKind | None, typer.Option(help="Only instances of this kind.")]


def is_id(name: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,18}", name))


def label(row: Row) -> str:
    return f"{row['workflow']}/{row['node']}"


def state_of(row: Row) -> str:
    detail = row["reason"] or row.get("wait")
    return f"{row['state']} ({detail})" if detail else str(row["state"])


def scope(server: Server, name: str) -> Row:
    """The filter for a workflow, or for one of its nodes."""
    if "/" in name:
        return {"node": server.node(name)["id"]}
    return {"workflow": server.workflow(name)["id"]}


def named(server: Server, name: str, at: str | None, **query: Any) -> list[Row]:
    """Where a backfill has repeated a cycle, the newest instance of it."""
    rows = list(server.each("instances/", ordering="scheduled_at", **scope(server, name), **query))
    if at is not None:
        with reading("--at"):
            if not re.fullmatch(r"\d\d?:\d\d", at):
                raise ValueError("Write it as HH:MM.")
        rows = [row for row in rows if row["scheduled_at"][11:16] == at.zfill(5)]
    by_age = sorted(rows, key=lambda row: row["id"])
    newest = {(row["node_id"], row["scheduled_at"]): row["id"] for row in by_age}
    if len(newest) < len(rows):
        note(f"{name} has run more than once for that time. Taking the newest; --kind chooses.")
    return [row for row in rows if newest[row["node_id"], row["scheduled_at"]] == row["id"]]


def detail(server: Server, instance: int | str) -> Row:
    try:
        found: Row = server.get(f"instances/{instance}/")
    except Refused as refusal:
        if refusal.status == BAD_INPUT:
            refuse(f"The workspace '{server.workspace['name']}' has no instance {instance}.")
        raise
    return found


def one(
    server: Server, name: str, data_date: str | None, at: str | None, kind: RunKind | None
) -> Row:
    """Without a data date, the node's latest instance whose time has come."""
    if is_id(name):
        return detail(server, name)
    if "/" not in name:
        refuse(f"Name an instance by its id or as WORKFLOW/NODE, not as '{name}'.")
    if data_date is None:
        if at is not None:
            refuse("--at goes with --data-date.")
        due = server.each(
            "instances/", 1, due=True, kind=kind, count_up_to=1, **scope(server, name)
        )
        rows = list(islice(due, 1))
    else:
        with reading("--data-date"):
            day = parse_date(data_date).isoformat()
        rows = named(server, name, at, data_date=day, kind=kind)
    if not rows:
        when = f"for the data date {data_date}" if data_date else "whose time has come"
        refuse(f"{name} has no instance {when}{f' at {at}' if at else ''}.")
    if len(rows) > 1:
        shown = ", ".join(f"{row['scheduled_at'][11:16]} (id {row['id']})" for row in rows[:4])
        refuse(f"{name} has {len(rows)} instances that day. Give --at or an id: {shown}, ...")
    return detail(server, rows[0]["id"])
