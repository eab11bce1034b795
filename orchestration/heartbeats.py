"""A process's sign of life, for health checks and for explaining a wait."""

import os
import socket
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Any

from orchestration.engine.store import write_turn
from orchestration.models import Heartbeat
from orchestration.runners.execution import Failure
from orchestration.runners.programs import find_program
from orchestration.runners.task_user import look_up
from workspaces.models import ResourceGroup

_FORGOTTEN_AFTER = timedelta(days=1)


class Pulse:
    def __init__(
        self,
        role: str,
        groups: Sequence[str] = (),
        concurrency: int | None = None,
        task_user: str = "",
    ) -> None:
        self._identity: dict[str, Any] = {
            "role": role,
            "host": socket.gethostname(),
            "pid": os.getpid(),
        }
        self._report = {"groups": list(groups), "concurrency": concurrency, "task_user": task_user}
        self._last: datetime | None = None
        self.name = "{host}:{pid}".format(**self._identity)

    def beat(self, now: datetime, problems: Callable[[], dict[str, str]] = dict) -> None:
        """Cheap to call often: it writes only when a beat is due."""
        if self._last and abs(now - self._last) < Heartbeat.INTERVAL:
            return
        values = {"seen_at": now, "problems": problems(), **self._report}
        with write_turn():
            if self._last is None:
                Heartbeat.objects.filter(seen_at__lt=now - _FORGOTTEN_AFTER).delete()
            if not Heartbeat.objects.filter(**self._identity).update(**values):
                Heartbeat.objects.create(**self._identity, **values)
        self._last = now

    def end(self) -> None:
        Heartbeat.objects.filter(**self._identity).delete()


def group_problems() -> dict[str, str]:
    """The resource groups that name a user or an interpreter that this machine cannot give."""
    problems = {}
    for name, user, python in ResourceGroup.objects.values_list("name", "task_user", "python"):
        try:
            if user:
                look_up(user)
            if python:
                find_program(python)
        except Failure as failure:
            problems[name] = str(failure)
    return problems
