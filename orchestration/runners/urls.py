"""A connection's URL in its parts, and the URLs of what is not a database."""

import re
from dataclasses import dataclass, field
from importlib.util import find_spec
from urllib.parse import parse_qsl, unquote

_PARTS = re.compile(
    r"""(?P<scheme>[\w+]+)://
    (?: (?P<user>[^:/?]*) (?: :(?![0-9]+[/?])(?P<password>[^@]*) )? @ )?
    (?P<host> \[[^/?]+\] | [^/:?]* ) (?: :(?P<port>[^/?]*) )?
    (?P<path> /[^?]* )? (?: \?(?P<query>.*) )?""",
    re.VERBOSE,
)
ESCAPING_ADVICE = "In a password, write @ as %40, / as %2F and : as %3A."
# For each dialect, an example and its options. None lets any through.
_FORMS: dict[str, tuple[str, set[str] | None]] = {
    "file": ("file:///path/to/folder", set()),
    "sftp": ("sftp://user:password@host/folder", {"host_key", "key_file"}),
    "s3": ("s3://key:secret@bucket/folder", {"endpoint", "region"}),
    "smtp": ("smtp://user:password@host:587?from=reports@example.com", {"from", "tls"}),
    "smtps": ("smtps://user:password@host?from=reports@example.com", {"from"}),
    "http": ("http://host/path", None),
    "https": ("https://host/path", None),
    "git": ("git+https://user:token@host/team/repository.git", set()),
}
SERVICE_DIALECTS = frozenset(_FORMS)
_GIT_SCHEMES = ("git+https", "git+http", "git+ssh", "git+file")
_EXTRAS = {"sftp": "paramiko", "s3": "s3fs"}


@dataclass(frozen=True)
class Url:
    scheme: str
    user: str
    password: str = field(repr=False)
    # As written: an IPv6 address keeps its brackets, and the path and the query their escapes.
    host: str
    port: str
    path: str
    query: str = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Url":
        found = _PARTS.fullmatch(text.strip())
        if not found or re.search(r"[\x00-\x1f\ud800-\udfff]", text.strip()):
            raise ValueError(f"The URL cannot be read. {ESCAPING_ADVICE}")
        parts = found.groupdict("")
        decoded = {name: unquote(parts[name]) for name in ("user", "password")}
        return cls(**parts | decoded | {"scheme": parts["scheme"].lower()})

    @property
    def dialect(self) -> str:
        return self.scheme.partition("+")[0]

    @property
    def options(self) -> dict[str, str]:
        # A plus is common in mail addresses and fingerprints, and never means a space here.
        return dict(parse_qsl(self.query.replace("+", "%2B")))

    @property
    def place(self) -> str:
        return f"{self.host}:{self.port}" if self.port else self.host

    @property
    def hostname(self) -> str:
        return self.host.strip("[]")


def require_extra(dialect: str) -> None:
    if dialect in _EXTRAS and find_spec(_EXTRAS[dialect]) is None:
        raise ValueError(f"This needs an extra on each worker: pip install 'tidewheel[{dialect}]'")


def check_service_url(text: str) -> None:
    url = Url.parse(text)
    example, options = _FORMS[url.dialect]
    is_local = url.scheme in ("file", "git+file")
    known = url.scheme in _GIT_SCHEMES if url.dialect == "git" else url.scheme == url.dialect
    if not known or bool(url.host) == is_local or (is_local and not url.path):
        raise ValueError(f"Write it like {example}.")
    if "@" in url.host or url.host.startswith("-"):
        raise ValueError(f"The URL's host cannot be read. {ESCAPING_ADVICE}")
    if url.port and not (re.fullmatch("[0-9]{1,5}", url.port) and 0 < int(url.port) < 65536):
        raise ValueError(f"The URL's port is not between 1 and 65535. {ESCAPING_ADVICE}")
    if options is not None and (unknown := url.options.keys() - options):
        has = f"Its options are {', '.join(sorted(options))}." if options else "It takes none."
        raise ValueError(f"The option '{min(unknown)}' is unknown. {has}")
    if url.dialect.startswith("smtp") and "@" not in url.options.get("from", ""):
        raise ValueError(f"Say whom mail comes from, as in {example}.")


def draws_on_the_server(text: str) -> bool:
    """Whether it reads the server's disk, or signs in with the server's own keys."""
    url = Url.parse(text)
    return (
        url.scheme in ("file", "git+file", "git+ssh")
        or "key_file" in url.options
        or (url.dialect in ("sftp", "s3") and not (url.user and url.password))
    )
