import json
from collections import Counter
from typing import IO, Any, NoReturn

from rest_framework import parsers
from rest_framework.exceptions import ParseError


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise ValueError(f"the key {key!r} is repeated")
    return found


def _not_a_number(word: str) -> NoReturn:
    raise ValueError(f"{word} is not a number")


class JSONParser(parsers.JSONParser):
    """Strict about repeated keys, of which one would be lost in silence."""

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        body = stream.read()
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
