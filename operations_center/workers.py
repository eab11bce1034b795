"""The live workers, and what they are doing."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count

from orchestration.models import Attempt, Heartbeat
from orchestration.rules.states import State
from workspaces.models import ResourceGroup


@dataclass(frozen=True)
class LiveWorker:
    name: str
    running: int
    concurrency: int | None
    task_user: str
    seen_at: datetime
    # Empty for all.
    groups: list[str]
    problems: dict[str, str]


class Workers:
    def __init__(self, now: datetime) -> None:
        live = Attempt.objects.filter(finished_at__isnull=True)
        self.slots_used: dict[str, int] = dict(
            live.values_list("resource_group").annotate(Count("id"))
        )
        load = dict(live.filter(state=State.RUNNING).values_list("worker").annotate(Count("id")))
        self._all = [
            LiveWorker(
                name, load.get(name, 0), b.concurrency, b.task_user, b.seen_at, b.groups, b.problems
            )
            for b in Heartbeat.objects.alive("worker", now).order_by("host", "pid")
            for name in [f"{b.host}:{b.pid}"]
        ]

    def serving(self, group: str) -> list[LiveWorker]:
        return [each for each in self._all if group in each.groups or not each.groups]

    def contain_code(self) -> bool | None:
        open_groups = ResourceGroup.objects.filter(task_user="").values_list("name", flat=True)
        contained = all(each.task_user for group in open_groups for each in self.serving(group))
        return contained if self._all else None
