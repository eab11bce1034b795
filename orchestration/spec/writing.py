"""A workflow document as the text of a file."""

import io
import re
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.scalarstring import (
    DoubleQuotedScalarString,
    LiteralScalarString,
    SingleQuotedScalarString,
)

_ON_ONE_LINE = ("schedule", "previous_cycle", "deadline")
_BARE = re.compile(r"[^\W\d][-\w./ ]*(?<! )")
# Readers of YAML 1.1 take these for booleans.
_OLD_BOOLEANS = {"y", "n", "yes", "no", "on", "off"}


def write_yaml(document: dict[str, Any], block_depth: int = 0) -> str:
    """Maps down to `block_depth` have each key on its own line, whatever they are."""
    yaml = YAML()
    # No folding, so that a small edit is a small diff.
    yaml.width = 2**30
    text = io.StringIO()
    yaml.dump(_styled(document, block_depth=block_depth), text)
    return text.getvalue()


def _styled(value: Any, key: str = "", outer: str = "", block_depth: int = 0) -> Any:
    if isinstance(value, str):
        return _text(value)
    if not isinstance(value, dict | list):
        return value
    styled = (
        CommentedSeq(map(_styled, value))
        if isinstance(value, list)
        else CommentedMap(
            (name, _styled(item, name, key, block_depth - 1)) for name, item in value.items()
        )
    )
    if isinstance(value, list) or (
        (key in _ON_ONE_LINE or outer == "windows") and "id" not in value and block_depth <= 0
    ):
        styled.fa.set_flow_style()
    return styled


def _text(text: str) -> Any:
    if _BARE.fullmatch(text) and text.lower() not in _OLD_BOOLEANS:
        return text
    printable = text.replace("\n", "").replace("\t", "").isprintable()
    # A block cannot say what white space it starts or ends with as plainly as quotes can.
    if printable and text.removesuffix("\n") == text.strip() and "\n" in text.strip():
        return LiteralScalarString(text)
    if text.isprintable() and '"' in text and "'" not in text:
        return SingleQuotedScalarString(text)
    return DoubleQuotedScalarString(text)
