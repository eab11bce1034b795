"""Telling a restored store what has run since its backup, so that it does not run that again."""

import json
import sqlite3
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from django.db import connection

from orchestration.engine import planning, transitions, upkeep
from orchestration.engine.action_rules import Order, Verb
from orchestration.engine.actions import perform
from orchestration.engine.backfills import plan_backfills
from orchestration.engine.settling import advance
from orchestration.engine.store import engine_step
from orchestration.models import Instance
from orchestration.rules.states import ENDED, State
from tidewheel.backups import stores

# No two installations were made in the same microsecond.
_BIRTH = "SELECT CAST(applied AS TEXT) FROM django_migrations ORDER BY id LIMIT 1"
# Not through the models, because the replaced store may be of another version.
_RAN_SINCE = """
    SELECT n.key, i.node_id, i.backfill_id, i.cycle, i.state, i.outputs, i.encrypted_outputs,
        i.branches
    FROM orchestration_instance i JOIN orchestration_node n ON n.id = i.node_id
    WHERE i.state = 'running' OR (i.state IN ('succeeded', 'failed') AND i.finished_at >= ?)"""


def carry_over(replaced: Path, taken_at: datetime, now: datetime) -> int:
    """Ends, in the store being worked on, what ran in `replaced`. Returns how many instances."""
    with stores.opened(replaced) as database, connection.cursor() as cursor:
        if "orchestration_attempt" not in stores.tables(database):
            return 0
        if database.execute(_BIRTH).fetchone() != cursor.execute(_BIRTH).fetchone():
            return 0
        database.row_factory = sqlite3.Row
        since = [connection.ops.adapt_datetimefield_value(taken_at)]
        if not database.execute(_RAN_SINCE, since).fetchone():
            return 0
        # Their days may not have been planned when the backup was taken.
        planning.keep_time(now)
        while planning.plan(now) or plan_backfills(now):
            pass
        ran = dict(_unfinished_here(database.execute(_RAN_SINCE, since)))
        upkeep.recover_attempts(now, all_of_them=True)
        # Only loops are still running, since they have no worker to lose.
        for loop in Instance.objects.filter(state=State.RUNNING).values_list("pk", flat=True):
            if loop in ran:
                perform(Order(Verb.STOP, [loop]), now)
        with engine_step(now) as step:
            below = []
            for pk, row in ran.items():
                if row["state"] != State.SUCCEEDED:
                    transitions.stop_unstarted(step, [pk])
                    continue
                outputs, branches = (
                    json.loads(row["outputs"]),
                    json.loads(row["branches"] or "null"),
                )
                below += transitions.mark_succeeded(step, [pk], outputs, branches)
                Instance.objects.filter(pk=pk).update(encrypted_outputs=row["encrypted_outputs"])
            advance(step, below)
    return len(ran)


def _unfinished_here(rows: sqlite3.Cursor) -> Iterator[tuple[int, sqlite3.Row]]:
    for row in rows:
        same = Instance.objects.filter(
            node=row["node_id"],
            node__key=row["key"],
            backfill=row["backfill_id"],
            cycle=row["cycle"],
        )
        for pk in same.exclude(state__in=ENDED).values_list("pk", flat=True):
            yield pk, row
