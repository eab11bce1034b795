"""Running a report's queries, and making and sending its mail."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from email import policy
from email.message import EmailMessage
from email.utils import formatdate, make_msgid, parseaddr
from html import escape
from pathlib import Path

from orchestration.runners.tasks import mailing
from orchestration.runners.tasks.program import Keys, Refusal, Task, counted, say, step
from orchestration.runners.tasks.rows.file_writers import CsvWriter, ExcelWriter, FileWriter
from orchestration.runners.tasks.rows.model import NUMERIC, Column, Glimpse
from orchestration.runners.tasks.rows.queries import read_query

_ROWS_SHOWN = 100
_MAX_ATTACHED_BYTES = 15_000_000
_ATTACHMENTS = {
    "csv": (".csv", "text", "csv"),
    "excel": (".xlsx", "application", "vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
_CELL = "border:1px solid #d0d5dd;padding:4px 10px;text-align:"


@dataclass
class _Result:
    keys: Keys
    columns: list[Column]
    first: Glimpse
    attachment: str | None = None
    content: bytes = field(default=b"", repr=False)

    @property
    def note(self) -> str:
        count, shown = self.first.count, len(self.first.rows)
        part = f"The first {shown} of " if self.keys["show"] and shown < count else ""
        attached = f", attached as {self.attachment}" if self.attachment else ""
        return f"{part}{counted(count, 'row')}{attached}."


def run(task: Task) -> Keys:
    keys = task.request
    results: list[_Result] = []
    for query in keys["queries"]:
        room = _MAX_ATTACHED_BYTES - sum(len(each.content) for each in results)
        with step(f"The query '{query['name']}'"):
            results.append(_run_query(task, query, room))
        say(f"{query['name']}: {results[-1].note}")
    if keys["skip_if_empty"] and not any(each.first.count for each in results):
        fate = "empty"
        say("Every query is empty, so the mail was not sent.")
    elif not keys["sends"]:
        fate = "held"
        say("The mail was not sent: a test run or a backfill sends it only when asked to.")
    else:
        fate, url, recipients = "sent", task.url(keys["connection"]), keys["to"] + keys["cc"]
        with step(f"Sending through '{keys['connection']}'"):
            mailing.send(url, _message(keys, url.options["from"], results), recipients)
        say(f"Sent to {', '.join(recipients)}.")
    tables = [
        {
            **each.first.sample(),
            **{
                "name": each.keys["name"],
                "shown": each.keys["show"],
                "attachment": each.attachment,
            },
        }
        for each in results
    ]
    shown = {key: keys[key] for key in ("to", "cc", "subject", "text")}
    return {"report": {**shown, "tables": tables, "fate": fate}}


def _run_query(task: Task, keys: Keys, room: int) -> _Result:
    source = read_query(task, keys["connection"], keys["query"])
    result = _Result(keys, source.columns, Glimpse([c.name for c in source.columns], _ROWS_SHOWN))
    writer: FileWriter | None = None
    if keys["attach"] == "csv":
        writer = CsvWriter("attachment", source.columns, for_people=True)
    elif keys["attach"]:
        zone = task.request["timezone"]
        writer = ExcelWriter("attachment", source.columns, keys["name"], zone)
    too_large = Refusal(
        f"With '{keys['name']}', the attachments are over 15 MB, which mail servers refuse. "
        "Select less, or write the rows to a file with a copy node."
    )
    for batch in source.batches():
        arrays = [cells.text for cells in batch.columns]
        result.first.add(arrays)
        if writer:
            writer.write(arrays)
            if keys["attach"] == "csv" and os.path.getsize("attachment") > room:
                raise too_large
    source.close()
    if writer:
        writer.finish()
        if os.path.getsize("attachment") > room:
            raise too_large
        result.attachment = keys["name"] + _ATTACHMENTS[keys["attach"]][0]
        result.content = Path("attachment").read_bytes()
    return result


def _message(keys: Keys, sender: str, results: list[_Result]) -> EmailMessage:
    message = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
    message["From"], message["To"] = sender, ", ".join(keys["to"])
    if keys["cc"]:
        message["Cc"] = ", ".join(keys["cc"])
    # An encoded word in a subject would be decoded, line breaks and all.
    message["Subject"] = keys["subject"].replace("=?", "=\u200b?")
    message["Date"] = formatdate(localtime=True)
    message["Message-ID"] = make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    message.set_content("\n\n".join(filter(None, [keys["text"].strip(), *map(_as_text, results)])))
    text = f'<p style="white-space:pre-wrap">{escape(keys["text"].strip())}</p>' * bool(
        keys["text"]
    )
    tables = "\n".join(map(_as_html, results))
    html = f'<div style="font-family:sans-serif;font-size:14px">{text}\n{tables}</div>'
    message.add_alternative(html, subtype="html")
    for each in results:
        if each.attachment:
            _, main, sub = _ATTACHMENTS[each.keys["attach"]]
            message.add_attachment(each.content, main, sub, filename=each.attachment)
    return message


def _as_text(result: _Result) -> str:
    rows: list[Sequence[str | None]] = (
        [result.first.columns, *result.first.rows] if result.keys["show"] else []
    )
    lines = (" | ".join(" ".join((cell or "").split()) for cell in row) for row in rows)
    return "\n".join([result.keys["name"], *lines, result.note])


def _as_html(result: _Result) -> str:
    sides = ["right" if column.kind in NUMERIC else "left" for column in result.columns]

    def row(tag: str, cells: Sequence[str | None]) -> str:
        each = zip(sides, cells, strict=True)
        inner = (
            f'<{tag} style="{_CELL}{side}">{escape(cell or "")}</{tag}>' for side, cell in each
        )
        return f"<tr>{''.join(inner)}</tr>\n"

    rows = row("th", result.first.columns) + "".join(row("td", each) for each in result.first.rows)
    table = f'<table style="border-collapse:collapse">{rows}</table>' * result.keys["show"]
    note = f'<p style="color:#667085">{escape(result.note)}</p>'
    return f"<h3>{escape(result.keys['name'])}</h3>{table}{note}"
