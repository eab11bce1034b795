"""Playing the rest of the work through, with recent durations. It knows nothing of the store.

Times are seconds since the epoch, and durations are seconds.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from statistics import median
from typing import Literal, NamedTuple

from orchestration.rules.states import DONE, State

MAX_UNMEASURED = 20

Obstacle = Literal["failed", "frozen", "missing", "no_slots"]
_URGENCY: tuple[Obstacle, ...] = ("no_slots", "missing", "frozen", "failed")


@dataclass(slots=True)
class Task:
    """An instance, as far as its timing goes."""

    id: int
    node: int
    state: str
    # Its scheduled time, or 0 if it does not wait for that.
    not_before: float
    # Of its node's recent runs. A sensor's are from the scheduled time to the arrival.
    durations: Sequence[float] = ()
    upstreams: list[int] = field(default_factory=list)
    # Groups among them of which any one will do.
    alternatives: Sequence[Sequence[int]] = ()
    # It goes on once they have ended, in any way.
    outlasts_failures: bool = False
    # The upstream nodes that have no instance for it.
    missing: list[int] = field(default_factory=list)
    # It is a dry run, or is bound to become one.
    dry: bool = False
    # A sensor's scheduled time. What it waits for arrives by the clock, whenever it starts to look.
    arrival_from: float | None = None
    is_looking: bool = False
    # The share of a loop's rounds that has ended, once that says something.
    share_done: float = 0
    # When its retry or next look is due.
    resumes_at: float = 0
    failed_attempts: int = 0
    queued_at: float | None = None
    started_at: float | None = None
    finished_at: float | None = None
    # None if it holds no slot to speak of.
    group: str | None = None
    # The lowest gets a free slot first.
    place_in_line: tuple[float, ...] = ()

    @property
    def usual(self) -> float | None:
        return 0 if self.dry else median(self.durations) if self.durations else None


class Block(NamedTuple):
    """What will not pass without a person."""

    kind: Obstacle
    task: int
    # The task's node, or the upstream node that has no instance.
    node: int
    # The work from there on, which sets how late it may be mended.
    work: float = 0


class Above(NamedTuple):
    """What a task's upstreams come to."""

    # The one that lets it go.
    last: "Run | None" = None
    block: Block | None = None
    # Nodes with no history. They count as taking no time, so the finish is only the earliest.
    unmeasured: frozenset[int] = frozenset()


@dataclass(slots=True, eq=False)
class Run:
    """A task's past and predicted times. If it is blocked, they are for a mend at this moment."""

    task: Task
    # The upstream that holds it up, if it is not the clock.
    after: "Run | None"
    block: Block | None
    unmeasured: frozenset[int]
    # When its upstreams and its time allow it to start.
    ready: float
    queued: float = 0
    start: float = 0
    finish: float = 0

    def critical_path(self) -> list["Run"]:
        path = [self]
        while path[-1].after:
            path.append(path[-1].after)
        return path[::-1]


def combine(task: Task, upstreams: Sequence[Run]) -> Above:
    """The one place that says which upstreams a task needs."""
    if task.outlasts_failures:
        upstreams = [each for each in upstreams if not each.block or each.block.kind != "failed"]
    for group in map(set, task.alternatives):
        ways = [each for each in upstreams if each.task.id in group]
        best = min(ways, key=lambda w: (bool(w.block), bool(w.unmeasured), w.finish), default=None)
        upstreams = [each for each in upstreams if each is best or each.task.id not in group]
    blocks = [each.block for each in upstreams if each.block]
    blocks += [Block("missing", task.id, node) for node in task.missing]
    return Above(
        last=max(upstreams, key=lambda each: each.finish, default=None),
        block=_worst(blocks),
        unmeasured=frozenset().union(*(each.unmeasured for each in upstreams)),
    )


def _worst(blocks: Sequence[Block]) -> Block | None:
    return max(blocks, key=lambda b: (_URGENCY.index(b.kind), b.work, -b.task), default=None)


def whole_duration(durations: Sequence[float], elapsed: float) -> float:
    """Of a run that has lasted `elapsed`: like the recent runs that lasted longer.

    One that has overrun needs at least half as long again as it has overrun, so that a node that
    hangs uses up the slack faster than the clock does.
    """
    if not durations:
        return elapsed
    longer = [each for each in durations if each > elapsed]
    return max(median(longer or [elapsed]), elapsed + (elapsed - median(durations)) / 2)


def predict(tasks: Mapping[int, Task], slots: Mapping[str, int], now: float) -> dict[int, Run]:
    """A group that `slots` does not name has no limit."""
    return _Play(tasks, slots, now).runs


_ENDS, _QUEUES = 0, 1


class _Play:
    def __init__(self, tasks: Mapping[int, Task], slots: Mapping[str, int], now: float) -> None:
        self.runs: dict[int, Run] = {}
        self._slots, self._now = slots, now
        self._events: list[tuple[float, int, int]] = []
        self._lines: dict[str, list[tuple[tuple[float, ...], int]]] = defaultdict(list)
        self._holders: dict[str, set[int]] = defaultdict(set)
        below = defaultdict(list)
        awaited = Counter[int]()
        for task in tasks.values():
            for upstream in task.upstreams:
                below[upstream].append(task)
                awaited[task.id] += 1
            if task.state == State.RUNNING and task.group:
                self._holders[task.group].add(task.id)
        for task in tasks.values():
            if not task.upstreams:
                self._enter(task)

        while self._events:
            clock, event, pk = heappop(self._events)
            task = tasks[pk]
            if event == _QUEUES:
                heappush(self._lines[str(task.group)], (task.place_in_line, pk))
            else:
                self._holders[str(task.group)].discard(pk)
                for child in below[pk]:
                    awaited[child.id] -= 1
                    if not awaited[child.id]:
                        self._enter(child)
            # All that becomes ready at one moment lines up before a slot is given.
            if not self._events or self._events[0][0] > clock:
                self._admit(clock)

    def _enter(self, task: Task) -> None:
        upstreams = [self.runs[pk] for pk in task.upstreams]
        began = task.state in (*DONE, State.RUNNING)
        if began:
            # An upstream that was rerun since does not hold it up.
            start = task.started_at or task.finished_at or self._now
            past = [each for each in upstreams if each.task.state in DONE and each.finish <= start]
            above = Above(max(past, key=lambda each: each.finish, default=None))
        else:
            above = combine(task, upstreams)
        after = above.last if above.last and above.last.finish > task.not_before else None
        ready = after.finish if after else task.not_before or task.queued_at or self._now
        run = self.runs[task.id] = Run(task, after, None, frozenset(), ready)
        if task.state not in DONE:
            run.block = self._block(task, above.block)
            run.unmeasured = _unmeasured(task, above.unmeasured)
        if began:
            run.queued = task.queued_at or start
            self._start(run, start)
            return
        earliest = max(ready, task.resumes_at, self._now)
        run.queued = task.queued_at if task.state == State.QUEUED and task.queued_at else earliest
        if self._slots.get(task.group or "") and not task.dry:
            heappush(self._events, (earliest, _QUEUES, task.id))
        else:
            self._start(run, earliest)

    def _block(self, task: Task, above: Block | None) -> Block | None:
        blocks = [above] if above else []
        if task.state in (State.FAILED, State.FROZEN):
            kind: Obstacle = "failed" if task.state == State.FAILED else "frozen"
            blocks.append(Block(kind, task.id, task.node))
        elif task.state == State.QUEUED and self._slots.get(task.group or "") == 0:
            blocks.append(Block("no_slots", task.id, task.node))
        work = 0 if task.arrival_from else task.usual or 0
        worst = _worst(blocks)
        return worst._replace(work=worst.work + work) if worst else None

    def _admit(self, clock: float) -> None:
        for group, line in self._lines.items():
            while line and len(self._holders[group]) < self._slots[group]:
                _, pk = heappop(line)
                self._holders[group].add(pk)
                self._start(self.runs[pk], clock)

    def _start(self, run: Run, start: float) -> None:
        run.start, run.finish = start, _finish(run.task, start, self._now)
        if run.task.is_looking:
            run.queued = run.start = min(run.ready, start)
        heappush(self._events, (run.finish, _ENDS, run.task.id))


def _unmeasured(task: Task, above: frozenset[int]) -> frozenset[int]:
    if task.usual is None and not task.share_done:
        above |= {task.node}
    return above if len(above) <= MAX_UNMEASURED else frozenset(sorted(above)[:MAX_UNMEASURED])


def _finish(task: Task, start: float, now: float) -> float:
    if task.state in DONE:
        return task.finished_at or start
    if task.dry:
        return start
    if task.arrival_from is not None:
        waited = now - task.arrival_from if task.is_looking else 0
        return max(task.arrival_from + whole_duration(task.durations, waited), start, now)
    elapsed = max(now - start, 0)
    if task.share_done:
        return start + elapsed / task.share_done
    return start + whole_duration(task.durations, elapsed)
