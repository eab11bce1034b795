import io

import openpyxl
import pytest

from orchestration.runners.probe import probe
from tests.support.jobs import attempt
from tests.support.services import free_port

SALES = "SELECT '=cmd|<b>' AS shop, '007' AS zip, -1.5 AS total"


@pytest.fixture
def report(smtp, tmp_path):
    def report(queries, mail=(), url=smtp.url, sends=True, **job):
        keys = {"connection": "mail", "to": "a@example.com", "subject": "Sales", **dict(mail)}
        node = {"type": "report", "connection": "db", "queries": queries, "mail": keys}
        connections = {"db": f"sqlite:///{tmp_path}/a.db", "mail": url}
        return attempt(node, connections=connections, sends_reports=sends, **job)[0]

    return report


def test_the_mail_has_tables_and_attachments_in_which_text_stays_text(report, smtp):
    queries = {
        "sales": {"query": SALES, "attach": "csv"},
        "Übersicht": {"query": SALES, "attach": "xlsx", "show": False},
    }
    mail = {"to": '"Li, Wei" <li@example.com>; ${more}', "cc": ["c@example.com"]}
    mail |= {"subject": "Sales ${bizdate} ${note}", "text": "Dear <all>"}
    inputs = {"more": "b@example.com", "note": "ü\r\nBcc: x@example.com"}
    assert report(queries, mail, inputs=inputs).report["fate"] == "sent"

    [sent] = smtp.mails
    assert sent.recipients == ["li@example.com", "b@example.com", "c@example.com"]
    assert (sent["Subject"], sent["Bcc"]) == ("Sales 20260303 ü Bcc: x@example.com", None)
    html = sent.get_body(["html"]).get_content()
    assert "Dear &lt;all&gt;" in html
    assert html.count("=cmd|&lt;b&gt;</td>") == 1
    assert "=cmd|<b> | 007 | -1.5" in sent.get_body(["plain"]).get_content()
    files = {each.get_filename(): each.get_payload(decode=True) for each in sent.iter_attachments()}
    assert files["sales.csv"].decode() == "\ufeffshop,zip,total\r\n'=cmd|<b>,007,-1.5\r\n"
    _, row = openpyxl.load_workbook(io.BytesIO(files["Übersicht.xlsx"])).active.rows
    assert [(c.value, c.data_type) for c in row] == [("=cmd|<b>", "s"), ("007", "s"), (-1.5, "n")]


def test_it_is_only_shown_unless_it_is_to_be_sent_and_has_rows(report, smtp):
    many = (
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 150) SELECT i FROM n"
    )
    held = report({"many": many}, sends=False).report
    [table] = held["tables"]
    assert (held["fate"], len(table["rows"]), table["row_count"]) == ("held", 100, 150)
    empty = report({"none": f"{SALES} WHERE 0"}, {"skip_if_empty": True})
    assert (empty.failure, empty.progress) == (None, "empty")
    assert smtp.mails == []


def test_a_failure_sends_nothing_and_names_its_cause(report, smtp):
    refused = report({"sales": SALES}, {"cc": "nobody@example.com"}).message
    assert "refused nobody@example.com, so nothing was sent: 550" in refused
    missing = report({"sales": SALES, "other": "SELECT * FROM absent"}).message
    assert missing == "The query 'other' failed: no such table: absent"
    down = f"smtp://127.0.0.1:{free_port()}?from=a@example.com"
    assert (
        "Sending through 'mail' failed: Connection refused"
        in report({"a": SALES}, url=down).message
    )
    assert (
        "is not a mail address" in report({"a": SALES}, {"to": "${x}"}, inputs={"x": "a"}).message
    )
    assert smtp.mails == []


def test_a_password_is_not_sent_in_the_clear_unless_that_is_asked_for(smtp):
    assert probe(smtp.url) is None
    assert "offers no encryption" in probe(smtp.url.replace("//", "//user:password@"))
