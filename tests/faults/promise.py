"""The promise, checked from a record of what code really ran and from the store."""

from collections import Counter
from datetime import timedelta

from django.db.models import Q

from orchestration.engine import catalog
from orchestration.engine.catalog import Catalog
from orchestration.models import Attempt, Backfill, Instance, Round
from orchestration.rules.schedules import DAY, data_date_of, dates, local_date, scheduled_times
from orchestration.rules.states import DONE
from tests.faults import conditions
from workspaces.models import ResourceGroup


def _ran_above(instance, since):
    above = Instance.with_rounds.filter(dependants__downstream=instance)
    return above.filter(attempts__gt=since).exists() or any(_ran_above(up, since) for up in above)


class Promise:
    def __init__(self):
        # By attempt, the node and cycle whose code has live processes.
        self._executing = {}
        # By instance, its latest attempt that ran code.
        self._latest = {}
        self._executed = set()
        self._rerun = set()
        self._ever_rerun = set()
        self._may_go = set()

    def rerun(self, instances):
        self._rerun.update(each.pk for each in instances)
        self._ever_rerun |= self._rerun

    def code_starts(self, claim, now):
        instance = Instance.with_rounds.get(pk=claim.instance_id)
        place = instance.node_id, instance.cycle
        assert claim.attempt_id not in self._executed, "An attempt ran twice."
        assert place not in self._executing.values(), "An instance runs twice at once."
        if earlier := self._latest.get(instance.pk):
            # A sensor's look that found nothing is `waiting`, or gone.
            ended = Attempt.objects.filter(pk=earlier).exclude(state__in=["failed", "waiting"])
            assert (
                not ended
                or self._starts_afresh(instance, ended.get())
                or instance.pk in self._rerun
            ), "Code ran again with no failure on record."
        whole = instance.round.loop if instance.round else instance
        assert whole.backfill_id or whole.scheduled_at <= now, "It started before its time."
        assert whole.state == "running", "A round runs outside its loop's attempt."
        ways = conditions.check_start(instance)
        self._check_upstreams(instance)
        self._rerun.discard(instance.pk)
        self._executed.add(claim.attempt_id)
        self._executing[claim.attempt_id] = place
        self._latest[instance.pk] = claim.attempt_id
        # A new version may drop a sensor that has only looked, and a rerun a loop's later rounds.
        if instance.round or instance.node.type == "sensor":
            self._may_go.add(instance.pk)
        return ways

    def _starts_afresh(self, instance, earlier):
        """A round that succeeded runs again only after a rerun of its loop, or newer input."""
        # So does a clean-up, when the round resumes at what had failed above it.
        cleans_up = instance.round and instance.node.type == "merge"
        if cleans_up and _ran_above(instance, since=earlier.pk):
            return True
        if instance.round is None or earlier.started_at > instance.round.started_at:
            return False
        loop = instance.round.loop
        began = loop.attempts.earliest("number").started_at
        return loop.pk in self._ever_rerun or loop.dependencies.filter(
            upstream__finished_at__gt=began
        )

    def code_ends(self, claim):
        self._executing.pop(claim.attempt_id, None)

    def _check_upstreams(self, instance):
        if instance.backfill_id is None and instance.round is None:
            # From the definition too, in case a dependency was never written.
            definition = catalog.definition(instance.linked_under_id)
            parents = definition.after.keys() - definition.windows.keys()
            # One that is daily no more is paired by its times, whatever instances it has left.
            parents -= {key for key, node in Catalog().by_key.items() if node.schedule.sub_daily}
            daily = Instance.objects.filter(
                backfill=None, node__key__in=parents, cycle=str(instance.data_date + DAY)
            )
            unlinked = daily.exclude(node__in=instance.dependencies.values("upstream_node"))
            assert not unlinked.exclude(state__in=DONE), "An edge was ignored."

    def check_store(self):
        conditions.check_no_merge_sleeps()
        live = list(
            Attempt.objects.filter(finished_at=None).values_list(
                "pk", "instance", "state", "resource_group"
            )
        )
        running = {pk for pk, _, state, _ in live if state == "running"}
        assert self._executing.keys() <= running, "An attempt was given up while its code runs."
        handed_over = {instance for _, instance, _, group in live if not group}
        with_rounds = Round.objects.filter(state="running").values_list("loop", flat=True)
        assert handed_over == set(with_rounds), "A loop or a round is stranded."
        busy = Instance.with_rounds.filter(Q(state="running") | Q(wait="worker"))
        held = sorted((instance, state) for _, instance, state, _ in live)
        assert held == sorted(busy.values_list("pk", "state")), "A slot or an instance is stranded."
        slots = Counter(dict(ResourceGroup.objects.values_list("name", "slots")))
        assert Counter(group for *_, group in live if group) <= slots, (
            "More run than there are slots."
        )
        for backfill, limit in Backfill.objects.values_list("pk", "parallel_dates"):
            days = busy.filter(backfill=backfill).values("data_date").distinct()
            assert not limit or days.count() <= limit, "A backfill runs too many dates."

    def check_finished(self, published_at, until):
        """All that was due by `until` is done, and every cycle since publishing is there."""
        ran = self._latest.keys() - self._may_go
        assert Instance.objects.filter(pk__in=ran).count() == len(ran), (
            "An instance that ran is gone."
        )
        due = Instance.objects.filter(Q(scheduled_at__lt=until) | Q(backfill__isnull=False))
        left = due.exclude(state__in=DONE).values_list("pk", "node__name", "cycle", "state", "wait")
        assert list(left) == [], "Not everything finished."
        inside = Instance.with_rounds.filter(round__loop__in=due.filter(state="succeeded"))
        assert not inside.exclude(state="succeeded", pk__in=self._latest), "A round was left out."
        assert not Backfill.objects.exclude(next_data_date=None), "A backfill was never planned."
        assert not due.filter(state="succeeded").exclude(pk__in=self._latest), "One never ran."
        for node in Catalog().by_id.values():
            first = local_date(published_at + timedelta(days=1), node.timezone)
            for day in dates(first, local_date(until, node.timezone)):
                made = Instance.objects.filter(
                    node=node.id, backfill=None, data_date=data_date_of(day)
                )
                times = sorted(made.values_list("scheduled_at", flat=True))
                assert times == [*scheduled_times(node.schedule, node.timezone, day)], (
                    "One is lost."
                )
