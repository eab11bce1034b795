"""Request fields that follow the workflow document's own rules."""

from collections.abc import Callable
from datetime import date
from typing import Any

import django_filters
from django import forms
from drf_spectacular.utils import extend_schema_field
from pydantic import TypeAdapter
from pydantic import ValidationError as PydanticError
from rest_framework import serializers

from orchestration.spec import fields
from workspaces.api.access import MAX_ID


def checked(rule: Callable[..., Any], *values: Any) -> Any:
    try:
        return rule(*values)
    except PydanticError as error:
        message = error.errors()[0]["msg"].removeprefix("Value error, ")
        raise serializers.ValidationError(message) from None
    except ValueError as error:
        raise serializers.ValidationError(str(error)) from None


class NameField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return str(checked(fields.check_name, super().to_internal_value(data)))


class TimeZoneField(serializers.CharField):
    def to_internal_value(self, data: Any) -> str:
        return str(checked(fields.check_time_zone, super().to_internal_value(data)[:100]))


class DateField(serializers.DateField):
    def to_internal_value(self, value: Any) -> date:
        return checked(fields.parse_date, value)  # type: ignore[no-any-return]


class IdField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **kwargs)


@extend_schema_field(int)
class IdFilter(django_filters.NumberFilter):  # type: ignore[misc]
    field_class = forms.IntegerField

    def __init__(self, field_name: str) -> None:
        super().__init__(field_name, min_value=1, max_value=MAX_ID)


@extend_schema_field({"type": "object", "additionalProperties": {"type": "string"}})
class ParametersField(serializers.Field):
    _adapter = TypeAdapter(dict[fields.VariableName, fields.Text])

    def to_internal_value(self, data: Any) -> dict[str, str]:
        return dict(checked(self._adapter.validate_python, data))

    def to_representation(self, value: dict[str, str]) -> dict[str, str]:
        return value


@extend_schema_field({"type": "object", "additionalProperties": True})
class DocumentField(serializers.Field):
    """A workflow file as JSON. `orchestration.spec` checks it, with a path for each problem."""

    def to_internal_value(self, data: Any) -> Any:
        return data

    def to_representation(self, value: Any) -> Any:
        return value
