"""Request fields that follow the workflow document's own rules."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Annotated, Any

import django_filters
from django import forms
from drf_spectacular.utils import extend_schema_field
from pydantic import Field as PydanticField
from pydantic import TypeAdapter
from pydantic import ValidationError as PydanticError
from rest_framework import serializers

from orchestration.rules.values import check_given
from orchestration.spec import fields
from studio.models import FOLDER_LENGTH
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


class MomentField(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> datetime:
        moment = super().to_internal_value(value)
        checked(fields.parse_date, moment.date())
        return moment


class IdField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=1, max_value=MAX_ID, **kwargs)


class VersionNumberField(serializers.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=2**31 - 1, **kwargs)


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


class GivenValuesField(ParametersField):
    def to_internal_value(self, data: Any) -> dict[str, str]:
        values = super().to_internal_value(data)
        for name, value in values.items():
            checked(check_given, name, value)
        return values


@extend_schema_field(
    {"type": "object", "additionalProperties": {"type": "array", "items": {"type": "string"}}}
)
class DecisionsField(serializers.Field):
    """The branches that each of some nodes chooses."""

    _adapter = TypeAdapter(dict[fields.Text, list[fields.Name]])

    def to_internal_value(self, data: Any) -> dict[str, list[str]]:
        return dict(checked(self._adapter.validate_python, data))


_NodeId = Annotated[int, PydanticField(ge=1, le=MAX_ID)]


class BranchesByNodeField(DecisionsField):
    _adapter: TypeAdapter[Any] = TypeAdapter(dict[_NodeId, list[fields.Name]])


@extend_schema_field(
    {
        "type": "object",
        "additionalProperties": {"type": "object", "additionalProperties": {"type": "string"}},
    }
)
class OutputsByNodeField(serializers.Field):
    _adapter = TypeAdapter(dict[_NodeId, dict[fields.Name, fields.Text]])

    def to_internal_value(self, data: Any) -> dict[int, dict[str, str]]:
        return dict(checked(self._adapter.validate_python, data))


class FolderField(serializers.CharField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=FOLDER_LENGTH, allow_blank=True, **kwargs)

    def to_internal_value(self, data: Any) -> str:
        parts = (" ".join(part.split()) for part in super().to_internal_value(data).split("/"))
        return "/".join(filter(None, parts))


@extend_schema_field({"type": "object", "additionalProperties": True})
class DocumentField(serializers.Field):
    """A workflow file as JSON. `orchestration.spec` checks it, with a path for each problem."""

    def to_internal_value(self, data: Any) -> Any:
        return data

    def to_representation(self, value: Any) -> Any:
        return value


class StrictSerializer(serializers.Serializer):
    """For a request in which a mistyped key, if it were ignored, would change what is done."""

    def to_internal_value(self, data: Any) -> Any:
        for key in data.keys() - self.fields.keys() if isinstance(data, dict) else ():
            message = f"There is no such key.{fields.suggest(key, list(self.fields))}"
            raise serializers.ValidationError({key: [message]})
        return super().to_internal_value(data)
