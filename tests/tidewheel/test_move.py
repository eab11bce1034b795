"""Moving an embedded installation to PostgreSQL."""

import uuid
from contextlib import contextmanager
from datetime import UTC, date, datetime, timedelta

import psycopg
import pytest
from django.apps import apps
from django.conf import settings as django_settings
from django.db import connection, connections
from django.db.backends.postgresql.base import DatabaseWrapper

from orchestration.models import Attempt, LogChunk
from tests.support import folders
from tests.support.engine import Site
from tests.support.folders import every_row, tidewheel
from tidewheel import data_folder, installation
from tidewheel.settings import env
from workspaces.encryption import encrypt
from workspaces.models import User, Workspace

FLOW = """
    nodes:
      a: {type: assignment, language: shell, code: 'printf "tab\\there \\\\\\\\N é\\nkept"'}
      b: {type: assignment, language: shell, inputs: {x: a.outputs}, code: 'echo "${x}!"'}
      c: {type: shell, after: b, code: 'test ${secret.WORD} = hunter2'}
    """
AWKWARD = {
    "BooleanField": True,
    "CharField": "é\t\\N",
    "DateField": date(1, 2, 3),
    "DateTimeField": datetime(2026, 3, 4, 5, 6, 7, 89, UTC),
    "DurationField": timedelta(days=400, microseconds=1),
    "EmailField": "é@example.com",
    "FloatField": 0.1 + 0.2,
    "JSONField": {"a": [None]},
    "OrderedJSONField": {"zz": "\0\ud800", "a": [1.0, None, 2**70]},
    "TextField": "\\.\r\n🌊 '\"",
}


@pytest.fixture
def site(tmp_path, monkeypatch, settings, django_db_blocker):
    with folders.installed(tmp_path / "data", monkeypatch, settings, django_db_blocker):
        site = Site()
        installation.migrate()
        yield site


@pytest.fixture
def cluster_side(postgres_url, tmp_path, monkeypatch):
    """Entering it is like going to another machine, whose DATABASE_URL is a new database."""
    name = f"moved_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_url, autocommit=True) as server:
        server.execute(f"CREATE DATABASE {name}")
    url = f"{postgres_url.rpartition('/')[0]}/{name}"
    wanted = {"default": env.db_url_config(url) | {"OPTIONS": django_settings.POSTGRESQL_OPTIONS}}

    @contextmanager
    def enter():
        usual = connections["default"]
        connections["default"] = DatabaseWrapper(connections.configure_settings(wanted)["default"])
        try:
            with monkeypatch.context() as patch:
                patch.setenv("DATABASE_URL", url)
                patch.setenv("TIDEWHEEL_DATA_DIR", str(tmp_path / "cluster"))
                yield
        finally:
            connection.close()
            connections["default"] = usual

    return enter


def some_row(model):
    """An empty table gets a row, so that a model added later is moved here too."""
    if row := model._base_manager.first():
        return row
    values = {}
    for field in model._meta.concrete_fields:
        if field.is_relation:
            values[field.name] = None if field.null else some_row(field.related_model)
        elif field.choices:
            values[field.name] = field.choices[0][0]
        elif field is not model._meta.auto_field:
            is_number = "Integer" in type(field).__name__
            values[field.name] = 7 if is_number else AWKWARD[type(field).__name__]
    if model.__name__ == "Membership":
        values["user"] = some_row(User)
    return model._base_manager.bulk_create([model(**values)])[0]


def test_every_row_of_every_model_arrives_and_the_work_goes_on(site, cluster_side, tmp_path):
    site.switch(False)
    site.workspace.secrets.create(name="WORD", encrypted_value=encrypt("hunter2"))
    workflow = site.publish(FLOW)
    run = site.backfill(workflow, "2026-03-01")
    site.execute(site.start(site.instance("a", backfill=run)))
    site.start(site.instance("b", backfill=run))
    for model in apps.get_models(include_auto_created=True):
        some_row(model)
    deleted = Workspace.objects.create(name="deleted").pk
    Workspace.objects.filter(pk=deleted).delete()
    before, key = every_row(), data_folder.secret_key()
    assert all(before.values())
    tidewheel("backup", tmp_path / "b.zip")

    with cluster_side():
        said = tidewheel("restore", tmp_path / "b.zip")
        assert (connection.vendor, data_folder.stored_keys()) == ("postgresql", [key])
        assert every_row() == before
        assert f"{sum(map(len, before.values())) + 1:,} rows" in said
        assert not installation.needs_migration()
        assert Workspace.objects.create(name="new").pk == deleted + 1

        site.wait(seconds=30)
        site.wait(seconds=30)
        site.work()
        b = site.instance("b", backfill=run)
        assert [each.reason for each in b.attempts.order_by("number")] == ["lost", None]
        assert (b.outputs, site.states("c", run)) == ({"outputs": "kept!"}, ["succeeded"])
        again = site.backfill(workflow, "2026-03-02")
        site.work()
        assert site.states("c", again) == ["succeeded"]

        used = every_row()
        assert "is in use" in tidewheel("restore", tmp_path / "b.zip", status=2)
        assert every_row() == used


def test_an_old_backup_goes_into_a_new_cluster_wholly_or_not_at_all(site, cluster_side, tmp_path):
    site.publish("nodes: {a: {type: shell, code: echo}}")
    site.tick()
    site.work()
    LogChunk.objects.update(text="a\0b")
    Attempt.objects.update(worker="w" * 301)
    folders.back_to_the_release()
    tidewheel("backup", tmp_path / "too_long.zip")
    Attempt.objects.update(worker="w")
    tidewheel("backup", tmp_path / "old.zip")

    with cluster_side():
        connection.cursor().execute("CREATE TABLE orders (id int)")
        assert "its table orders" in tidewheel("restore", tmp_path / "old.zip", status=2)
        assert connection.introspection.table_names() == ["orders"]
        connection.cursor().execute("DROP TABLE orders")

        # What `tidewheel migrate` does.
        data_folder.prepare()
        installation.migrate()
        installation.ensure_admin()
        before = every_row(), data_folder.stored_keys()
        said = tidewheel("restore", tmp_path / "too_long.zip", status=2)
        assert "refused orchestration_attempt, line 1, column worker: value too long" in said
        assert (every_row(), data_folder.stored_keys()) == before

        assert "U+FFFD in 1 values" in tidewheel("restore", tmp_path / "old.zip")
        assert LogChunk.objects.get().text == "a\ufffdb"
        [kept] = data_folder.backups().iterdir()
        assert kept.read_text().split() == before[1] != data_folder.stored_keys()
