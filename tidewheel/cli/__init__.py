"""The `tidewheel` command. Only the commands that need Django load it."""

from collections.abc import Callable
from importlib.metadata import version
from typing import Annotated

import typer

from tidewheel.cli import backups, convert, doctor, examples, keys, lineage, local, run, servers
from tidewheel.cli.help_texts import epilog
from tidewheel.cli.remote import acting, pulling, pushing, watching

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)


def _add(panel: str, *commands: Callable[..., None]) -> None:
    for command in commands:
        name = command.__name__.rstrip("_").replace("_", "-")
        app.command(name, rich_help_panel=panel, epilog=epilog(name))(command)


_add(
    "Workflow files",
    local.check,
    lineage.lineage,
    local.eval_,
    local.simulate,
    run.run,
    local.schema,
    convert.convert,
    examples.examples,
)
_add(
    "With a server (TIDEWHEEL_URL and TIDEWHEEL_TOKEN)",
    pulling.pull,
    pulling.diff,
    pushing.push,
    watching.instances,
    watching.logs,
    watching.why,
    acting.rerun,
    acting.backfill,
)
_add("One process", servers.serve)
_add("Cluster", servers.migrate, servers.web, servers.scheduler, servers.worker, servers.health)
_add("Either way to run", doctor.doctor, backups.backup, backups.restore, keys.rotate_key)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(version("tidewheel"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """A scheduler for data workflows that are drawn in the browser."""


def main() -> None:
    app(prog_name="tidewheel")
