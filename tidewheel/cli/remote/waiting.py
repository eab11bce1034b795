"""Waiting for instances, and knowing when there is nothing left to wait for."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated

import typer
from pydantic import TypeAdapter, ValidationError

from orchestration.rules.states import ENDED, State
from orchestration.spec.fields import Duration, parse_duration
from tidewheel.cli.output import TIMED_OUT, note
from tidewheel.cli.remote.client import Refused, Server
from tidewheel.cli.remote.naming import Row


def _duration(text: str) -> str:
    try:
        return str(TypeAdapter(Duration).validate_python(text))
    except ValidationError:
        raise typer.BadParameter("Give a duration with its unit, such as 30s, 5m or 2h.") from None


Timeout = Annotated[
    str | None,
    typer.Option(metavar="DURATION", parser=_duration, help="Stop waiting then, with status 5."),
]


def polls(server: Server, timeout: str | None) -> Iterator[None]:
    """Often at first, so that a short job is a short wait."""
    server.patient, started = True, time.monotonic()
    while True:
        yield
        waited = time.monotonic() - started
        if timeout and waited >= parse_duration(timeout).total_seconds():
            raise Refused(f"Stopped waiting after {timeout}. The work goes on.", TIMED_OUT)
        time.sleep(min(0.1 + waited / 20, 2))


def can_move(detail: Row, by_the_clock: bool = False) -> bool:
    """Whether the instance, or something that it waits for, goes on with nobody's help."""
    waits = {"retry", "look", "slot", "worker", *(["time"] if by_the_clock else [])}
    roots = [(root["instance"], root["why"]) for root in detail["root_causes"]]
    return any(
        any(cause["code"] in ("turn", "unplanned") for cause in why)
        or (row and (row["state"] in (State.QUEUED, State.RUNNING) or row["wait"] in waits))
        for row, why in roots or [(detail, detail["why"])]
    )


def in_words(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{counts[s]} {s.replace('_', ' ')}" for s in State if counts.get(s))


@contextmanager
def progress_bar() -> Iterator[Callable[[Mapping[str, int], int], None]]:
    """On standard error. Where that is no terminal, a line for each further tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    console, tenths = Console(stderr=True), set()
    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), "{task.description}"
    bar = Progress(*columns, console=console, redirect_stdout=False)
    task = bar.add_task("", total=None)

    def show(counts: Mapping[str, int], total: int) -> None:
        ended = sum(counts.get(state, 0) for state in ENDED)
        bar.update(task, completed=ended, total=total, description=in_words(counts))
        tenth = 10 * ended // max(total, 1)
        if not console.is_interactive and tenth not in tenths:
            tenths.add(tenth)
            note(f"[{'#' * tenth:-<10}] {ended}/{total} {in_words(counts)}")

    if console.is_interactive:
        with bar:
            yield show
    else:
        yield show
