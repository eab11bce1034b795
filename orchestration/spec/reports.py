"""A report node's `mail` and `queries`."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, model_validator

from orchestration.spec.fields import Code, Model, Name, Text, as_word

_ONE_ADDRESS = re.compile(r"""(?:"[^"]*"|[^,;\n])+""")


def split_addresses(text: str) -> list[str]:
    """Outlook parts them with semicolons, and a quoted name may hold a comma."""
    return [each.strip() for each in _ONE_ADDRESS.findall(text) if each.strip()]


def _addresses(value: Any) -> Any:
    return split_addresses(value) if isinstance(value, str) else value


def _attachment(value: Any) -> Any:
    return "excel" if as_word(value) == "xlsx" else as_word(value)


Addresses = Annotated[list[Text], BeforeValidator(_addresses)]


class Mail(Model):
    connection: Name | None = None
    to: Addresses = []
    cc: Addresses = []
    subject: Text = ""
    text: Code = ""
    skip_if_empty: bool = False


class ReportQuery(Model):
    query: Code = ""
    # The default is the node's.
    connection: Name | None = None
    attach: Annotated[Literal["csv", "excel"], BeforeValidator(_attachment)] | None = None
    # As a table in the mail itself.
    show: bool = True

    @model_validator(mode="before")
    @classmethod
    def _query_alone(cls, data: Any) -> Any:
        return {"query": data} if isinstance(data, str) else data
