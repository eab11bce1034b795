"""The stored engine against the pure rules, on random workflows."""

import pytest
from django.db import transaction
from hypothesis import Phase, assume, given, settings
from hypothesis import strategies as st

from orchestration.engine.catalog import Catalog
from orchestration.models import Attempt, Dependency, Instance
from orchestration.rules.schedules import DAY, local_date
from orchestration.rules.simulation import simulate
from orchestration.rules.states import DONE
from tests.support import graphs
from tests.support.engine import Site

pytestmark = pytest.mark.django_db

# Each example takes about a second, so shrinking a failure would take minutes.
few = settings(max_examples=20, phases=[Phase.generate])


def accepted(workflow):
    return not graphs.checked(workflow).errors


@few
@given(graphs.workflows().filter(accepted), st.sampled_from(graphs.DAYS))
def test_the_scheduler_plans_what_the_simulation_shows(workflow, day):
    with transaction.atomic():
        site = Site(f"{day - 3 * DAY}T12:00")
        site.publish(workflow)
        site.wait(days=4)
        planned = Instance.objects.filter(data_date=day - DAY)
        stored = {
            (each.node.key, each.scheduled_at): sorted(
                (d.upstream_node.key, d.kind, d.upstream and d.upstream.scheduled_at)
                for d in each.dependencies.select_related("upstream_node", "upstream")
            )
            for each in planned.select_related("node")
        }
        assert stored == {
            (each.node.key, each.scheduled_at): sorted(
                (w.edge.upstream.key, w.edge.kind, w.scheduled_at) for w in each.waits_for
            )
            for each in simulate(Catalog().graph, day)
        }
        transaction.set_rollback(True)


@few
@given(
    graphs.workflows(4).filter(accepted),
    graphs.workflows(4).filter(accepted),
    st.randoms(use_true_random=False),
)
def test_nothing_starts_early_and_all_ends_through_failures_and_a_new_version(
    first, second, random
):
    second = second.model_copy(update={"timezone": first.timezone})
    assume(accepted(second))
    with transaction.atomic():
        site = Site("2026-03-04T00:00", slots=2)
        site.publish(first, run_expired=random.random() < 0.5)
        publish_at = random.randrange(12)
        for round_number in range(12):
            site.wait(minutes=random.choice([10, 100, 300]))
            if round_number == publish_at:
                site.publish(second)
            for _ in range(random.randrange(4)):
                if admitted := site.admitted():
                    run(site, random.choice(admitted), random.choice([None, None, "error"]))

        last_day = local_date(site.now, first.timezone)
        site.wait(days=1)
        earlier = Instance.objects.filter(data_date__lt=last_day, node__retired=False)
        while site.admitted() or mend(site, earlier):
            for instance in site.admitted():
                run(site, instance, None)
        assert list(earlier.exclude(state__in=DONE).values_list("node__name", "cycle")) == []
        transaction.set_rollback(True)


def run(site, instance, failure):
    assert Attempt.objects.filter(finished_at=None).count() <= 2
    assert instance.scheduled_at <= site.now
    waited_for = instance.dependencies.filter(released=False)
    assert all(dependency.upstream.state in DONE for dependency in waited_for)
    assert not instance.attempts.filter(state="succeeded").exists()
    site.end(instance, failure)


def mend(site, instances):
    """Do what an operator would about one failure or missing upstream, if there is any."""
    if failed := instances.filter(state="failed").first():
        site.act("rerun", failed)
        return True
    stuck = Dependency.objects.filter(downstream__state="waiting", met=False)
    for_ever = stuck.filter(upstream=None) | stuck.filter(upstream_node__retired=True)
    if dependency := for_ever.first():
        site.act("release", dependency.downstream, dependencies=[dependency.pk])
    return dependency is not None
