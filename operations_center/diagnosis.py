"""Why an instance is in its state, in words, from what the engine stored and from its rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from zoneinfo import ZoneInfo

from django.db.models import Q, QuerySet

from operations_center.reach import Reach
from orchestration.engine import catalog, expiry
from orchestration.engine.action_rules import awaited
from orchestration.engine.admission import REDELIVER_AFTER
from orchestration.engine.turns import is_halted
from orchestration.models import Attempt, Dependency, Heartbeat, Instance, Wait
from orchestration.rules import sensing
from orchestration.rules.gates import Need
from orchestration.rules.graph import EdgeKind
from orchestration.rules.pairing_words import MERGE_WORDS
from orchestration.rules.readiness import Upstream, spreads_branch
from orchestration.rules.schedule_words import off_day_words
from orchestration.rules.schedules import scheduled_date_of
from orchestration.rules.states import DONE, Reason, State
from orchestration.rules.windows import words
from workspaces.models import ResourceGroup

_MAX_NAMED = 10
_ROUNDS_EXPLAINED = 3


@dataclass(frozen=True)
class Cause:
    code: str
    message: str


def _time(moment: datetime, timezone: str) -> str:
    local = moment.astimezone(ZoneInfo(timezone))
    return f"{local:%Y-%m-%d %H:%M:%S}".removesuffix(":00") + f" {timezone}"


class Diagnosis:
    def __init__(self, instance: Instance, reach: Reach, now: datetime) -> None:
        self.instance = instance
        self.node = catalog.definition(instance.node.definition_id).spec
        self.reach = reach
        self.now = now
        self.dependencies = (
            instance.dependencies.select_related("upstream", "upstream_node__workflow")
            .defer("upstream__outputs")
            .order_by("upstream__scheduled_at", "id")
        )

    def causes(self) -> list[Cause]:
        match self.instance.state:
            case State.WAITING:
                return [
                    *self._upstreams(),
                    *self._clock(),
                    *self._gate(),
                    *self._turn(),
                    *self._expiry(),
                ]
            case State.QUEUED:
                return [self._slot() if self.instance.wait == Wait.SLOT else self._worker()]
            case State.RUNNING:
                return list(self._running())
            case State.FROZEN:
                return [Cause("frozen", self._frozen())]
            case State.SUCCEEDED if self.instance.reason == Reason.MARKED:
                return [Cause("marked", f"{self._who('mark_succeeded')} marked it as succeeded.")]
            case State.SUCCEEDED:
                return list(self._went_on())
            case State.DRY_RUN:
                return [Cause(str(self.instance.reason), self._dry_run())]
            case State.FAILED:
                return [Cause(str(self.instance.reason), self._failure())]
        return []

    def _who(self, verb: str) -> str:
        owner = self.instance.node if verb == "set_mode" else self.instance
        done = owner.actions.filter(verb=verb).order_by("id")
        return done.values_list("user__username", flat=True).last() or "Someone"

    def _frozen(self) -> str:
        if self.instance.held:
            return f"{self._who('freeze')} froze this instance."
        if self.instance.node.mode_override == "frozen":
            return f"{self._who('set_mode')} froze its node."
        return "Its node is published with 'mode: frozen'."

    def _turn(self) -> Iterator[Cause]:
        backfill = self.instance.backfill
        if backfill and backfill.paused:
            yield Cause("paused", "Its backfill is paused.")
        elif backfill and self.instance.wait == Wait.TURN:
            if is_halted(backfill) and self.instance.turn > backfill.reached_turn:
                yield Cause("halted", "Its backfill starts no new date, because one has failed.")
            else:
                busy = [
                    str(day) for day, turn in backfill.turns.items() if turn in backfill.open_turns
                ]
                message = (
                    f"Its backfill takes {backfill.parallel_dates} of its dates at a time, and is "
                    f"busy with {', '.join(busy[:_MAX_NAMED])}."
                )
                yield Cause("turn", message)

    def _name(self, dependency: Dependency) -> str:
        node = dependency.upstream_node
        if not self.reach.may_name(node.workflow.workspace_id, node.pk):
            return "a node of another workspace"
        upstream = dependency.upstream
        at = f" at {_time(upstream.scheduled_at, upstream.timezone)}" if upstream else ""
        return node.label + at

    def _upstreams(self) -> Iterator[Cause]:
        unmet = self.dependencies.filter(met=False)
        for dependency in unmet[:_MAX_NAMED]:
            name, upstream = self._name(dependency), dependency.upstream
            if upstream is None and dependency.need:
                yield self._empty_window(dependency, name)
            elif upstream is None:
                day = scheduled_date_of(self.instance.data_date)
                message = f"It depends on {name}, which has no instance scheduled on {day}."
                if self.dependencies.filter(upstream__node=dependency.upstream_node).exists():
                    message = f"Scheduling was turned off before {name} had finished {day}."
                yield Cause("upstream_missing", f"{message} An operator can release it.")
            else:
                state = "has failed" if upstream.state == State.FAILED else f"is {upstream.state}"
                within = f" Its window there is {self._window(dependency)}." * bool(dependency.need)
                yield Cause("upstream", f"It waits for {name}, which {state}.{within}")
        if (others := unmet.count() - _MAX_NAMED) > 0:
            yield Cause("upstream", f"It waits for {others:,} more.")

    def _window(self, dependency: Dependency) -> str:
        windows = catalog.definition(
            str(self.instance.linked_under_id or self.instance.node.definition_id)
        ).windows
        window = windows.get(dependency.upstream_node.key)
        return words(window) if window else "one that has been removed since"

    def _empty_window(self, dependency: Dependency, name: str) -> Cause:
        if dependency.need == Need.UNPLANNED:
            return Cause(
                "unplanned", f"Its window holds instances of {name} that are not made yet."
            )
        message = (
            f"Its window on {name}, {self._window(dependency)}, holds no instance. An operator "
            "can release it. With 'if_empty: run', it would not wait."
        )
        return Cause("upstream_missing", message)

    def _gate(self) -> Iterator[Cause]:
        if said := MERGE_WORDS.get(str(self.node.continue_when)):
            yield Cause("merge_condition", said)

    def _went_on(self) -> Iterator[Cause]:
        """Why it ran although not every upstream had succeeded."""
        passed = self.dependencies.filter(released=False).exclude(upstream__state__in=DONE)
        if self.node.continue_when and (first := passed.exclude(upstream=None).first()):
            assert first.upstream
            state = "has failed" if first.upstream.state == State.FAILED else "has not run"
            said = MERGE_WORDS.get(self.node.continue_when, "")
            yield Cause("merge_condition", f"{said} {self._name(first)} {state}.".strip())

    def _clock(self) -> Iterator[Cause]:
        instance = self.instance
        if moment := awaited(instance, self.now):
            at = _time(moment, instance.timezone)
            if instance.wait == Wait.LOOK and instance.watch and instance.progress:
                yield Cause("look", self._next_look(instance.watch, at))
            elif moment == instance.retry_at:
                yield Cause(
                    "retry", f"Attempt {instance.attempt_count} failed. The next is at {at}."
                )
            else:
                yield Cause("time", f"Its scheduled time, {at}, has not come.")
        elif instance.wake_at and not Heartbeat.objects.alive("scheduler", self.now).exists():
            yield Cause("no_scheduler", "Its time has come, but no scheduler is running.")

    def _next_look(self, watch: sensing.Watch, at: str) -> str:
        instance = self.instance
        end = _time(sensing.gives_up_at(self.node, watch), instance.timezone)
        return (
            f"Look {watch['looks']:,} saw: {instance.progress}. The next is at {at}, and it gives "
            f"up at {end}. It holds no slot meanwhile."
        )

    def _rounds(self) -> Iterator[Cause]:
        running = self.instance.rounds.filter(state=State.RUNNING)
        inside = Instance.with_rounds.filter(round__in=running).select_related("node", "round")
        held = inside.exclude(wait=None).exclude(wait=Wait.UPSTREAM).order_by("id")
        for each in held[:_ROUNDS_EXPLAINED]:
            assert each.round
            for cause in Diagnosis(each, self.reach, self.now).causes()[:1]:
                where = f"Round {each.round.offset + 1}, {each.node.name}"
                yield Cause("round", f"{where}: {cause.message}")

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
            late = self.instance.attempts.filter(
                state=State.QUEUED, queued_at__lt=self.now - 2 * REDELIVER_AFTER
            )
            if late.exists():
                message = (
                    f"It has a slot, but no worker of '{group}' has taken it. Either they are all "
                    "at their --concurrency, or Redis is not delivering."
                )
                return Cause("not_taken", message)
            return Cause("worker", "It has a slot, and is on its way to a worker.")
        message = f"No live worker serves '{group}'. Start one: tidewheel worker --group {group}"
        return Cause("no_worker", message)

    def _running(self) -> Iterator[Cause]:
        for attempt in self.instance.attempts.filter(state=State.RUNNING):
            if not attempt.resource_group:
                yield from self._rounds()
            elif attempt.deadline and attempt.deadline < self.now:
                message = f"Its worker, {attempt.worker}, has stopped answering."
                if not Heartbeat.objects.alive("scheduler", self.now).exists():
                    message += " No scheduler is running to record it as lost."
                yield Cause("silent_worker", message)
            if attempt.stop_requested:
                yield Cause("stopping", "It is being stopped.")

    def _failure(self) -> str:
        if self.instance.reason == Reason.STOPPED:
            who = "Its loop" if self.instance.round_id else self._who("stop")
            return f"{who} stopped it."
        message = self.instance.attempts.values_list("message", flat=True).latest("number")
        if self.instance.reason == Reason.LOST and self.node.rerun == "never":
            return f"{message} It is not tried again, because its node has 'rerun: never'."
        if self.node.body and self.instance.rounds.filter(state=State.FAILED).exists():
            return f"{message} A rerun of the loop alone resumes at what failed."
        return message

    def _dry_run(self) -> str:
        match self.instance.reason:
            case Reason.EXPIRED:
                return self._expired()
            case Reason.OFF_DAY:
                day = scheduled_date_of(self.instance.data_date)
                return off_day_words(self.node.schedule, day)
            case Reason.CONFIGURED:
                return "Its node was in dry-run mode."
            case Reason.LEFT_OUT:
                return "Its node was left out of the backfill, between two that run."
            case Reason.NO_FAILURE if self.node.type == "merge":
                return "It goes on only after a failure, and none of its upstreams failed."
            case Reason.NOT_ARRIVED if self.node.wait_for and (said := self._own_timeout()):
                return f"{said} So it is a dry run, and so is what lies below it."
        return self._unchosen_branch()

    def _own_timeout(self) -> str | None:
        own = self.instance.attempts.filter(number__gt=0, finished_at=self.instance.finished_at)
        return own.values_list("message", flat=True).last()

    def _unchosen_branch(self) -> str:
        for dependency in self.dependencies:
            found, branches = dependency.upstream, dependency.branches or []
            if found is None or dependency.kind == EdgeKind.RERUN_ORDER:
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
                if found.reason == Reason.NOT_ARRIVED:
                    return f"It follows {name}, a dry run because a sensor timed out."
                if found.reason == Reason.NO_FAILURE:
                    return f"It follows {name}, a dry run because nothing failed."
                if found.state == State.DRY_RUN:
                    return f"It follows {name}, which was a dry run ({found.reason})."
                return f"It is on the branch '{branches[0]}', which {name} did not choose."
        return "It is on a branch that was not chosen when it was decided."


def slot_holders(instance: Instance, cause: str) -> QuerySet[Instance]:
    """The instances that hold what this one is queued for, the longest first."""
    held = {
        "same_cycle": Q(node=instance.node_id, cycle=instance.cycle),
        "max_running": Q(node=instance.node_id),
        "slot": Q(resource_group=instance.resource_group),
    }
    if cause not in held:
        return Instance.objects.none()
    live = Attempt.objects.filter(held[cause], finished_at__isnull=True)
    return Instance.with_rounds.filter(pk__in=live.values("instance")).order_by("queued_at", "id")
