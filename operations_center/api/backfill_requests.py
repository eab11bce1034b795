"""Asking for a backfill, and what it would make."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from graphlib import TopologicalSorter
from itertools import islice
from typing import Any

from django.utils import timezone
from rest_framework import serializers

from operations_center.api.instance_rows import InstanceSerializer, listed
from operations_center.backfill_estimates import estimate
from operations_center.reach import Reach
from orchestration.engine.backfill_forecasts import (
    BackfillRequest,
    Forecast,
    NodeForecast,
    forecast,
)
from orchestration.engine.catalog import Catalog
from orchestration.engine.records import unrecorded_dates, unrecorded_windows
from orchestration.engine.store import batches
from orchestration.models import Instance, Node, Workflow
from orchestration.rules import calendars
from orchestration.rules.graph import reachable
from orchestration.rules.schedule_words import calendar_words
from orchestration.rules.schedules import data_date_of, last_named_day, local_date
from orchestration.rules.selection import MAX_DATES, Hours
from orchestration.rules.states import State
from orchestration.rules.uses import has_report
from orchestration.rules.values import unread
from orchestration.spec.limits import MAX_NODES
from studio.api.fields import (
    BranchesByNodeField,
    DateField,
    GivenValuesField,
    IdField,
    ParametersField,
    StrictSerializer,
)
from studio.api.serializers import MODES, names
from workspaces.models import Workspace

_MAX_FAILED_SHOWN = 20
_MAX_DATES_SHOWN = 12


class DateRangeSerializer(StrictSerializer):
    data_date_from = DateField()
    data_date_to = DateField()


def _hour(default: int) -> serializers.IntegerField:
    help_text = f"The default is {default}. It applies to minute and hour nodes."
    return serializers.IntegerField(min_value=0, max_value=23, required=False, help_text=help_text)


class NewBackfillSerializer(DateRangeSerializer):
    workflows = serializers.ListField(
        child=IdField(), required=False, max_length=1000, help_text="Whole workflows."
    )
    nodes = serializers.ListField(
        child=IdField(), required=False, max_length=MAX_NODES, help_text="Nodes chosen by name."
    )
    more_ranges = serializers.ListField(child=DateRangeSerializer(), required=False, max_length=100)
    hour_from = _hour(0)
    hour_to = _hour(23)
    newest_first = serializers.BooleanField(required=False)
    parallel_dates = serializers.IntegerField(
        min_value=1,
        max_value=MAX_DATES,
        required=False,
        allow_null=True,
        help_text="How many dates may run at a time. Without it all, or 1 with `stop_on_failure`.",
    )
    stop_on_failure = serializers.BooleanField(required=False)
    send_reports = serializers.BooleanField(
        required=False, help_text="Without it, scheduled report nodes only show their mail."
    )
    parameters = GivenValuesField(required=False)
    decisions = BranchesByNodeField(
        required=False, help_text="By node id, for the preview's `undecided`."
    )
    request_id = serializers.CharField(
        max_length=64, required=False, help_text="A repeat with the same one makes nothing new."
    )

    def validate_workflows(self, ids: list[int]) -> list[Workflow]:
        found = self.context["view"].workspace.workflows.filter(deleted_at=None).in_bulk(ids)
        if missing := set(ids) - found.keys():
            raise serializers.ValidationError(f"This workspace has no workflow {min(missing)}.")
        return list(found.values())

    def validate_nodes(self, ids: list[int]) -> list[int]:
        own = Node.objects.filter(workflow__workspace=self.context["view"].workspace, retired=False)
        if missing := set(ids) - set(own.values_list("pk", flat=True)):
            message = f"This workspace has no published node {min(missing)}."
            raise serializers.ValidationError(message)
        return ids

    def validate(self, given: dict[str, Any]) -> dict[str, Any]:
        if not given.setdefault("workflows", []) and not given.get("nodes"):
            raise serializers.ValidationError({"workflows": "Choose a workflow or a node."})
        given["hours"] = Hours(given.pop("hour_from", 0), given.pop("hour_to", 23))
        given["more_ranges"] = [
            (each["data_date_from"], each["data_date_to"]) for each in given.get("more_ranges", ())
        ]
        return given


class NodeForecastSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="node.id")
    node = serializers.CharField(source="node.label")
    instance_count = serializers.IntegerField()
    mode = serializers.ChoiceField(MODES, source="node.mode")
    sub_daily = serializers.BooleanField(source="node.schedule.sub_daily")
    off_day_count = serializers.IntegerField()
    real_date_count = serializers.IntegerField(help_text="Dates that are no off days.")
    off_day_cause = serializers.CharField(
        help_text="For a single date, what in its calendar makes that an off day. Often empty."
    )
    next_real_data_date = serializers.DateField(allow_null=True)
    previous_real_data_date = serializers.DateField(allow_null=True)
    real_data_dates = serializers.ListField(
        child=serializers.DateField(),
        allow_null=True,
        help_text="If it has off days, the first 12 data dates that are none.",
    )


class NodeChoiceSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    node = serializers.CharField()


class LeftOutSerializer(NodeChoiceSerializer):
    cause = serializers.ChoiceField(["rerun_never", "manual"])


class NodeBelowSerializer(NodeChoiceSerializer):
    by_name_only = serializers.BooleanField(help_text="It is manual, or has `rerun: never`.")


class UndecidedSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    node = serializers.CharField(allow_null=True, help_text="Null in a workspace you cannot see.")
    branches = names()
    date_count = serializers.IntegerField()
    first_data_date = serializers.DateField()


class UnrecordedInputSerializer(serializers.Serializer):
    node = serializers.CharField()
    name = serializers.CharField()
    reference = serializers.CharField()
    date_count = serializers.IntegerField()


class BackfillPreviewSerializer(serializers.Serializer):
    future_date_count = serializers.IntegerField(help_text="Dates whose day has not come.")
    missing_inputs = UnrecordedInputSerializer(
        many=True, help_text="These fail their nodes on those dates, unless a value is given."
    )
    calendar_gaps = serializers.ListField(
        child=serializers.CharField(), help_text="Years of these whose holidays are not all known."
    )
    date_count = serializers.IntegerField()
    instance_count = serializers.IntegerField()
    scheduled_date_from = serializers.DateField()
    scheduled_date_to = serializers.DateField()
    nodes = NodeForecastSerializer(many=True)
    left_out = LeftOutSerializer(many=True)
    between_count = serializers.IntegerField(help_text="Nodes that only keep the order.")
    downstream = NodeBelowSerializer(
        many=True, help_text="The nodes below the chosen ones, nearest first."
    )
    undecided = UndecidedSerializer(many=True)
    has_reports = serializers.BooleanField(help_text="Whether `send_reports` matters.")
    chained = serializers.BooleanField(help_text="Dates wait for the day before.")
    parameters = ParametersField(help_text="Those that the nodes and their workflows declare.")
    unread_parameters = serializers.ListField(
        child=serializers.CharField(), help_text="Those given that none of its nodes reads."
    )
    estimated_seconds = serializers.FloatField(allow_null=True)
    unmeasured_count = serializers.IntegerField(help_text="Nodes with no run to estimate from.")
    failed = InstanceSerializer(
        many=True, help_text="The first failed scheduled instances, which a backfill does not mend."
    )
    failed_count = serializers.IntegerField()


def preview(request: BackfillRequest, workspace: Workspace, reach: Reach) -> dict[str, Any]:
    catalog = Catalog()
    found = forecast(request, catalog)
    nodes = found.nodes
    guess = estimate(found, request.dates_at_a_time, catalog)
    failed = _failed(found, workspace)
    today = local_date(timezone.now(), workspace.timezone)
    return {
        "date_count": len(found.days),
        "instance_count": found.instance_count,
        "scheduled_date_from": found.days[0],
        "scheduled_date_to": found.days[-1],
        "future_date_count": sum(day > today for day in found.days),
        "missing_inputs": list(
            islice(_missing_inputs(found, catalog, workspace), _MAX_FAILED_SHOWN)
        ),
        "nodes": [_node(each, found.days) for each in nodes],
        "calendar_gaps": calendars.gaps((each.node.schedule for each in nodes), found.days),
        "left_out": [
            {"id": node.id, "node": node.label, "cause": cause}
            for node, cause in found.held_back.items()
        ],
        "between_count": len(found.selection.between),
        "downstream": _downstream(request, catalog, workspace),
        "undecided": [
            {
                "id": node.id,
                "node": node.label if reach.may_name(node.workspace_id, node.id) else None,
                "branches": list(node.spec.branches),
                "date_count": len(days),
                "first_data_date": min(days),
            }
            for node, days in found.undecided.items()
        ],
        "has_reports": any(has_report(each.node.spec) and not each.node.manual for each in nodes),
        "chained": found.chained,
        "parameters": {
            name: value
            for each in nodes
            for declared in (each.node.definition.workflow_parameters, each.node.spec.parameters)
            for name, value in declared.items()
        },
        "unread_parameters": unread((each.node.spec for each in nodes), request.parameters),
        "estimated_seconds": guess.seconds,
        "unmeasured_count": guess.unmeasured_count,
        "failed": listed(Instance.objects.filter(pk__in=failed[:_MAX_FAILED_SHOWN])).order_by(
            "scheduled_at", "id"
        ),
        "failed_count": len(failed),
    }


def _node(found: NodeForecast, days: list[date]) -> dict[str, Any]:
    real = found.real_data_dates
    earlier = last_named_day(found.node.schedule, days[0]) if real == [] else None
    return {
        **vars(found),
        "real_date_count": len(days if real is None else real),
        "off_day_cause": "" if days[1:] else calendar_words(found.node.schedule, days[0]),
        "real_data_dates": real and real[:_MAX_DATES_SHOWN],
        "previous_real_data_date": earlier and data_date_of(earlier),
    }


def _missing_inputs(
    found: Forecast, catalog: Catalog, workspace: Workspace
) -> Iterator[dict[str, Any]]:
    """From nodes that the backfill does not run, with no record and no parameter to stand in."""
    data_dates = [data_date_of(day) for day in found.days]
    lacking = cache(lambda key: unrecorded_dates(catalog.by_key[key], data_dates))
    for node in (each.node for each in found.nodes if each.node.spec.type != "merge"):
        fallbacks = {
            *workspace.parameters,
            *node.definition.workflow_parameters,
            *node.spec.parameters,
        }
        for name, (key, _) in node.definition.inputs.items():
            runs = key in found.selection.running
            if key in node.definition.windows:
                days = unrecorded_windows(node, catalog.by_key[key], data_dates, runs)
            else:
                days = set() if runs else lacking(key)
            if days and name not in fallbacks:
                reference, count = node.spec.inputs[name], len(days)
                yield {
                    "node": node.label,
                    "name": name,
                    "reference": reference,
                    "date_count": count,
                }


def _failed(found: Forecast, workspace: Workspace) -> list[int]:
    days = {data_date_of(day) for day in found.days}
    failed = Instance.objects.filter(
        workspace=workspace,
        backfill=None,
        state=State.FAILED,
        data_date__range=(min(days), max(days)),
    )
    rows = (
        row
        for batch in batches(each.node.id for each in found.nodes)
        for row in failed.filter(node_id__in=batch).values_list("data_date", "pk")
    )
    return [pk for day, pk in sorted(rows) if day in days]


def _downstream(
    request: BackfillRequest, catalog: Catalog, workspace: Workspace
) -> list[dict[str, Any]]:
    graph = catalog.graph
    whole = {node.key for each in request.workflows for node in catalog.of_workflow(each.pk)}
    chosen = whole | {catalog.by_id[pk].key for pk in request.nodes}
    below = reachable((child for key in chosen for child in graph.children(key)), graph.children)
    parents = {key: sorted(below.intersection(graph.parents(key))) for key in sorted(below)}
    nodes = map(catalog.by_key.__getitem__, TopologicalSorter(parents).static_order())
    return [
        {
            "id": node.id,
            "node": node.label,
            "by_name_only": node.manual or node.spec.rerun == "never",
        }
        for node in nodes
        if node.workspace_id == workspace.pk and node.key not in whole
    ]
