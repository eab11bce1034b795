import json
from typing import Any

from django.db import models


class OrderedJSONField(models.Field):
    """JSON kept as text, because `jsonb` reorders keys and the order of parameters matters."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: Any) -> Any:
        return None if value is None else json.loads(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else json.dumps(value)

    def value_to_string(self, obj: models.Model) -> Any:
        return self.value_from_object(obj)
