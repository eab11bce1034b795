"""Stored dependencies as the rules see them."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from orchestration.engine.store import Step
from orchestration.rules.gates import Upstream
from orchestration.rules.graph import EdgeKind
from orchestration.rules.states import DONE, Reason, State

LINK_COLUMNS = """d.upstream_node_id, d.kind, d.branches, d.released, d.supplied, d.unchosen,
    d.need, u.state, u.reason, u.branches"""

LINKS = f"""SELECT d.downstream_id, d.upstream_id, d.met, d.id, {LINK_COLUMNS}
    FROM orchestration_dependency d LEFT JOIN orchestration_instance u ON u.id = d.upstream_id
    WHERE d.downstream_id IN ({{ids}}) ORDER BY d.downstream_id, d.id"""


def as_upstream(columns: Sequence[Any]) -> Upstream | None:
    """A dependency's `LINK_COLUMNS` as the rules see them, or None if it has no say."""
    node, kind, hangs_on, released, supplied, unchosen, need, state, reason, chosen = columns
    if kind == EdgeKind.RERUN_ORDER or (released and state not in DONE):
        return None
    if supplied and need:
        # The part of a window outside a backfill: it neither decides the window nor spreads.
        return Upstream(node, kind, State.DRY_RUN, Reason.OFF_DAY, need=need)
    if supplied and state is None:
        return Upstream(node, kind, State.DRY_RUN, Reason.BRANCH if unchosen else None)
    hung, chose = (json.loads(text) if text else () for text in (hangs_on, chosen))
    # A record that is being rerun has chosen no branch.
    return Upstream(node, kind, State.DRY_RUN if supplied else state, reason, hung, chose, need)


def load_upstreams(step: Step, ids: Collection[int]) -> dict[int, list[Upstream]]:
    found = defaultdict(list)
    for pk, _, _, _, *columns in step.run_for(ids, LINKS):
        if upstream := as_upstream(columns):
            found[pk].append(upstream)
    return found
