"""Why an instance is in its state, in words, from what the engine stored and from its rules."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from orchestration.engine import catalog, expiry
from orchestration.models import Attempt, Dependency, Heartbeat, Instance, Wait
from orchestration.rules.readiness import Standing, Upstream, awaited_moment, spreads_branch
from orchestration.rules.schedule_words import sentence
from orchestration.rules.schedules import scheduled_date_of
from orchestration.rules.states import Reason, State
from workspaces.models import ResourceGroup

_MAX_NAMED = 10


@dataclass(frozen=True)
class Cause:
    code: str
    message: str


def _time(moment: datetime, timezone: str) -> str:
    local = moment.astimezone(ZoneInfo(timezone))
    return f"{local:%Y-%m-%d %H:%M:%S}".removesuffix(":00") + f" {timezone}"


class Diagnosis:
    def __init__(
        self, instance: Instance, visible_workspaces: Collection[int], now: datetime
    ) -> None:
        self.instance = instance
        self.node = catalog.definition(instance.node.definition_id).spec
        self.visible_workspaces = visible_workspaces
        self.now = now
        self.dependencies = (
            instance.dependencies.select_related("upstream", "upstream_node__workflow")
            .defer("upstream__outputs")
            .order_by("upstream__scheduled_at", "id")
        )

    def causes(self) -> list[Cause]:
        match self.instance.state:
            case State.WAITING:
                return [*self._upstreams(), *self._clock(), *self._expiry()]
            case State.QUEUED:
                return [self._slot() if self.instance.wait == Wait.SLOT else self._worker()]
            case State.RUNNING if self.instance.attempts.filter(
                state=State.RUNNING, stop_requested=True
            ).exists():
                return [Cause("stopping", "It is being stopped.")]
            case State.FROZEN:
                return [Cause("frozen", "Its node has 'mode: frozen'.")]
            case State.DRY_RUN:
                return [Cause(str(self.instance.reason), self._dry_run())]
            case State.FAILED:
                return [Cause(str(self.instance.reason), self._failure())]
        return []

    def _name(self, dependency: Dependency) -> str:
        if dependency.upstream_node.workflow.workspace_id not in self.visible_workspaces:
            return "a node of another workspace"
        upstream = dependency.upstream
        at = f" at {_time(upstream.scheduled_at, upstream.timezone)}" if upstream else ""
        return dependency.upstream_node.label + at

    def _upstreams(self) -> Iterator[Cause]:
        unmet = self.dependencies.filter(met=False)
        for dependency in unmet[:_MAX_NAMED]:
            name, upstream = self._name(dependency), dependency.upstream
            if upstream is None:
                day = scheduled_date_of(self.instance.data_date)
                message = f"It depends on {name}, which has no instance scheduled on {day}."
                if self.dependencies.filter(upstream__node=dependency.upstream_node).exists():
                    message = f"Scheduling was turned off before {name} had finished {day}."
                yield Cause("upstream_missing", f"{message} An operator can release it.")
            else:
                state = "has failed" if upstream.state == State.FAILED else f"is {upstream.state}"
                yield Cause("upstream", f"It waits for {name}, which {state}.")
        if (others := unmet.count() - _MAX_NAMED) > 0:
            yield Cause("upstream", f"It waits for {others:,} more.")

    def _clock(self) -> Iterator[Cause]:
        instance = self.instance
        standing = Standing(
            instance.scheduled_at,
            by_the_clock=instance.backfill_id is None,
            off_day=instance.off_day,
            retry_at=instance.retry_at,
        )
        if moment := awaited_moment(standing, self.now):
            at = _time(moment, instance.timezone)
            if moment == instance.retry_at:
                yield Cause(
                    "retry", f"Attempt {instance.attempt_count} failed. The next is at {at}."
                )
            else:
                yield Cause("time", f"Its scheduled time, {at}, has not come.")
        elif instance.wake_at and not Heartbeat.objects.alive("scheduler", self.now).exists():
            yield Cause("no_scheduler", "Its time has come, but no scheduler is running.")

    def _expiry(self) -> Iterator[Cause]:
        if expiry.expiring([self.instance.pk]):
            yield Cause("will_expire", f"It will then be a dry run. {self._expired()}")

    def _expired(self) -> str:
        if self.instance.expired:
            return "Its time passed before it could be scheduled. A rerun really runs it."
        return "All that it waits for from one upstream expired. A rerun really runs it."

    def _slot(self) -> Cause:
        instance = self.instance
        live = Attempt.objects.filter(finished_at__isnull=True, node=instance.node)
        if live.filter(cycle=instance.cycle).exists():
            return Cause("same_cycle", "Another instance of this node and time is running.")
        if instance.max_running and live.count() >= instance.max_running:
            message = f"Its node may run only {instance.max_running} at once ('max_running')."
            return Cause("max_running", message)
        group = ResourceGroup.objects.get(name=instance.resource_group)
        message = f"The resource group '{group.name}' has no free slot (it has {group.slots})."
        return Cause("slot", message)

    def _worker(self) -> Cause:
        group = self.instance.resource_group
        served = Heartbeat.objects.alive("worker", self.now).values_list("groups", flat=True)
        if any(group in groups or not groups for groups in served):
            return Cause("worker", "It has a slot, and is on its way to a worker.")
        message = f"No live worker serves '{group}'. Start one: tidewheel worker --group {group}"
        return Cause("no_worker", message)

    def _failure(self) -> str:
        if self.instance.reason == Reason.STOPPED:
            return "Someone stopped it."
        return self.instance.attempts.values_list("message", flat=True).latest("number")

    def _dry_run(self) -> str:
        match self.instance.reason:
            case Reason.EXPIRED:
                return self._expired()
            case Reason.OFF_DAY:
                day = scheduled_date_of(self.instance.data_date)
                return f"Its scheduled date, {day}, is an off day. {sentence(self.node.schedule)}."
            case Reason.CONFIGURED:
                return "Its node had 'mode: dry_run'."
            case Reason.LEFT_OUT:
                return "Its node was left out of the backfill, between two that run."
        return self._unchosen_branch()

    def _unchosen_branch(self) -> str:
        for dependency in self.dependencies:
            found, branches = dependency.upstream, dependency.branches or []
            if found is None:
                continue
            upstream = Upstream(
                found.node_id,
                dependency.kind,
                found.state,
                found.reason,
                branches,
                found.branches or (),
            )
            if upstream.done and spreads_branch(self.node, upstream):
                name = self._name(dependency)
                if found.state == State.DRY_RUN:
                    return f"It follows {name}, which was a dry run ({found.reason})."
                return f"It is on the branch '{branches[0]}', which {name} did not choose."
        return "It is on a branch that was not chosen when it was decided."
