"""What every task's process does around its work. What it prints is the log."""

import importlib
import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from orchestration.runners.urls import Url

if TYPE_CHECKING:
    from orchestration.runners.sql_databases import Database

Keys = dict[str, Any]


class Refusal(Exception):
    """An error whose message is complete."""


class Task:
    def __init__(self, request: Keys, urls: dict[str, str]) -> None:
        self.request, self.urls = request, urls

    def url(self, connection: str) -> Url:
        return Url.parse(self.urls[connection])

    def database(self, connection: str, **arguments: Any) -> "Database":
        from orchestration.runners.connections import parse_url
        from orchestration.runners.sql_databases import DATABASES, Database

        with step(f"Connecting to '{connection}'"):
            url = parse_url(self.urls[connection], self.request["folder"])
            return DATABASES.get(url.get_backend_name(), Database)(url, say, **arguments)


def say(line: str) -> None:
    # In one piece, for whoever watches for a line.
    print(f"{storable(line)}\n", end="", flush=True)


def storable(text: str) -> str:
    return re.sub("[\0\ud800-\udfff]", "\ufffd", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def cause_of(error: BaseException) -> str:
    """The library's own words, on one line."""
    error = getattr(error, "orig", None) or error
    match error.args:
        case (int() as number, bytes() as answer):
            words = f"{number} {answer.decode(errors='replace')}"
        case (int(), str() as words):
            pass
        case _:
            words = str(error).strip() or type(error).__name__
    # What follows quotes the statement, which may be one that Tidewheel wrote.
    return " ".join(re.split(r"\nLINE \d+:", words)[0].split())


@contextmanager
def step(doing: str) -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    # Drivers raise what they like, and a traceback could show a password.
    except Exception as error:
        raise Refusal(f"{doing} failed: {cause_of(error)}") from None


def _stored(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _stored(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_stored, value)]
    return storable(value) if isinstance(value, str) else value


def main(name: str, request_path: str, reply_path: str) -> None:
    logging.disable()
    urls = json.loads(os.environ.pop("CONNECTION_URLS"))
    task = Task(json.loads(Path(request_path).read_bytes()), urls)
    try:
        with step("It"):
            reply = importlib.import_module(f"{__package__}.{name}").run(task)
    except Refusal as refusal:
        reply = {"error": str(refusal)}
    Path(reply_path).write_text(json.dumps(_stored(reply)))
    # Whatever was not committed is rolled back as its connection closes.
    os._exit(0)
