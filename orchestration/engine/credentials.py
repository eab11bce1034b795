"""A workspace's connections and secrets, as one attempt gets them."""

import re
from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import unquote, unquote_plus

from django.conf import settings
from django.db import connection

from orchestration.rules.stages import Stage
from workspaces.encryption import WrongKey, decrypt

_ALL = """
    SELECT 'connection', name, encrypted_url, encrypted_development_url
    FROM workspaces_connection WHERE workspace_id = %s
    UNION ALL SELECT 'secret', name, encrypted_value, encrypted_development_value
    FROM workspaces_secret WHERE workspace_id = %s"""
_IN_USER_PART = re.compile(r"://[^:/@]*:([^@]+)@")
# Git hosts and web services take a token in place of the user.
_TOKEN_AS_USER = re.compile(r"https?://([^:/@]{16,})@")
_IN_OPTION = re.compile(r"[?&;][\w.]*(?:password|passwd|pwd|secret|token|key)\w*=([^&]+)", re.I)


class Unavailable(Exception):
    """Its message names the cause."""


@dataclass(frozen=True)
class _Kind:
    production: dict[str, str]
    development: dict[str, str]


@lru_cache(maxsize=4096)
def _opened(token: str, key: str) -> str | None:
    """`key` only tells one key's results from another's."""
    try:
        return decrypt(token)
    except WrongKey:
        return None


def _passwords(url: str) -> set[str]:
    written = [*_IN_USER_PART.findall(url), *_TOKEN_AS_USER.findall(url), *_IN_OPTION.findall(url)]
    return {read(text) for text in written for read in (unquote, unquote_plus)}


class Credentials:
    def __init__(self, workspace_id: int, stage: Stage) -> None:
        self._stage = stage
        self._tokens = {kind: _Kind({}, {}) for kind in ("connection", "secret")}
        masked = set()
        # By hand, because it lies between every two nodes.
        with connection.cursor() as cursor:
            cursor.execute(_ALL, [workspace_id, workspace_id])
            rows = cursor.fetchall()
        for kind, name, production, development in rows:
            self._tokens[kind].production[name] = production
            if development:
                self._tokens[kind].development[name] = development
            for token in filter(None, (production, development)):
                if text := _opened(token, settings.SECRET_KEY):
                    masked |= _passwords(text) if kind == "connection" else {text}
        self.masked = frozenset(masked)

    def has(self, kind: str, name: str) -> bool:
        return name in self._tokens[kind].production

    def repository(self, name: str) -> str:
        """Reading code does no harm to production, so a test run may always fall back on it."""
        stage = Stage.PRODUCTION if self._stage is Stage.PRODUCTION else Stage.DEVELOPMENT
        return self.value("connection", name, stage)

    def value(self, kind: str, name: str, stage: Stage | None = None) -> str:
        tokens = self._tokens[kind]
        if not self.has(kind, name):
            raise Unavailable(f"There is no {kind} '{name}'.")
        token = (stage or self._stage).values(tokens.production, tokens.development).get(name)
        if token is None:
            raise Unavailable(
                f"The {kind} '{name}' has no development value, and in a workspace that requires "
                "review a test run may not use production's."
            )
        text = _opened(token, settings.SECRET_KEY)
        if text is None:
            raise Unavailable(
                f"The {kind} '{name}' was saved under another secret key. Give this worker the "
                "server's key, or enter its value again."
            )
        return text
