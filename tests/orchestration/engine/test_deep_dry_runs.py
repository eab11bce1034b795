"""Following dry runs in memory must give what storing each round does."""

import random

import pytest
from django.db import transaction

from orchestration.engine import settling
from orchestration.models import Dependency
from orchestration.spec.validation import validate
from tests.support.engine import Site, shown

pytestmark = pytest.mark.django_db

BRANCHES = {"go": {"when": "True"}, "stay": {"otherwise": True}}
ODDITIES = [
    {"type": "merge"},
    {"mode": "dry_run"},
    {"schedule": {"cycle": "week", "days": ["mon"], "at": "00:00"}},
    {"previous_cycle": {"self": True}},
]
HELD = [{"mode": "frozen"}, {"schedule": {"cycle": "day", "at": "23:00"}}]


def deep_workflow(chance):
    nodes, above = {"gate": {"type": "branch", "branches": BRANCHES}}, ["gate.stay"]
    for n in range(60):
        after = {above[-1], chance.choice(above[-5:])}
        oddity = chance.choice([{}] * 30 + ODDITIES + (HELD * 3 if n > 45 else []))
        nodes[f"n{n}"] = {"type": "virtual", "after": sorted(after), **oddity}
        above.append(f"n{n}")
    schedule = {"cycle": "day", "at": "00:00"}
    return validate({"format": 1, "workflow": "deep", "schedule": schedule, "nodes": nodes})


def outcome(workflow):
    with transaction.atomic():
        site = Site()
        site.publish(workflow)
        site.work()
        found = {each.node.name: (shown(each), each.wait) for each in site.instances()}
        unmet = sorted(Dependency.objects.filter(met=False).values_list("downstream__node__name"))
        transaction.set_rollback(True)
    return found, unmet


@pytest.mark.parametrize("seed", range(8))
def test_leaping_changes_nothing(monkeypatch, seed):
    workflow = deep_workflow(random.Random(seed))
    monkeypatch.setattr(settling, "_ROUNDS_BEFORE_A_LEAP", 10**9)
    by_rounds = outcome(workflow)
    monkeypatch.setattr(settling, "_ROUNDS_BEFORE_A_LEAP", 2)
    assert outcome(workflow) == by_rounds


def test_a_long_chain_takes_few_statements(django_assert_max_num_queries):
    site = Site()
    nodes = {"gate": {"type": "branch", "branches": BRANCHES}}
    for n in range(500):
        nodes[f"n{n}"] = {"type": "virtual", "after": f"n{n - 1}" if n else "gate.stay"}
    schedule = {"cycle": "day", "at": "00:00"}
    site.publish(validate({"format": 1, "workflow": "w", "schedule": schedule, "nodes": nodes}))
    with django_assert_max_num_queries(200):
        site.work()
    assert site.instances().filter(state="dry_run").count() == 500
