"""The answer of a program in `tasks`, which code of the same user could have overwritten."""

from typing import Literal

from pydantic import BaseModel

from orchestration.rules.values import Output


class Table(BaseModel):
    columns: list[str]
    # The first ones.
    rows: list[list[str | None]]
    row_count: int


class ReportTable(Table):
    name: str
    shown: bool
    attachment: str | None


class Report(BaseModel):
    to: list[str]
    cc: list[str]
    subject: str
    text: str
    tables: list[ReportTable]
    fate: Literal["sent", "empty", "held"]


class Measured(BaseModel):
    error: str = ""
    value: str | None = None
    rows: int = 0
    extremes: list[str] = []


class Reply(BaseModel):
    error: str | None = None
    result: Output = ""
    # A few words on what was done, or seen.
    words: str = ""
    sample: Table | None = None
    report: Report | None = None
    found: bool = False
    fingerprint: str = ""
    # By the name of a check's rule.
    measured: dict[str, Measured] = {}
    statements: list[str] = []
