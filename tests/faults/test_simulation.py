"""SEEDS chooses the runs, as `17` or `1-2000`. A seed gives the same run every time."""

import os

import pytest
from django.db import transaction

from orchestration.engine import attempts, settling, upkeep
from tests.faults.simulation import Simulation

pytestmark = pytest.mark.django_db

_first, _, _last = os.environ.get("SEEDS", "1-8").partition("-")
SEEDS = range(int(_first), int(_last or _first) + 1)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_promise_holds(seed):
    print(f"Seed {seed}. To repeat it: make simulate SEEDS={seed}")
    simulation = Simulation(seed)
    try:
        simulation.run()
    finally:
        print(dict(simulation.happened))
    assert simulation.happened["claim"]


@pytest.mark.parametrize(
    ("module", "name", "broken", "complaint", "first_seed"),
    [
        (attempts, "LEASE", attempts.LEASE / 10, "given up while its code runs", 15),
        (upkeep, "recover_attempts", lambda now: None, "Not everything finished", 3),
        (settling, "_UNMET", (), "before an upstream", 1),
        (settling, "merges_in_doubt", lambda step: [], "slept through a failure", 2),
    ],
    ids=["short lease", "no repairs", "no waiting", "no word of a failure"],
)
@pytest.mark.either_store
def test_it_finds_a_fault_that_is_put_in(monkeypatch, module, name, broken, complaint, first_seed):
    """Each starts at a seed that shows its fault, and searches on should that change."""

    def run_some():
        for seed in range(first_seed, first_seed + 30):
            with transaction.atomic():
                Simulation(seed).run()
                transaction.set_rollback(True)

    monkeypatch.setattr(module, name, broken)
    with pytest.raises(AssertionError, match=complaint):
        run_some()
