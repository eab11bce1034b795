"""Problems that one node has on its own. Paths are relative to the node."""

from collections.abc import Collection, Iterator

from orchestration.rules.binding import Surroundings
from orchestration.rules.connection_checks import connection_problems
from orchestration.rules.type_checks import type_problems
from orchestration.rules.uses import connections_used
from orchestration.spec.fields import nearest, suggest
from orchestration.spec.limits import MAX_BRANCHES
from orchestration.spec.node import KINDS, TYPE_SPECIFIC_KEYS, NodeSpec
from orchestration.spec.problems import Fix, Problem


def node_problems(node: NodeSpec, surroundings: Surroundings) -> Iterator[Problem]:
    if node.type is None:
        yield Problem("missing_key", f"Give the node a 'type': {', '.join(KINDS)}.", ("type",))
        return
    for key in sorted(TYPE_SPECIFIC_KEYS - KINDS[node.type].keys):
        if getattr(node, key):
            fix = Fix.setting("Remove it", **{key: None})
            yield Problem("unsuited_key", f"A {node.type} node has no '{key}'.", (key,), fix=fix)
    if node.type == "assignment" and node.language is None:
        message = "An assignment node needs a 'language': shell, python or sql."
        yield Problem("missing_key", message, ("language",))
    if "code" in KINDS[node.type].keys and not node.code.strip() and not node.file:
        yield Problem("missing_key", f"This {node.type} node has no code.", ("code",))
    yield from connection_problems(connections_used(node), surroundings)
    yield from type_problems(node)
    if node.type == "branch":
        yield from _branch_problems(node)
    has_upstreams = node.after or node.inputs or node.windows
    if (
        node.type == "merge"
        and node.continue_when not in (None, "all_succeeded")
        and not has_upstreams
    ):
        message = "This condition is about the merge's upstreams, and it has none."
        yield Problem("no_upstream", message, ("continue_when",))
    groups = surroundings.resource_groups
    if not surroundings.files_only and node.resource_group not in groups:
        hint = suggest(node.resource_group, groups)
        message = f"This workspace has no resource group '{node.resource_group}'.{hint}"
        yield Problem(
            "unknown_resource_group",
            message,
            ("resource_group",),
            fix=_use("resource_group", node.resource_group, groups),
        )


def _use(key: str, written: str, known: Collection[str]) -> Fix | None:
    meant = next(iter(known)) if len(known) == 1 else nearest(written, known)
    return Fix.setting(f"Use {meant}", **{key: meant}) if meant else None


def _branch_problems(node: NodeSpec) -> Iterator[Problem]:
    if not node.branches:
        yield Problem("missing_key", "A branch node needs at least one branch.", ("branches",))
    conditions = [name for name, branch in node.branches.items() if not branch.otherwise]
    if len(conditions) > MAX_BRANCHES:
        message = f"A branch node has at most {MAX_BRANCHES} conditions, not {len(conditions)}."
        yield Problem("too_many_branches", message, ("branches", conditions[MAX_BRANCHES]))
    fallback = None
    for name, branch in node.branches.items():
        path = ("branches", name)
        if branch.otherwise == bool(branch.when and branch.when.strip()):
            message = f"Give the branch '{name}' either a condition ('when') or 'otherwise: true'."
            yield Problem("invalid_branch", message, (*path, "when"))
        elif branch.otherwise and fallback:
            message = f"Only one branch can be 'otherwise', and '{fallback}' already is."
            yield Problem("invalid_branch", message, (*path, "otherwise"))
        elif branch.otherwise:
            fallback = name
