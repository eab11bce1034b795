"""Connection URLs. SQLAlchemy is imported only inside calls, so that a server need not hold it."""

import os
import re
from typing import TYPE_CHECKING
from urllib.parse import quote, quote_plus

from orchestration.runners.urls import (
    ESCAPING_ADVICE,
    SERVICE_DIALECTS,
    check_service_url,
    draws_on_the_server,
)

if TYPE_CHECKING:
    from sqlalchemy import URL

FILE_DIALECTS = ("sqlite", "duckdb")
_EXAMPLES = "postgresql://user:password@host/database, sqlite:///path/to/file.db or file:///folder"
_SAME_DIALECT = {"postgres": "postgresql", "mariadb": "mysql"}
# SQLAlchemy's own defaults are drivers that Tidewheel does not install.
_DRIVERS = {"postgresql": "postgresql+psycopg", "mysql": "mysql+pymysql"}
# Options that name no file and make a driver read none. Any other is assumed to.
_HARMLESS_OPTIONS = {
    "postgresql": {
        *("application_name", "channel_binding", "client_encoding", "connect_timeout", "options"),
        *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval", "password"),
        *("port", "sslmode", "sslnegotiation", "sslsni", "target_session_attrs", "user"),
        *("ssl_max_protocol_version", "ssl_min_protocol_version", "tcp_user_timeout"),
    },
    "mysql": {
        *("binary_prefix", "charset", "collation", "connect_timeout", "password", "port"),
        *("program_name", "read_timeout", "sql_mode", "ssl_check_hostname", "ssl_disabled"),
        *("ssl_verify_cert", "ssl_verify_identity", "use_unicode", "user", "write_timeout"),
    },
    "sqlite": {"timeout"},
    "duckdb": {"memory_limit", "threads"},
}
_NETWORK_HOST = re.compile(r"\w[\w.-]*|[0-9A-Fa-f:.]+")


def dialect_name(url: str) -> str:
    scheme = re.match(r"\s*(\w+)(?:\+\w+)?://", url)
    if not scheme:
        raise ValueError(f"The connection is not a URL. Write it like {_EXAMPLES}.")
    return _SAME_DIALECT.get(scheme[1].lower(), scheme[1].lower())


def check_url(url: str) -> str:
    """The name of the URL's dialect. It does not connect, and no error repeats the password."""
    dialect = dialect_name(url)
    (check_service_url if dialect in SERVICE_DIALECTS else parse_url)(url)
    return dialect


def names_server_file(url: str) -> bool:
    """Whether the URL may point at anything on the server's disk. One that is unreadable may."""
    try:
        if dialect_name(url) in SERVICE_DIALECTS:
            return draws_on_the_server(url)
        parsed = parse_url(url)
    except ValueError:
        return True
    dialect = dialect_name(url)
    harmless = _HARMLESS_OPTIONS.get(dialect, set())
    for option in parsed.query.items():
        if option[0] not in harmless and option != ("sslrootcert", "system"):
            return True
    if dialect in FILE_DIALECTS:
        return parsed.database not in (None, "", ":memory:")
    host = (parsed.host or "").lower()
    # To every MySQL driver but PyMySQL, this name means the Unix socket.
    if dialect == "mysql" and host == "localhost" and parsed.drivername != _DRIVERS[dialect]:
        return True
    # Some drivers read a database's name that holds `=` as further options.
    return not _NETWORK_HOST.fullmatch(host) or "=" in (parsed.database or "")


def password_spellings(url: "URL") -> list[str]:
    """Each way in which a driver's message may repeat one of the URL's passwords."""
    passwords = [url.password]
    for name, values in url.normalized_query.items():
        if re.search("passw|pwd", name, re.IGNORECASE):
            passwords += values
    spellings = {
        spelling
        for password in filter(None, passwords)
        for spelling in (quote(password, safe=""), quote_plus(password), password)
    }
    return sorted(spellings, key=len, reverse=True)


def parse_url(text: str, folder: str = ".") -> "URL":
    """The URL with an installed driver, and with a file's path taken from `folder`."""
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError, NoSuchModuleError

    dialect = dialect_name(text)
    if re.search(r"[\x00-\x1f\ud800-\udfff]", text.strip()):
        raise ValueError("The URL holds a line break or another control character.")
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise ValueError(f"The URL's host or port cannot be read. {ESCAPING_ADVICE}") from None
    if dialect not in FILE_DIALECTS and "@" in f"{url.host}{url.database}":
        raise ValueError(f"The URL has more than one '@'. {ESCAPING_ADVICE}")
    if url.port is not None and not 0 < url.port < 65536:
        raise ValueError("The URL's port is not between 1 and 65535.")
    driver = url.drivername.lower().partition("+")[2]
    url = url.set(drivername=f"{dialect}+{driver}" if driver else _DRIVERS.get(dialect, dialect))
    if dialect in FILE_DIALECTS:
        url = _with_absolute_path(url, folder)
    if url.drivername == "duckdb":
        # Its dialect comes with Tidewheel, and loading it would load all of DuckDB.
        return url
    try:
        loaded = url.get_dialect()
        loaded.import_dbapi()
    except NoSuchModuleError:
        raise ValueError(
            f"No SQLAlchemy dialect '{url.drivername}' is installed. Install it, or write a URL "
            "that starts with postgresql, mysql, mariadb, sqlite, duckdb, file, sftp, s3, smtp, "
            "https or git+https."
        ) from None
    except ImportError as error:
        raise ValueError(f"The driver for '{url.drivername}' is not installed: {error}.") from None
    if loaded.is_async:
        raise ValueError(f"The driver '{driver}' is asynchronous. Leave '+{driver}' out.")
    return url


def _with_absolute_path(url: "URL", folder: str) -> "URL":
    if url.host or url.username or url.port:
        name = url.drivername
        raise ValueError(f"Write {name}:///relative/path or {name}:////absolute/path.")
    if not url.database or re.match(r":memory:|\w+:", url.database):
        return url
    # Code runs in a folder that is then removed, and the database must not go with it.
    path = os.path.join(folder, os.path.expanduser(url.database))
    return url.set(database=os.path.abspath(path))
