"""Handing out slots. This happens in the store, so no queue ever holds more than can run."""

from datetime import timedelta

from orchestration.engine import transitions
from orchestration.engine.store import Step

# How long a delivery may go unclaimed before it is first sent again.
REDELIVER_AFTER = timedelta(seconds=5)

_FREE_SLOTS = """
    SELECT g.name, g.slots - (
        SELECT count(*) FROM orchestration_attempt a
        WHERE a.finished_at IS NULL AND a.resource_group = g.name)
    FROM workspaces_resourcegroup g
    WHERE EXISTS (
        SELECT 1 FROM orchestration_instance i WHERE i.wait = 'slot' AND i.resource_group = g.name)
"""

# Scheduled work first, then by priority, then in a backfill's order, then the oldest.
_NEXT_IN_LINE = """
    SELECT i.id FROM orchestration_instance i
    WHERE i.wait = 'slot' AND i.resource_group = %s
        AND NOT EXISTS (
            SELECT 1 FROM orchestration_attempt a
            WHERE a.finished_at IS NULL AND a.node_id = i.node_id AND a.cycle = i.cycle)
        AND (i.max_running IS NULL OR i.max_running > (
            SELECT count(*) FROM orchestration_attempt a
            WHERE a.finished_at IS NULL AND a.node_id = i.node_id))
    ORDER BY i.rank, i.priority DESC, i.turn, i.scheduled_at, i.id
    LIMIT 1
"""


def admit(step: Step) -> None:
    for group, free in step.run(_FREE_SLOTS):
        # One at a time, because each admission can put its node at its own limit.
        for _ in range(free):
            found = step.run(_NEXT_IN_LINE, group)
            if not found:
                break
            transitions.give_slot(step, found[0][0], step.now + REDELIVER_AFTER)
