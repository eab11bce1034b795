"""What can be told about the settings from their text alone. It needs no Django."""

import ipaddress
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urlsplit

from orchestration.spec.fields import nearest

PREFIX = "TIDEWHEEL_"
KNOWN = [
    PREFIX + name
    for name in """ADMIN_PASSWORD ALLOWED_HOSTS CACHE_DIR DATA_DIR DEMO_DIR LOG_FORMAT LOG_LEVEL
    METRICS_TOKEN OIDC_CLIENT_ID OIDC_CLIENT_SECRET OIDC_ISSUER OIDC_NAME OIDC_SIGN_UP
    OLD_SECRET_KEY PUBLIC_URL SECRET_KEY TASK_USER TOKEN TRUSTED_ORIGINS TRUSTED_PROXIES URL
    WORKSPACE""".split()  # noqa: SIM905
]
CLUSTER_SCHEMES = {
    "DATABASE_URL": ("postgresql://", "postgres://"),
    "REDIS_URL": ("redis://", "rediss://"),
}
_CHOICES = {
    "TIDEWHEEL_LOG_FORMAT": ("text", "json"),
    "TIDEWHEEL_LOG_LEVEL": ("debug", "info", "warning", "error"),
}
_WEB = ("https://", "http://")
_SHORT_SECRET = 20

Environment = Mapping[str, str]


@dataclass(frozen=True)
class Finding:
    status: Literal["ok", "warning", "error"]
    # A setting's name, or a part of the installation.
    subject: str
    message: str
    fix: str = ""


def items(environment: Environment, name: str) -> list[str]:
    return [each.strip() for each in environment.get(name, "").split(",") if each.strip()]


def choice(environment: Environment, name: str) -> str:
    return environment.get(name, "").strip().lower()


def fatal_mistakes(environment: Environment) -> Iterator[Finding]:
    """No process starts with one of these."""
    for name, example in (("TIDEWHEEL_PUBLIC_URL", "tidewheel"), ("TIDEWHEEL_OIDC_ISSUER", "id")):
        if (url := environment.get(name, "").strip()) and not url.startswith(_WEB):
            fix = f"Write it like https://{example}.example.com."
            yield Finding("error", name, f"{name} must be a URL.", fix)
    if choice(environment, "TIDEWHEEL_OIDC_ISSUER") and not environment.get(
        name := "TIDEWHEEL_OIDC_CLIENT_ID"
    ):
        message = f"TIDEWHEEL_OIDC_ISSUER is set, so {name} must be too."
        yield Finding("error", name, message, "Copy it from the provider's page for this client.")
    for each in items(environment, name := "TIDEWHEEL_TRUSTED_PROXIES"):
        try:
            ipaddress.ip_network(each, strict=False)
        except ValueError:
            message = f"{name} must list addresses or networks, and {each!r} is neither."
            yield Finding("error", name, message, "Write them like 10.0.0.5,172.16.0.0/12.")
    for name, choices in _CHOICES.items():
        if (word := choice(environment, name)) and word not in choices:
            fix = f"Use one of {', '.join(choices)}."
            yield Finding("error", name, f"{name} cannot be {word!r}.", fix)


def mistakes(environment: Environment) -> Iterator[Finding]:
    yield from fatal_mistakes(environment)
    yield from _misspelt(environment)
    yield from _cluster(environment)
    yield from _hosts(environment)
    for name in ("TIDEWHEEL_SECRET_KEY", "TIDEWHEEL_METRICS_TOKEN"):
        if 0 < len(environment.get(name, "")) < _SHORT_SECRET:
            how = "Rotate it to" if name.endswith("KEY") else "Use"
            fix = f"{how} one from: openssl rand -hex 32"
            yield Finding("warning", name, "It is short enough to be guessed.", fix)
    name = "TIDEWHEEL_OIDC_ISSUER"
    if choice(environment, "TIDEWHEEL_OIDC_CLIENT_ID") and not choice(environment, name):
        message = "A client is set, but without this single sign-on is off."
        yield Finding("warning", name, message, "Set it to the provider's URL.")
    if environment.get(name := "TIDEWHEEL_OLD_SECRET_KEY"):
        fix = "Run 'tidewheel rotate-key', and then unset it."
        yield Finding("warning", name, "A rotation of the key has not been finished.", fix)


def _misspelt(environment: Environment) -> Iterator[Finding]:
    short_names = {name.removeprefix(PREFIX): name for name in (*KNOWN, *CLUSTER_SCHEMES)}
    for name in sorted(environment):
        if name.upper().startswith(PREFIX) and name not in KNOWN:
            meant = nearest(name[len(PREFIX) :], short_names)
            fix = f"Rename it to {short_names[meant]}." if meant else "Remove it."
            status: Literal["warning", "error"] = "error" if meant else "warning"
            yield Finding(status, name, "There is no such setting, so it is ignored.", fix)


def _cluster(environment: Environment) -> Iterator[Finding]:
    if not any(map(environment.get, CLUSTER_SCHEMES)):
        return
    for name, schemes in CLUSTER_SCHEMES.items():
        if not (url := environment.get(name)):
            fix = f"Set it, or unset {({*CLUSTER_SCHEMES} - {name}).pop()} to run in one process."
            yield Finding("error", name, "A cluster needs both DATABASE_URL and REDIS_URL.", fix)
        elif not url.startswith(schemes):
            fix = f"Start it with {schemes[0]}."
            yield Finding("error", name, "It is not a URL of the right kind.", fix)
        elif _host_of(url) is None:
            fix = "Write special characters in its password as %XX."
            yield Finding("error", name, "It is not a valid URL.", fix)


def _host_of(url: str) -> str | None:
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        return None
    return parts.hostname or ""


def _hosts(environment: Environment) -> Iterator[Finding]:
    allowed = items(environment, name := "TIDEWHEEL_ALLOWED_HOSTS")
    for host in allowed:
        if re.search(r"/|:\d+$|^\*\.", host):
            bare = _host_of(host if "//" in host else f"//{host}") or "example.com"
            message = f"{host!r} matches no request: a host has no scheme, port, path or star."
            yield Finding("error", name, message, f"Write {bare.removeprefix('*')}.")
    public = _host_of(environment.get("TIDEWHEEL_PUBLIC_URL", "").strip())
    if public and not any(_matches(public, each) for each in (*allowed, "localhost", "127.0.0.1")):
        message = f"It lacks {public}, the host of TIDEWHEEL_PUBLIC_URL, so its links are refused."
        yield Finding("warning", name, message, f"Add {public}.")
    for origin in items(environment, name := "TIDEWHEEL_TRUSTED_ORIGINS"):
        if not origin.startswith(_WEB):
            yield Finding("error", name, f"{origin!r} has no scheme.", f"Write https://{origin}.")


def _matches(host: str, pattern: str) -> bool:
    pattern = pattern.lower()
    return pattern in ("*", host) or (pattern.startswith(".") and f".{host}".endswith(pattern))
