"""The real engine under a moved clock, with a broker and workers that fail as the seed says."""

from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from random import Random

from django.test import TestCase

from orchestration import scheduler
from orchestration.engine import attempts, catalog, events
from orchestration.models import Dependency, Instance, Node, Workflow
from orchestration.rules.sensing import Look
from orchestration.runners.interface import Outcome
from orchestration.spec.problems import InvalidDocument
from orchestration.worker import HELD_SECONDS
from tests.faults.promise import Promise
from tests.faults.random_workflows import random_types, random_workflow
from tests.support.engine import Site
from tests.support.graphs import ZONES
from workspaces.models import ResourceGroup
from workspaces.refusals import Refusal

STEPS = 150


@dataclass
class Held:
    claim: attempts.Claim
    renewed_at: datetime
    # Set once its code has ended, until that is reported.
    outcome: Outcome | None = None


@dataclass
class Worker:
    taker: attempts.Taker
    paused: bool = False
    held: list[Held] = field(default_factory=list)


class Simulation:
    def __init__(self, seed):
        self.random = random = Random(seed)
        # On 29 March, Berlin's clocks go forward.
        self.site = Site(f"2026-03-{random.choice([27, 28, 29])}T00:00", random.randint(1, 3))
        ResourceGroup.objects.create(name="other", slots=1)
        zone = random.choice(ZONES)
        self.zones = {"u": zone, "v": random.choice(ZONES) if random.random() < 0.3 else zone}
        self.types = {name: random_types(random, name) for name in "uv"}
        served = [(), ("default",), ("default", "other")]
        self.workers = [Worker(attempts.Taker(f"w{n}", each)) for n, each in enumerate(served)]
        self.broker = []
        self.reported = []
        self.promise = Promise()
        self.happened = Counter()

    def run(self):
        events.attempt_queued.connect(self._receive)
        try:
            for name in self.types:
                while not Workflow.objects.filter(name=name).exclude(version=None):
                    self._step(self.publish, name)
            moves = {
                **{self.deliver: 14, self.end_code: 10, self.report: 12, self.pass_time: 8},
                **{self.drop: 1, self.repeat: 2, self.report_again: 1, self.lose_claim: 1},
                **{self.kill: 1, self.pause: 1, self.resume: 3, self.jump: 1},
                **{self.publish: 1, self.stop: 1.5, self.rerun: 2, self.backfill: 0.5},
            }
            for move in self.random.choices(list(moves), list(moves.values()), k=STEPS):
                self._step(move)
            self._calm()
        finally:
            events.attempt_queued.disconnect(self._receive)

    def _step(self, move, *arguments):
        with TestCase.captureOnCommitCallbacks(execute=True):
            move(*arguments)
        self.promise.check_store()

    def _receive(self, attempt_id, resource_group, **_):
        self.broker.append((attempt_id, resource_group))

    def _calm(self):
        """No more faults. The operator only reruns what failed, and releases empty windows."""
        until = self.site.now + timedelta(days=1)
        for worker in self.workers:
            worker.paused = False
        # A window may hold an instance of another zone's next day, which waits for all of that day.
        days = 2 if self.zones["u"] == self.zones["v"] else 3
        # A scheduler that wakes for nothing else still wakes for lost leases and deliveries.
        for seconds in (0, 61, *[86400] * days, *[61] * 5):
            self._step(self._move_clock, seconds)
            while self.broker or any(worker.held for worker in self.workers):
                self._step(self.deliver)
                self._step(self.end_code, 0)
                self._step(self.report)
            if failed := Instance.objects.filter(state="failed"):
                self._step(self._rerun, failed)
            empty = Dependency.objects.filter(
                upstream=None, met=False, need__in=["all", "any", "latest"]
            )
            if empty := empty.filter(downstream__state="waiting"):
                self._step(self._release, empty)
        self.promise.check_finished(self.published_at, until)

    def _pick(self, items):
        items = list(items)
        return self.random.choice(items) if items else None

    def _awake(self):
        return [worker for worker in self.workers if not worker.paused]

    # The broker. A message is delayed by not being the one that is picked.

    def deliver(self, answer_arrives=True):
        if message := self._pick(self.broker):
            able = (w for w in self._awake() if not w.taker.groups or message[1] in w.taker.groups)
            if worker := self._pick(able):
                self.broker.remove(message)
                claim = attempts.claim(message[0], worker.taker.name, self.site.now)
                self.happened["claim" if claim else "stale message"] += 1
                if claim and answer_arrives:
                    self._start(worker, claim)

    def lose_claim(self):
        self.deliver(answer_arrives=False)

    def drop(self):
        self.broker = [message for message in self.broker if self.random.random() < 0.5]

    def repeat(self):
        self.broker += self.random.sample(self.broker, min(len(self.broker), 2))

    # The workers.

    def _start(self, worker, claim):
        self.happened.update(self.promise.code_starts(claim, self.site.now))
        worker.held.append(Held(claim, self.site.now))

    def _end(self, held, outcome):
        if held.outcome is None:
            held.outcome = outcome
            self.promise.code_ends(held.claim)

    def end_code(self, failing=0.15):
        running = (held for worker in self.workers for held in worker.held if not held.outcome)
        if held := self._pick(running):
            success = self._success(catalog.definition(held.claim.digest).spec, failing)
            self._end(held, Outcome("error") if self.random.random() < failing else success)

    def _success(self, node, failing):
        goes_on = self.random.random() < 3 * failing
        if node.body:
            self.happened["loop"] += 1
            return Outcome(items=["a", "b", "c"] if node.items else [])
        if node.type == "do_while":
            return Outcome(branches=["again"] * goes_on)
        if node.type == "sensor":
            self.happened["look"] += 1
            return Outcome(look=Look(not goes_on, "something"))
        return Outcome(branches=[self.random.choice([*node.branches])] if node.branches else None)

    def report(self):
        if worker := self._pick(w for w in self._awake() if any(h.outcome for h in w.held)):
            ended = [held for held in worker.held if held.outcome]
            together = self.random.sample(ended, self.random.randint(1, len(ended)))
            worker.held = [held for held in worker.held if held not in together]
            self.reported.append((worker, together))
            self._finish(worker, together)

    def report_again(self):
        if found := self._pick(each for each in self.reported if not each[0].paused):
            self._finish(*found)

    def _finish(self, worker, together):
        results = [attempts.Result(held.claim.attempt_id, held.outcome) for held in together]
        self.happened["finished together"] += len(results) > 1
        for claim in attempts.finish(results, self.site.now, worker.taker):
            self.happened["handed on"] += 1
            self._start(worker, claim)

    def kill(self):
        worker = self._pick(self.workers)
        self.happened["killed"] += len(worker.held)
        while worker.held:
            self.promise.code_ends(worker.held.pop().claim)

    def pause(self):
        self._pick(self.workers).paused = True

    def resume(self):
        self._pick(self.workers).paused = False

    # The clock.

    def pass_time(self):
        for _ in range(self.random.randint(1, 3)):
            self._move_clock(self.random.choice([1, 3, 6]))

    def jump(self):
        self._move_clock(self.random.choice([600, 3600, 6 * 3600]))

    def _move_clock(self, seconds):
        now = self.site.now = self.site.now + timedelta(seconds=seconds)
        for worker in self.workers:
            for held in worker.held:
                # As its guardian would.
                if (now - held.renewed_at).total_seconds() >= HELD_SECONDS:
                    self._end(held, Outcome("lost"))
                elif not worker.paused:
                    self._renew(held)
        # A scheduler may die after any round, so planning is sometimes left half done.
        while scheduler.tick(now) <= now and (self.random.random() < 0.8 or seconds > 6 * 3600):
            pass

    def _renew(self, held):
        ids = [held.claim.attempt_id]
        attempts.renew(ids, self.site.now)
        held.renewed_at = self.site.now
        if attempts.still_running(ids).get(ids[0]):
            self._end(held, Outcome("stopped"))

    # The people.

    def publish(self, name=None):
        name = name or self.random.choice(list(self.types))
        plain = [node for node, kind in self.types["u"].items() if kind != "branch"]
        outside = [f"u/{node}" for node in plain] if name == "v" else []
        zone = self.zones[name]
        spec = random_workflow(
            self.random, name, self.types[name], zone, outside, zone != self.zones["u"]
        )
        with suppress(InvalidDocument):
            self.site.publish(spec, run_expired=self.random.random() < 0.7)
            self.published_at = self.site.now
            self.happened["published"] += 1

    def _some(self, *states):
        return self._pick(Instance.objects.filter(state__in=states).order_by("pk"))

    def stop(self):
        if instance := self._some("running", "queued"):
            with suppress(Refusal):
                self.site.act("stop", instance)
                self.happened["stopped"] += 1

    def rerun(self):
        if instance := self._some("succeeded", "failed"):
            chance = self.random.random()
            self._rerun([instance], downstream=chance < 0.5, later_cycles=chance < 0.2)

    def _rerun(self, instances, **order):
        self.promise.rerun(self.site.act("rerun", *instances, **order).touched)
        self.happened["rerun"] += 1

    def _release(self, links):
        waiting = {link.downstream for link in links}
        self.site.act("release", *waiting, dependencies=[link.pk for link in links])
        self.happened["empty window"] += 1

    def backfill(self):
        last = self.site.now.date() - timedelta(days=self.random.randint(1, 2))
        branches = Node.objects.filter(type="branch").values_list("pk", flat=True)
        self.site.backfill(
            self._pick(Workflow.objects.all()),
            str(last - timedelta(days=self.random.randint(0, 2))),
            str(last),
            parallel_dates=self.random.choice([None, 1, 2]),
            decisions={pk: ["a"] for pk in branches},
        )
        self.happened["backfill"] += 1
