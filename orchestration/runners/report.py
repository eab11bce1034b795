"""Report nodes. The queries run, and the mail leaves, in a child process: see `tasks.reporting`."""

from orchestration.rules.addresses import check_address
from orchestration.rules.substitution.text import plain
from orchestration.runners.asking import ask, one_query
from orchestration.runners.execution import Execution, Failure, Product
from orchestration.spec.reports import split_addresses

_FATES = {"sent": "sent", "empty": "empty", "held": "not sent"}


def run(execution: Execution) -> Product:
    job, scope = execution.job, execution.scope
    mail = job.node.mail
    if mail is None:
        raise Failure("The node has no mail.")
    queries = [
        {
            **each.model_dump(),
            "name": name,
            "connection": connection,
            "query": one_query(execution, each.query, connection, f"The query '{name}'"),
        }
        for name, each in job.node.queries.items()
        for connection in [each.connection or job.node.connection]
    ]
    request = {
        **mail.model_dump(),
        "to": _addresses(execution, mail.to),
        "cc": _addresses(execution, mail.cc),
        "subject": " ".join(plain(mail.subject, scope).split()),
        "text": plain(mail.text, scope),
        "queries": queries,
        "sends": job.sends_reports,
        "timezone": str(job.scheduled_at.tzinfo),
    }
    if not request["to"]:
        raise Failure("The mail is to nobody: 'to' is empty.")
    report = ask(execution, "reporting", request).report
    if report is None:
        raise Failure("The process that did the work left no report.")
    return Product(report=report.model_dump(), progress=_FATES[report.fate])


def _addresses(execution: Execution, templates: list[str]) -> list[str]:
    texts = (plain(template, execution.scope) for template in templates)
    try:
        return [check_address(each) for text in texts for each in split_addresses(text)]
    except ValueError as error:
        raise Failure(str(error)) from None
