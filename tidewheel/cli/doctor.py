"""Finding what is wrong with an installation's settings."""

import os
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from tidewheel import environment
from tidewheel.cli.inputs import Json
from tidewheel.cli.output import DID_NOT_SUCCEED, plain, print_json
from tidewheel.cli.remote.client import TOKEN, URL, WORKSPACE, Refused, reach
from tidewheel.cli.startup import start_django
from tidewheel.environment import Finding

_REMOTE_FIXES = {
    URL: "Give the address at which you open the app.",
    TOKEN: "Use a token from Settings, API tokens, whose owner has a role in a workspace.",
    WORKSPACE: "Name a workspace that the token sees.",
}


def doctor(
    data_dir: Annotated[Path | None, typer.Option(help="As for 'tidewheel serve'.")] = None,
    as_json: Json = False,
) -> None:
    """Check the settings, and name the fix for each that is wrong. Exits with 1 on an error.

    Run it as the user and with the environment of the process in question. It changes nothing.

    Example: tidewheel doctor --data-dir /var/lib/tidewheel
    """
    if data_dir:
        os.environ["TIDEWHEEL_DATA_DIR"] = str(data_dir)
    findings = list(_examine())
    if as_json:
        print_json(map(asdict, findings))
    else:
        for each in findings:
            print(plain(f"{each.status:<8} {each.subject}: {each.message}"))
            if each.fix:
                print(plain(f"{'':<8} {each.fix}"))
    if any(each.status == "error" for each in findings):
        raise typer.Exit(DID_NOT_SUCCEED)


def _examine() -> Iterator[Finding]:
    from tidewheel import examination

    found = [*environment.mistakes(os.environ), *examination.machine()]
    yield from found
    wrong = {each.subject for each in found if each.status == "error"}
    in_the_way = wrong & {"TIDEWHEEL_DATA_DIR", *environment.CLUSTER_SCHEMES}
    if in_the_way or any(environment.fatal_mistakes(os.environ)):
        yield Finding(
            "warning", "The store", "It was not tried.", "Mend the errors, and ask again."
        )
    else:
        start_django()
        yield from examination.store()
    yield from _remote()


def _remote() -> Iterator[Finding]:
    """Connects as `pull` and `push` do, so that it passes only if they would."""
    if not any(os.environ.get(name, "").strip() for name in (URL, TOKEN)):
        return
    workspace = os.environ.get(WORKSPACE)
    try:
        with reach(workspace, answer_seconds=10):
            yield Finding("ok", URL, "The server takes the token.")
    except Refused as refusal:
        # Each command may be given its own --workspace.
        harmless = refusal.setting == WORKSPACE and not workspace
        fix = _REMOTE_FIXES[refusal.setting]
        yield Finding("warning" if harmless else "error", refusal.setting, str(refusal), fix)
