"""What a backfill would make, or why it cannot be made."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from orchestration.engine.catalog import Catalog, PublishedNode
from orchestration.engine.records import undecided
from orchestration.models import Workflow
from orchestration.rules import schedules
from orchestration.rules.graph import GraphNode
from orchestration.rules.selection import (
    MAX_DATES,
    Hours,
    Selection,
    check_range,
    check_size,
    crosses_midnight,
    dates_in,
    select,
)
from workspaces.refusals import Refusal

_WHOLE_DAY = Hours()


@dataclass(frozen=True)
class BackfillRequest:
    # Whole workflows. With the nodes, they are all of one workspace.
    workflows: Collection[Workflow]
    data_date_from: date
    data_date_to: date
    # Ids of published nodes that are chosen by name.
    nodes: Collection[int] = ()
    parameters: Mapping[str, str] = field(default_factory=dict)
    more_ranges: Sequence[tuple[date, date]] = ()
    hours: Hours = _WHOLE_DAY
    newest_first: bool = False
    parallel_dates: int | None = None
    stop_on_failure: bool = False
    # By node id. See `Backfill.decisions`.
    decisions: Mapping[int, list[str]] = field(default_factory=dict)
    request_id: str | None = None
    send_reports: bool = False

    @property
    def dates_at_a_time(self) -> int | None:
        """Nothing is left to stop once every date has begun, so stopping implies a limit."""
        return self.parallel_dates or (1 if self.stop_on_failure else None)


@dataclass(frozen=True)
class NodeForecast:
    node: PublishedNode
    instance_count: int
    # Of instances.
    off_day_count: int
    # Set when every date is an off day: the next data date on which the node really runs.
    next_real_data_date: date | None
    # The data dates that are no off days, if any are.
    real_data_dates: list[date] | None


@dataclass(frozen=True)
class Forecast:
    selection: Selection
    # Scheduled dates, oldest first.
    days: list[date]
    nodes: list[NodeForecast]
    held_back: dict[PublishedNode, str]
    undecided: dict[PublishedNode, set[date]]
    # Some instances wait for the day before, so that the dates must go oldest first.
    chained: bool
    # Of the nodes that only keep the order.
    between_instance_count: int

    @property
    def instance_count(self) -> int:
        return sum(node.instance_count for node in self.nodes) + self.between_instance_count


def forecast(request: BackfillRequest, catalog: Catalog) -> Forecast:
    """Raises `Refusal` if the backfill cannot be made."""
    selection = _select(request, catalog)
    members = selection.running | selection.between
    data_dates, hours = _data_dates(request), request.hours
    days = [schedules.scheduled_date_of(each) for each in sorted(data_dates)]
    if hours.last < hours.first:
        message = f"The last hour, {hours.last}, is before the first, {hours.first}."
        raise Refusal("bad_range", message, "hour_to")
    try:
        a_day = sum(len(hours.times(catalog.by_key[key], days[0])) for key in members)
        check_size(a_day * len(days))
    except ValueError as error:
        raise Refusal("bad_range", str(error), "data_date_to") from None

    adjoining = any(day + schedules.DAY in data_dates for day in data_dates)
    chained = adjoining and crosses_midnight(catalog.graph, members, days[-1], hours)
    if chained and request.newest_first:
        message = "Some of these nodes wait for the day before, so the oldest date must go first."
        raise Refusal("dates_are_chained", message, "newest_first")

    by_times: dict[tuple[str | None, str], tuple[int, int, date | None, list[date] | None]] = {}
    forecasts = []
    for node in (node for key, node in catalog.by_key.items() if key in selection.running):
        times = (schedules.cron(node.schedule), node.timezone)
        if times not in by_times:
            by_times[times] = count_instances(node, days, hours)
        forecasts.append(NodeForecast(node, *by_times[times]))
    held_back = {catalog.by_key[key]: str(cause) for key, cause in selection.held_back.items()}
    questions = undecided(catalog, members, data_dates)
    between = sum(len(hours.times(catalog.by_key[key], days[0])) for key in selection.between)
    return Forecast(selection, days, forecasts, held_back, questions, chained, between * len(days))


def _data_dates(request: BackfillRequest) -> set[date]:
    first = (request.data_date_from, request.data_date_to)
    for place, ranges in (("data_date_to", [first]), ("more_ranges", request.more_ranges)):
        for each in ranges:
            try:
                check_range(*each)
            except ValueError as error:
                raise Refusal("bad_range", str(error), place) from None
    found = dates_in([first, *request.more_ranges])
    if len(found) > MAX_DATES:
        message = f"A backfill has at most {MAX_DATES:,} dates, and this has {len(found):,}."
        raise Refusal("bad_range", message, "more_ranges")
    return found


def _select(request: BackfillRequest, catalog: Catalog) -> Selection:
    for workflow in request.workflows:
        if workflow.version_id is None:
            message = f"'{workflow.name}' has not been published. Publish it first."
            raise Refusal("not_published", message, "workflows")
    if strangers := set(request.nodes) - catalog.by_id.keys():
        raise Refusal("unknown_node", f"Node {min(strangers)} is not published.", "nodes")
    whole = [[node.key for node in catalog.of_workflow(each.pk)] for each in request.workflows]
    return select(catalog.graph, whole, [catalog.by_id[pk].key for pk in request.nodes])


def count_instances(
    node: GraphNode, days: list[date], hours: Hours = _WHOLE_DAY
) -> tuple[int, int, date | None, list[date] | None]:
    """The last four fields of a `NodeForecast`."""
    real = [day for day in days if not schedules.is_off_day(node.schedule, day)]
    coming = None if real else schedules.first_named_day(node.schedule, days[0])
    counts = {day: len(hours.times(node, day)) for day in days}
    return (
        sum(counts.values()),
        sum(counts.values()) - sum(counts[day] for day in real),
        coming and schedules.data_date_of(coming),
        [schedules.data_date_of(day) for day in real] if len(real) < len(days) else None,
    )
