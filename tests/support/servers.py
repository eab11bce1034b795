"""Tidewheel in both ways to run, as real processes on loopback. The benchmark uses these too."""

import os
import secrets
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

import httpx

from tests.support import services
from tests.support.jobs import eventually

TIDEWHEEL = str(Path(sys.executable).with_name("tidewheel"))
# What follows `tidewheel` in each service of docker-compose.yml. A test keeps the two alike.
CLUSTER_COMMANDS = {
    "migrate": ["migrate"],
    "web": ["web"],
    "scheduler": ["scheduler"],
    "worker": ["worker"],
}


@dataclass(frozen=True)
class Server:
    """An installation whose site admin is `admin`."""

    port: int
    password: str
    folder: Path
    environment: dict[str, str]
    # A command that runs the rest of its arguments.
    launcher: Sequence[str] = ()
    # Its processes, by their kind.
    parts: Mapping[str, Sequence[services.Restartable]] = field(default_factory=dict)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def visitor(self) -> httpx.Client:
        """A client that is signed out, and sends the CSRF token as the page does."""

        def add_csrf_token(request: httpx.Request) -> None:
            request.headers["X-CSRFToken"] = client.cookies.get("tidewheel_csrf") or ""

        client = httpx.Client(
            base_url=f"{self.url}/api/v1/",
            timeout=60,
            trust_env=False,
            event_hooks={"request": [add_csrf_token]},
        )
        client.get("session/")
        return client

    def api(self, username: str = "admin", password: str = "") -> httpx.Client:
        """A client that is signed in, by default as the admin."""
        client = self.visitor()
        credentials = {"username": username, "password": password or self.password}
        client.post("session/", json=credentials).raise_for_status()
        return client

    def log(self) -> str:
        """All that its processes have printed."""
        return (self.folder / "log").read_text(errors="replace")

    def is_healthy(self, part: str) -> bool:
        """Asks what the compose file's health checks ask."""
        if part != "web":
            check = [TIDEWHEEL, "health", part]
            return not subprocess.run(check, env=self.environment, capture_output=True).returncode
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, timeout=10).is_success
        except httpx.TransportError:
            return False

    def start(
        self, *arguments: str, awaited: Sequence[str] = ()
    ) -> AbstractContextManager[subprocess.Popen[bytes]]:
        """Run a `tidewheel` command for a `with` block, which begins once `awaited` are healthy."""
        return services.running(
            [*self.launcher, TIDEWHEEL, *arguments],
            self.folder / "log",
            lambda: all(map(self.is_healthy, awaited)),
            env=self.environment,
            cwd=self.folder,
        )

    def restartable(self, *arguments: str, awaited: Sequence[str] = ()) -> services.Restartable:
        return services.Restartable(lambda: self.start(*arguments, awaited=awaited), self.url)


@contextmanager
def installation(**settings: str) -> Iterator[Server]:
    # Whatever installation the caller's own environment points at must stay untouched.
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("TIDEWHEEL_", "DJANGO_", "DATABASE_URL", "REDIS_URL"))
    }
    password = secrets.token_urlsafe()
    with tempfile.TemporaryDirectory(prefix="tidewheel-server-") as folder:
        own = {
            "TIDEWHEEL_DATA_DIR": f"{folder}/data",
            "TIDEWHEEL_CACHE_DIR": f"{folder}/cache",
            "TIDEWHEEL_ADMIN_PASSWORD": password,
        }
        yield Server(services.free_port(), password, Path(folder), inherited | own | settings)


@contextmanager
def embedded(*options: str, **settings: str) -> Iterator[Server]:
    with installation(**settings) as server:
        arguments = ["serve", "--port", str(server.port), *options]
        with server.restartable(*arguments, awaited=["web"]) as process:
            yield replace(server, parts={"serve": [process]})


@contextmanager
def cluster(
    *,
    durable: bool = False,
    demo: bool = False,
    webs: int = 1,
    schedulers: int = 1,
    workers: int = 1,
) -> Iterator[Server]:
    """PostgreSQL, Redis, web servers, schedulers, and workers for the group `default`."""
    with ExitStack() as stack:
        enter = stack.enter_context
        redis, database = enter(services.redis()), enter(services.postgres(durable=durable))
        server = enter(installation(DATABASE_URL=database.url, REDIS_URL=redis.url))
        migrate = [TIDEWHEEL, *CLUSTER_COMMANDS["migrate"], *(["--demo"] if demo else [])]
        services.prepare(migrate, env=server.environment)
        parts = {"redis": [redis], "postgres": [database], "web": []}
        for part, count in (("scheduler", schedulers), ("worker", workers)):
            parts[part] = [enter(server.restartable(*CLUSTER_COMMANDS[part])) for _ in range(count)]
        for port in [server.port, *(services.free_port() for _ in range(webs - 1))]:
            command = [*CLUSTER_COMMANDS["web"], "--port", str(port)]
            web = replace(server, port=port).restartable(*command, awaited=["web"])
            parts["web"].append(enter(web))
        eventually(lambda: server.is_healthy("scheduler") and server.is_healthy("worker"))
        yield replace(server, parts=parts)
