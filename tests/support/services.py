"""Real PostgreSQL, Redis, MariaDB and OpenID servers that last for one `with` block."""

import os
import pwd
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from functools import partial
from glob import glob
from pathlib import Path
from typing import Any, Self

import psycopg
import pymysql
from redis import Redis, RedisError

START_SECONDS = 120
_USUAL_PLACES = (
    "/usr/lib/postgresql/*/bin",
    "/usr/pgsql-*/bin",
    "/opt/homebrew/opt/postgresql*/bin",
    "/usr/local/opt/postgresql*/bin",
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/usr/sbin",
    "/usr/libexec",
)


class MissingProgram(Exception):
    pass


def find_program(*names: str) -> str:
    places = [place for pattern in _USUAL_PLACES for place in sorted(glob(pattern), reverse=True)]
    path = os.pathsep.join([os.environ.get("PATH", os.defpath), *places])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    raise MissingProgram(f"{names[0]} is not installed; `make test` installs it or says how")


def free_port() -> int:
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return int(listener.getsockname()[1])


@contextmanager
def running(
    command: Sequence[str],
    log: Path,
    is_ready: Callable[[], object],
    stop: signal.Signals = signal.SIGTERM,
    **options: Any,
) -> Iterator[subprocess.Popen[bytes]]:
    """Start a server, wait until it is ready, and end it afterwards."""
    with log.open("ab") as output:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options
        )
    try:
        deadline = time.monotonic() + START_SECONDS
        while not is_ready():
            if process.poll() is not None or time.monotonic() > deadline:
                said = log.read_text(errors="replace")[-4000:]
                raise RuntimeError(f"{' '.join(command)} did not start:\n{said}")
            time.sleep(0.05)
        yield process
    finally:
        process.send_signal(stop)
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


class Restartable:
    """A server that a test may end and start again at the same address."""

    def __init__(
        self, start: Callable[[], AbstractContextManager[subprocess.Popen[bytes]]], url: str = ""
    ) -> None:
        self._start, self._stack, self.url = start, ExitStack(), url

    def __enter__(self) -> Self:
        self.process = self._stack.enter_context(self._start())
        return self

    def __exit__(self, *_: object) -> None:
        self.process.send_signal(signal.SIGCONT)
        self._stack.close()

    def restart(self, ending: signal.Signals = signal.SIGKILL, away_seconds: float = 0) -> None:
        with self.away(ending):
            time.sleep(away_seconds)

    @contextmanager
    def away(self, ending: signal.Signals = signal.SIGKILL) -> Iterator[None]:
        self.process.send_signal(ending)
        self.process.wait()
        self._stack.close()
        try:
            yield
        finally:
            self.__enter__()


def prepare(command: Sequence[str], **options: Any) -> None:
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if done.returncode:
        raise RuntimeError(f"{' '.join(command)} failed:\n{done.stdout}{done.stderr}")


@contextmanager
def _folder() -> Iterator[tuple[Path, dict[str, Any]]]:
    """A folder, and the options that run a program there. The databases refuse to run as root."""
    with tempfile.TemporaryDirectory(prefix="tidewheel-service-") as folder:
        options: dict[str, Any] = {"cwd": folder}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            os.chown(folder, nobody.pw_uid, nobody.pw_gid)
            options |= {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
        yield Path(folder), options


def _answers(connect: Callable[[], Any], refusal: type[Exception]) -> Callable[[], bool]:
    def is_ready() -> bool:
        try:
            connect().close()
        except refusal:
            return False
        return True

    return is_ready


@contextmanager
def postgres(*, durable: bool = False) -> Iterator[Restartable]:
    """Its URL is a superuser's. Only a `durable` server waits for the disk, as benchmarks need."""
    initdb = Path(find_program("initdb")).resolve()
    with _folder() as (folder, options):
        data, port = str(folder / "data"), free_port()
        settings = ["--username=tidewheel", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        prepare([str(initdb), "--no-sync", *settings, data], **options)
        command = [
            str(initdb.with_name("postgres")),
            "-D",
            data,
            "-p",
            str(port),
            "-h",
            "127.0.0.1",
        ]
        command += ["-k", "", "-c", "max_connections=200", *([] if durable else ["-F"])]
        url = f"postgresql://tidewheel@127.0.0.1:{port}/postgres"
        is_ready = _answers(lambda: psycopg.connect(url), psycopg.OperationalError)
        start = partial(running, command, folder / "log", is_ready, signal.SIGINT, **options)
        with Restartable(start, url) as server:
            yield server


@contextmanager
def redis() -> Iterator[Restartable]:
    program = find_program("redis-server", "valkey-server")
    with tempfile.TemporaryDirectory(prefix="tidewheel-service-") as folder:
        port = free_port()
        command = [program, "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
        url = f"redis://127.0.0.1:{port}/0"
        is_ready = _answers(lambda: Redis.from_url(url).client(), RedisError)
        start = partial(running, command, Path(folder, "log"), is_ready, cwd=folder)
        with Restartable(start, url) as server:
            yield server


@contextmanager
def mariadb() -> Iterator[str]:
    server, install = find_program("mariadbd"), find_program("mariadb-install-db")
    with _folder() as (folder, options):
        port = free_port()
        shared = ["--no-defaults", f"--datadir={folder}/data", "--innodb-log-file-size=8M"]
        prepare([install, *shared, "--skip-test-db"], **options)
        (folder / "start.sql").write_text(
            "CREATE DATABASE tidewheel CHARACTER SET utf8mb4;\n"
            "CREATE USER tidewheel@'127.0.0.1' IDENTIFIED BY 'throw-away';\n"
            "GRANT ALL ON *.* TO tidewheel@'127.0.0.1' WITH GRANT OPTION;\n"
        )
        command = [server, *shared, "--bind-address=127.0.0.1", f"--port={port}"]
        command += [f"--socket={folder}/socket", f"--init-file={folder}/start.sql"]
        command += ["--skip-name-resolve", "--innodb-flush-log-at-trx-commit=0"]
        is_ready = _answers(
            lambda: pymysql.connect(
                host="127.0.0.1", port=port, user="tidewheel", password="throw-away"
            ),
            pymysql.OperationalError,
        )
        with running(command, folder / "log", is_ready, **options):
            yield f"mysql://tidewheel:throw-away@127.0.0.1:{port}/tidewheel"


@contextmanager
def openid_provider() -> Iterator[str]:
    """Yields its issuer. Its form signs in whatever subject is typed."""
    with tempfile.TemporaryDirectory(prefix="tidewheel-service-") as folder:
        port = free_port()
        command = [sys.executable, "-m", "oidc_provider_mock", "--port", str(port)]
        is_ready = _answers(lambda: socket.create_connection(("127.0.0.1", port)), OSError)
        with running(command, Path(folder, "log"), is_ready, cwd=folder):
            yield f"http://127.0.0.1:{port}"
