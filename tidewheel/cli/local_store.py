"""The throw-away installation behind `tidewheel run`."""

import time
from collections.abc import Collection, Iterator, Mapping
from datetime import date
from typing import Any

from django.db.models import Count, OuterRef, Q, Subquery
from django.utils import timezone
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from orchestration.embedded import EmbeddedEngine
from orchestration.engine import logs, publishing
from orchestration.engine.backfill_forecasts import BackfillRequest, forecast
from orchestration.engine.backfills import start_backfill
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import engine_step
from orchestration.models import Attempt, Backfill, Instance
from orchestration.models.instances import UNDER_WAY
from orchestration.rules.schedules import local_iso
from orchestration.rules.states import ENDED, State
from orchestration.rules.uses import resource_groups_of
from orchestration.rules.values import output_text
from orchestration.runners.connections import dialect_name
from orchestration.spec.workflow import WorkflowSpec
from tidewheel import installation
from tidewheel.cli.inputs import note_calendar_gaps
from tidewheel.cli.output import note
from workspaces.encryption import encrypt
from workspaces.models import ResourceGroup, Workspace

_CAUSES = {"rerun_never": "has 'rerun: never'", "manual": "is manual"}


class LocalStore:
    def __init__(
        self,
        specs: list[WorkflowSpec],
        parameters: Mapping[str, str],
        urls: Mapping[str, str],
        secrets: Mapping[str, str],
        slots: int,
        commits: Mapping[str, str] | None = None,
    ) -> None:
        installation.migrate()
        # No file can name this workspace, so a reference to one is never taken for it.
        workspace = Workspace.objects.create(
            name="", scheduling_enabled=False, parameters=parameters
        )
        for name, url in urls.items():
            workspace.connections.create(
                name=name, dialect=dialect_name(url), encrypted_url=encrypt(url)
            )
        for name, value in secrets.items():
            workspace.secrets.create(name=name, encrypted_value=encrypt(value))
        nodes = [spec.effective(name) for spec in specs for name in spec.nodes]
        for group in {group for node in nodes for group in resource_groups_of(node)}:
            ResourceGroup.objects.update_or_create(name=group, defaults={"slots": slots})
        self._documents = {workspace.workflows.create(name=spec.workflow): spec for spec in specs}
        with engine_step(timezone.now()) as step:
            options = publishing.Options(files_only=True, commits=commits or {})
            publishing.publish(step, self._documents, options)

    def backfill(
        self,
        first: date,
        last: date,
        given: Mapping[str, str],
        named: Collection[str],
        send_reports: bool = False,
    ) -> None:
        catalog = Catalog()
        nodes = [node.id for node in catalog.by_id.values() if node.label in named]
        request = BackfillRequest(
            list(self._documents), first, last, nodes, given, send_reports=send_reports
        )
        expected = forecast(request, catalog)
        for node, cause in expected.held_back.items():
            note(f"{node.label} {_CAUSES[cause]}, so it runs only with --include {node.label}")
        note_calendar_gaps((each.node for each in expected.nodes), expected.days)
        if not expected.nodes:
            return

        console = Console(stderr=True)
        columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
        progress = Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        )
        with EmbeddedEngine(), progress:
            start_backfill(request, None, timezone.now())
            task = progress.add_task("Running", total=expected.instance_count)
            while True:
                began = time.monotonic()
                planning = Backfill.objects.filter(next_data_date__isnull=False).exists()
                counts = Instance.objects.aggregate(
                    active=Count("id", filter=UNDER_WAY),
                    ended=Count("id", filter=Q(state__in=ENDED)),
                )
                if not planning and not counts["active"]:
                    return
                progress.update(task, completed=counts["ended"])
                # Counting must stay a small part of the work, however many instances there are.
                time.sleep(max(0.05, 20 * (time.monotonic() - began)))

    def count(self, states: Collection[State]) -> int:
        return Instance.objects.filter(state__in=states).count()

    def results(self) -> Iterator[dict[str, Any]]:
        last = Attempt.objects.filter(instance=OuterRef("pk")).order_by("-number").values("pk")[:1]
        instances = Instance.objects.select_related("node__workflow").annotate(last=Subquery(last))
        for instance in instances.order_by("scheduled_at", "node_id").iterator(chunk_size=100):
            yield {
                "node": instance.node.label,
                "scheduled_at": local_iso(instance.scheduled_at, instance.timezone),
                "data_date": instance.data_date.isoformat(),
                "state": instance.state,
                "reason": instance.reason,
                "attempts": instance.attempt_count,
                "outputs": {name: output_text(value) for name, value in instance.outputs.items()},
                "log": logs.read_all(instance.last) if instance.last else "",
            }
