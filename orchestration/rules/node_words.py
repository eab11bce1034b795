"""What a node will do, in sentences."""

from collections.abc import Iterator, Mapping

from orchestration.rules import loops, quality, sensing
from orchestration.rules.placeholders import PLACEHOLDER, shorten
from orchestration.spec.copying import Source, Target
from orchestration.spec.node import NodeSpec

_WRITES = {
    "append": "It adds to the rows that are there.",
    "replace": "It replaces all that is there.",
    "delete_insert": "It first deletes the rows where {}.",
}


def sentences(node: NodeSpec, values: Mapping[str, str]) -> list[str]:
    """Values that are known before it runs are filled in."""
    return [
        shorten(PLACEHOLDER.sub(lambda found: values.get(found[0][2:-1], found[0]), each), 500)
        for each in _sentences(node)
    ]


def _sentences(node: NodeSpec) -> Iterator[str]:
    if node.file:
        yield f"It runs {node.file} of the repository."
    if node.requirements:
        yield f"Its Python environment has {', '.join(node.requirements)}."
    if node.connections:
        yield f"It can connect to {', '.join(node.connections)}."
    if node.source and node.target:
        yield f"It copies {_end(node.source)} to {_end(node.target)}."
        if node.target.write:
            yield _WRITES[node.target.write].format(node.target.where.strip())
    if mail := node.mail:
        unless = ", unless every query is empty" if mail.skip_if_empty else ""
        yield f"It mails “{mail.subject}” to {', '.join([*mail.to, *mail.cc])}{unless}."
    if wait := node.wait_for:
        what = f"{wait.url} to answer" if wait.url else f"its query on {wait.connection} to hold"
        if wait.files:
            what = f"{wait.at_least} or more files like {wait.files} on {wait.connection}"
        yield f"It looks every {wait.every} for {what}."
        then = (
            "fails" if wait.on_timeout == "fail" else "is a dry run, and so is what lies below it"
        )
        yield f"After {sensing.timeout_of(node)} it {then}."
    if request := node.request:
        where = " ".join(filter(None, [request.connection, request.url]))
        yield f"It sends {request.method} to {where}."
    if node.rules:
        where = f" where {node.where.strip()}" if node.where.strip() else ""
        yield f"It checks {node.table or 'queries'} on {node.connection}{where}."
    for name, rule in node.rules.items():
        if rule.type:
            then = "fails" if rule.blocking else "warns"
            yield f"Rule {name} expects: {quality.expectation(rule)}. Otherwise it {then}."
    if node.body:
        body, most = ", ".join(node.body), loops.most_rounds(node)
        if node.type == "for_each":
            yield f"It runs {body} for each item of {node.items}, {node.parallel or 1} at a time."
        else:
            yield f"It runs {body}, and again while {node.repeat_while}, up to {most:,} times."


def _end(end: Source | Target) -> str:
    what = end.path or (f"the table {end.table}" if isinstance(end, Target) else "a query")
    return f"{what} on {end.connection}"
