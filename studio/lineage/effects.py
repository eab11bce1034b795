"""What one parsed statement does to tables."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from sqlglot import exp

from studio.lineage.names import unmask

# `replace` leaves none of the earlier rows. `ensure` is CREATE ... IF NOT EXISTS.
Verb = Literal["read", "write", "replace", "create", "ensure", "temporary", "drop", "move"]

_FILE = re.compile(r"/|\.(?:[ct]sv|parquet|(?:nd)?jsonl?|txt|xlsx|gz|zst)$")
_CATALOGS = ("information_schema.", "pg_catalog.")
_PSEUDO_TABLES = {"dual", "sqlite_master", "sqlite_schema"}
_TEMPORARY_SCHEMA = re.compile(r"^(?:pg_temp|temp\.main)\.")
_RELATIONS = {"TABLE", "VIEW", "MATERIALIZED VIEW"}
_SOURCES = (exp.From, exp.Join, exp.Subquery, exp.Pivot, exp.Lateral, exp.Clone, exp.LikeProperty)
_CHANGES = (exp.Insert, exp.Update, exp.Delete, exp.Merge)
_WITH_TABLES = (
    *_CHANGES,
    *(exp.Query, exp.Create, exp.Drop, exp.Alter, exp.TruncateTable, exp.Copy, exp.LoadData),
    *(exp.MultitableInserts, exp.Cache, exp.Pivot, exp.Values),
)
_WITHOUT_TABLES = (exp.Transaction, exp.Commit, exp.Rollback, exp.Set, exp.Use, exp.Semicolon)


class Effect(NamedTuple):
    verb: Verb
    table: str


def is_understood(statement: exp.Expr) -> bool:
    """sqlglot also accepts a bare expression, or half a statement, which no database does."""
    if isinstance(statement, exp.Insert):
        query = statement.expression
        if query is None:
            return bool(statement.args.get("default") or statement.args.get("source"))
        return not isinstance(query, exp.Select) or is_understood(query)
    if isinstance(statement, exp.Select):
        return bool(statement.expressions)
    return isinstance(statement, _WITH_TABLES + _WITHOUT_TABLES)


def effects(statement: exp.Expr) -> list[Effect]:
    """Reads come first, since a statement reads the tables as they were before it."""
    if isinstance(statement, _WITHOUT_TABLES):
        return []
    defines = isinstance(statement, exp.Create | exp.Drop | exp.Alter)
    if defines and statement.args.get("kind") not in _RELATIONS:
        return []
    found = list(statement.find_all(exp.Table, exp.Into, *_CHANGES))
    changers = [node for node in found if node is not statement and not isinstance(node, exp.Table)]
    targets = [target for node in (statement, *changers) for target in _targets(node)]
    written = {id(table) for _, table in targets}
    sources: list[tuple[Verb, exp.Expr]] = [
        ("read", table)
        for table in found
        if isinstance(table, exp.Table) and id(table) not in written and _is_source(table)
    ]
    return [Effect(verb, name) for verb, table in sources + targets if (name := _name(table))]


def _targets(node: exp.Expr) -> Iterator[tuple[Verb, exp.Expr]]:
    this = node.this.this if isinstance(node.this, exp.Schema) else node.this
    args = node.args
    match node:
        case exp.Insert():
            partition = args.get("partition") or (this and this.args.get("partition"))
            yield "replace" if args.get("overwrite") and not partition else "write", this
        case exp.Update() | exp.Delete():
            yield from (("write", table) for table in _changed_by(node))
        case exp.Merge() | exp.LoadData():
            yield "write", this
        case exp.Copy():
            yield "write" if args.get("kind") else "read", this
        case exp.Into():
            yield "temporary" if args.get("temporary") else "create", this
        case exp.Cache() if node.expression:
            yield "temporary", this
        case exp.Create():
            properties = args["properties"].expressions if args.get("properties") else []
            if any(isinstance(each, exp.TemporaryProperty) for each in properties):
                yield "temporary", this
            else:
                yield "ensure" if args.get("exists") else "create", this
        case exp.TruncateTable():
            verb: Verb = "write" if args.get("partition") else "replace"
            yield from ((verb, table) for table in node.expressions)
        case exp.Drop():
            yield from (("drop", table) for table in args.get("tables") or [])
        case exp.Alter():
            if rename := node.find(exp.AlterRename):
                # The table stays in its schema unless the new name gives another.
                for part in () if rename.this.args.get("db") else ("db", "catalog"):
                    rename.this.set(part, this.args.get(part))
                yield from (("move", this), ("create", rename.this))
            else:
                yield "write", this


def _changed_by(node: exp.Update | exp.Delete) -> list[exp.Expr]:
    """MySQL and SQL Server join several tables, and name the changed ones by their aliases."""
    first = node.this
    if not isinstance(first, exp.Table):
        return []
    clauses = [first, node.args.get("from_"), *(node.args.get("using") or [])]
    joined: dict[str, exp.Expr] = {
        table.alias_or_name.lower(): table
        for clause in filter(None, clauses)
        for table in clause.walk(prune=lambda inner: isinstance(inner, exp.Query))
        if isinstance(table, exp.Table) and (table is first or table.alias or not table.db)
    }
    if isinstance(node, exp.Update) and first.args.get("joins"):
        columns = [each.this for each in node.expressions if isinstance(each.this, exp.Column)]
        return [joined.get(column.table.lower(), first) for column in columns]
    named = node.args.get("tables") or [first]
    return [joined.get(table.alias_or_name.lower(), table) for table in named]


def _is_source(table: exp.Table) -> bool:
    in_from = isinstance(table.parent, _SOURCES) or table.arg_key in ("using", "source")
    # The first of the tables that an UPDATE or a DELETE joins need not be the one it changes.
    in_from = in_from or bool(table.args.get("joins"))
    return in_from and (bool(table.db) or not _is_cte(table))


def _is_cte(table: exp.Table) -> bool:
    """A CTE hides a table from the CTEs after it, and from its own body only if it recurses."""
    name = table.name.lower()
    node: exp.Expr = table
    while (parent := node.parent) is not None:
        visible = []
        if isinstance(parent, exp.With):
            # SQLite, SQL Server and Oracle recurse without the keyword.
            recurses = isinstance(node.this, exp.Union) and not _within(table, node.this.this)
            end = None if parent.args.get("recursive") else (node.index or 0) + recurses
            visible = parent.expressions[:end]
        elif (clause := parent.args.get("with_")) and clause is not node:
            visible = clause.expressions
        if any(cte.alias.lower() == name for cte in visible):
            return True
        node = parent
    return False


def _within(node: exp.Expr | None, ancestor: exp.Expr) -> bool:
    while node is not None and node is not ancestor:
        node = node.parent
    return node is not None


def _name(table: exp.Expr | None) -> str | None:
    """None for a function, a variable, a file, and what no node could write."""
    if not isinstance(table, exp.Table) or not isinstance(table.this, exp.Identifier | exp.Dot):
        return None
    name = unmask(".".join(part.name for part in table.parts)).lower()
    is_file = table.this.args.get("quoted") and _FILE.search(unmask(table.name).lower())
    if is_file or table.this.args.get("temporary") or table.this.args.get("global_"):
        return None
    if name in _PSEUDO_TABLES or name.startswith(_CATALOGS):
        return None
    return _TEMPORARY_SCHEMA.sub("", name)
