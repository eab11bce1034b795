"""The tables that a node reads and writes, as other nodes see them."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from orchestration.rules.placeholders import UnusableValue
from orchestration.rules.uses import templates
from orchestration.spec.node import NodeSpec
from orchestration.spec.problems import Problem
from studio.lineage.names import MAX_CHARACTERS, declared_name, identity, mask

if TYPE_CHECKING:
    from studio.lineage.effects import Effect

_ADVICE = "It still runs. Declare its tables in 'reads' and 'writes' to get their edges."


@dataclass(frozen=True)
class Tables:
    reads: frozenset[str] = frozenset()
    writes: frozenset[str] = frozenset()
    # The reads that may see another node's rows: not those of a table just made here.
    needs: frozenset[str] = frozenset()
    # Warnings for the SQL that could not be read. Paths start at the node.
    problems: tuple[Problem, ...] = ()


@dataclass(frozen=True)
class Reader:
    """Finds tables with what a workspace knows. Local commands know nothing."""

    parameters: Mapping[str, str]
    # By the connection's name.
    dialects: Mapping[str, str]

    def in_code(self, node: NodeSpec, workflow_parameters: Mapping[str, str]) -> Tables:
        if node.code_language == "sql":
            return self._in_sql(node.code, node.connection, node, workflow_parameters)
        if node.body:
            inner = {**workflow_parameters, **node.parameters}
            return _together([self.tables(each, inner) for each in node.body.values()])
        found = [
            self._in_sql(text, connection, node, workflow_parameters)
            for path, text, connection in templates(node)
            if path[-1] == "query"
        ]
        if node.target and node.target.table:
            table = declared_name(node.target.table, self._parameters(node, workflow_parameters))
            found.append(Tables(writes=frozenset({table} - {""})))
        if node.table:
            checked = {declared_name(node.table, self._parameters(node, workflow_parameters))}
            found.append(Tables(reads=frozenset(checked - {""}), needs=frozenset(checked - {""})))
        return _together(found)

    def _in_sql(
        self, sql: str, connection: str | None, node: NodeSpec, of_workflow: Mapping[str, str]
    ) -> Tables:
        if len(sql) > MAX_CHARACTERS:
            return _TOO_LONG
        try:
            code = mask(sql, self._parameters(node, of_workflow))
        except UnusableValue:
            return _TOO_LONG
        # The words that stand for `${...}` are longer than they are.
        if len(code) > 2 * MAX_CHARACTERS:
            return _TOO_LONG
        return sql_tables(code, self.dialects.get(connection or ""))

    def tables(self, node: NodeSpec, workflow_parameters: Mapping[str, str]) -> Tables:
        """For an effective node: those in its code, and those that it declares."""
        found = self.in_code(node, workflow_parameters)
        return self.with_declared(found, node, workflow_parameters)

    def with_declared(
        self, found: Tables, node: NodeSpec, workflow_parameters: Mapping[str, str]
    ) -> Tables:
        if not node.reads and not node.writes:
            return found
        parameters = self._parameters(node, workflow_parameters)
        reads = {declared_name(table, parameters) for table in node.reads} - {""}
        writes = {declared_name(table, parameters) for table in node.writes} - {""}
        return replace(
            found,
            reads=found.reads | reads,
            writes=found.writes | writes,
            needs=found.needs | reads,
        )

    def _parameters(self, node: NodeSpec, of_workflow: Mapping[str, str]) -> Mapping[str, str]:
        # An input comes before a parameter of its name, and is known only when the node runs.
        inputs = {name: f"${{{name}}}" for name in node.inputs}
        return ChainMap(inputs, node.parameters, of_workflow, self.parameters)  # type: ignore[arg-type]


def _together(found: list[Tables]) -> Tables:
    """What cannot be parsed is left out in silence: these queries are not the node's `code`."""
    return Tables(
        reads=frozenset().union(*(each.reads for each in found)),
        writes=frozenset().union(*(each.writes for each in found)),
        needs=frozenset().union(*(each.needs for each in found)),
    )


def _warning(message: str, line: int | None = None) -> Problem:
    return Problem("unparsed_sql", f"{message} {_ADVICE}", ("code",), "warning", line)


_TOO_LONG = Tables(
    problems=(_warning(f"SQL of more than {MAX_CHARACTERS:,} characters is not parsed."),)
)


@lru_cache(maxsize=30_000)
def sql_tables(masked_code: str, dialect: str | None) -> Tables:
    # sqlglot takes 30 MB, which a server that is only watched never needs.
    from studio.lineage.parsing import read_script

    found, unread = read_script(masked_code, dialect)
    problems = [_warning(f"This statement cannot be parsed{why}.", line) for line, why in unread]
    return replace(_from_outside(found), problems=tuple(problems))


def _from_outside(effects: Iterable["Effect"]) -> Tables:
    """Follows a script in order, leaving out the tables that do not outlive it."""
    # Each maps a table's identity to its first spelling.
    needs: dict[str, str] = {}
    own_reads: dict[str, str] = {}
    writes: dict[str, str] = {}
    moved: dict[str, str] = {}
    temporary: set[str] = set()
    created: set[str] = set()
    emptied: set[str] = set()
    for verb, table in effects:
        key = identity(table)
        if verb == "temporary":
            temporary.add(key.removeprefix("temp."))
        elif (bare := table.removeprefix("temp.")) in temporary:
            if verb in ("drop", "move"):
                temporary.remove(bare)
        elif verb == "read":
            (own_reads if key in emptied else needs).setdefault(key, table)
        elif verb in ("drop", "move"):
            if key in created:
                created.remove(key)
                del writes[key]
                own_reads.pop(key, None)
                if key not in emptied:
                    needs.pop(key, None)
            elif verb == "move":
                moved[key] = table
            emptied.add(key)
        else:
            writes.setdefault(key, table)
            if verb in ("create", "ensure"):
                created.add(key)
            if verb in ("create", "replace"):
                emptied.add(key)
    # A table that is renamed to make way for its successor is swapped, not read.
    needs |= {key: table for key, table in moved.items() if key not in created}
    reads = (own_reads | needs).values()
    return Tables(frozenset(reads), frozenset(writes.values()), frozenset(needs.values()))
