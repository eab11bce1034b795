"""Stored decisions follow a renamed branch, or its children would take it for unchosen."""

from collections.abc import Collection

from orchestration.engine.catalog import Catalog
from orchestration.models import Backfill, Dependency, Instance


def _renames(before: Catalog, after: Catalog, key: str) -> dict[str, str]:
    """A branch that went is one that came, if its children moved there or its condition did."""
    old, new = (each.by_key[key].spec.branches for each in (before, after))
    gone, come = old.keys() - new.keys(), new.keys() - old.keys()
    same_condition = {
        was: now
        for was in gone
        for now in come
        if (old[was].when, old[was].otherwise) == (new[now].when, new[now].otherwise)
    }
    same_children = {}
    for child in set(before.graph.children(key)) & set(after.graph.children(key)) if gone else ():
        hung_on = [each.by_key[child].definition.after[key] for each in (before, after)]
        if (
            [len(each) for each in hung_on] == [1, 1]
            and hung_on[0][0] in gone
            and hung_on[1][0] in come
        ):
            same_children[hung_on[0][0]] = hung_on[1][0]
    return same_children | same_condition


def follow_branch_renames(before: Catalog, after: Catalog, keys: Collection[str]) -> None:
    for key in set(keys) & before.by_key.keys() & after.by_key.keys():
        if not (renames := _renames(before, after, key)):
            continue
        node = after.by_key[key].id
        for rows in (
            Instance.objects.filter(node=node, branches__isnull=False),
            Dependency.objects.filter(upstream_node=node, branches__isnull=False),
        ):
            for names in list(filter(None, rows.values_list("branches", flat=True).distinct())):
                if renames.keys() & set(names):
                    rows.filter(branches=names).update(branches=[renames.get(n, n) for n in names])
        for backfill in Backfill.objects.exclude(decisions={}).only("decisions"):
            if key in backfill.decisions:
                backfill.decisions[key] = [renames.get(n, n) for n in backfill.decisions[key]]
                backfill.save(update_fields=["decisions"])
