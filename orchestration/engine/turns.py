"""Which dates of a backfill may run, when it takes only so many at a time.

A date keeps its turn for as long as anything of it can run, so no other date comes between two of
its nodes. One that is done, or blocked by a failure, gives way to the first that is ready.
"""

import json

from django.db.models import F, QuerySet

from orchestration.engine.store import Step
from orchestration.models import Backfill, Instance
from orchestration.rules.states import State

_LIMITED = """
    SELECT id, parallel_dates, paused, open_turns FROM orchestration_backfill
    WHERE parallel_dates IS NOT NULL AND id IN ({ids})"""

# Three probes of one index. With OR, every blocked instance would be read too.
_READY_OR_BUSY = """
    SELECT turn, TRUE FROM orchestration_instance
    WHERE backfill_id = %s AND state = 'waiting' AND wait = 'turn'
    UNION SELECT turn, FALSE FROM orchestration_instance
    WHERE backfill_id = %s AND state = 'waiting' AND wait IN ('retry', 'look')
    UNION SELECT turn, FALSE FROM orchestration_instance
    WHERE backfill_id = %s AND state IN ('queued', 'running')"""


def pass_turns(step: Step) -> list[int]:
    """Returns the instances whose date's turn has come."""
    touched, step.backfills = step.backfills, set()
    let_in = []
    for pk, limit, paused, stored in step.run_for(touched, _LIMITED):
        rows, open_turns = step.run(_READY_OR_BUSY, pk, pk, pk), set(json.loads(stored))
        ready = {turn for turn, is_ready in rows if is_ready}
        holding = {turn for turn, is_ready in rows if not is_ready} | (ready & open_turns)
        wanting = [] if paused else sorted(ready - holding)[: max(limit - len(holding), 0)]
        if wanting or holding != open_turns:
            holding = _hand_over(pk, holding, wanting)
        found = step.run_for(
            () if paused else ready & holding,
            """SELECT id FROM orchestration_instance
            WHERE backfill_id = %s AND state = 'waiting' AND wait = 'turn' AND turn IN ({ids})""",
            pk,
        )
        let_in += [row[0] for row in found]
    return let_in


def _hand_over(backfill_id: int, holding: set[int], turns: list[int]) -> set[int]:
    backfill = Backfill.objects.defer("running_nodes", "left_out_nodes").get(pk=backfill_id)
    if is_halted(backfill):
        turns = [turn for turn in turns if turn <= backfill.reached_turn]
    backfill.open_turns = sorted({*holding, *turns})
    backfill.reached_turn = max([backfill.reached_turn, *turns])
    backfill.save(update_fields=["open_turns", "reached_turn"])
    return {*backfill.open_turns}


def halting_failures() -> QuerySet[Instance]:
    return Instance.objects.filter(
        state=State.FAILED, backfill__stop_on_failure=True, turn__gt=F("backfill__forgiven_turn")
    )


def is_halted(backfill: Backfill) -> bool:
    """Whether a failure keeps it from starting any new date."""
    return backfill.stop_on_failure and halting_failures().filter(backfill=backfill).exists()
