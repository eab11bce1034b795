"""The commands that keep running: the embedded server, and the parts of a cluster."""

import signal
import socket
import threading
from collections.abc import Callable
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from orchestration.spec.fields import check_name
from orchestration.spec.node import DEFAULT_RESOURCE_GROUP
from tidewheel import data_folder
from tidewheel.backups.handover import Handover
from tidewheel.cli.backups import explaining
from tidewheel.cli.inputs import reading
from tidewheel.cli.output import note, refuse
from tidewheel.cli.startup import (
    join_cluster,
    refuse_newer_store,
    require_containment,
    require_embedded,
    start_django,
    using_data_folder,
)

Host = Annotated[str, typer.Option(help="The address to listen on.")]
Port = Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")]
Demo = Annotated[bool, typer.Option("--demo", help="Add demonstration workflows, once.")]

# How long running code may take to end by itself when the embedded server is asked to stop.
_GRACE_SECONDS = 5
_WEB_CONNECTIONS = 16


def serve(
    host: Host = "127.0.0.1",
    port: Port = 8000,
    data_dir: Annotated[
        Path | None, typer.Option(help=f"Default: TIDEWHEEL_DATA_DIR, or {data_folder.DEFAULT}")
    ] = None,
    demo: Demo = False,
) -> None:
    """Run everything in this one process, on SQLite."""
    require_embedded()
    with using_data_folder(data_dir), data_folder.between_restores():
        lock = data_folder.lock()
        if lock is None:
            refuse(f"Another server is already using {data_folder.location()}.")
        port = _free_port(host, port)
        data_folder.prepare()
    with lock:
        require_containment()
        start_django()
        from django.db import DatabaseError

        from operations_center.alerts.watching import watching
        from orchestration.embedded import EmbeddedEngine
        from tidewheel.backups.upgrading import upgrade

        try:
            refuse_newer_store()
            with explaining():
                if kept := upgrade():
                    print(f"The store was upgraded. Its backup from before is {kept}", flush=True)
            sign_in = _install(demo)
        except DatabaseError as error:
            refuse(f"The store in {data_folder.location()} cannot be opened: {error}.")
        handover = Handover()
        with watching(), EmbeddedEngine(_GRACE_SECONDS):
            _serve_web(host, port, sign_in, handover.watch)
            handover.heed_signals()
        handover.start_again_if_asked(port)


def migrate(demo: Demo = False) -> None:
    """Create or upgrade the cluster's database. The first run makes a secret key and an admin."""
    join_cluster(migrating=True)
    _deliver_through_celery()
    print(_install(demo))


def web(host: Host = "127.0.0.1", port: Port = 8000) -> None:
    """Serve the app, the API and the websockets."""
    port = _free_port(host, port)
    join_cluster()
    _pool_connections()
    _deliver_through_celery()
    _serve_web(host, port)


def scheduler() -> None:
    """Make each day's instances, start them on time, repair after faults, and send alerts."""
    join_cluster()
    _deliver_through_celery()
    from operations_center.alerts.watching import watching
    from orchestration.scheduler import run_scheduler

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with watching():
        print("The scheduler is running.", flush=True)
        run_scheduler(stop)


def worker(
    group: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help=f"A resource group. Default: {DEFAULT_RESOURCE_GROUP}"),
    ] = None,
    concurrency: Annotated[int, typer.Option(min=1, max=1000, help="Attempts at once.")] = 8,
) -> None:
    """Run the attempts of one or more resource groups."""
    with reading("--group"):
        groups = [check_name(name) for name in group or [DEFAULT_RESOURCE_GROUP]]
    join_cluster()
    require_containment()
    _deliver_through_celery()
    from tidewheel.celery_app import run_worker

    print(f"The worker is serving: {', '.join(groups)}", flush=True)
    run_worker(groups, concurrency)


class Role(StrEnum):
    SCHEDULER = "scheduler"
    WORKER = "worker"


def health(role: Role) -> None:
    """Exit with 0 if a scheduler, or a worker, is alive on this machine."""
    join_cluster()
    from django.utils import timezone

    from orchestration.models import Heartbeat

    if not Heartbeat.objects.alive(role, timezone.now()).filter(host=socket.gethostname()).exists():
        note(f"No {role} on this machine has been heard from lately.")
        raise typer.Exit(1)


def _deliver_through_celery() -> None:
    from tidewheel.celery_app import deliver_through_celery

    deliver_through_celery()


def _pool_connections() -> None:
    """Each request has a thread of its own, and would otherwise open a connection of its own."""
    from django.db import connection

    connection.close()
    connection.settings_dict["CONN_HEALTH_CHECKS"] = True
    connection.settings_dict["OPTIONS"]["pool"] = {
        "min_size": 2,
        "max_size": _WEB_CONNECTIONS,
        "timeout": 5,
        # The pool doubles its pause between tries. Giving up lets the next request try at once.
        "reconnect_timeout": 2,
    }


def _install(demo: bool) -> str:
    from django.utils import timezone

    from orchestration.engine.store import engine_step
    from tidewheel import installation

    installation.migrate()
    # One transaction, so that a demo that fails leaves no admin whose password was never shown.
    with engine_step(timezone.now()) as step:
        sign_in = installation.ensure_admin()
        if demo:
            from tidewheel.demo import install

            install(step.now)
    return sign_in


def _free_port(host: str, port: int) -> int:
    """Tried before anything else is done, so that a port in use changes nothing."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            return int(probe.getsockname()[1])
    except (OSError, UnicodeError, TypeError) as error:
        refuse(f"Cannot listen on {host} port {port}: {error}. Choose another --host or --port.")


def _serve_web(
    host: str,
    port: int,
    sign_in: str = "",
    when_ready: Callable[[Callable[[], None]], None] = lambda stop: None,
) -> None:
    """`when_ready` is given a function with which any thread can stop the server."""
    from daphne.endpoints import build_endpoint_description_strings
    from django.conf import settings

    from tidewheel.asgi import application
    from tidewheel.web_server import LimitedServer

    name = f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    greeting = f"Tidewheel is at http://{name}:{port}/\n{sign_in}".strip()

    def ready() -> None:
        from twisted.internet import reactor

        print(greeting, flush=True)
        when_ready(lambda: cast(Any, reactor).callFromThread(server.stop))

    server = LimitedServer(
        application,
        endpoints=build_endpoint_description_strings(host, port),
        ready_callable=ready,
        websocket_timeout=-1,
    )
    server.run()
    if not server.listening_addresses:
        refuse(f"Cannot listen on {host} port {port}.")
