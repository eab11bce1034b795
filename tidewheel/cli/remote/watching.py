"""`instances`, `logs` and `why`."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Annotated

import typer

from orchestration.rules.states import DONE, ENDED, PENDING, State
from tidewheel.cli.inputs import Json, LastDate, date_range
from tidewheel.cli.output import DID_NOT_SUCCEED, note, plain, print_json, print_table, refuse
from tidewheel.cli.remote.client import Server, WorkspaceName, connect
from tidewheel.cli.remote.naming import At, Instance, Kind, OnDate, Row, label, one, scope, state_of
from tidewheel.cli.remote.waiting import Timeout, can_move, polls

States = Annotated[
    list[State] | None, typer.Option("--state", help="Only in this state. May be repeated.")
]

_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


def instances(
    name: Annotated[
        str | None, typer.Argument(metavar="NAME", help="WORKFLOW, or WORKFLOW/NODE.")
    ] = None,
    data_date: OnDate = None,
    to: LastDate = None,
    state: States = None,
    kind: Kind = None,
    backfill: Annotated[int | None, typer.Option(metavar="ID", min=1, help="Only its own.")] = None,
    limit: Annotated[int, typer.Option(min=1, help="List at most this many.")] = 100,
    workspace: WorkspaceName = None,
    as_json: Json = False,
) -> None:
    """List instances, latest first."""
    query: Row = {"state": state, "kind": kind, "backfill": backfill}
    if data_date is not None:
        query["data_date_from"], query["data_date_to"] = date_range(data_date, to)
    elif to is not None:
        refuse("--to goes with --data-date.")
    with connect(workspace) as server:
        query |= scope(server, name) if name else {}
        found = server.each("instances/", limit + 1, count_up_to=min(limit + 1, 10**9), **query)
        rows = list(islice(found, limit + 1))
    if as_json:
        print_json(rows[:limit])
    else:
        print_table(
            ["Id", "Node", "Data date", "Scheduled time", "Kind", "State", "Attempts"],
            map(_cells, rows[:limit]),
        )
    if len(rows) > limit:
        note(f"These are the latest {limit}. --limit gives more.")


def _cells(row: Row) -> list[str]:
    times = row["data_date"], row["scheduled_at"]
    return [
        str(row["id"]),
        label(row),
        *times,
        row["kind"],
        state_of(row),
        str(row["attempt_count"]),
    ]


def why(
    instance: Instance,
    data_date: OnDate = None,
    at: At = None,
    kind: Kind = None,
    workspace: WorkspaceName = None,
    as_json: Json = False,
) -> None:
    """Say why an instance is in its state, down to the root causes."""
    with connect(workspace) as server:
        found = one(server, instance, data_date, at, kind)
    url = server.link(f"operations/instances?instance={found['id']}")
    print(json.dumps(found | {"url": url}) if as_json else plain("\n".join([*explain(found), url])))


def _heading(row: Row) -> str:
    return f"{label(row)} at {row['scheduled_at']} (id {row['id']}): {state_of(row)}"


def explain(found: Row) -> Iterator[str]:
    yield _heading(found)
    yield from (f"  {cause['message']}" for cause in found["why"])
    if found["decision"]:
        yield f"  {found['decision']['message']}"
    yield from (f"  A slot is held by {_heading(each)}" for each in found["slot_holders"])
    for root in found["root_causes"]:
        others = f", and {root['count'] - 1} more of that node" * (root["count"] > 1)
        yield f"Root cause: {_heading(root['instance']) if root['instance'] else 'hidden'}{others}"
        yield from (f"  {cause['message']}" for cause in root["why"])
        if root["path"]:
            yield f"  By way of {', '.join(name or '...' for name in root['path'])}"
        yield from (f"  | {line}" for line in _COLOUR.sub("", root["log_tail"]).splitlines())
        if root["remedy"] and root["remedy"]["action"] == "rerun":
            ids = " ".join(map(str, root["remedy"]["instances"][:20]))
            yield f"  To run it again: tidewheel rerun {ids}"
    if more := found["root_cause_count"] - len(found["root_causes"]):
        yield f"And {more} more root causes."


def logs(
    instance: Instance,
    data_date: OnDate = None,
    at: At = None,
    kind: Kind = None,
    follow: Annotated[
        bool,
        typer.Option("--follow", "-f", help="Go on through its retries. Exits with 1 if it fails."),
    ] = False,
    attempt: Annotated[int | None, typer.Option(min=1, help="Default: the latest.")] = None,
    timeout: Timeout = None,
    workspace: WorkspaceName = None,
    as_json: Json = False,
) -> None:
    """Print an instance's log."""
    with connect(workspace) as server:
        found = one(server, instance, data_date, at, kind)
        if attempt and attempt not in (each["number"] for each in found["attempts"]):
            refuse(f"{label(found)} has no attempt {attempt}. It has had {found['attempt_count']}.")
        reader = _Reader(server, found, attempt, quiet=as_json)
        try:
            if follow:
                reader.follow(timeout)
            else:
                reader.read()
        finally:
            if as_json:
                print(json.dumps(reader.result()))
    if not reader.texts:
        note("\n".join([*explain(reader.instance), "It has no log."]))
    if follow and reader.state not in DONE:
        raise typer.Exit(DID_NOT_SUCCEED)


class _Reader:
    def __init__(self, server: Server, instance: Row, only: int | None, quiet: bool) -> None:
        self.server, self.instance, self.only, self.quiet = server, instance, only, quiet
        self.first = only or max((each["number"] for each in instance["attempts"]), default=0)
        self.offsets: dict[int, int] = {}
        self.finished: set[int] = set()
        # By the attempt's id.
        self.texts: dict[int, list[str]] = {}

    @property
    def attempts(self) -> list[Row]:
        since = (each for each in self.instance["attempts"] if each["number"] >= self.first)
        return [each for each in since if self.only in (None, each["number"])]

    @property
    def state(self) -> str:
        return str((self.attempts[0] if self.only else self.instance)["state"])

    def follow(self, timeout: str | None) -> None:
        if not self.only and self.instance["state"] in PENDING:
            note("\n".join(explain(self.instance)))
            # What it has logged so far is of an earlier run.
            ended = any(each["finished_at"] for each in self.attempts)
            self.first += ended and self.instance["wait"] != "retry"
        at_rest = 0
        for _ in polls(self.server, timeout):
            self.instance = self.server.get(f"instances/{self.instance['id']}/")
            self.read()
            if self.state in ENDED:
                return
            at_rest = 0 if can_move(self.instance, by_the_clock=True) else at_rest + 1
            if at_rest > 1:
                note("It cannot start until somebody acts.")
                return

    def read(self) -> None:
        for attempt in self.attempts:
            pk, more = attempt["id"], attempt["id"] not in self.finished
            if self.texts and pk not in self.texts:
                note(f"Attempt {attempt['number']}:")
            text = self.texts.setdefault(pk, [])
            while more:
                page = self.server.get(f"attempts/{pk}/log/", offset=self.offsets.get(pk, 0))
                self.offsets[pk], more = page["next_offset"], page["more"]
                if page["finished"]:
                    self.finished.add(pk)
                if page["purged"]:
                    note("This log is older than the workspace keeps logs.")
                if self.quiet:
                    text.append(page["text"])
                else:
                    shown = re.sub(r"\r\n?", "\n", _COLOUR.sub("", page["text"]))
                    print(plain(shown), end="", flush=True)

    def result(self) -> Row:
        attempts = [
            {key: each[key] for key in ("number", "state", "reason")}
            | {"log": "".join(self.texts.get(each["id"], ()))}
            for each in self.attempts
        ]
        own = {key: self.instance[key] for key in ("id", "scheduled_at", "state", "reason")}
        return own | {"node": label(self.instance), "attempts": attempts}
