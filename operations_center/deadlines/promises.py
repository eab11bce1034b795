"""Which instances promise a time, under what is published."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef

from operations_center.deadlines.verdicts import Status
from operations_center.models.deadlines import Promise
from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.engine.store import batches, write_turn
from orchestration.models import Instance, Workflow
from orchestration.rules.deadlines import margin_of, promised_at
from orchestration.rules.states import DONE, State

# How far back a new deadline is looked for, and for how long a missed one is followed.
FOLLOWED_FOR = timedelta(days=3)
# Of one node: an hourly node's whole day, but not a minutely one's.
_COMING, _OVERDUE = 30, 5


class Promises:
    def __init__(self, catalog: Catalog) -> None:
        self.nodes = {pk: node for pk, node in catalog.by_id.items() if node.spec.deadline}
        workflows = Workflow.objects.filter(pk__in={n.workflow_id for n in self.nodes.values()})
        self._published_at = dict(workflows.values_list("pk", "version__published_at"))

    def _due(self, node: PublishedNode, scheduled_at: datetime) -> datetime | None:
        return promised_at(node.spec, node.timezone, scheduled_at)

    def _was_promised(self, node: PublishedNode, due: datetime) -> bool:
        """Nobody can miss a time that had passed when it was promised."""
        return bool(due > self._published_at[node.workflow_id])

    def revise(self) -> None:
        """Give the open ones the published time. What was missed stays missed."""
        open_ = Promise.objects.filter(is_open=True)
        # A deletion may have passed one that was just being made.
        gone = open_.filter(~Exists(Instance.objects.filter(pk=OuterRef("pk"))))
        withdrawn = list(gone.values_list("pk", flat=True))
        changed = []
        columns = ("pk", "instance__node", "instance__scheduled_at", "due_at", "margin")
        for pk, node_id, at, *old in open_.exclude(status=Status.MISSED).values_list(*columns):
            node = self.nodes.get(node_id)
            due = self._due(node, at) if node else None
            if not node or not due or (due != old[0] and not self._was_promised(node, due)):
                withdrawn.append(pk)
            elif [due, margin_of(node.spec)] != old:
                changed.append((pk, due, margin_of(node.spec)))
        for batch in batches(withdrawn):
            with write_turn():
                Promise.objects.filter(pk__in=batch).delete()
        for pk, due, margin in changed:
            with write_turn():
                open_.filter(pk=pk).update(
                    due_at=due, margin=margin, status="", revision=F("revision") + 1
                )

    def add(self, after_id: int, now: datetime) -> None:
        """For the scheduled instances that were made since that one."""
        new = Instance.objects.filter(
            ~Exists(Promise.objects.filter(pk=OuterRef("pk"))),
            pk__gt=after_id,
            backfill=None,
            data_date__gte=(now - FOLLOWED_FOR).date(),
        )
        for batch in batches(self.nodes):
            rows = new.filter(node__in=batch).values_list("pk", "node", "scheduled_at")
            made = [
                Promise(
                    instance_id=pk,
                    workspace_id=node.workspace_id,
                    due_at=due,
                    margin=margin_of(node.spec),
                )
                for pk, node_id, at in rows
                for node in [self.nodes[node_id]]
                if (due := self._due(node, at)) and self._was_promised(node, due)
            ]
            for some in batches(made, 500):
                with write_turn():
                    Promise.objects.bulk_create(some, ignore_conflicts=True)


def worth_predicting(now: datetime) -> tuple[list[int], int]:
    """The open promises that have something to tell, and how many are open."""
    columns = ("pk", "instance__node", "instance__state", "due_at", "status")
    rows = Promise.objects.filter(is_open=True).order_by("due_at").values_list(*columns)
    chosen = []
    coming, overdue = defaultdict(list), defaultdict(list)
    for pk, node, state, due_at, status in rows:
        if due_at > now and state != State.SUCCEEDED:
            coming[node].append(pk)
        elif status == Status.MISSED and state not in DONE and due_at > now - FOLLOWED_FOR:
            overdue[node].append(pk)
        else:
            chosen.append(pk)
    chosen += [pk for ids in coming.values() for pk in ids[:_COMING]]
    chosen += [pk for ids in overdue.values() for pk in ids[-_OVERDUE:]]
    return chosen, len(rows)
