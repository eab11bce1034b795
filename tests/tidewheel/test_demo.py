import sqlite3
from contextlib import closing
from datetime import date

import pytest

from orchestration.models import Backfill, Instance, Workflow
from tests.support.engine import Site, shown
from tidewheel import demo
from tidewheel.demo.workflows import EXAMPLES

pytestmark = pytest.mark.django_db


@pytest.fixture
def site(settings, tmp_path, django_user_model):
    django_user_model.objects.create(username="admin", is_superuser=True)
    # Characters that mean something in a URL.
    settings.DEMO_DIR = tmp_path / "data 100%?"
    settings.DEMO_DIR.mkdir()
    return Site("2026-06-09T01:10")


def test_every_example_is_published_once(site):
    demo.install(site.now)
    counts = Instance.objects.count(), Backfill.objects.count()
    demo.install(site.now)
    assert (Instance.objects.count(), Backfill.objects.count()) == counts
    published = Workflow.objects.exclude(version=None).values_list("name", flat=True)
    files = [*EXAMPLES.glob("*.yaml"), *EXAMPLES.glob("shop/*.yaml")]
    assert set(published) == {file.stem for file in files}
    assert not Instance.objects.filter(reason="expired").exists()


def test_a_users_workflow_of_the_same_name_is_left_alone(site):
    own = site.publish("nodes: {mine: {type: virtual}}", "blocked_by_failure")
    demo.install(site.now)
    assert list(own.versions.get().document["nodes"]) == ["mine"]
    assert not Backfill.objects.filter(workflows=own).exists()


@pytest.mark.either_store
def test_the_shop_runs_and_closes_its_month(site, settings):
    demo.install(site.now)
    # The backfilled hours run the same code as today's do, and would take a minute.
    while waiting := site.admitted():
        if waiting[0].backfill_id and waiting[0].node.workflow.name in ("shop_loads", "shop_marts"):
            site.end(waiting[0], outputs={"orders": "1", "categories": "a,1,1", "active": "1"})
        else:
            site.execute(site.start(waiting[0]))
    due = Instance.objects.filter(
        node__workflow__name__startswith="shop", scheduled_at__lte=site.now
    )
    assert {shown(each) for each in due} == {
        "succeeded",
        "dry_run:branch",
        "dry_run:off_day",
        "dry_run:no_failure",
    }
    assert due.get(node__name="orders_of_customer").backfill.parameters == {"customer": "42"}
    assert due.get(node__name="statement", state="succeeded").data_date == date(2026, 5, 31)
    with closing(sqlite3.connect(settings.DEMO_DIR / "shop_warehouse.sqlite3")) as warehouse:
        may = warehouse.execute("SELECT count(*) FROM source_orders WHERE day GLOB '2026-05-*'")
        closed = warehouse.execute("SELECT month, orders FROM closed_months")
        assert closed.fetchall() == [("2026-05", may.fetchone()[0])]
        assert warehouse.execute("SELECT DISTINCT day FROM daily_sales").fetchall() == [
            ("2026-06-08",)
        ]
