"""A workspace's calendars, and the countries that need no set-up."""

from copy import copy
from datetime import date
from typing import Any, get_args

from django.db.models import QuerySet
from django.utils import timezone
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from orchestration.engine import calendars as published
from orchestration.engine.catalog import Catalog
from orchestration.engine.store import engine_step
from orchestration.rules import calendars, countries
from orchestration.rules.graph import Definition
from orchestration.rules.schedule_checks import GAP_NOTICE
from orchestration.rules.schedules import local_date
from orchestration.spec import date_lists
from orchestration.spec.calendars import Calendar
from orchestration.spec.limits import MAX_YEAR, MIN_YEAR
from orchestration.spec.schedule import WEEKDAYS
from studio.api.credentials import CredentialSerializer, CredentialViewSet
from studio.api.fields import NameField, checked
from studio.api.serializers import names
from workspaces.api.access import ViewSet, WorkspaceViewSet
from workspaces.api.seen import SeenSerializer
from workspaces.models import WorkspaceCalendar
from workspaces.refusals import Refusal

_WEEKDAYS = [day[:3] for day in WEEKDAYS]


class SpansField(serializers.CharField):
    def __init__(self) -> None:
        help_text = "A date or a range on each line, with a name if it has one."
        super().__init__(
            required=False, allow_blank=True, trim_whitespace=False, help_text=help_text
        )

    def run_validation(self, *args: Any, **kwargs: Any) -> Any:
        text = super().run_validation(*args, **kwargs)
        if len(text) > date_lists.MAX_CHARACTERS:
            message = f"A list has at most {date_lists.MAX_CHARACTERS:,} characters."
            raise serializers.ValidationError(message)
        return [list(map(str, span)) for span in checked(date_lists.read_spans, text)]

    def to_representation(self, value: Any) -> str:
        return date_lists.write_spans(value)


@extend_schema_field({"type": "string", "enum": _WEEKDAYS})
class WeekdayField(serializers.ChoiceField):
    def to_internal_value(self, data: Any) -> Any:
        return _WEEKDAYS.index(super().to_internal_value(data))

    def to_representation(self, value: Any) -> str:
        return _WEEKDAYS[int(value)]


class CalendarSerializer(SeenSerializer, CredentialSerializer):
    country = serializers.CharField(
        required=False, allow_blank=True, max_length=64, help_text="Such as CN or US-NY."
    )
    weekend = serializers.ListField(
        child=WeekdayField(_WEEKDAYS),
        max_length=6,
        required=False,
        allow_null=True,
        help_text="Null leaves it to the country, or else is Saturday and Sunday.",
    )
    days_off = SpansField()
    working_days = SpansField()

    class Meta:
        model = WorkspaceCalendar
        fields = ["id", "name", "country", "weekend", "days_off", "working_days", "seen"]

    def validate_name(self, name: str) -> str:
        if code := countries.country_code(name):
            country = countries.country_names()[code[:2]]
            message = f"'{name}' already stands for the holidays of {country}. Choose another name."
            raise serializers.ValidationError(message)
        return super().validate_name(name)

    def validate_country(self, typed: str) -> str:
        code = countries.country_code(typed)
        if typed and code is None:
            raise serializers.ValidationError(f"'{typed}' is not a code such as CN or US-NY.")
        return code or ""

    def validate_weekend(self, days: list[int] | None) -> list[int] | None:
        return days and sorted(set(days))

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        calendar = self.content(attrs)
        for off in calendar.days_off:
            for on in calendar.working_days:
                if (day := max(off.first, on.first)) <= min(off.last, on.last):
                    message = f"{day} is among the days off too. Remove it from one of the lists."
                    raise serializers.ValidationError({"working_days": message})
        return super().validate(attrs)

    def content(self, attrs: dict[str, Any]) -> Calendar:
        """The calendar as these changes would leave it."""
        row = copy(self.instance) or WorkspaceCalendar()
        vars(row).update(attrs)
        return published.content_of(row)


class CalendarUseSerializer(serializers.Serializer):
    name = serializers.CharField()
    nodes = names()
    gap = serializers.CharField(
        allow_null=True, help_text="Set if the holidays of the coming weeks are not all known."
    )


class CalendarEffectSerializer(serializers.Serializer):
    nodes = names()
    gained = serializers.ListField(child=serializers.DateField(), help_text="They will run.")
    lost = serializers.ListField(child=serializers.DateField(), help_text="They become off days.")


class CalendarPreviewSerializer(serializers.Serializer):
    effects = CalendarEffectSerializer(many=True, help_text="Scheduled dates, for a year.")
    overdue_count = serializers.IntegerField(help_text="Today's instances that are due at once.")
    days_off = serializers.CharField(help_text="As it was read.")
    working_days = serializers.CharField(help_text="As it was read.")


class CalendarViewSet(CredentialViewSet):
    """Working days for schedules. A change takes effect at once on the published nodes."""

    audit_noun = "calendar"
    serializer_class = CalendarSerializer

    def get_queryset(self) -> QuerySet[WorkspaceCalendar]:
        return self.workspace.calendars.all()

    @staticmethod
    def uses(node: Definition, name: str) -> bool:
        return node.spec.schedule.calendar_name == name

    def perform_update(self, serializer: Any) -> None:
        with engine_step(timezone.now()) as step:
            # Or a change of one field would undo a colleague's change of another.
            serializer.instance = self.get_object()
            super().perform_update(serializer)
            published.republish(step, serializer.instance)

    @extend_schema(responses=CalendarPreviewSerializer)
    @action(detail=True, methods=["post"])
    def preview(self, request: Request, **_: int) -> Response:
        """What these changes would do to the published nodes."""
        row = self.get_object()
        form = CalendarSerializer(row, request.data, partial=True, context={"view": self})
        form.is_valid(raise_exception=True)
        changed = form.content({**form.validated_data, "name": row.name})
        found = vars(published.foresee(self.workspace, changed, timezone.now())) | {
            "days_off": date_lists.write_spans(changed.days_off),
            "working_days": date_lists.write_spans(changed.working_days),
        }
        return Response(CalendarPreviewSerializer(found).data)

    @extend_schema(responses=CalendarUseSerializer(many=True))
    @action(detail=False, url_path="in-use")
    def in_use(self, request: Request, **_: int) -> Response:
        """The calendars and countries that published nodes use."""
        today = local_date(timezone.now(), self.workspace.timezone)
        rows = [
            {
                "name": name,
                "nodes": [node.label for node in nodes],
                "gap": calendars.gap(
                    calendars.calendar_of(nodes[0].schedule), today, today + GAP_NOTICE
                ),
            }
            for name, nodes in sorted(published.users(Catalog(), self.workspace.pk).items())
        ]
        return Response(CalendarUseSerializer(rows, many=True).data)


class CalendarYearQuerySerializer(serializers.Serializer):
    calendar = NameField(help_text="A calendar's name, or a code such as CN or US-NY.")
    year = serializers.IntegerField(min_value=MIN_YEAR, max_value=MAX_YEAR)


class CalendarDaySerializer(serializers.Serializer):
    date = serializers.DateField()
    kind = serializers.ChoiceField(
        get_args(calendars.Kind), help_text="`day_off` and `extra` are the workspace's own dates."
    )
    working = serializers.BooleanField()
    name = serializers.CharField()


class CalendarYearSerializer(serializers.Serializer):
    days = CalendarDaySerializer(many=True)
    gap = serializers.CharField(allow_null=True, help_text="Set if its holidays are not all known.")


class CalendarGridView(WorkspaceViewSet):
    @extend_schema(parameters=[CalendarYearQuerySerializer], responses=CalendarYearSerializer)
    def retrieve(self, request: Request, **_: int) -> Response:
        """Every day of a year."""
        asked = self.validated(CalendarYearQuerySerializer, request.query_params)
        calendar = calendars.find(asked["calendar"], published.calendars_of(self.workspace))
        if calendar is None:
            message = f"There is no calendar '{asked['calendar']}'."
            raise Refusal("unknown_calendar", message, "calendar")
        days = [
            {"date": day, "working": found.working, **found._asdict()}
            for day, found in calendars.year_of(calendar, asked["year"]).items()
        ]
        first = date(asked["year"], 1, 1)
        year = {"days": days, "gap": calendars.gap(calendar, first, first)}
        return Response(CalendarYearSerializer(year).data)


class CountrySerializer(serializers.Serializer):
    code = serializers.CharField()
    name = serializers.CharField()


class CountryViewSet(ViewSet):
    serializer_class = CountrySerializer

    def list(self, request: Request) -> Response:
        """The countries whose holidays are known, and then their subdivisions."""
        whole = countries.country_names()
        parts = {
            code: f"{name}: {part}"
            for country, name in whole.items()
            for code, part in countries.subdivisions(country).items()
        }
        return Response([{"code": code, "name": name} for code, name in (whole | parts).items()])
