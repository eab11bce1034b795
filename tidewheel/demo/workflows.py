"""Publishing and backfilling the demonstration's workflows, as a user would."""

from datetime import date, datetime, timedelta
from pathlib import Path
from urllib.parse import quote

from django.conf import settings

from operations_center import webhooks
from orchestration.engine.backfill_forecasts import BackfillRequest
from orchestration.engine.backfills import start_backfill
from orchestration.engine.publishing import Options
from orchestration.engine.store import engine_step
from orchestration.models import Workflow
from orchestration.rules.schedules import data_date_of, local_date
from orchestration.spec.files import read_file
from studio import actions
from studio.publishing import Choice, publish
from tidewheel.demo.warehouse import create_warehouse
from tidewheel.example_files import EXAMPLES
from workspaces.models import Connection, User, Workspace

CONNECTION = "shop_warehouse"
# Each depends on the one before.
_PIPELINE = ("shop_loads", "shop_marts", "shop_close")
_SHOP = (*_PIPELINE, "shop_board", "shop_lookup", "shop_monitor")
_BACKFILLED = timedelta(days=3)
# The dates on which this example fails, so that there is a failure to look into.
_FAILURE = ("blocked_by_failure", date(2026, 3, 1), date(2026, 3, 3))


def install(now: datetime) -> None:
    """Add the demonstration to the first workspace, wholly or not at all, and only once."""
    with engine_step(now):
        workspace = Workspace.objects.earliest("pk")
        taken = set(workspace.workflows.values_list("name", flat=True))
        if taken & set(_SHOP) or workspace.connections.filter(name=CONNECTION).exists():
            return
        today = local_date(now, workspace.timezone)
        _connect_warehouse(workspace, today)
        examples = {
            file.stem: _publish(workspace, file, now)
            for file in sorted(EXAMPLES.glob("*.yaml"))
            if file.stem not in taken
        }
        shop = {name: _publish(workspace, EXAMPLES / f"shop/{name}.yaml", now) for name in _SHOP}
        for request in _history(examples, shop, today):
            if request.workflows:
                start_backfill(request, None, now)
        if admin := User.objects.filter(is_superuser=True).order_by("pk").first():
            # Nobody is shown its token, so this is the only run that it will start.
            webhook = webhooks.create(shop["shop_lookup"], "demo_help_desk", admin, now)
            webhooks.start(webhook, {"customer": "42"}, None, "first-ticket", now)


def _connect_warehouse(workspace: Workspace, today: date) -> None:
    path = settings.DEMO_DIR / "shop_warehouse.sqlite3"
    create_warehouse(path, (EXAMPLES / "shop/warehouse.sql").read_text(), today)
    connection = Connection(workspace=workspace, name=CONNECTION, dialect="sqlite")
    connection.url = f"sqlite:///{quote(str(path))}"
    connection.save()


def _publish(workspace: Workspace, file: Path, now: datetime) -> Workflow:
    folder = "Shop" if file.stem in _SHOP else "Examples"
    draft = actions.create_workflow(workspace, read_file(file).spec, None, now, folder)
    # Today's earlier instances really run, or the first day would be all dry runs.
    publish(draft, Choice(draft.revision), Options(None, "The demo.", run_expired=True), now)
    return actions.current(draft).workflow


def _history(
    examples: dict[str, Workflow], shop: dict[str, Workflow], today: date
) -> list[BackfillRequest]:
    # The clock itself runs today's data date.
    last = data_date_of(today) - timedelta(days=1)
    first = data_date_of(today) - _BACKFILLED
    name, failing_from, failing_to = _FAILURE
    requests = [
        BackfillRequest([examples[name]] if name in examples else [], failing_from, failing_to),
        BackfillRequest(list(examples.values()), first, last),
    ]
    month_end = today - timedelta(days=today.day)
    if month_end < first:
        requests.append(BackfillRequest([shop["shop_close"]], month_end, month_end))
    return [*requests, BackfillRequest([shop[name] for name in _PIPELINE], first, last)]
