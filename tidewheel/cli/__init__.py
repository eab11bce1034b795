"""The `tidewheel` command. Only the commands that need Django load it."""

from importlib.metadata import version
from typing import Annotated

import typer

from tidewheel.cli import local, run, servers

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (local.check, local.evaluate, local.simulate, run.run):
    name = "eval" if command is local.evaluate else None
    app.command(name, rich_help_panel="Workflow files")(command)
app.command(rich_help_panel="One process")(servers.serve)
for command in (servers.migrate, servers.web, servers.scheduler, servers.worker, servers.health):
    app.command(rich_help_panel="Cluster")(command)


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
