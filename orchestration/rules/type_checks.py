"""What is missing or contradictory in the keys of one node type."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, get_args

from packaging.requirements import InvalidRequirement, Requirement

from orchestration.rules.addresses import check_address
from orchestration.rules.quality import check_bound
from orchestration.rules.reserved_names import is_reserved, refusal
from orchestration.rules.uses import connection_prefix
from orchestration.spec.checking import MAX_RULES, CheckRule, RuleType
from orchestration.spec.copying import Source, Target, format_of
from orchestration.spec.fields import Model, parse_duration
from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Fix, Path, Problem
from orchestration.spec.reports import Mail
from orchestration.spec.repository import inside
from orchestration.spec.requests import Request, WaitFor

REQUIREMENTS_FILE = re.compile(r"(?:-r|--requirement)[ =]*(.+)")
_HEADER_NAME = re.compile(r"[-!#$%&'*+.^_`|~0-9A-Za-z]+")
# The types of rule that each key is for.
_RULE_KEYS = {
    "column": ("not_null", "unique", "range", "change"),
    "query": ("sql", "change"),
    "allow": ("not_null", "unique", "range"),
    **dict.fromkeys(["min", "max"], ("row_count", "range", "sql")),
    **dict.fromkeys(["of", "up", "down", "against"], ("change",)),
}

Problems = Iterator[Problem]


def type_problems(node: NodeSpec) -> Problems:
    return _CHECKS.get(node.type, _own_code)(node)


def _missing(message: str, *path: str) -> Problem:
    return Problem("missing_key", message, path)


def _invalid(message: object, *path: str | int) -> Problem:
    return Problem("invalid_value", str(message), path)


def _unsuited(holder: Model, under: Path, keys: str, why: str) -> Problems:
    for key in keys.split():
        if getattr(holder, key) != type(holder).model_fields[key].default:
            fix = Fix.setting("Remove it", under, **{key: None})
            yield Problem("unsuited_key", f"'{key}' is only for {why}.", (*under, key), fix=fix)


def _own_code(node: NodeSpec) -> Problems:
    if node.file and node.code.strip():
        yield _invalid("Give either 'code' or a 'file' of the repository, not both.", "file")
    for index, text in enumerate(node.requirements):
        try:
            if listed := REQUIREMENTS_FILE.fullmatch(text):
                inside(listed[1], "the repository")
            else:
                Requirement(text)
        except InvalidRequirement:
            message = f"{text[:80]!r} is not a requirement. Write it like pandas==2.2.3."
            yield _invalid(message, "requirements", index)
        except ValueError as error:
            yield _invalid(error, "requirements", index)
    prefixes: dict[str, str] = {}
    for index, name in enumerate(node.connections):
        if (first := prefixes.setdefault(connection_prefix(name), name)) != name:
            message = f"'{first}' and '{name}' would have the same environment variables."
            yield _invalid(message, "connections", index)
    for index, name in enumerate(node.secrets):
        if is_reserved(name):
            yield Problem("reserved_name", refusal(name), ("secrets", index))


def _copy(node: NodeSpec) -> Problems:
    source, target = node.source or Source(), node.target or Target()
    if bool(source.query.strip()) == bool(source.path.strip()):
        yield _missing("Give the source either a 'query' or a file's 'path'.", "source")
    elif source.query:
        keys = "format delimiter encoding sheet header_row"
        yield from _unsuited(source, ("source",), keys, "a file")
    else:
        yield from _file(source, "source")
    if bool(target.table.strip()) == bool(target.path.strip()):
        yield _missing("Give the target either a 'table' or a file's 'path'.", "target")
    elif target.table:
        yield from _unsuited(target, ("target",), "format delimiter encoding sheet", "a file")
        yield from _write(node, target)
    else:
        yield from _file(target, "target")
        yield from _unsuited(target, ("target",), "where", "a table")
        if target.write not in (None, "replace"):
            yield _invalid("A file can only be replaced.", "target", "write")
    for name in target.columns.keys() & target.values.keys():
        yield _invalid(f"'{name}' is in 'columns' too.", "target", "values", name)


def _file(end: Source | Target, key: str) -> Problems:
    yield from _path(end.path, key, "path")
    if not end.format and not end.path.strip().endswith("}") and not format_of(end.path.strip()):
        message = "The file's name does not say what it is. Give a 'format': csv, excel or parquet."
        yield _missing(message, key, "format")


def _path(text: str, *path: str) -> Problems:
    try:
        inside(text, "the connection's folder")
    except ValueError as error:
        yield _invalid(error, *path)


def _write(node: NodeSpec, target: Target) -> Problems:
    if target.write is None:
        message = "Say how to 'write' to the table: append, replace or delete_insert."
        yield _missing(message, "target", "write")
    elif target.write != "delete_insert":
        yield from _unsuited(target, ("target",), "where", "'write: delete_insert'")
    elif not target.where.strip():
        yield _missing("Say which rows to delete first, in 'where'.", "target", "where")
    if target.write == "append" and node.rerun == "always":
        message = (
            "A rerun after a success would append the same rows again. Use delete_insert, or "
            "allow a rerun only after a failure."
        )
        yield Problem("append_may_double", message, ("target", "write"), "warning")


def _report(node: NodeSpec) -> Problems:
    mail = node.mail or Mail()
    if not mail.to:
        yield _missing("Say whom the mail goes 'to'.", "mail", "to")
    if not mail.subject.strip():
        yield _missing("Give the mail a 'subject'.", "mail", "subject")
    for key, addresses in (("to", mail.to), ("cc", mail.cc)):
        for address in (each for each in addresses if "${" not in each):
            try:
                check_address(address)
            except ValueError as error:
                yield _invalid(error, "mail", key)
    if not node.queries:
        yield _missing("A report needs at least one query.", "queries")
    for name, each in node.queries.items():
        if not each.query.strip():
            yield _missing(f"The query '{name}' is empty.", "queries", name, "query")
        if not each.show and not each.attach:
            yield _invalid(f"'{name}' is neither shown nor attached.", "queries", name, "show")


def _sensor(node: NodeSpec) -> Problems:
    wait = node.wait_for or WaitFor()
    if sum(bool(text.strip()) for text in (wait.files, wait.query, wait.url)) != 1:
        yield _missing("Wait for one of 'files', a 'query' or a 'url'.", "wait_for")
        return
    if wait.files:
        yield from _path(wait.files, "wait_for", "files")
    else:
        yield from _unsuited(wait, ("wait_for",), "at_least unchanged_for", "files")
    if wait.url:
        yield from _address(wait.url, wait.connection, wait.headers, "wait_for")
    else:
        yield from _unsuited(wait, ("wait_for",), "headers status", "a URL")
    if node.timeout and parse_duration(wait.unchanged_for) > parse_duration(node.timeout):
        message = f"The sensor's timeout of {node.timeout} would always come first."
        yield _invalid(message, "wait_for", "unchanged_for")


def _http(node: NodeSpec) -> Problems:
    request = node.request or Request()
    if not request.url.strip() and not request.connection:
        yield _missing("Give the request a 'url'.", "request", "url")
    else:
        yield from _address(request.url, request.connection, request.headers, "request")


def _address(url: str, connection: str | None, headers: Mapping[str, str], key: str) -> Problems:
    is_whole = re.match(r"\s*https?://", url, re.IGNORECASE)
    if connection and is_whole:
        yield _invalid(f"Write only what follows the URL of '{connection}'.", key, "url")
    elif not connection and not is_whole and not url.strip().startswith("${"):
        yield _invalid("Start the URL with https:// or http://, or name a connection.", key, "url")
    for name in headers:
        if not _HEADER_NAME.fullmatch(name):
            yield _invalid(f"{name[:60]!r} cannot be a header's name.", key, "headers", name)


def _check(node: NodeSpec) -> Problems:
    if not node.rules:
        yield _missing("A check needs at least one rule.", "rules")
    elif len(node.rules) > MAX_RULES:
        yield _invalid(f"A check has at most {MAX_RULES} rules.", "rules")
        return
    if any(rule.reads_table for rule in node.rules.values()):
        if not node.table.strip():
            yield _missing("Name the 'table' to check.", "table")
    elif node.rules and node.where.strip():
        message = "'where' does not apply to a rule's own query. Put the condition in the query."
        yield Problem("unused_where", message, ("where",), "warning")
    if re.match(r"\s*where\s", node.where, re.IGNORECASE):
        fix = Fix.setting("Remove the word", where=node.where.lstrip()[5:].lstrip())
        yield Problem("invalid_value", "Write the condition without WHERE.", ("where",), fix=fix)
    for name, rule in node.rules.items():
        yield from (problem.under("rules", name) for problem in _rule(rule))


def _rule(rule: CheckRule) -> Problems:
    if rule.type is None:
        yield _missing(f"Give the rule a 'type': {', '.join(get_args(RuleType))}.", "type")
        return
    for key, types in _RULE_KEYS.items():
        if rule.type not in types:
            yield from _unsuited(rule, (), key, f"these types of rule: {', '.join(types)}")
    if rule.measure in ("row_count", "query"):
        if rule.type == "change":
            yield from _unsuited(rule, (), "column", "a change 'of' sum, average or distinct")
    elif not rule.column:
        yield _missing("Name the 'column' to check.", "column")
    elif rule.column[1:] and rule.type in ("range", "change"):
        yield _invalid(f"A {rule.type} rule has one column. Add a rule for each.", "column")
    if rule.type == "change":
        if not rule.reads_table:
            yield from _unsuited(rule, (), "of", "a rule without a 'query'")
        if not rule.up and not rule.down:
            yield _missing("Say how far it may go 'down' or 'up', such as 20%.", "down")
    elif rule.type == "sql" and not rule.query.strip():
        yield _missing("Write a 'query' that gives one number.", "query")
    if rule.type in _RULE_KEYS["min"]:
        yield from _bounds(rule)


def _bounds(rule: CheckRule) -> Problems:
    if not rule.min and not rule.max and rule.type != "row_count":
        yield _missing("Give a 'min', a 'max' or both.", "max")
    known: list[Any] = []
    for key, text in (("min", rule.min), ("max", rule.max)):
        try:
            known += [check_bound(rule, text)] if text and "${" not in text else []
        except ValueError as error:
            yield _invalid(error, key)
    if known[1:] and type(known[0]) is not type(known[1]):
        yield _invalid("One of 'min' and 'max' is a number, and the other a date.", "max")
    elif known[1:] and known[0] > known[1]:
        yield _invalid(f"'max' is below the 'min' of {rule.min}, so nothing could pass.", "max")


_CHECKS: dict[str | None, Callable[[NodeSpec], Problems]] = {
    "copy": _copy,
    "report": _report,
    "sensor": _sensor,
    "http": _http,
    "check": _check,
}
