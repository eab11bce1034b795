"""The names of tables and columns, as users write them and as SQL needs them."""

import re
from collections.abc import Callable

from orchestration.runners.sql_databases import Database
from orchestration.runners.tasks.program import Refusal

_PART = r'"(?:[^"]|"")+"|`[^`]+`|[^."`]+'


def table_parts(written: str, unquoted: Callable[[str], str]) -> list[str]:
    """`unquoted` gives what the database makes of a part that is not in quotes."""
    written = written.strip()
    if not re.fullmatch(rf"(?:{_PART})(?:\.(?:{_PART})){{0,2}}", written):
        raise Refusal(f"{written!r} is not a table's name. Write table, or schema.table.")
    return [
        part[1:-1].replace('""', '"') if part[0] in '"`' else unquoted(part)
        for part in re.findall(_PART, written)
    ]


def quoted(database: Database, name: str) -> str:
    mark = database.engine.dialect.identifier_preparer
    doubled = name.replace(mark.final_quote, mark.final_quote * 2)
    return f"{mark.initial_quote}{doubled}{mark.final_quote}"
