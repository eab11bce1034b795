"""Trying out what the settings point at. Nothing is changed, or made."""

import os
import shutil
import stat
from collections.abc import Iterator
from pathlib import Path

from orchestration.runners import cache, containment
from orchestration.runners.execution import Failure
from tidewheel import data_folder
from tidewheel.environment import Finding

_LITTLE_ROOM = 500_000_000
_PROGRAMS = {"bash": "Shell nodes", "git": "Workflows with a repository"}


def machine() -> Iterator[Finding]:
    folder = data_folder.location()
    yield _folder("TIDEWHEEL_DATA_DIR", folder)
    if folder.is_dir() and stat.S_IMODE(folder.stat().st_mode) & 0o077:
        message = "Other users of this machine can enter the data folder."
        yield Finding("warning", "TIDEWHEEL_DATA_DIR", message, f"Run: chmod 700 {folder}")
    yield _folder("TIDEWHEEL_CACHE_DIR", cache.location())
    yield _task_user()
    for program, users in _PROGRAMS.items():
        if not shutil.which(program):
            yield Finding("warning", "PATH", f"{users} cannot run.", f"Install {program}.")
    if not (Path(__file__).with_name("app") / "index.html").exists():
        yield Finding("error", "The app", "It has not been built.", "Run: make setup")


def _folder(setting: str, folder: Path) -> Finding:
    nearest = next(each for each in (folder, *folder.parents) if os.path.lexists(each))
    fix = f"Set {setting} to a folder that this user can write to."
    if not nearest.is_dir():
        return Finding("error", setting, f"{nearest} is not a folder.", fix)
    if not os.access(nearest, os.W_OK | os.X_OK):
        return Finding("error", setting, f"This user cannot write to {nearest}.", fix)
    if (free := shutil.disk_usage(nearest).free) < _LITTLE_ROOM:
        message = f"The disk of {folder} has only {free // 10**6} MB free."
        return Finding("warning", setting, message, "Make room, or choose another disk.")
    return Finding("ok", setting, f"{folder}{'' if nearest == folder else ', which will be made'}")


def _task_user() -> Finding:
    setting = "TIDEWHEEL_TASK_USER"
    if data_folder.location().is_dir():
        containment.keep_private(str(data_folder.location()))
    try:
        if user := containment.choose_user():
            containment.require_own_python(user)
            return Finding("ok", setting, f"Node code runs as {user.name}.")
    except Failure as failure:
        return Finding("error", setting, str(failure), "Mend that, or unset it.")
    message = "Node code runs as this user, so whoever can write a node can act as the server."
    return Finding("warning", setting, message, "Unless you trust them all, name a system user.")


def store() -> Iterator[Finding]:
    """Django must be set up."""
    from django.conf import settings
    from django.db import DatabaseError, connection

    from tidewheel.probes import redis_problem

    subject = "DATABASE_URL" if settings.REDIS_URL else "The store"
    if settings.REDIS_URL and (problem := redis_problem(settings.REDIS_URL)):
        fix = "Start Redis, or mend the URL's host, port or password."
        yield Finding("error", "REDIS_URL", f"Redis cannot be reached: {problem}", fix)
    elif settings.REDIS_URL:
        yield Finding("ok", "REDIS_URL", "Redis answers.")
    elif not Path(connection.settings_dict["NAME"]).exists():
        yield Finding("ok", subject, "There is none yet. 'tidewheel serve' makes it.")
        return
    try:
        yield from _contents(subject, is_cluster=bool(settings.REDIS_URL))
    except DatabaseError as error:
        fix = "Start PostgreSQL, or mend the URL's host, port, password or database."
        cause = " ".join(str(error).split("\n")[0].split())
        yield Finding(
            "error",
            subject,
            f"The database cannot be read: {cause}",
            fix if settings.REDIS_URL else "Restore a backup with 'tidewheel restore'.",
        )


def _contents(subject: str, *, is_cluster: bool) -> Iterator[Finding]:
    from tidewheel import installation

    if installation.unknown_migrations():
        fix = "Install that version again, or restore the backup from before the upgrade."
        yield Finding("error", subject, "A newer version of Tidewheel has used it.", fix)
    elif installation.needs_migration():
        if is_cluster:
            yield Finding("error", subject, "It is not up to date.", "Run: tidewheel migrate")
        else:
            yield Finding("ok", subject, "'tidewheel serve' will back it up and upgrade it.")
    else:
        yield Finding("ok", subject, "The database answers, and is up to date.")
        yield _secret_key()
        if is_cluster:
            yield from _processes()


def _secret_key() -> Finding:
    from workspaces.encryption import WrongKey, decrypt
    from workspaces.models import Channel, Connection, Secret

    setting = "TIDEWHEEL_SECRET_KEY"
    fix = "Give it the key that they were saved under: the first data folder's file 'secret_key'."
    if not data_folder.secret_key():
        return Finding(
            "error", setting, f"It is not set, and {data_folder.location()} has none.", fix
        )
    sealed = [
        *Connection.objects.values_list("encrypted_url", flat=True),
        *Channel.objects.values_list("encrypted_url", flat=True),
        *Secret.objects.exclude(encrypted_value="").values_list("encrypted_value", flat=True),
    ]
    try:
        for each in sealed:
            decrypt(each)
    except WrongKey:
        return Finding("error", setting, "It does not open the saved connections or secrets.", fix)
    return Finding("ok", setting, "It opens all that is saved.")


def _processes() -> Iterator[Finding]:
    from django.utils import timezone

    from operations_center.workers import Workers
    from orchestration.models import Heartbeat
    from workspaces.models import ResourceGroup

    now = timezone.now()
    if not Heartbeat.objects.alive("scheduler", now).exists():
        yield Finding("warning", "Schedulers", "None is running.", "Run: tidewheel scheduler")
    workers = Workers(now)
    for group in ResourceGroup.objects.values_list("name", flat=True):
        serving = workers.serving(group)
        if not serving:
            fix = f"Run: tidewheel worker --group {group}"
            yield Finding("warning", "Workers", f"None serves the group '{group}'.", fix)
        for problem in {each.problems[group] for each in serving if group in each.problems}:
            fix = f"Change the group '{group}' in Settings, or that worker's machine."
            yield Finding("error", "Workers", problem, fix)
