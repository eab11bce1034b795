"""Mail addresses."""

import re
from email.utils import parseaddr

_ADDRESS = re.compile(r"[^\s@<>(),;:\"]+@[^\s@<>(),;:\"]+")


def check_address(text: str) -> str:
    if not _ADDRESS.fullmatch(parseaddr(text)[1]) or re.search(r"[\x00-\x1f]|@\S*\s+\w", text):
        raise ValueError(f"{text[:80]!r} is not a mail address.")
    return text
