import json
from pathlib import Path

import pytest

from orchestration.spec.files import read_file
from tests.support.engine import Site, shown

pytestmark = pytest.mark.django_db

ROOT = Path(__file__).parents[3]
EXPECTED = json.loads((ROOT / "tests" / "cases" / "examples.json").read_text())


def by_date(instances):
    found = {}
    for instance in instances:
        found.setdefault(str(instance.data_date), {})[instance.node.name] = shown(instance)
    return found


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items(), ids=EXPECTED)
def test_by_backfill(site, name, expected):
    workflow = site.publish(read_file(ROOT / "examples" / name).spec)
    backfill = site.backfill(workflow, min(expected), max(expected))
    site.work()
    assert by_date(site.instances(backfill=backfill)) == expected


@pytest.mark.parametrize(("name", "expected"), EXPECTED.items(), ids=EXPECTED)
def test_by_the_clock(name, expected):
    site = Site(f"{min(expected)}T00:00")
    site.wait(days=1)
    site.publish(read_file(ROOT / "examples" / name).spec)
    for _ in expected:
        site.wait(hours=23)
        site.work()
        site.wait(hours=1)
    found = by_date(site.instances())
    assert {day: found[day] for day in expected} == expected
