"""`tidewheel run`: the real engine, on a store that is thrown away."""

import os
import secrets
import signal
from tempfile import TemporaryDirectory
from typing import Annotated, Any

import typer

from orchestration.rules.binding import Surroundings
from orchestration.rules.graph import Graph
from orchestration.rules.masking import MIN_SECRET_LENGTH
from orchestration.rules.schedules import local_iso
from orchestration.rules.states import DONE, State
from orchestration.rules.values import check_given, unread
from orchestration.spec.fields import storable, suggest
from orchestration.spec.workflow import WorkflowSpec
from tidewheel.cli.inputs import DataDate, Files, Json, LastDate, date_range, load, pairs, reading
from tidewheel.cli.output import DID_NOT_SUCCEED, note, plain, print_json, print_table, refuse
from tidewheel.cli.startup import start_django

_LOG_LINES_SHOWN = 20


def run(
    files: Files,
    data_date: DataDate,
    to: LastDate = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="K=V", help="A value for this run.")
    ] = None,
    connection: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME=URL", help="A database, a folder or a service."),
    ] = None,
    secret: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="For ${secret.NAME}.")
    ] = None,
    slots: Annotated[int, typer.Option(min=1, max=1000, help="For each resource group.")] = 8,
    include: Annotated[
        list[str] | None,
        typer.Option(metavar="NODE", help="Also run this manual or 'rerun: never' node."),
    ] = None,
    send_reports: Annotated[
        bool, typer.Option("--send-reports", help="Really send report nodes' mail.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Backfill through the real engine in a temporary store, until nothing more can run."""
    from orchestration.runners.connections import check_url

    first, last = date_range(data_date, to)
    with reading("--param"):
        given = pairs(param, "K=V")
        for name, value in given.items():
            check_given(name, value)
    with reading("--connection"):
        urls = pairs(connection, "NAME=URL")
        dialects = {name: check_url(url) for name, url in urls.items()}
    with reading("--secret"):
        hidden = pairs(secret, "NAME=VALUE")
        for name, value in hidden.items():
            if len(storable(value)) < MIN_SECRET_LENGTH:
                raise ValueError(f"'{name}' needs {MIN_SECRET_LENGTH} characters, to be masked.")
    # Only the names count in a check, and a given value is never read as an expression.
    assigned = dict.fromkeys(given, "")
    around = Surroundings(parameters=assigned, connections=urls, dialects=dialects, secrets=hidden)
    loaded = load(files, around)
    loaded.report()
    specs = [file.spec for file in loaded.files]
    commits = _commits(specs, urls)
    for name in unread((node.spec for node in loaded.graph.values()), given):
        note(f"warning: --param: No node reads '{name}'.")
    with reading("--include"):
        named = {label for name in include or () for label in _labels(loaded.graph, name)}

    # So that being terminated also ends the code and removes the store.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    with TemporaryDirectory(prefix="tidewheel-run-") as folder:
        os.environ.update(
            TIDEWHEEL_DATA_DIR=folder,
            TIDEWHEEL_SECRET_KEY=secrets.token_urlsafe(),
            DATABASE_URL="",
            REDIS_URL="",
        )
        os.environ.setdefault("TIDEWHEEL_CACHE_DIR", f"{folder}/cache")
        start_django()
        from tidewheel.cli.local_store import LocalStore
        from workspaces.refusals import Refusal

        store = LocalStore(specs, assigned, urls, hidden, slots, commits)
        try:
            store.backfill(first, last, given, named, send_reports)
        except Refusal as refusal:
            refuse(refusal.message)
        (print_json if as_json else _print_readably)(store.results())
        _note_warnings()
        if store.count(DONE) < store.count(tuple(State)):
            raise typer.Exit(DID_NOT_SUCCEED)


def _note_warnings() -> None:
    from django.db.models import F

    from orchestration.engine.rounds import name_of
    from orchestration.models import Measurement

    warned = Measurement.objects.filter(
        passed=False, blocking=False, attempt__number=F("attempt__instance__attempt_count")
    )
    for each in warned.select_related("attempt__instance__node__workflow").order_by("cycle", "id"):
        instance = each.attempt.instance
        at = local_iso(instance.scheduled_at, instance.timezone)
        at += f", {name_of(instance.round)}" if instance.round else ""
        note(f"warning: {instance.node.label} at {at}: {each.rule}: {each.message}")


def _commits(specs: list[WorkflowSpec], urls: dict[str, str]) -> dict[str, str]:
    from orchestration.runners import git
    from orchestration.runners.execution import Failure

    commits = {}
    for spec in specs:
        if repository := spec.repository:
            if (name := str(repository.connection)) not in urls:
                refuse(f"'{spec.workflow}' needs its repository: --connection {name}=git+https://…")
            try:
                commits[spec.workflow] = git.resolve(urls[name], repository.ref)
            except Failure as failure:
                refuse(f"--connection {name}: {failure}")
    return commits


def _labels(graph: Graph, name: str) -> list[str]:
    found = [node.label for node in graph.values() if name in (node.name, node.label)]
    if not found:
        known = [node.name for node in graph.values()]
        raise ValueError(f"There is no node '{name}'.{suggest(name, known)}")
    return found


def _print_readably(results: Any) -> None:
    rows, failures = [], []
    for row in results:
        state = f"{row['state']} ({row['reason']})" if row["reason"] else row["state"]
        outputs = " ".join(f"{name}={value[:80]}" for name, value in row["outputs"].items())
        rows.append(
            [
                row["node"],
                row["data_date"],
                row["scheduled_at"],
                state,
                str(row["attempts"]),
                outputs,
            ]
        )
        if row["state"] == State.FAILED:
            lines = row["log"].splitlines()[-_LOG_LINES_SHOWN:]
            heading = f"\n{row['node']} at {row['scheduled_at']} failed. Its log ends:"
            failures.append("\n".join([heading, *(f"  {line[:500]}" for line in lines)]))
    print_table(["Node", "Data date", "Scheduled time", "State", "Attempts", "Outputs"], rows)
    for failure in failures:
        print(plain(failure))
