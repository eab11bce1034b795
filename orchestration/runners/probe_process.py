"""The program that tests a connection. It reads the URL, and prints nothing or the cause."""

import os
import re
import sys

from sqlalchemy import URL, NullPool, create_engine, literal_column, select, text
from sqlalchemy.util import asbool

from orchestration.runners.connections import (
    FILE_DIALECTS,
    dialect_name,
    parse_url,
    password_spellings,
)
from orchestration.runners.sql_databases import describe_error
from orchestration.runners.urls import SERVICE_DIALECTS, Url

_CAUSE_LENGTH = 500


def main(folder: str) -> None:
    passwords: list[str] = []
    try:
        written = sys.stdin.buffer.read().decode(errors="surrogatepass")
        if dialect_name(written) in SERVICE_DIALECTS:
            service = Url.parse(written)
            passwords = [service.password] * bool(service.password)
            _reach(service)
        else:
            url = parse_url(written, folder)
            passwords = password_spellings(url)
            _query(url)
    # Drivers raise what they like.
    except Exception as error:
        cause = describe_error(error)
        for password in passwords:
            cause = cause.replace(password, "***")
        line = re.sub(r"[\s\0\ud800-\udfff]+", " ", cause.partition("\n")[0])
        print(line if len(line) <= _CAUSE_LENGTH else f"{line[:_CAUSE_LENGTH]}…")


def _reach(url: Url) -> None:
    from orchestration.runners.tasks import mailing, places, requesting

    if url.dialect.startswith("smtp"):
        mailing.connect(url).quit()
    elif url.dialect.startswith("http"):
        requesting.reach(url)
    else:
        places.Place(url).require_folder()


def _query(url: URL) -> None:
    dialect, database = url.get_backend_name(), url.database or ":memory:"
    arguments = {}
    if dialect in FILE_DIALECTS and not database.startswith(":memory:"):
        if dialect == "duckdb":
            arguments["read_only"] = True
        if database.startswith("file:") and asbool(url.query.get("uri")):
            if url.query.get("mode") != "memory":
                url = url.update_query_dict({"mode": "ro"})
        elif dialect == "sqlite" or os.path.isabs(database):
            _require_file(database)
    with create_engine(url, poolclass=NullPool, connect_args=arguments).connect() as connection:
        if dialect == "sqlite":
            # For a constant, SQLite would not look at the file.
            connection.execute(text("SELECT count(*) FROM sqlite_master"))
        else:
            connection.execute(select(literal_column("1")))


def _require_file(path: str) -> None:
    try:
        os.stat(path)
    except FileNotFoundError:
        raise ValueError(f"The file {path} does not exist.") from None
    except OSError as error:
        raise ValueError(f"The file {path} cannot be opened: {error.strerror}.") from None
