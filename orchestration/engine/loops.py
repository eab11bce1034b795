"""A loop from when a worker has found its items until its last round has ended.

Its attempt stays open meanwhile, so that nothing else of its node and cycle can start.
"""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import replace

from django.db.models import Count, Min

from orchestration.engine import catalog, logs, transitions
from orchestration.engine.endings import settle_attempt
from orchestration.engine.rounds import Body, end_if_idle, instances_in, name_of
from orchestration.engine.store import Step, batches
from orchestration.models import Attempt, Instance, Round
from orchestration.rules import loops
from orchestration.rules.placeholders import UnusableValue
from orchestration.rules.states import State
from orchestration.rules.values import (
    MAX_RESULT_BYTES,
    Output,
    Row,
    Scope,
    make_outputs,
    output_text,
)
from orchestration.runners.interface import Outcome
from orchestration.spec.fields import parse_duration
from orchestration.spec.references import Reference
from workspaces.encryption import WrongKey, decrypt, encrypt

_FAILURES_LOGGED = 10


def begin(step: Step, attempt_id: int, outcome: Outcome) -> list[int]:
    """Returns what is now to be settled."""
    instance_id = transitions.leave_to_rounds(step, attempt_id, outcome)
    if instance_id is None:
        return []
    loop = _Loop(step, instance_id)
    if loop.spec.timeout and loop.attempt.started_at:
        deadline = loop.attempt.started_at + parse_duration(loop.spec.timeout)
        Attempt.objects.filter(pk=attempt_id).update(deadline=deadline)
    loop.lay_out(outcome.items or [], outcome.real_items or outcome.items or [])
    return loop.go_on()


def pass_rounds(step: Step) -> list[int]:
    """End the rounds in which nothing more can run, and start the next. Returns what to settle."""
    unsettled: list[int] = []
    while step.rounds and not unsettled:
        touched, step.rounds = step.rounds, set()
        running = [*Round.objects.filter(pk__in=touched, state=State.RUNNING).defer("item")]
        for loop_id in sorted({each.loop_id for each in running}):
            if [each for each in running if each.loop_id == loop_id and end_if_idle(step, each)]:
                unsettled += _Loop(step, loop_id).go_on()
            else:
                transitions.touch(step, loop_id)
    return unsettled


def stop_rounds(step: Step, loop_ids: Collection[int]) -> None:
    for batch in batches(loop_ids):
        running = Round.objects.filter(loop__in=batch, state=State.RUNNING)
        ids = [*Instance.with_rounds.filter(round__in=running).values_list("pk", flat=True)]
        transitions.request_stop(step, ids)
        transitions.stop_unstarted(step, ids)


def time_out(step: Step, attempt: Attempt) -> None:
    Attempt.objects.filter(pk=attempt.pk).update(reason="timeout", deadline=None)
    stop_rounds(step, [attempt.instance_id])


class _Loop:
    def __init__(self, step: Step, instance_id: int) -> None:
        self._step = step
        self.instance = Instance.objects.select_related("node").get(pk=instance_id)
        self.attempt = self.instance.attempts.defer("code", "parameters").get(finished_at=None)
        self._digest = str(self.attempt.definition_id)
        self.spec = catalog.definition(self._digest).spec
        self._rounds = Round.objects.filter(loop=self.instance).order_by("offset")

    def _resumes(self) -> bool:
        """An unfinished loop goes on, unless what it waited for has run again since it began."""
        began = self._rounds.aggregate(at=Min("started_at"))["at"]
        return bool(
            began
            and (self._rounds.exclude(state=State.SUCCEEDED).exists() or self._may_go_further())
            and not self.instance.dependencies.filter(upstream__finished_at__gt=began).exists()
        )

    def _wants_another(self) -> bool:
        """Whether it is a `do_while` whose condition held after its last round."""
        last = self._rounds.last() if self.spec.type == "do_while" else None
        if last is None or last.state != State.SUCCEEDED:
            return False
        condition = instances_in(last).filter(node__name=loops.CONDITION)
        return any(condition.values_list("branches", flat=True))

    def _may_go_further(self) -> bool:
        return self._wants_another() and self._rounds.count() < loops.most_rounds(self.spec)

    def lay_out(self, items: list[Output], real_items: list[Output]) -> None:
        resumes = self._resumes()
        earlier = dict(self._rounds.values_list("offset", "item"))
        wanted: list[Output | None] = [*items]
        if self.spec.type == "do_while":
            wanted = [None] * (len(earlier) if resumes else 1)
        kept = {n for n, item in enumerate(wanted) if n in earlier and earlier[n] == item}
        for batch in batches(earlier.keys() - kept):
            self._rounds.filter(offset__in=batch).only("pk").delete()
        if resumes:
            self._rounds.filter(state=State.FAILED).update(state=State.WAITING, resumes=True)
        else:
            self._rounds.update(state=State.WAITING, resumes=False, started_at=None)

        def sealed(offset: int) -> str:
            differs = offset < len(items) and real_items[offset] != items[offset]
            return encrypt(json.dumps(real_items[offset])) if differs else ""

        Round.objects.bulk_create(
            (
                Round(loop=self.instance, offset=n, item=item, encrypted_item=sealed(n))
                for n, item in enumerate(wanted)
                if n not in kept
            ),
            batch_size=500,
        )

    def go_on(self) -> list[int]:
        if self._may_go_further():
            Round.objects.create(loop=self.instance, offset=self._rounds.count())
        by_state = self._rounds.order_by().values_list("state").annotate(Count("id"))
        counts = Counter(dict(by_state))
        is_ending = self.attempt.stop_requested or self.attempt.reason
        room = 0 if is_ending else (self.spec.parallel or 1) - counts[State.RUNNING]
        starting = [*self._rounds.filter(state=State.WAITING)[: max(room, 0)]]
        if not starting and not counts[State.RUNNING]:
            return self._end(counts)
        transitions.note_progress(self._step, self.instance.pk, self._progress(counts))
        body = Body(self.instance, self._digest)
        return [pk for each in starting for pk in body.start(self._step, each)]

    def _progress(self, counts: Counter[str]) -> str:
        if self.spec.type == "do_while":
            return f"round {counts.total():,}"
        if counts[State.FAILED]:
            return f"{counts[State.FAILED]:,} of {counts.total():,} failed"
        return f"{counts[State.SUCCEEDED]:,} of {counts.total():,} rounds"

    def _end(self, counts: Counter[str]) -> list[int]:
        total = counts.total()
        if counts[State.SUCCEEDED] == total and not self._wants_another():
            outcome = self._success(total)
        else:
            outcome = replace(self._failure(counts), progress=self._progress(counts))
        attempt_id = self.attempt.pk
        logs.append(attempt_id, self._account(outcome))
        transitions.conclude_attempt(self._step, attempt_id, outcome.failure, outcome.message)
        return settle_attempt(self._step, attempt_id, self.instance.pk, self._digest, outcome)

    def _success(self, total: int) -> Outcome:
        try:
            shown, real = (
                make_outputs(self.spec, Scope({}), result) for result in self._results(total)
            )
        except UnusableValue as error:
            return Outcome("error", str(error))
        except WrongKey:
            return Outcome("error", "A round's output was saved under another secret key.")
        progress = f"{total:,} round{'' if total == 1 else 's'}"
        return Outcome(
            outputs=shown, real_outputs=None if real == shown else real, progress=progress
        )

    def _results(self, total: int) -> tuple[Output, Output]:
        """Masked, and real."""
        if not self.spec.collect:
            return str(total), str(total)
        reference = Reference.parse(self.spec.collect)
        found = Instance.with_rounds.filter(round__loop=self.instance, node__name=reference.node)
        results: tuple[list[Row], list[Row]] = [], []
        size = 0
        stored = found.order_by("round__offset").values_list("outputs", "encrypted_outputs")
        for outputs, encrypted in stored.iterator(chunk_size=20):
            real = json.loads(decrypt(encrypted)) if encrypted else outputs
            for rows, values in zip(results, (outputs, real), strict=True):
                # A dry run has none.
                value = values.get(reference.member)
                rows.append([None if value is None else output_text(value)])
            if (size := size + len((results[1][-1][0] or "").encode()) + 1) > MAX_RESULT_BYTES:
                raise UnusableValue(f"The values of '{reference}' are over 2 MB together.")
        return results

    def _failure(self, counts: Counter[str]) -> Outcome:
        if self.attempt.stop_requested:
            return Outcome("stopped", "The attempt was stopped.")
        if self.attempt.reason:
            return Outcome("timeout", f"The loop passed its timeout of {self.spec.timeout}.")
        if not counts[State.FAILED]:
            message = f"Its condition still held after {counts.total():,} rounds."
            return Outcome("error", f"{message} To go on from there, raise 'max_rounds' and rerun.")
        first = self._rounds.filter(state=State.FAILED)[0]
        many = f"{counts[State.FAILED]:,} of {counts.total():,} rounds failed. "
        return Outcome("error", many * (self.spec.type == "for_each") + _cause(first)[0])

    def _account(self, outcome: Outcome) -> str:
        if not outcome.failure:
            return f"Done after {outcome.progress}.\n"
        failed = self._rounds.filter(state=State.FAILED)[:_FAILURES_LOGGED]
        parts = [f"{words}\n{tail}".strip() for words, tail in map(_cause, failed)]
        return "\n\n".join([*parts, outcome.message]) + "\n"


def _cause(failed: Round) -> tuple[str, str]:
    """In words, and as the end of a log."""
    name = name_of(failed)
    instances = instances_in(failed).filter(state=State.FAILED)
    tried = Attempt.objects.filter(instance__in=instances, state=State.FAILED)
    attempt = tried.select_related("node").order_by("finished_at", "id").last()
    if attempt is None:
        return f"In {name}, nothing had started.", ""
    tail = logs.read_tail(attempt.pk).removesuffix(attempt.message)
    return f"In {name}, {attempt.node.name} failed: {attempt.message}", tail
