"""An HTTP node's `request`, and a sensor's `wait_for`."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, field_validator

from orchestration.spec.fields import (
    Code,
    Duration,
    Model,
    Name,
    Several,
    Text,
    Word,
    parse_duration,
)

Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"]
# Empty for any from 200 to 299.
Statuses = Annotated[list[Annotated[int, Field(ge=100, le=599)]], Several]


def _upper(value: Any) -> Any:
    return value.strip().upper() if isinstance(value, str) else value


class Request(Model):
    connection: Name | None = None
    method: Annotated[Method, BeforeValidator(_upper)] = "GET"
    url: Text = ""
    headers: dict[Text, Text] = {}
    body: Code = ""
    status: Statuses = []


class WaitFor(Model):
    connection: Name | None = None
    files: Text = ""
    at_least: int = Field(default=1, ge=1, le=10_000)
    unchanged_for: Duration = "0s"
    query: Code = ""
    url: Text = ""
    headers: dict[Text, Text] = {}
    status: Statuses = []
    every: Duration = "1m"
    on_timeout: Annotated[Literal["fail", "dry_run"], Word] = "fail"

    @field_validator("every")
    @classmethod
    def _leaves_a_pause(cls, every: str) -> str:
        if parse_duration(every).total_seconds() < 1:
            raise ValueError("A sensor looks at most once a second.")
        return every
