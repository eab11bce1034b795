"""A copy node's `source` and `target`."""

import codecs
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from orchestration.spec.fields import Code, Model, Name, Several, Text, Word

FileFormat = Literal["csv", "excel", "parquet"]
ColumnType = Literal["text", "integer", "decimal", "float", "boolean", "date", "timestamp"]
ColumnName = Annotated[Text, AfterValidator(str.strip), Field(min_length=1, max_length=500)]

_DELIMITERS = {"tab": "\t", "\\t": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}
_ENDINGS: dict[str, FileFormat] = {
    **dict.fromkeys(["csv", "tsv", "txt", "csv.gz", "tsv.gz", "txt.gz"], "csv"),
    **dict.fromkeys(["xlsx", "xlsm"], "excel"),
    **dict.fromkeys(["parquet", "pq"], "parquet"),
}


def format_of(path: str) -> FileFormat | None:
    endings = (kind for ending, kind in _ENDINGS.items() if path.lower().endswith(f".{ending}"))
    return next(endings, None)


def _delimiter(text: str) -> str:
    text = _DELIMITERS.get(text.lower(), text)
    if len(text) != 1 or not text.isascii() or text in '"\r\n':
        raise ValueError("A delimiter is one ASCII character, such as ';', or the word 'tab'.")
    return text


def _encoding(name: str) -> str:
    try:
        "a".encode(codecs.lookup(name.strip()).name)
    except (LookupError, UnicodeError):
        raise ValueError(
            f"{name[:60]!r} is not an encoding. Use a name such as windows-1252, gb18030 or utf-16."
        ) from None
    return name.strip()


class _End(Model):
    connection: Name | None = None
    path: Text = ""
    # The default follows from the end of the file's name.
    format: Annotated[FileFormat, Word] | None = None
    delimiter: Annotated[Text, AfterValidator(_delimiter)] | None = None
    encoding: Annotated[Text, AfterValidator(_encoding)] | None = None
    sheet: Text = ""


class Source(_End):
    query: Code = ""
    # Counted from 1. Zero says that there is none.
    header_row: int | None = Field(default=None, ge=0, le=1000)
    decimal: Literal[".", ","] | None = None
    date_order: Annotated[Literal["dmy", "mdy", "ymd"], Word] | None = None
    nulls: Annotated[list[Text], Several] = []
    trim: bool = True


class Target(_End):
    table: Text = ""
    write: Annotated[Literal["append", "replace", "delete_insert"], Word] | None = None
    where: Code = ""
    # The source's column for each of the target's. The default is all, under their own names.
    columns: dict[ColumnName, Text] = {}
    # Further columns, each with one value for all rows.
    values: dict[ColumnName, Text] = {}
    # For a file, or a table that does not exist yet.
    types: dict[ColumnName, Annotated[ColumnType, Word]] = {}
