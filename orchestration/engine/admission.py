"""Handing out slots. This happens in the store, so no queue ever holds more than can run."""

from collections.abc import Iterator
from datetime import timedelta

from orchestration.engine import transitions
from orchestration.engine.store import Step

# How long a delivery may go unclaimed before it is first sent again.
REDELIVER_AFTER = timedelta(seconds=5)
_AT_A_TIME = 8

_FREE_SLOTS = """
    SELECT g.name, g.slots - (
        SELECT count(*) FROM orchestration_attempt a
        WHERE a.finished_at IS NULL AND a.resource_group = g.name)
    FROM workspaces_resourcegroup g
    WHERE EXISTS (
        SELECT 1 FROM orchestration_instance i WHERE i.wait = 'slot' AND i.resource_group = g.name)
"""

_NEXT_IN_LINE = f"""
    SELECT i.id, i.node_id, i.cycle, i.max_running FROM orchestration_instance i
    WHERE i.wait = 'slot' AND i.resource_group = %s
        AND NOT EXISTS (
            SELECT 1 FROM orchestration_attempt a
            WHERE a.finished_at IS NULL AND a.node_id = i.node_id AND a.cycle = i.cycle)
        AND (i.max_running IS NULL OR i.max_running > (
            SELECT count(*) FROM orchestration_attempt a
            WHERE a.finished_at IS NULL AND a.node_id = i.node_id))
    ORDER BY {transitions.LINE_ORDER}
"""


def admit(step: Step) -> None:
    for group, free in step.run(_FREE_SLOTS):
        while free > 0:
            wanted = min(free, _AT_A_TIME)
            found = step.run(f"{_NEXT_IN_LINE} LIMIT {wanted}", group)
            admitted = list(_until_a_clash(found))
            transitions.give_slots(step, admitted, step.now + REDELIVER_AFTER)
            if len(admitted) == len(found) < wanted:
                break
            free -= len(admitted)


def _until_a_clash(line: list[tuple[int, int, str, int | None]]) -> Iterator[int]:
    """Each could run alone. Once one may be kept back by another, the store is asked again."""
    nodes, cycles = set(), set()
    for pk, node, cycle, max_running in line:
        if (node, cycle) in cycles or (max_running is not None and node in nodes):
            return
        nodes.add(node)
        cycles.add((node, cycle))
        yield pk
