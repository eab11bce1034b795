import subprocess
import sys

import pytest

from orchestration.runners.connections import check_url, names_server_file


@pytest.mark.parametrize(
    ("url", "dialect"),
    [
        ("postgres://u:p@db/x", "postgresql"),
        ("postgresql+psycopg://u:p%40@db:5432/x?sslmode=require", "postgresql"),
        ("mysql://u@db/x", "mysql"),
        (" MariaDB://u@db/x\n", "mysql"),
        ("sqlite:///me@home.db", "sqlite"),
        ("duckdb:///:memory:", "duckdb"),
    ],
)
def test_dialect(url, dialect):
    assert check_url(url) == dialect


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("u:hunter2@db/x", "not a URL"),
        ("postgresql://u:hunter2@db:port/x", "port cannot be read"),
        ("postgresql://u:hunter2/x", "port cannot be read"),
        ("postgresql://u:hunter2@db:99999/x", "between 1 and 65535"),
        ("postgresql://u:a@hunter2@db/x", "%40"),
        ("postgresql://u:hunter2@db/x\0", "control character"),
        ("nosuch://u:hunter2@db/x", "dialect 'nosuch'"),
        ("oracle://u:hunter2@db/x", "driver for 'oracle' is not installed"),
        ("postgresql+psycopg_async://u:hunter2@db/x", "asynchronous"),
        ("sqlite://file.db", "sqlite:///relative"),
    ],
)
def test_error_names_the_cause_and_not_the_password(url, cause):
    with pytest.raises(ValueError, match=cause) as raised:
        check_url(url)
    assert "hunter2" not in str(raised.value)


def test_the_server_imports_no_database_library_to_run_sql():
    code = (
        "import sys; from tests.support.jobs import attempt\n"
        "outcome, _ = attempt({'type': 'sql', 'code': 'SELECT 1'}, connection_url='duckdb://')\n"
        "print(outcome.failure, {'sqlalchemy', 'duckdb'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "None set()\n"


@pytest.mark.parametrize(
    "url",
    [
        "sqlite:///shop.db",
        "sqlite:///file:shop.db?uri=true",
        "sqlite:///:memory:x",
        "duckdb:////srv/shop.duckdb",
        "duckdb://?temp_directory=/srv",
        "postgresql:///shop",
        "postgresql://u:p@/shop",
        "postgresql://u@%2Fsrv%2Fsockets/shop",
        "postgresql://u@db,/shop",
        "postgresql://u@db/shop?host=/srv/sockets",
        "postgresql://u@db/service=shop",
        *(f"postgresql://u@db/x?{name}=a" for name in ("sslkey", "passfile", "service", "novel")),
        "postgresql://u@db/shop?sslrootcert=system&sslrootcert=/srv/ca",
        *(f"mysql://u@db/x?{n}=1" for n in ("read_default_file", "local_infile", "unix_socket")),
        "mysql:///shop",
        "no URL",
    ],
)
def test_a_url_that_may_reach_the_servers_disk(url):
    assert names_server_file(url)


@pytest.mark.parametrize(
    "url",
    [
        "sqlite://",
        "sqlite:///:memory:",
        "duckdb:///:memory:?threads=2",
        "postgres://u:p%2F@db.example.com:5432/shop?sslmode=verify-full&sslrootcert=system",
        "postgresql://u@[::1]/shop?options=-csearch_path%3Dsales",
        "mariadb://u:p@localhost/shop?charset=utf8mb4",
    ],
)
def test_a_url_that_stays_off_the_servers_disk(url):
    assert not names_server_file(url)
