"""An embedded installation's data folder, which this process uses as its server would."""

import shutil
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from django.apps import apps
from django.core.management import call_command
from typer.testing import CliRunner

from tidewheel import cli, data_folder
from tidewheel.backups import stores

# What each app had in the first release that people stored work with.
RELEASED = {
    "operations_center": "zero",
    "orchestration": "0003",
    "studio": "0003",
    "workspaces": "0001",
}


@cache
def _migrated():
    folder = TemporaryDirectory(prefix="tidewheel-store-")
    with stores.working_on(Path(folder.name, "store")):
        call_command("migrate", verbosity=0)
    return folder


@contextmanager
def installed(folder, monkeypatch, settings, blocker):
    for name in ("DATABASE_URL", "TIDEWHEEL_SECRET_KEY", "TIDEWHEEL_OLD_SECRET_KEY"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("TIDEWHEEL_DATA_DIR", str(folder))
    # Django is running already, with the tests' settings.
    monkeypatch.setattr(cli.backups, "start_django", lambda: None)
    data_folder.prepare()
    settings.SECRET_KEY = data_folder.secret_key()
    with blocker.unblock(), stores.working_on(data_folder.store()):
        shutil.copy(Path(_migrated().name, "store"), data_folder.store())
        yield folder


def tidewheel(*arguments, status=0):
    done = CliRunner().invoke(cli.app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


def back_to_the_release():
    for app, number in RELEASED.items():
        call_command("migrate", app, number, verbosity=0)


def every_row():
    """By `repr`, so that the order of keys and the types of values count too."""
    rows = {}
    for model in apps.get_models(include_auto_created=True):
        found = model._base_manager.all()
        if model.__name__ == "AuditEntry":
            found = found.exclude(action="backup.restored")
        rows[model._meta.label] = sorted(map(repr, found.values_list()))
    return rows
