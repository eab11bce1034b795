"""What a node's keys draw on: the texts that hold `${...}`, and the connections that it names."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Path

ConnectionKind = Literal["database", "files", "mail", "http", "git"]

_KIND_OF_DIALECT: dict[str, ConnectionKind] = {
    **dict.fromkeys(["file", "sftp", "s3"], "files"),
    **{"smtp": "mail", "smtps": "mail", "http": "http", "https": "http", "git": "git"},
}
KIND_WORDS: dict[ConnectionKind, str] = {
    "database": "a database",
    "files": "a place for files",
    "mail": "a mail server",
    "http": "a web service",
    "git": "a git repository",
}


def kind_of(dialect: str) -> ConnectionKind:
    return _KIND_OF_DIALECT.get(dialect, "database")


class Template(NamedTuple):
    path: Path
    text: str
    # The connection, if the text is SQL.
    runs_on: str | None = None


class Use(NamedTuple):
    path: Path
    # None where one is needed and none is named.
    name: str | None
    # None if any will do.
    kind: ConnectionKind | None


def templates(node: NodeSpec) -> list[Template]:
    """Those of its type's own keys: not its code, outputs, conditions or body."""
    return [each for each in _templates(node) if each.text]


def _templates(node: NodeSpec) -> Iterator[Template]:
    if source := node.source:
        yield Template(("source", "query"), source.query, source.connection or "")
        yield from _plain(("source",), path=source.path, sheet=source.sheet)
    if target := node.target:
        yield Template(("target", "where"), target.where, target.connection or "")
        yield from _plain(("target",), path=target.path, table=target.table, sheet=target.sheet)
        yield from _plain(("target", "values"), **target.values)
    for name, each in node.queries.items():
        runs_on = each.connection or node.connection or ""
        yield Template(("queries", name, "query"), each.query, runs_on)
    if mail := node.mail:
        to, cc = ", ".join(mail.to), ", ".join(mail.cc)
        yield from _plain(("mail",), to=to, cc=cc, subject=mail.subject, text=mail.text)
    if wait := node.wait_for:
        yield Template(("wait_for", "query"), wait.query, wait.connection or "")
        yield from _plain(("wait_for",), files=wait.files, url=wait.url)
        yield from _plain(("wait_for", "headers"), **wait.headers)
    if request := node.request:
        yield from _plain(("request",), url=request.url, body=request.body)
        yield from _plain(("request", "headers"), **request.headers)
    yield Template(("table",), node.table)
    yield Template(("where",), node.where, node.connection or "")
    for name, rule in node.rules.items():
        yield Template(("rules", name, "query"), rule.query, node.connection or "")
        yield from _plain(("rules", name), min=rule.min, max=rule.max)
    yield Template(("items",), node.items)


def _plain(under: Path, /, **texts: str) -> Iterator[Template]:
    return (Template((*under, key), text) for key, text in texts.items())


def connections_used(node: NodeSpec) -> Iterator[Use]:
    """By the node itself, not by its body."""
    if node.code_language == "sql" or node.type == "check":
        yield Use(("connection",), node.connection, "database")
    elif node.code_language:
        yield from (Use(("connections", n), name, None) for n, name in enumerate(node.connections))
    if (source := node.source) and (source.query or source.path):
        kind: ConnectionKind = "database" if source.query else "files"
        yield Use(("source", "connection"), source.connection, kind)
    if (target := node.target) and (target.table or target.path):
        kind = "database" if target.table else "files"
        yield Use(("target", "connection"), target.connection, kind)
    for name, each in node.queries.items():
        if each.connection:
            yield Use(("queries", name, "connection"), each.connection, "database")
    if any(not each.connection for each in node.queries.values()):
        yield Use(("connection",), node.connection, "database")
    if node.mail:
        yield Use(("mail", "connection"), node.mail.connection, "mail")
    if (wait := node.wait_for) and (wait.files or wait.query or (wait.url and wait.connection)):
        kind = "files" if wait.files else "database" if wait.query else "http"
        yield Use(("wait_for", "connection"), wait.connection, kind)
    if node.request and node.request.connection:
        yield Use(("request", "connection"), node.request.connection, "http")


def connections_named(node: NodeSpec) -> set[str]:
    """By the node, or by its body."""
    nodes = (node, *node.body.values())
    return {use.name for each in nodes for use in connections_used(each) if use.name}


def uses_repository(node: NodeSpec) -> bool:
    nodes = (node, *node.body.values())
    return any(each.file or each.code_language in ("shell", "python") for each in nodes)


def resource_groups_of(node: NodeSpec) -> set[str]:
    return {each.resource_group for each in (node, *node.body.values())}


def has_report(node: NodeSpec) -> bool:
    return any(each.type == "report" for each in (node, *node.body.values()))


def connection_prefix(name: str) -> str:
    """How the names of a connection's environment variables start."""
    return f"CONN_{name.upper().replace('-', '_')}_"


CONNECTION_PARTS = ("URL", "HOST", "PORT", "USER", "PASSWORD", "DATABASE", "PATH")
