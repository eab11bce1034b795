import json
from collections import Counter
from typing import IO, Any, NoReturn

from django.conf import settings
from rest_framework import parsers
from rest_framework.exceptions import APIException, ParseError


class TooLarge(APIException):
    status_code = 413
    default_code = "too_large"


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} is repeated")
    return found


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")


class JSONParser(parsers.JSONParser):
    """Bounded in size, and strict about repeated keys, of which one would be lost in silence."""

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        body = stream.read(limit + 1)
        if len(body) > limit:
            raise TooLarge(f"A request has at most {limit:,} bytes.")
        try:
            data = json.loads(
                body, object_pairs_hook=_without_repeats, parse_constant=_not_a_number
            )
        except ValueError as error:
            raise ParseError(f"The request is not valid JSON: {error}.") from None
        except RecursionError:
            raise ParseError("The request's JSON is nested too deeply.") from None
        if not isinstance(data, dict):
            raise ParseError("The request must be a JSON object.")
        return data
