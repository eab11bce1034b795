"""Trying out what is being typed into one form. Nothing is stored."""

from datetime import datetime, time
from typing import Any
from zoneinfo import ZoneInfo

from drf_spectacular.utils import extend_schema
from pydantic import TypeAdapter
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.rules import conditions, schedules
from orchestration.rules.cron_reading import read_cron
from orchestration.rules.placeholders import find_placeholders
from orchestration.rules.time_expressions import ExpressionError, built_ins, expand
from orchestration.rules.values import Scope
from orchestration.spec.fields import Text
from orchestration.spec.limits import MAX_BRANCHES
from orchestration.spec.node import Branch
from orchestration.spec.schedule import DAILY, Schedule
from studio.api.fields import DateField, DocumentField, ParametersField, TimeZoneField, checked
from workspaces.api.access import WorkspaceViewSet
from workspaces.roles import Permission

_BRANCHES = TypeAdapter(dict[Text, Branch])


class CronSerializer(serializers.Serializer):
    cron = serializers.CharField(max_length=1000)

    def validate_cron(self, text: str) -> Any:
        return checked(read_cron, text)


class ReadCronSerializer(serializers.Serializer):
    schedule = DocumentField(help_text="The keys of a `schedule`.")


class ParameterTrialSerializer(serializers.Serializer):
    parameters = ParametersField()
    data_date = DateField()
    timezone = TimeZoneField(required=False)
    schedule = DocumentField(required=False, help_text="Its first time of that date is used.")

    def validate_schedule(self, keys: Any) -> Any:
        return checked(Schedule.model_validate, keys)


class TriedValueSerializer(serializers.Serializer):
    name = serializers.CharField()
    value = serializers.CharField(allow_null=True, help_text="Null where there is none.")


class TriedParametersSerializer(serializers.Serializer):
    scheduled_at = serializers.CharField()
    values = TriedValueSerializer(many=True)


class ConditionTrialSerializer(ParameterTrialSerializer):
    branches = DocumentField(help_text="A branch node's `branches`.")
    samples = ParametersField(help_text="Values for inputs, or in place of parameters.")

    def validate_branches(self, keys: Any) -> Any:
        branches = checked(_BRANCHES.validate_python, keys)
        if len(branches) > MAX_BRANCHES + 1:
            raise serializers.ValidationError(f"There are more than {MAX_BRANCHES} conditions.")
        return branches


class VerdictSerializer(serializers.Serializer):
    branch = serializers.CharField()
    holds = serializers.BooleanField()
    account = serializers.CharField()
    error = serializers.CharField(allow_null=True)


class TriedConditionsSerializer(serializers.Serializer):
    variables = TriedValueSerializer(
        many=True, help_text="What the conditions read, without samples."
    )
    verdicts = VerdictSerializer(many=True)


class TryViewSet(WorkspaceViewSet):
    write_permission = Permission.VIEW

    def _scheduled_at(self, form: dict[str, Any]) -> datetime:
        zone = form.get("timezone", self.workspace.timezone)
        day = schedules.scheduled_date_of(form["data_date"])
        times = schedules.times_on(form.get("schedule", DAILY), zone, day)
        return (
            times[0].astimezone(ZoneInfo(zone))
            if times
            else datetime.combine(day, time(), ZoneInfo(zone))
        )

    @extend_schema(request=CronSerializer, responses=ReadCronSerializer)
    @action(detail=False, methods=["post"])
    def cron(self, request: Request, **_: int) -> Response:
        """The schedule that a cron expression means, or why there is none."""
        schedule = self.validated(CronSerializer)["cron"]
        return Response({"schedule": schedule.model_dump(mode="json", exclude_unset=True)})

    @extend_schema(request=ParameterTrialSerializer, responses=TriedParametersSerializer)
    @action(detail=False, methods=["post"])
    def parameters(self, request: Request, **_: int) -> Response:
        """Each parameter's value for a data date."""
        form = self.validated(ParameterTrialSerializer)
        at = self._scheduled_at(form)
        values = [{"name": n, "value": _value(text, at)} for n, text in form["parameters"].items()]
        return Response({"scheduled_at": at.isoformat(), "values": values})

    @extend_schema(request=ConditionTrialSerializer, responses=TriedConditionsSerializer)
    @action(detail=False, methods=["post"])
    def conditions(self, request: Request, **_: int) -> Response:
        """Which branches hold with these values."""
        form = self.validated(ConditionTrialSerializer)
        at, branches = self._scheduled_at(form), form["branches"]
        written = self.workspace.parameters | form["parameters"]
        usual = built_ins(at, "scheduled") | {
            name: value for name, text in written.items() if (value := _value(text, at)) is not None
        }
        read = (
            p.name for branch in branches.values() for p in find_placeholders(branch.when or "")
        )
        variables = {name: usual.get(name) for name in read}
        missing = {
            name: "give it a sample value"
            for name in variables
            if name not in usual | form["samples"]
        }
        verdicts = conditions.decide(branches, Scope(usual | form["samples"], missing=missing))
        tried = {
            "variables": [{"name": n, "value": v} for n, v in variables.items()],
            "verdicts": verdicts,
        }
        return Response(TriedConditionsSerializer(tried).data)


def _value(text: str, at: datetime) -> str | None:
    try:
        return expand(text, at)
    except ExpressionError:
        return None
