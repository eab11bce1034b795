"""`rerun` and `backfill`."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import islice
from typing import Annotated

import typer

from orchestration.rules.states import DONE, PENDING, State
from tidewheel.cli.inputs import DataDate, Json, LastDate, date_range, pairs, reading
from tidewheel.cli.output import DID_NOT_SUCCEED, counted, note, plain, print_table, refuse
from tidewheel.cli.remote.client import Server, WorkspaceName, connect
from tidewheel.cli.remote.naming import At, Kind, OnDate, Row, is_id, named, state_of
from tidewheel.cli.remote.waiting import Timeout, can_move, in_words, polls, progress_bar
from tidewheel.cli.remote.watching import States, explain

Preview = Annotated[bool, typer.Option("--preview", help="Only show what it would touch.")]
Wait = Annotated[
    bool, typer.Option("--wait", help="Wait until nothing more can run. Exits with 1 on a failure.")
]
Downstream = Annotated[bool, typer.Option("--downstream", help="Also all that lies below.")]

_NOT_DONE = [state for state in State if state not in DONE]
_MOST_EXPLAINED = 5
_MOST_EXAMINED = 200
_ENDINGS = {
    "halted": "It stopped at a failed date.",
    "blocked": "What is left is frozen, or waits for something that is.",
    "paused": "Somebody paused it.",
    "cancelled": "Somebody cancelled it.",
}


def _check_waiting(preview: bool, wait: bool, timeout: str | None) -> None:
    if preview and wait:
        refuse("Give --preview or --wait, not both.")
    if timeout and not wait:
        refuse("--timeout goes with --wait.")


def _say(as_json: bool, line: str) -> None:
    if not as_json:
        print(plain(line), flush=True)


def _explain_some(server: Server, rows: list[Row]) -> None:
    failed = [row for row in rows if row["state"] == State.FAILED]
    for row in (failed or rows)[:_MOST_EXPLAINED]:
        note("\n".join(explain(server.get(f"instances/{row['id']}/"))))


def rerun(
    names: Annotated[
        list[str],
        typer.Argument(metavar="INSTANCE", help="Ids; or workflows or nodes, with --data-date."),
    ],
    data_date: OnDate = None,
    to: LastDate = None,
    at: At = None,
    state: States = None,
    kind: Kind = None,
    downstream: Downstream = False,
    preview: Preview = False,
    wait: Wait = False,
    timeout: Timeout = None,
    workspace: WorkspaceName = None,
    as_json: Json = False,
) -> None:
    """Run instances that have ended again."""
    _check_waiting(preview, wait, timeout)
    if data_date is None and (to or at or state or kind or not all(map(is_id, names))):
        refuse("Name instances by their ids alone, or as WORKFLOW[/NODE] with --data-date.")
    with connect(workspace) as server:
        ids = []
        for name in names:
            if data_date is None or (is_id(name) and name not in server.workflows):
                ids.append(int(name))
                continue
            first, last = date_range(data_date, to)
            rows = named(server, name, at, data_date_from=first, data_date_to=last, kind=kind)
            if not rows:
                refuse(f"{name} has no such instance for the data date {data_date}.")
            ids += [row["id"] for row in rows if not state or row["state"] in state]
        order = {"action": "rerun", "instances": ids, "downstream": downstream}
        plan: Row = {"id": None, "touched": [], "following": [], "left": [], "notes": []}
        if ids:
            plan = server.post("actions/preview/", **order)
        if plan["touched"] and not preview:
            seen = [[row["id"], row["revision"]] for row in plan["touched"]]
            plan = server.post("actions/", **order, seen=seen)
        if not as_json:
            _print_plan(plan, preview)
        try:
            if wait and plan["touched"]:
                plan["status"] = "running"
                _await_rerun(server, plan, timeout)
                _say(as_json, f"The rerun {plan['status']}: {in_words(plan['counts'])}.")
        finally:
            if as_json:
                print(json.dumps(plan))
    if (plan["left"] and not plan["touched"]) or plan.get("status", "succeeded") != "succeeded":
        raise typer.Exit(DID_NOT_SUCCEED)


def _print_plan(plan: Row, preview: bool) -> None:
    fates = {"touched": "runs again", "following": "follows", "left": "is left:"}
    rows = [
        [str(r["id"]), r["node"], r["scheduled_at"], state_of(r), f"{fate} {r['why'] or ''}"]
        for key, fate in fates.items()
        for r in plan[key]
    ]
    if rows:
        print_table(["Id", "Node", "Scheduled time", "State", "It"], rows)
    hidden = plan.get("hidden_count")
    for line in [*plan["notes"], *[f"{hidden} in other workspaces are left."] * bool(hidden)]:
        _say(False, line)
    count = counted(len(plan["touched"]), "instance")
    _say(False, f"This would rerun {count}." if preview else f"Rerunning {count}.")


def _await_rerun(server: Server, plan: Row, timeout: str | None) -> None:
    following = {row["id"] for row in plan["following"]}
    before = None
    with progress_bar() as show:
        for _ in polls(server, timeout):
            counts = Counter(server.get("instances/counts/", touched_by=plan["id"])["counts"])
            if counts[State.QUEUED] or counts[State.RUNNING]:
                show(counts, counts.total() + len(following))
                before = None
                continue
            rest = list(server.each("instances/", touched_by=plan["id"], state=_NOT_DONE))
            below = [row for row in _around(server, plan["following"]) if row["id"] in following]
            counts.update(row["state"] for row in below)
            show(counts, counts.total())
            rest += [row for row in below if row["state"] not in DONE]
            open_ = [row for row in rest if row["state"] != State.FAILED]
            details = (server.get(f"instances/{r['id']}/") for r in open_[:_MOST_EXAMINED])
            # These answers are of different moments, so only two alike show that all is at rest.
            now = None if any(map(can_move, details)) else (counts, rest)
            if now and now == before:
                break
            before = now
    failed = counts[State.FAILED]
    blocked = any(counts[state] for state in PENDING)
    plan["status"] = "failed" if failed else "blocked" if blocked else "succeeded"
    plan["counts"] = dict(counts)
    _explain_some(server, rest)


def _around(server: Server, planned: list[Row]) -> Iterator[Row]:
    """The instances of these rows' workflows, within their times."""
    for workflow in {row["node"].partition("/")[0] for row in planned} & server.workflows.keys():
        times = [row["scheduled_at"] for row in planned if row["node"].startswith(f"{workflow}/")]
        first, last = (end(times, key=datetime.fromisoformat) for end in (min, max))
        pk = server.workflows[workflow]["id"]
        yield from server.each("instances/", workflow=pk, scheduled_from=first, scheduled_to=last)


def backfill(
    names: Annotated[list[str], typer.Argument(metavar="NAME", help="WORKFLOW, or WORKFLOW/NODE.")],
    data_date: DataDate,
    to: LastDate = None,
    downstream: Downstream = False,
    param: Annotated[
        list[str] | None, typer.Option(metavar="K=V", help="A value for this backfill.")
    ] = None,
    branch: Annotated[
        list[str] | None,
        typer.Option(metavar="WORKFLOW/NODE.BRANCH", help="Where no decision is on record."),
    ] = None,
    hours: Annotated[
        str, typer.Option(metavar="FROM-TO", help="For minute and hour nodes.")
    ] = "0-23",
    parallel: Annotated[
        int | None, typer.Option(min=1, help="Dates at a time. Default: all.")
    ] = None,
    newest_first: Annotated[
        bool, typer.Option("--newest-first", help="Start with the last date.")
    ] = False,
    stop_on_failure: Annotated[
        bool, typer.Option("--stop-on-failure", help="Start no date after a failed one.")
    ] = False,
    send_reports: Annotated[
        bool, typer.Option("--send-reports", help="Really send report nodes' mail.")
    ] = False,
    request_id: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A repeat with the same one starts nothing.")
    ] = None,
    preview: Preview = False,
    wait: Wait = False,
    timeout: Timeout = None,
    workspace: WorkspaceName = None,
    as_json: Json = False,
) -> None:
    """Run published workflows or nodes for a range of data dates."""
    _check_waiting(preview, wait, timeout)
    first, last = date_range(data_date, to)
    if not (span := re.fullmatch(r"(\d\d?)(?:-(\d\d?))?", hours.strip())):
        refuse("--hours: Write it like 6-22.")
    with reading("--param"):
        given = pairs(param, "K=V")
    with connect(workspace) as server:
        request: Row = {
            "workflows": [server.workflow(name)["id"] for name in names if "/" not in name],
            "nodes": [server.node(name)["id"] for name in names if "/" in name],
            "data_date_from": first.isoformat(),
            "data_date_to": last.isoformat(),
            "hour_from": int(span[1]),
            "hour_to": int(span[2] or span[1]),
            "parameters": given,
            "decisions": _decisions(server, branch or []),
            "parallel_dates": parallel,
            "newest_first": newest_first,
            "stop_on_failure": stop_on_failure,
            "send_reports": send_reports,
        } | ({"request_id": request_id} if request_id else {})
        forecast = server.post("backfills/preview/", **request)
        if downstream:
            request["nodes"] += [n["id"] for n in forecast["downstream"] if not n["by_name_only"]]
            forecast = server.post("backfills/preview/", **request)
        if not as_json:
            rows = ([n["node"], str(n["instance_count"]), n["mode"]] for n in forecast["nodes"])
            print_table(["Node", "Instances", "Mode"], rows)
        for warning in _warnings(forecast, send_reports):
            note(f"warning: {warning}")
        size = counted(forecast["instance_count"], "instance")
        size += f" on {counted(forecast['date_count'], 'data date')}"
        if preview:
            print(json.dumps(forecast) if as_json else f"This would make {size}.")
            return
        made = server.post("backfills/", **request)
        made["url"] = server.link(f"operations/backfills/{made['id']}")
        _say(as_json, f"Backfill {made['id']} has {size}: {made['url']}")
        try:
            if wait:
                _await_backfill(server, made, timeout)
                ending = f"{made['status']}: {in_words(made['counts'])}."
                ending += f" {_ENDINGS.get(made['status'], '')}"
                _say(as_json, f"Backfill {made['id']} {ending}".rstrip())
        finally:
            if as_json:
                print(json.dumps(made))
    if wait and made["status"] != "succeeded":
        raise typer.Exit(DID_NOT_SUCCEED)


def _decisions(server: Server, branches: list[str]) -> dict[int, list[str]]:
    decisions: dict[int, list[str]] = {}
    for text in branches:
        node, _, branch = text.partition(".")
        if "/" not in node or not branch:
            refuse("--branch: Write it as WORKFLOW/NODE.BRANCH.")
        decisions.setdefault(server.node(node)["id"], []).append(branch)
    return decisions


def _warnings(forecast: Row, send_reports: bool) -> Iterator[str]:
    for each in forecast["left_out"]:
        cause = "is manual" if each["cause"] == "manual" else "has 'rerun: never'"
        yield f"{each['node']} is left out, since it {cause}. Name it to run it."
    for each in forecast["undecided"]:
        node, dates = each["node"] or "A node of another workspace", each["date_count"]
        yield (
            f"{node} has no decision on record for {counted(dates, 'date')}. "
            f"Choose with --branch among: {', '.join(each['branches'])}."
        )
    for each in forecast["missing_inputs"]:
        yield f"{each['node']} lacks {each['reference']}. Give --param {each['name']}=VALUE."
    for name in forecast["unread_parameters"]:
        yield f"--param: No node reads '{name}'."
    yield from forecast["calendar_gaps"]
    if count := forecast["future_date_count"]:
        yield f"The day has not come for {counted(count, 'date')}."
    if count := forecast["failed_count"]:
        yield f"This does not mend {counted(count, 'failed scheduled instance')}; a rerun does."
    if forecast["has_reports"] and not send_reports:
        yield "Reports are not mailed without --send-reports."


def _await_backfill(server: Server, made: Row, timeout: str | None) -> None:
    with progress_bar() as show:
        for _ in polls(server, timeout):
            made |= server.get(f"backfills/{made['id']}/")
            show(made["counts"], made["total"])
            if made["status"] != "running":
                break
    if made["status"] in ("failed", "halted", "blocked"):
        state = State.FAILED if made["counts"].get(State.FAILED) else State.FROZEN
        rows = server.each("instances/", _MOST_EXPLAINED, backfill=made["id"], state=state)
        _explain_some(server, list(islice(rows, _MOST_EXPLAINED)))
